-- Paving and a balustrade, which reach from the origin towards -Z.
local make = require("salon.workshop")

local baluster = make.lathe(make.smooth({ { 0.07, 0.1 }, { 0.03, 0.15 }, { 0.1, 0.28 }, { 0.03, 0.56 }, { 0.035, 0.66 },
    { 0.07, 0.72 } }), 10)
return make.join({
    make.box(18, 0.2, 3):move(3, -0.21, -1.5),
    make.box(18, 0.11, 0.24):at({ { 3, 0, -2.8 }, { 3, 0.72, -2.8 } }),
    baluster:at(make.series(59, function(t) return { 18 * t - 6, 0, -2.8 } end)),
}):paint("#8c8474"):mesh()
