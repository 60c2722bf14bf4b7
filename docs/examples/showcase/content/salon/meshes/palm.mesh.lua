-- Fronds that rise from the origin and bow outwards. math.random gives the same numbers in every build.
local make = require("salon.workshop")

---@type fun(length: number): Shape
local function leaflet(length)
    return make.loft(make.series(5, function(t)
        local width, droop = 0.021 * math.sin(math.pi * t ^ 0.7), -0.35 * length * t * t
        return { { width, droop + width / 2, t * length }, { 0, droop, t * length },
            { -width, droop + width / 2, t * length } }
    end))
end

---@type fun(height: number, reach: number): Shape
local function frond(height, reach)
    local function stem(t)
        return { 0, height * math.sin(1.85 * t), reach * t ^ 2.2 + 0.06 * t }
    end
    local parts = { make.tube(make.series(12, stem), function(t) return 0.009 - 0.007 * t end, 4) }
    for pair = 0, 17 do
        local t = 0.42 + 0.58 * pair / 17
        local leaf = leaflet(0.36 - 0.5 * math.abs(t - 0.65)):turn("x", -50 * (1 - t) - 12 * math.random())
        for side = -1, 1, 2 do
            parts[#parts + 1] = leaf:turn("y", side * (100 - 80 * t)):move(table.unpack(stem(t)))
        end
    end
    local light = 0.7 + 0.6 * math.random()
    return make.join(parts):paint({ 0.06 * light, 0.15 * light, 0.03 * light })
end

return make.join(make.series(12, function(t, i)
    return frond(0.8 + 1.15 * t, 0.42 - 0.1 * t):turn("y", 137.5 * i)
end)):mesh()
