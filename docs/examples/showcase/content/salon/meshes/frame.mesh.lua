local make = require("salon.workshop")

return make.sweep(make.rectangle(1.4, 1.05), { { 0.08, 0 }, { 0.08, 0.05 }, { 0.07, 0.062 }, { 0.055, 0.06 },
    { 0.04, 0.04 },
    { 0.02, 0.03 }, { 0.008, 0.034 }, { 0, 0.028 }, { 0, 0 } }):mesh()
