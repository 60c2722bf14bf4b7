-- One solid wall and one with windows, for half of the room. The scene turns a second copy about for the other half.
local plan, make = require("salon.plan"), require("salon.workshop")
local window = plan.window

---@type fun(z: number): Point[], Point[]
local function opening_and_edge(z)
    local radius, side = window.radius, plan.bay / 2
    local opening = { { radius, 0, z }, { radius, window.spring, z } }
    local edge = { { side, 0, z }, { side, plan.height, z } }
    for _, point in ipairs(make.arc(0, window.spring, radius, 0, 180, 24)) do
        opening[#opening + 1], edge[#edge + 1] = { point[1], point[2], z }, { point[1], plan.height, z }
    end
    return make.path(opening, { { -radius, window.spring, z }, { -radius, 0, z } }),
        make.path(edge, { { -side, plan.height, z }, { -side, 0, z } })
end

local inner, inner_edge = opening_and_edge(0)
local outer, outer_edge = opening_and_edge(-plan.wall)
local bay = make.join({
    make.loft({ inner_edge, inner }):paint(plan.sage),
    make.loft({ inner, outer, outer_edge }):paint(plan.ivory),
})
local length = 2 * (plan.half + plan.wall)

return make.join({
    bay:at({ { -plan.bay, 0, -plan.half }, { 0, 0, -plan.half }, { plan.bay, 0, -plan.half } }),
    make.box(plan.wall, plan.height, length):move(plan.half + plan.wall / 2, 0, 0):paint(plan.sage),
}):mesh()
