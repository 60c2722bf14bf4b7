-- A pleated cone about the bulb.
local make = require("salon.workshop")

return make.loft(make.series(1, function(v)
    return make.series(96, function(u, i)
        local radius = (0.29 - 0.12 * v) * (1 + 0.03 * (i % 2))
        return { radius * math.sin(2 * math.pi * u), 0.36 * v - 0.17, radius * math.cos(2 * math.pi * u) }
    end)
end)):mesh()
