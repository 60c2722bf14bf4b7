local make = require("salon.workshop")

return make.join({
    make.lathe(make.smooth({ { 0, 0 }, { 0.08, 0 }, { 0.125, 0.05 }, { 0.1, 0.13 }, { 0.024, 0.18 }, { 0.018, 0.27 },
        { 0.04, 0.3 }, { 0, 0.3 } }, 3), 40),
    make.ball(0.034, 24):move(0, 0.33, 0),
}):mesh()
