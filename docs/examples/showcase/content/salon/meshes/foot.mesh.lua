local make = require("salon.workshop")

return make.lathe({ { 0, 0 }, { 0.014, 0 }, { 0.012, 0.02 }, { 0.024, 0.17 }, { 0.04, 0.18 }, { 0.04, 0.2 } },
    12):mesh()
