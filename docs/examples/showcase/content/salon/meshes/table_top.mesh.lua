local make = require("salon.workshop")

return make.lathe(make.path({ { 0, -0.035 } }, make.arc(0.4, -0.0175, 0.0175, -90, 90, 6), { { 0.39, 0 }, { 0, 0 } }),
    56):mesh()
