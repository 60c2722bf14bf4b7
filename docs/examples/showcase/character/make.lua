-- Writes the little kiln. After changing it, run this from the showcase's folder:
--
--     lua5.4 character/make.lua >content/salon/models/stoker.glb
package.path = "content/?.lua;character/?.lua"
local glb, make = require("glb"), require("salon.workshop")

local HIP, BONE, ANKLE, SHOULDER, ELBOW = 0.41, 0.165, 0.08, 0.68, 0.54
-- A foot moves this far while it is on the ground, which is for half of the clip. That gives the scene's `walkSpeed`.
local STEP, WALK_SECONDS = 0.32, 0.64
local SIDES = { { "Left", 1 }, { "Right", -1 } }

local joints = {
    { name = "Hips", at = { 0, HIP, 0 } },
    { name = "Chest", at = { 0, 0.46, 0 }, parent = "Hips" },
    { name = "Head", at = { 0, 0.77, 0 }, parent = "Chest" },
    { name = "Eyes", at = { 0, 0.91, 0.15 }, parent = "Head" },
}
local glaze, brass, iron, fire = {}, {}, {}, {}

---@type fun(parts: Part[], joint: string, shape: Shape)
local function fix(parts, joint, shape)
    table.insert(parts, { shape = shape, weights = function() return { [joint] = 1 } end })
end

---A ribbed hose between two heights, which bends smoothly where the lower of its two joints is.
---@type fun(x: number, low: number, high: number, radius: number, upper: string, lower: string)
local function hose(x, low, high, radius, upper, lower)
    local shape = make.lathe(make.series(24, function(t, i)
        return { radius + 0.0016 * (i % 2), low + (high - low) * t }
    end), 10):move(x, 0, 0)
    table.insert(iron, { shape = shape, weights = function(position)
        local share = math.max(0, math.min(1, (position[2] - (low + high) / 2) / 0.14 + 0.5))
        return { [upper] = share, [lower] = 1 - share }
    end })
end

---@type fun(shape: Shape): Shape
local function on_belly(shape)
    return shape:turn("x", 86):move(0, 0.545, 0.178)
end

fix(glaze, "Chest", make.lathe(make.smooth({ { 0, 0.35 }, { 0.15, 0.36 }, { 0.215, 0.5 }, { 0.17, 0.7 }, { 0.09, 0.76 },
    { 0, 0.76 } }), 28))
fix(brass, "Chest", make.ring(0.166, 0.011, 28):move(0, 0.415, 0))
fix(brass, "Chest", on_belly(make.lathe({ { 0.088, -0.02 }, { 0.088, 0.022 }, { 0.08, 0.03 }, { 0.07, 0.028 },
    { 0.068, 0.01 } })))
fix(fire, "Chest", on_belly(make.lathe({ { 0.07, 0.02 }, { 0, 0.02 } }, 16)))
fix(iron, "Chest", on_belly(make.box(0.011, 0.008, 0.13):at({ { -0.034, 0.02, 0 }, { 0, 0.02, 0 },
    { 0.034, 0.02, 0 } })))
fix(brass, "Chest", make.lathe({ { 0.085, 0.745 }, { 0.08, 0.765 }, { 0.05, 0.772 }, { 0.05, 0.8 } }, 16))

fix(glaze, "Head", make.cushion(0.38, 0.27, 0.3, 0.62, 0.62, 32):move(0, 0.915, 0))
fix(iron, "Head", make.cushion(0.29, 0.1, 0.17, 0.55, 0.7, 24):turn("x", 90):move(0, 0.91, 0.108))
fix(brass, "Head", make.lathe({ { 0.055, -0.02 }, { 0.05, 0.012 }, { 0.034, 0.02 }, { 0.03, 0.11 }, { 0.044, 0.12 },
    { 0.044, 0.14 }, { 0.028, 0.14 }, { 0.026, 0.05 } }, 16):turn("z", -9):move(0.07, 1.04, -0.02))

for _, side in ipairs(SIDES) do
    local name, sign = table.unpack(side)
    local leg, arm = 0.09 * sign, 0.205 * sign
    for _, joint in ipairs({
        { "Thigh", { leg, HIP, 0 }, "Hips" },
        { "Shin", { leg, HIP - BONE, 0 }, name .. "Thigh" },
        { "Foot", { leg, ANKLE, 0 }, name .. "Shin" },
        { "Arm", { arm, SHOULDER, 0 }, "Chest" },
        { "Forearm", { arm, ELBOW, 0 }, name .. "Arm" },
    }) do
        table.insert(joints, { name = name .. joint[1], at = joint[2], parent = joint[3] })
    end
    hose(leg, ANKLE, HIP, 0.028, name .. "Thigh", name .. "Shin")
    hose(arm, 2 * ELBOW - SHOULDER, SHOULDER, 0.021, name .. "Arm", name .. "Forearm")
    fix(brass, name .. "Foot", make.lathe(make.path({ { 0, 0 }, { 0.062, 0 } }, make.arc(0, 0.035, 0.062, 0, 90, 5)),
        16)
        :scale(1, 1, 1.55):move(leg, 0, 0.028))
    fix(brass, name .. "Arm", make.ball(0.047, 12):move(arm - 0.015 * sign, SHOULDER, 0))
    fix(glaze, name .. "Forearm", make.ball(0.047, 12):scale(0.85, 1.1, 1):move(arm, 0.375, 0))
    fix(brass, "Head", make.lathe({ { 0.06, 0 }, { 0.058, 0.025 }, { 0.035, 0.036 }, { 0, 0.04 } }, 16)
        :turn("z", -90 * sign):move(0.172 * sign, 0.91, 0))
    fix(fire, "Eyes", make.ball(0.022, 12):scale(1, 1.55, 0.4):move(0.062 * sign, 0.91, 0.154))
