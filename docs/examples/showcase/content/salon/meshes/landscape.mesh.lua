-- Rings of hills and cypresses about the house. They are unlit, and the farther they are the hazier their colour.
local make = require("salon.workshop")

local HAZE, GREEN = { 0.5, 0.53, 0.56 }, { 0.035, 0.06, 0.022 }

---@type fun(haze: number): kiln.Color
local function hazed(haze)
    return make.series(2, function(_, i) return GREEN[i + 1] + (HAZE[i + 1] - GREEN[i + 1]) * haze end)
end

---@type fun(distance: number, rise: number, haze: number): Shape
local function hills(distance, rise, haze)
    return make.loft(make.series(1, function(v)
        return make.series(360, function(u)
            local angle = -2 * math.pi * u
            local ridge = math.sin(5 * angle + distance) + 0.5 * math.sin(13 * angle + 2 * distance)
                + 0.18 * math.sin(31 * angle + distance) + 0.06 * math.sin(83 * angle)
            return { distance * math.sin(angle), distance * (v * (rise + 0.022 * ridge + 0.12) - 0.12),
                distance * math.cos(angle) }
        end)
    end)):paint(function(p) return hazed(haze + (p[2] < -0.1 * distance and 0.25 or 0)) end)
end

---@type fun(height: number, haze: number): Shape
local function cypress(height, haze)
    return make.loft(make.series(30, function(v)
        local row = make.series(10, function(u)
            local radius = 0.085 * height * math.sin(math.pi * v ^ 0.62) ^ 0.8 * (0.84 + 0.32 * math.random())
            return { radius * math.sin(2 * math.pi * u), v * height, radius * math.cos(2 * math.pi * u) }
        end)
        row[#row] = row[1]
        return row
    end)):map(function(position, normal)
        local sunlit = math.max(-normal[1], 0) ^ 2
        local color = hazed(haze)
        return position, normal, { color[1] + 0.17 * sunlit, color[2] + 0.15 * sunlit, color[3] + 0.02 * sunlit }
    end)
end

local parts = { hills(240, 0.075, 0.8), hills(170, 0.045, 0.52), hills(110, 0.015, 0.3), hills(70, -0.02, 0.14) }
for _, tree in ipairs({ { 5.5, -24, 10 }, { 8.3, -28, 9 }, { 17.5, -22, 10.5 }, { 24, -31, 9.5 }, { -3.4, -27, 10.5 },
    { -1.2, -40, 9 } }) do
    local x, z, height = table.unpack(tree)
    parts[#parts + 1] = cypress(height, -z / 400):move(x, -4, z)
end
return make.join(parts):mesh()
