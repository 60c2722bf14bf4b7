-- It hangs from the origin, and each of its six cups holds a globe.
local make = require("salon.workshop")

local arm = make.tube(make.smooth({ { 0, -1.14, 0.02 }, { 0, -1.08, 0.14 }, { 0, -1.32, 0.3 }, { 0, -1.32, 0.52 },
    { 0, -1.17, 0.52 } }, 3), 0.009)
local cup = make.lathe({ { 0.01, -1.19 }, { 0.04, -1.17 }, { 0.052, -1.14 }, { 0, -1.14 } }, 16):move(0, 0, 0.52)
local stem = make.lathe(make.path(
    make.smooth({ { 0, -1.33 }, { 0.03, -1.3 }, { 0.008, -1.26 }, { 0.08, -1.19 }, { 0.05, -1.1 }, { 0.01, -1 },
        { 0.01, -0.9 } }),
    { { 0.01, -0.16 }, { 0.07, -0.12 }, { 0.08, -0.08 } }
), 16)
return make.join({ stem, make.join({ arm, cup }):around(6) }):mesh()
