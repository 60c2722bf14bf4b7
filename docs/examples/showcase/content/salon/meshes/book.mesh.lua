local make = require("salon.workshop")

return make.join({
    make.box(0.2, 0.004, 0.27):at({ { 0, 0, 0 }, { 0, 0.032, 0 } }),
    make.cushion(0.014, 0.036, 0.27, 0.2, 0.6, 16):move(-0.098, 0.018, 0),
    make.box(0.19, 0.028, 0.26):move(0, 0.004, 0),
}):mesh()
