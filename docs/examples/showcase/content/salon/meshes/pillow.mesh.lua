-- A square pillow that stands on its edge, with pinched corners.
local make = require("salon.workshop")

local face = make.loft(make.series(14, function(v)
    return make.series(14, function(u)
        local x, y = -math.cos(u * math.pi), -math.cos(v * math.pi)
        local stuffing = ((1 - x * x) * (1 - y * y)) ^ 0.42
        return { 0.22 * x * (0.92 + 0.08 * y * y), 0.22 * y * (0.92 + 0.08 * x * x), 0.085 * stuffing }
    end)
end))
return face:around(2):mesh()
