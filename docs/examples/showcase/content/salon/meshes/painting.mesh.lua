-- A sun over hills, in flat colours.
local plan, make = require("salon.plan"), require("salon.workshop")

---@type fun(z: number, color: kiln.Color, top: fun(u: number): number): Shape
local function wash(z, color, top)
    return make.loft(make.series(1, function(v)
        return make.series(40, function(u)
            return { 1.4 * u - 0.7, v * top(u) - 0.525, z }
        end)
    end)):paint(color)
end

return make.join({
    wash(0.012, "#e6cfa4", function() return 1.05 end),
    make.lathe({ { 0.23, 0 }, { 0, 0 } }, 48):turn("x", 90):move(0.2, 0.12, 0.014):paint(plan.rust),
    wash(0.016, plan.ochre, function(u) return 0.52 + 0.09 * math.sin(5 * u + 0.6) end),
    wash(0.018, "#4a8080", function(u) return 0.36 + 0.1 * math.sin(4.4 * u + 3.6) end),
    wash(0.02, plan.ink, function(u) return 0.17 + 0.1 * math.sin(3.6 * u + 1) end),
}):mesh()