end

---A quaternion from angles in radians, applied in the order Z, X, Y.
---@type fun(x: number, y: number, z: number): { rotation: number[] }
local function turned(x, y, z)
    local sx, sy, sz = math.sin(x / 2), math.sin(y / 2), math.sin(z / 2)
    local cx, cy, cz = math.cos(x / 2), math.cos(y / 2), math.cos(z / 2)
    return { rotation = { sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz } }
end

---Bends a leg so that its ankle is `ahead` of the hip and `below` it, with the sole level.
---@type fun(pose: table, side: string, ahead: number, below: number)
local function place_foot(pose, side, ahead, below)
    local lean = math.atan(ahead, below)
    local bend = math.acos(math.min(math.sqrt(ahead ^ 2 + below ^ 2) / (2 * BONE), 1))
    pose[side .. "Thigh"] = turned(-lean - bend, 0, 0)
    pose[side .. "Shin"] = turned(2 * bend, 0, 0)
    pose[side .. "Foot"] = turned(lean - bend, 0, 0)
end

---@type fun(phase: number): table
local function idle(phase)
    local angle = 2 * math.pi * phase
    local hip = HIP - 0.006 + 0.004 * math.cos(2 * angle)
    local pose = {
        Hips = { translation = { 0, hip, 0 } },
        Chest = turned(0.02 * math.sin(2 * angle), 0.08 * math.sin(angle), 0),
        Head = turned(-0.06, 0.45 * math.sin(angle) ^ 3, 0.12 * math.cos(angle)),
        Eyes = { scale = { 1, phase == 0.5 and 0.1 or 1, 1 } },
    }
    for _, side in ipairs(SIDES) do
        local name, sign = table.unpack(side)
        place_foot(pose, name, 0.025 * sign, hip - ANKLE)
        pose[name .. "Arm"] = turned(0.1, 0, sign * (0.36 + 0.03 * math.sin(2 * angle)))
        pose[name .. "Forearm"] = turned(-0.55, 0, -0.25 * sign)
    end
    return pose
end

---@type fun(phase: number): table
local function walk(phase)
    local angle = 2 * math.pi * phase
    local hip = HIP - 0.028 - 0.016 * math.cos(2 * angle)
    local pose = {
        Hips = { translation = { 0, hip, 0 } },
        Chest = turned(0.09, 0.16 * math.cos(angle), -0.06 * math.sin(angle)),
        Head = turned(-0.08 + 0.04 * math.sin(2 * angle), -0.13 * math.cos(angle), 0.07 * math.sin(angle - 0.6)),
    }
    for _, side in ipairs(SIDES) do
        local name, sign = table.unpack(side)
        local stride = (2 * phase + (sign < 0 and 1 or 0)) % 2
        local swing = math.pi * math.max(stride - 1, 0)
        local ahead = stride < 1 and STEP * (0.5 - stride) or -STEP / 2 * math.cos(swing)
        place_foot(pose, name, ahead, hip - ANKLE - 0.07 * math.sin(swing))
        pose[name .. "Arm"] = turned(0.6 * sign * math.cos(angle), 0, 0.32 * sign)
        pose[name .. "Forearm"] = turned(-0.7 + 0.35 * sign * math.cos(angle - 0.5), 0, 0)
    end
    return pose
end

---@type fun(name: string, color: number[], metallic: number, roughness: number, emission?: number[]): table
local function material(name, color, metallic, roughness, emission)
    local factors = { baseColorFactor = color, metallicFactor = metallic, roughnessFactor = roughness }
    return { name = name, pbrMetallicRoughness = factors, emissiveFactor = emission }
end

io.write(glb.encode(joints, {
    { material = material("Glaze", { 0.82, 0.8, 0.74, 1 }, 0, 0.14), parts = glaze },
    { material = material("Brass", { 0.9, 0.62, 0.26, 1 }, 1, 0.24), parts = brass },
    { material = material("Iron", { 0.015, 0.017, 0.02, 1 }, 0, 0.25), parts = iron },
    { material = material("Fire", { 0, 0, 0, 1 }, 0, 1, { 1, 0.36, 0.06 }), parts = fire },
}, {
    { name = "Idle", seconds = 4.8, pose = idle },
    { name = "Walk", seconds = WALK_SECONDS, pose = walk },
}))
