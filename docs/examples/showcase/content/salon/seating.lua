-- A channel-backed seat of any length, which faces +Z: a sofa when it is long, and an armchair when it is short.
local make = require("salon.workshop")
local seating = {}

local DEPTH, CHANNEL = 0.42, 0.185

---The back runs up one arm, round a corner, along the seat and down the other arm. This is its right half.
---@param along number the distance from its middle
---@param straight number how much of that is before the corner
---@return number x, number z, number degrees
local function place_on_back(along, straight)
    local turn = math.min(math.max(along - straight, 0) / DEPTH, math.pi / 2)
    local arm = math.max(along - straight - DEPTH * math.pi / 2, 0)
    return math.min(along, straight) + DEPTH * math.sin(turn), arm - DEPTH * math.cos(turn), -math.deg(turn)
end

---@param length number
---@return Shape
function seating.upholstery(length)
    local straight = length / 2 - DEPTH
    local half = straight + DEPTH * math.pi / 2 + 0.27
    local count = math.floor(half / CHANNEL + 0.5)
    local parts = {
        make.cushion(length, 0.16, 0.84, 0.25, 0.3, 64):move(0, 0.25, 0),
        make.cushion(length - 0.08, 0.19, 0.82, 0.25, 0.55, 64):move(0, 0.39, 0.04),
    }
    for channel = -count, count do
        local share, side = math.abs(channel) / count, channel < 0 and -1 or 1
        local x, z, degrees = place_on_back(share * half, straight)
        local height = 0.5 + 0.3 * math.cos(share * math.pi / 2)
        parts[#parts + 1] = make.cushion(1.4 * half / count, height, 0.17, 0.9, 0.4, 16):move(0, height / 2, 0)
            :turn("x", -8):turn("y", side * degrees):move(side * x, 0.17, z)
    end
    return make.join(parts)
end

return seating
