-- One curtain, drawn back towards x = 0.
local make = require("salon.workshop")

return make.drape(3.5, 3, function(v)
    return 0.36 + 0.1 * v ^ 3 + 0.05 * (1 - v) ^ 4
end):move(0, 0.01, 0):mesh()
