-- A French window under a fanlight, with its architrave. The room is towards +Z.
local plan, make = require("salon.plan"), require("salon.workshop")
local radius, spring = plan.window.radius, plan.window.spring

---@type fun(outline: Point[], width: number, depth: number): Shape
local function bar(outline, width, depth)
    local x, z = width / 2, depth / 2
    return make.sweep(outline, { { x, -z }, { x, 0 }, { x / 3, z }, { -x / 3, z }, { -x, 0 }, { -x, -z }, { x, -z } })
end

local arch = make.path({ { radius, 0 } }, make.arc(0, spring, radius, 0, 180, 24), { { -radius, 0 } })
local bars = {
    bar(arch, 0.13, 0.07),
    bar({ { 0, 0 }, { 0, spring } }, 0.075, 0.06),
    bar({ { -radius, spring }, { radius, spring } }, 0.09, 0.066),
    bar(make.arc(0, spring, 0.27, 0, 180, 12), 0.038, 0.036),
    make.box(2 * radius, plan.window.sill, 0.075, 0.008),
}
for _, x in ipairs({ -0.35, 0.35 }) do
    bars[#bars + 1] = bar({ { x, 0 }, { x, spring } }, 0.038, 0.034)
end
for row = 1, 4 do
    local y = plan.window.sill + (spring - plan.window.sill) * row / 5
    bars[#bars + 1] = bar({ { -radius, y }, { radius, y } }, 0.038, 0.036)
end
for angle = 36, 144, 36 do
    bars[#bars + 1] = bar({ { 0.27, 0 }, { radius, 0 } }, 0.038, 0.034):turn("z", angle):move(0, spring, 0)
end
local architrave = make.sweep(arch, { { 0.13, 0 }, { 0.13, 0.04 }, { 0.1, 0.04 }, { 0.08, 0.02 }, { 0.02, 0.014 },
    { -0.004, 0.014 }, { -0.004, 0 } })

return make.join({ make.join(bars):move(0, 0, -0.16), architrave }):paint(plan.ivory):mesh()
