-- A music room in the late afternoon. W, A, S and D walk the little kiln through it.
local plan = require("salon.plan")
local half = plan.half

---@param mesh string
---@param material string
---@param position? number[]
---@param more? kiln.Object other keys
---@return kiln.Object
local function piece(mesh, material, position, more)
    local object = more or {}
    object.mesh = "salon/meshes/" .. mesh .. ".mesh"
    object.material = "salon/materials/" .. material .. ".material"
    object.position = position
    return object
end

---The walls of one half of the room, with all that is fixed to them.
---@type fun(degrees: number): kiln.Object
local function side(degrees)
    local parts = {
        piece("walls", "plaster"),
        piece("panelling", "paint", { half, 0, 0 }, { rotation = { 0, -90, 0 } }),
        piece("curtain_rod", "brass", { 0, 3.53, 0.13 - half }),
    }
    for x = -plan.bay, plan.bay, plan.bay do
        table.insert(parts, piece("window", "paint", { x, 0, -half }))
        for hand = -1, 1, 2 do
            local position = { x + hand * plan.bay / 2, 0, 0.13 - half }
            table.insert(parts, piece("curtain", "rust_velvet", position, { scale = { -hand, 1, 1 } }))
        end
    end
    return { rotation = { 0, degrees, 0 }, children = parts }
end

---@type fun(mesh: string, velvet: string, reach: number, position: number[], degrees: number): kiln.Object
local function seat(mesh, velvet, reach, position, degrees)
    local feet = {}
    for corner = 0, 3 do
        feet[corner + 1] = piece("foot", "brass", { corner % 2 * 2 * reach - reach, 0, corner // 2 * 0.56 - 0.28 })
    end
    return piece(mesh, velvet, position, { rotation = { 0, degrees, 0 }, tags = { "solid" }, children = feet })
end

---A round table, whose top is the origin of the things on it.
---@type fun(position: number[], scale: number, things: kiln.Object[]): kiln.Object
local function round_table(position, scale, things)
    local top = piece("table_top", "lacquer", nil, { scale = { scale, 1, scale }, tags = { "solid" } })
    return {
        position = position,
        children = { piece("pedestal", "brass"), { position = { 0, 0.62, 0 },
            children = { top, table.unpack(things) } } },
    }
end

local globes = {}
for i = 1, 6 do
    local position = { 0.52 * math.sin(i * math.pi / 3), -1.07, 0.52 * math.cos(i * math.pi / 3) }
    globes[i] = piece("globe", "opal", position, { scale = 0.17 })
end

local LAMP = { 2.98, 1.62, -1.55 }

-- All of this is static, so it takes part in the bake.
local room = {
    piece("floor", "parquet"),
    piece("ceiling", "plaster"),
    side(0),
    side(180),
    piece("rug", "rug", { 1.75, 0, 0.1 }),
    piece("chandelier", "brass", { 0, plan.height, 0 }, { children = globes }),
    piece("frame", "brass", { half, 2.1, 0 }, { rotation = { 0, -90, 0 },
        children = { piece("painting", "plaster") } }),
    piece("piano_case", "lacquer", { -1.35, 0, -1.75 }, {
        rotation = { 0, -48, 0 },
        tags = { "solid" },
        children = { piece("piano_brass", "brass"), piece("piano_keys", "paint"), piece("piano_seat", "teal_velvet") },
    }),
    seat("sofa", "teal_velvet", 0.85, { 2.82, 0, 0 }, -90),
    piece("pillow", "ochre_velvet", { 2.95, 0.67, -0.62 }, { rotation = { -20, -62, 4 } }),
    piece("pillow", "rust_velvet", { 2.95, 0.67, 0.6 }, { rotation = { -22, -112, -5 } }),
    seat("armchair", "ochre_velvet", 0.26, { 1.45, 0, -2.15 }, -8),
    piece("lamp_stand", "brass", { LAMP[1], 0, LAMP[3] }, { tags = { "solid" } }),
    piece("lamp_shade", "shade", LAMP),
    piece("urn", "lacquer", { 2.7, 0, -2.65 }, { tags = { "solid" }, uniforms = { g_MatColor = plan.ivory } }),
    piece("palm", "leaf", { 2.7, 0.45, -2.65 }, { static = false }),
    round_table({ 0.75, 0, 1.25 }, 1, {
        piece("decanter", "amber_glass", { 0.05, 0, -0.1 }),
        piece("goblet", "glass", { -0.2, 0, -0.08 }),
        piece("goblet", "glass", { -0.13, 0, 0.1 }),
        piece("armillary", "brass", { 0.16, 0, 0.2 }),
    }),
}

---@type kiln.Scene
return {
    camera = { position = { -2.1, 1.35, 3.0 }, target = { 1.1, 1.35, -1.6 }, fov = 46, far = 400 },
    light = { direction = { -0.55, 0.46, -0.7 }, color = { 8, 5.9, 3.6 }, shadowDistance = 14 },
    lights = { { position = LAMP, color = "#ffc080", intensity = 0.6, range = 4 } },
    environment = { gradient = { zenith = { 0.4, 0.7, 1.4 }, horizon = { 0.9, 1, 1.15 },
        ground = { 0.5, 0.42, 0.3 } } },
    bake = { texelsPerUnit = 10, quality = "draft" },
    exposure = 1.5,
    toneMapping = "neutral",
    bloom = 0.2,
    player = "stoker",
    objects = {
        {
            name = "stoker",
            model = "salon/models/stoker.model",
            clip = "Idle",
            position = { -0.1, 0, -0.1 },
            rotation = { 0, -55, 0 },
            properties = { walkClip = "Walk", walkSpeed = 1, walkArea = { -3.2, -3.2, 3.2, 3.2 } },
        },
        { static = true, children = room },
        piece("terrace", "plaster", { 0, 0, -half - plan.wall }),
        piece("landscape", "distance", nil, { shadows = false }),
    },
}
