local make = require("salon.workshop")

return make.lathe(make.smooth({ { 0.14, 0 }, { 0.16, 0.02 }, { 0.28, 0.26 }, { 0.27, 0.44 }, { 0.19, 0.5 },
    { 0.23, 0.55 },
    { 0.18, 0.55 }, { 0.17, 0.46 }, { 0, 0.46 } }), 32):mesh()
