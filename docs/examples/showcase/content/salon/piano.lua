-- A grand piano and its bench, in a part for each material. The keys are towards +Z, and the lid opens towards +X.
local make = require("salon.workshop")
local piano = {}

local LID_ANGLE = 33
local FEET = { { -0.62, 0, 0.56 }, { 0.62, 0, 0.56 }, { -0.32, 0, -0.85 } }
local BENCH_FEET = { { -0.3, 0, 1.17 }, { 0.3, 0, 1.17 }, { -0.3, 0, 1.41 }, { 0.3, 0, 1.41 } }
local OUTLINE = make.path(
    { { -0.73, -0.6 }, { 0.73, -0.6 } },
    make.smooth({ { 0.73, -0.25 }, { 0.73, 0.02 }, { 0.26, 0.16 }, { 0.12, 0.62 }, { 0.06, 1.1 }, { -0.36, 1.2 },
        { -0.73, 1.08 }, { -0.73, 0.6 } }, 3),
    { { -0.73, -0.6 } }
)

---A board in the shape of the case, from a height up.
---@type fun(y: number, thickness: number, bevel?: number): Shape
local function layer(y, thickness, bevel)
    local outline = make.series(#OUTLINE - 1, function(_, i)
        return { OUTLINE[i + 1][1] + 0.3, OUTLINE[i + 1][2] + 0.3 }
    end)
    return make.board(outline, thickness, bevel):move(-0.3, -0.3, y):lay()
end

---@return Shape
function piano.case()
    local leg = make.lathe(make.path(make.smooth({ { 0.026, 0.07 }, { 0.042, 0.08 }, { 0.026, 0.13 }, { 0.05, 0.36 },
        { 0.076, 0.47 }, { 0.036, 0.51 }, { 0.08, 0.55 }, { 0.05, 0.58 } }), { { 0.075, 0.59 }, { 0.075, 0.65 } }))
    local rim = make.sweep(OUTLINE, { { -0.05, 0.63 }, { 0.008, 0.63 }, { 0.012, 0.645 }, { 0, 0.66 }, { 0, 0.95 },
        { -0.004, 0.958 }, { -0.012, 0.96 }, { -0.05, 0.96 }, { -0.05, 0.85 } }):lay()
    return make.join({
        rim,
        layer(0.635, 0.01),
        layer(0, 0.024, 0.008):move(0.73, 0, 0):turn("z", LID_ANGLE):move(-0.73, 0.96, 0),
        make.tube({ { 0.69, 0.95, 0.2 }, { 0.34, 1.66, 0.2 } }, 0.011),
        leg:at(FEET),
        make.box(1.46, 0.075, 0.24, 0.008):move(0, 0.63, 0.7),
        make.box(0.09, 0.17, 0.24, 0.022):at({ { -0.685, 0.65, 0.7 }, { 0.685, 0.65, 0.7 } }),
        make.box(0.03, 0.52, 0.03, 0.005):at({ { -0.07, 0.12, 0.42 }, { 0.07, 0.12, 0.42 } }),
        make.box(0.28, 0.07, 0.1, 0.01):move(0, 0.06, 0.42),
        make.box(0.72, 0.06, 0.34, 0.008):move(0, 0.37, 1.29),
        leg:scale(0.5, 0.64, 0.5):move(0, -0.045, 0):at(BENCH_FEET),
    })
end

---@return Shape
function piano.brass()
    local parts = {
        layer(0.87, 0.01):scale(0.97, 1, 0.97),
        make.ball(0.03, 12):move(0, 0.03, 0):at(FEET),
        make.lathe({ { 0.02, 0.045 }, { 0.032, 0.055 }, { 0.034, 0.085 } }, 12):at(FEET),
        make.cushion(0.035, 0.014, 0.16, 0.7, 1, 12):at({ { -0.08, 0.07, 0.52 }, { 0, 0.07, 0.52 },
            { 0.08, 0.07, 0.52 } }),
    }
    for _, strut in ipairs({ { -0.55, -0.5, -1.05 }, { -0.2, -0.2, -1.05 }, { 0.15, -0.02, -0.6 },
        { 0.48, 0.3, -0.1 } }) do
        parts[#parts + 1] = make.tube({ { strut[1], 0.91, 0.5 }, { strut[2], 0.91, strut[3] } }, 0.022)
    end
    return make.join(parts)
end

---@return Shape
function piano.keys()
    local white, black = make.box(0.0225, 0.022, 0.19):paint("#f2ead6"), make.box(0.013, 0.034, 0.11):paint("#0c0c0c")
    local keys = {}
    for key = 0, 51 do
        local x = (key - 25.5) * 0.0245
        keys[#keys + 1] = white:move(x, 0.705, 0.7)
        -- The keyboard starts at A, and B and E have no sharp.
        if key < 51 and key % 7 ~= 1 and key % 7 ~= 4 then
            keys[#keys + 1] = black:move(x + 0.01225, 0.705, 0.66)
        end
    end
    return make.join(keys)
end

---@return Shape
function piano.seat()
    return make.cushion(0.74, 0.11, 0.36, 0.2, 0.5):move(0, 0.465, 1.29)
end

return piano
