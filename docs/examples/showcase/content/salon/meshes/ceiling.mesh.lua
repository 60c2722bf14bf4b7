local plan, make = require("salon.plan"), require("salon.workshop")
local width = 2 * plan.half

local cornice = make.sweep(make.rectangle(width, width), make.path(
    { { -0.34, 0 }, { -0.34, -0.03 }, { -0.29, -0.03 }, { -0.29, -0.06 } },
    make.arc(-0.26, -0.26, 0.2, 90, 0, 6),
    { { -0.06, -0.29 }, { -0.03, -0.29 }, { -0.03, -0.34 }, { 0, -0.36 } }
))
local rose = make.lathe(make.smooth({ { 0, -0.09 }, { 0.14, -0.09 }, { 0.17, -0.03 }, { 0.42, -0.05 }, { 0.45, 0 } }))
    :move(plan.rose[1], 0, plan.rose[2])

return make.join({ make.box(width + 2 * plan.wall, 0.2, width + 2 * plan.wall), cornice:lay(), rose })
    :move(0, plan.height, 0):paint(plan.ivory):mesh()
