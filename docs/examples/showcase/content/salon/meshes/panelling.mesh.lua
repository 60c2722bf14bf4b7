-- The mouldings of a solid wall, which faces +Z.
local plan, make = require("salon.plan"), require("salon.workshop")

local bead = { { 0.03, 0 }, { 0.03, 0.012 }, { 0.018, 0.024 }, { 0.002, 0.024 }, { -0.012, 0.01 }, { -0.03, 0 } }
local run = { { plan.half, 0 }, { -plan.half, 0 } }
local parts = {
    make.sweep(run, { { 0.2, 0 }, { 0.19, 0.014 }, { 0.165, 0.016 }, { 0.15, 0.03 }, { 0, 0.03 } }),
    make.sweep(run, { { 0.98, 0 }, { 0.975, 0.035 }, { 0.95, 0.04 }, { 0.93, 0.02 }, { 0.9, 0.012 }, { 0.89, 0 } }),
}
for _, panel in ipairs({ { -2.6, 1.2 }, { -1.5, 0.56 }, { 0, 2 }, { 1.5, 0.56 }, { 2.6, 1.2 } }) do
    local x, width = table.unpack(panel)
    parts[#parts + 1] = make.sweep(make.rectangle(width, 2.25), bead):move(x, 2.3, 0)
    parts[#parts + 1] = make.sweep(make.rectangle(width, 0.4), bead):move(x, 0.545, 0)
end
return make.join(parts):paint(plan.ivory):mesh()
