local make = require("salon.workshop")

---@type fun(radius: number): Shape
local function band(radius)
    local inside = radius - 0.005
    return make.lathe({ { radius, -0.012 }, { radius, 0.012 }, { inside, 0.012 }, { inside, -0.012 },
        { radius, -0.012 } }, 40)
end

local heavens = make.join({
    band(0.175), band(0.168):turn("x", 90), band(0.161):turn("z", 90), band(0.154):turn("x", 35),
    make.tube({ { 0, -0.23, 0 }, { 0, 0.25, 0 } }, 0.004),
    make.ball(0.04),
})
return make.join({
    make.lathe(make.smooth({ { 0.085, 0 }, { 0.085, 0.02 }, { 0.015, 0.025 }, { 0.012, 0.07 }, { 0.035, 0.09 },
        { 0.008, 0.125 } })),
    band(0.19):turn("x", 90):move(0, 0.31, 0),
    heavens:turn("z", 28):move(0, 0.31, 0),
}):mesh()
