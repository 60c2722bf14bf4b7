local make = require("salon.workshop")

return make.box(2.6, 0.012, 3.4, 0.005):mesh()
