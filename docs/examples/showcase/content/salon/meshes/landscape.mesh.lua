-- The sky, and rings of hills and cypresses about the house. They are unlit, and grow hazier with distance.
local make = require("salon.workshop")

local HAZE, GREEN = { 0.52, 0.58, 0.66 }, { 0.045, 0.08, 0.035 }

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

---A spindle of tufts, which are lighter on the sun's side.
---@type fun(height: number, haze: number): Shape
local function cypress(height, haze)
    local tuft, tufts = make.lathe({ { 0, -0.5 }, { 0.26, 0 }, { 0, 1 } }, 4), {}
    for i = 0, 239 do
        local v, angle = i / 240, 2.4 * i
        local radius = 0.07 * height * math.sin(math.pi * v ^ 0.62) ^ 0.8 * (0.7 + 0.3 * math.random())
        local sunlit, color = (0.12 + math.max(-math.sin(angle), 0) ^ 2) * math.random(), hazed(haze)
        color = { color[1] + 0.22 * sunlit, color[2] + 0.2 * sunlit, color[3] + 0.02 * sunlit }
        tufts[i + 1] = tuft:scale(1.3 - 0.8 * v, 0.8, 1.3 - 0.8 * v):paint(color)
            :move(radius * math.sin(angle), 0.93 * v * height, radius * math.cos(angle))
    end
    return make.join(tufts)
end

local sky = make.lathe(make.arc(0, 0, 300, 90, -10, 40)):paint(function(p)
    local low = math.exp(-math.max(p[2], 0) / 45)
    return { 0.2 + 0.72 * low, 0.42 + 0.36 * low, 0.8 - 0.2 * low }
end)

local meadow = make.lathe({ { 72, -8 }, { 0, -8 } }):paint(hazed(0.3))
local parts = { sky, meadow, hills(240, 0.075, 0.8), hills(170, 0.045, 0.52), hills(110, 0.015, 0.3),
    hills(70, -0.02, 0.14) }
for _, tree in ipairs({ { 5.5, -24, 10 }, { 8.3, -28, 9 }, { 17.5, -22, 10.5 }, { 24, -31, 9.5 }, { -3.4, -27, 10.5 },
    { -1.2, -40, 9 } }) do
    local x, z, height = table.unpack(tree)
    parts[#parts + 1] = cypress(height, -z / 700):move(x, -4, z)
end
-- Nothing lights them, and with one normal for all, more corners are welded.
return make.join(parts):map(function(position, _, color) return position, { 0, 1, 0 }, color end):mesh()
