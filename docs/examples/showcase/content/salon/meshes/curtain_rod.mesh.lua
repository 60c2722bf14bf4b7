local plan, make = require("salon.plan"), require("salon.workshop")

local bracket = make.lathe({ { 0.04, 0 }, { 0.035, 0.012 }, { 0.01, 0.02 }, { 0.01, 0.13 } }, 12):turn("x", 90)
return make.join({
    make.tube({ { -plan.half, 0, 0 }, { plan.half, 0, 0 } }, 0.018, 12),
    bracket:at({ { -plan.bay / 2, 0, -0.13 }, { plan.bay / 2, 0, -0.13 } }),
}):mesh()
