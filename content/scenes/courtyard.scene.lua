-- A courtyard at dusk, with every kind of light that Kiln has.
local objects, lights = {}, {}

local function add(shape, material, position, scale, uniforms, rotation)
    objects[#objects + 1] = {
        mesh = "meshes/" .. shape .. ".mesh",
        material = "materials/courtyard/" .. material .. ".material",
        position = position,
        rotation = rotation,
        scale = scale,
        uniforms = uniforms,
    }
end

local function lantern(position, color)
    local glow = { 14 * color[1], 14 * color[2], 14 * color[3] }
    add("sphere", "lantern", position, 0.16, { g_Emissive = glow })
    lights[#lights + 1] = { type = "point", position = position, color = color, intensity = 1.2, range = 4 }
end

add("floor", "ground", { 0, 0, 0 }, 400)

for step = 0, 12 do
    local angle = math.rad(-90 + 15 * step)
    local x, z = 8 * math.sin(angle), 1 - 8 * math.cos(angle)
    local turn = { 0, -math.deg(angle), 0 }
    add("cube", "stone", { x, 0.12, z }, { 0.9, 0.24, 0.9 }, nil, turn)
    add("cylinder", "stone", { x, 1.9, z }, { 0.55, 3.4, 0.55 })
    add("cube", "stone", { x, 3.66, z }, { 0.8, 0.16, 0.8 }, nil, turn)
    add("cube", "stone", { x, 3.95, z }, { 2.2, 0.42, 0.7 }, nil, turn)
    lantern({ 0.88 * x, 0.45, 0.88 * z + 0.12 }, { 1, 0.45, 0.12 })
end

add("cylinder", "stone", { 0, 0.1, 0 }, { 3, 0.2, 3 })
add("torus", "metal", { 0, 1.45, 0 }, 2.5, { g_MatColor = { 1, 0.72, 0.3 } }, { 90, 25, 0 })
lantern({ 0, 1.45, 0 }, { 0.9, 0.8, 0.7 })
add("sphere", "metal", { -2.9, 0.75, 0.6 }, 1.5, { g_MatColor = { 0.92, 0.93, 0.95 } })
add("sphere", "lacquer", { -1.7, 0.4, 2.4 }, 0.8, { g_MatColor = { 0.7, 0.03, 0.03 } })
add("shape_pyramid", "lacquer", { 1.2, 0.4, 2.7 }, 0.8, { g_MatColor = { 0.03, 0.2, 0.6 } }, { 0, 30, 0 })
for index, color in ipairs({ { 0.05, 0.8, 0.7 }, { 0.9, 0.1, 0.5 }, { 1, 0.75, 0.1 } }) do
    add("plane", "glass", { 3.1, 0.9, 0.8 }, 1.8, { g_MatColor = color }, { 0, 60 * index + 110, 0 })
end
lights[#lights + 1] = {
    type = "spot",
    position = { 3, 6, 4 },
    direction = { -3, -5.5, -3.6 },
    color = { 0.6, 0.75, 1 },
    intensity = 40,
    range = 16,
    innerAngle = 12,
    outerAngle = 20,
    shadows = true,
}

---@type kiln.Scene
return {
    camera = { position = { 1.2, 2.3, 9.2 }, target = { 0, 1.4, 0 }, fov = 36, far = 300 },
    light = {
        direction = { -0.75, 0.42, 0.4 },
        color = { 1.5, 0.95, 0.5 },
        shadows = true,
        shadowDistance = 26,
        shadowSize = 1024,
    },
    lights = lights,
    environment = {
        gradient = { zenith = { 0.03, 0.08, 0.26 }, horizon = { 0.16, 0.2, 0.36 }, ground = { 0.04, 0.04, 0.05 } },
    },
    fog = { color = { 0.16, 0.2, 0.36 }, density = 0.06, start = 16 },
    transparency = "perPixel",
    post = { "materials/courtyard/vignette.material" },
    bloom = 0.5,
    toneMapping = "neutral",
    objects = objects,
}
