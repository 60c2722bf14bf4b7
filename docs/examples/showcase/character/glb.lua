-- Writes a skinned, animated model as a binary glTF file.
local glb = {}

---@class Joint
---@field name string
---@field at Point where it rests, in the model's space
---@field parent? string
---@class Part
---@field shape Shape
---@field weights fun(position: Point): table<string, number> by the names of up to four joints
---@class Clip
---@field name string
---@field seconds number
---@field pose fun(phase: number): table<string, table<string, number[]>> for each joint, its values by glTF's paths

local KEYS = 32
local COMPONENTS = { f = 5126, B = 5121, H = 5123 }
local TYPES = { [1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4" }

---Rounding keeps the file the same whichever C library's sines made it.
---@type fun(number: number): number
local function rounded(number)
    return math.floor(number * 8192 + 0.4871) / 8192
end

---@type fun(value: any): string
local function json(value)
    if type(value) ~= "table" then
        return type(value) == "string" and '"' .. value .. '"' or tostring(value)
    end
    local items = {}
    for key, item in pairs(value) do
        items[value[1] and key or #items + 1] = value[1] and json(item) or json(key) .. ":" .. json(item)
    end
    if value[1] then
        return "[" .. table.concat(items, ",") .. "]"
    end
    table.sort(items)
    return "{" .. table.concat(items, ",") .. "}"
end

local file, chunks, size

---Adds an accessor for rows of numbers, and gives its index.
---@type fun(rows: number[][], format?: "f"|"B"|"H", normalized?: boolean): integer
local function store(rows, format, normalized)
    format = format or "f"
    local start, min, max = size, {}, {}
    for _, row in ipairs(rows) do
        for i, number in ipairs(row) do
            number = format == "f" and rounded(number) or number
            min[i], max[i] = math.min(min[i] or number, number), math.max(max[i] or number, number)
            chunks[#chunks + 1] = string.pack("<" .. format, number)
            size = size + #chunks[#chunks]
        end
    end
    table.insert(file.bufferViews, { buffer = 0, byteOffset = start, byteLength = size - start })
    table.insert(file.accessors, { bufferView = #file.accessors, componentType = COMPONENTS[format], count = #rows,
        type = TYPES[#min], min = min, max = max, normalized = normalized })
    return #file.accessors - 1
end

---@type fun(weights: table<string, number>, joints: Joint[]): integer[], integer[]
local function influences(weights, joints)
    local numbers, bytes, count, left = { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, 0, 255
    for index, joint in ipairs(joints) do
        local byte = math.floor(255 * rounded(weights[joint.name] or 0))
        if byte > 0 then
            count, left = count + 1, left - byte
            numbers[count], bytes[count] = index - 1, byte
        end
    end
    bytes[1] = bytes[1] + left
    return numbers, bytes
end

---@type fun(parts: Part[], joints: Joint[], material: integer): table
local function primitive(parts, joints, material)
    local positions, normals, numbers, weights, indices, seen = {}, {}, {}, {}, {}, {}
    for _, part in ipairs(parts) do
        for _, quad in ipairs(part.shape) do
            for _, k in ipairs({ 1, 2, 3, 1, 3, 4 }) do
                local p, n = quad[k].position, quad[k].normal
                local key = string.pack("ffffff", rounded(p[1]), rounded(p[2]), rounded(p[3]), rounded(n[1]),
                    rounded(n[2]), rounded(n[3]))
                if not seen[key] then
                    local new = #positions + 1
                    seen[key], positions[new], normals[new] = { new - 1 }, p, n
                    numbers[new], weights[new] = influences(part.weights(p), joints)
                end
                indices[#indices + 1] = seen[key]
            end
        end
    end
    local attributes = { POSITION = store(positions), NORMAL = store(normals), JOINTS_0 = store(numbers, "B"),
        WEIGHTS_0 = store(weights, "B", true) }
    return { attributes = attributes, indices = store(indices, "H"), material = material }
end

---@type fun(joints: Joint[])
local function add_skeleton(joints)
    local skin, inverses, numbers = { joints = {} }, {}, {}
    for index, joint in ipairs(joints) do
        local x, y, z = table.unpack(joint.at)
        local parent = numbers[joint.parent]
        local from = parent and joints[parent].at or { 0, 0, 0 }
        file.nodes[index] = { name = joint.name, translation = { x - from[1], y - from[2], z - from[3] } }
        if parent then
            file.nodes[parent].children = file.nodes[parent].children or {}
            table.insert(file.nodes[parent].children, index - 1)
        end
        numbers[joint.name], skin.joints[index] = index, index - 1
        inverses[index] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1 }
    end
    skin.inverseBindMatrices = store(inverses)
    file.skins = { skin }
end

---@type fun(clip: Clip, joints: Joint[]): table
local function animation(clip, joints)
    local times, poses, result = {}, {}, { name = clip.name, samplers = {}, channels = {} }
    for key = 0, KEYS do
        times[key + 1], poses[key + 1] = { clip.seconds * key / KEYS }, clip.pose(key % KEYS / KEYS)
    end
    local input = store(times)
    for index, joint in ipairs(joints) do
        for _, path in ipairs({ "translation", "rotation", "scale" }) do
            local values = {}
            for key, pose in ipairs(poses) do
                values[key] = (pose[joint.name] or {})[path]
            end
            if #values > 0 then
                table.insert(result.channels, { sampler = #result.samplers,
                    target = { node = index - 1, path = path } })
                table.insert(result.samplers, { input = input, output = store(values) })
            end
        end
    end
    return result
end

---@param joints Joint[] each after its parent
---@param surfaces { material: table, parts: Part[] }[] each material as glTF has it
---@param clips Clip[]
---@return string bytes
function glb.encode(joints, surfaces, clips)
    file = { asset = { version = "2.0" }, scene = 0, scenes = { { nodes = { 0, #joints } } }, nodes = {},
        materials = {},
        meshes = { { primitives = {} } }, animations = {}, accessors = {}, bufferViews = {} }
    chunks, size = {}, 0
    add_skeleton(joints)
    table.insert(file.nodes, { name = "Skin", mesh = 0, skin = 0 })
    for index, surface in ipairs(surfaces) do
        file.materials[index] = surface.material
        file.meshes[1].primitives[index] = primitive(surface.parts, joints, index - 1)
    end
    for index, clip in ipairs(clips) do
        file.animations[index] = animation(clip, joints)
    end
    file.buffers = { { byteLength = size } }
    local text = json(file)
    text = text .. (" "):rep(-#text % 4)
    return string.pack("<c4I4I4 I4c4", "glTF", 2, 28 + #text + size, #text, "JSON") .. text
        .. string.pack("<I4c4", size, "BIN") .. table.concat(chunks)
end

return glb
