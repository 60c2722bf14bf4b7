-- A ball for each feature of the standard effect, on a tiled floor.
local rows = {
    { "car_paint", "velvet", "brushed", "beetle", "satin" },
    { "glass", "frosted", "diamond", "bubble", "paper" },
}

local objects = { { mesh = "meshes/floor.mesh", material = "materials/courtyard/ground.material", scale = 400 } }
for row, names in ipairs(rows) do
    for column, name in ipairs(names) do
        objects[#objects + 1] = {
            mesh = "meshes/fine/sphere.mesh",
            material = "materials/balls/" .. name .. ".material",
            position = { 1.3 * (column - 3), 0.5, 2 * row - 3 },
        }
    end
end

---@type kiln.Scene
return {
    camera = { position = { 0, 4.2, 7 }, target = { 0, 0.3, 0 }, fov = 30, far = 100 },
    light = { direction = { -0.6, 0.7, 0.4 }, color = { 1.3, 1.2, 1.05 }, shadows = true, shadowDistance = 14 },
    environment = {
        gradient = { zenith = { 0.15, 0.3, 0.7 }, horizon = { 0.9, 0.85, 0.8 }, ground = { 0.12, 0.1, 0.09 } },
    },
    toneMapping = "neutral",
    objects = objects,
}
