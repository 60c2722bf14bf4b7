local make = require("salon.workshop")

return make.lathe(make.path(
    make.smooth({ { 0.17, 0 }, { 0.17, 0.025 }, { 0.04, 0.035 }, { 0.012, 0.1 }, { 0.012, 0.2 } }),
    make.arc(0.006, 0.9, 0.028, -78, 78, 6),
    { { 0.011, 1.44 }, { 0.024, 1.45 }, { 0.024, 1.5 }, { 0, 1.5 } }
)):mesh()
