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

---The walls of one half of the room, with their mouldings and windows.
---@type fun(degrees: number): kiln.Object
local function side(degrees)
    local parts = { piece("walls", "plaster"), piece("panelling", "paint", { half, 0, 0 },
        { rotation = { 0, -90, 0 } }) }
    for x = -plan.bay, plan.bay, plan.bay do
        table.insert(parts, piece("window", "paint", { x, 0, -half }))
    end
    return { rotation = { 0, degrees, 0 }, children = parts }
end

---@type fun(): kiln.Object
local function curtains()
    local parts = { piece("curtain_rod", "brass", { 0, 3.53, 0 }) }
    for x = -plan.bay, plan.bay, plan.bay do
        for hand = -1, 1, 2 do
            local position = { 0.98 * (x + hand * plan.bay / 2), 0, 0 }
            table.insert(parts, piece("curtain", "rust_velvet", position, { scale = { -hand, 1, 1 } }))
        end
    end
    return { position = { 0, 0, 0.13 - half }, children = parts }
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

local LAMP = { -1.3, 1.62, -2.5 }

-- All of this is static, so it takes part in the bake.
local room = {
    piece("floor", "parquet"),
    piece("ceiling", "plaster"),
    side(0),
    side(180),
    curtains(),
    piece("rug", "rug", { 1.9, 0, 0.95 }),
    piece("chandelier", "brass", { plan.rose[1], plan.height, plan.rose[2] }, { children = globes }),
    piece("frame", "brass", { half, 2.1, 0 }, {
        rotation = { 0, -90, 0 },
        children = { piece("painting", "plaster") },
    }),
    piece("piano_case", "lacquer", { 1.3, 0, -2.15 }, {
        rotation = { 0, -72, 0 },
        tags = { "solid" },
        children = { piece("piano_brass", "brass"), piece("piano_keys", "paint"), piece("piano_seat", "teal_velvet") },
    }),
    seat("sofa", "teal_velvet", 0.85, { 2.82, 0, 0.5 }, -90),
    piece("pillow", "ochre_velvet", { 2.95, 0.67, -0.12 }, { rotation = { -20, -62, 4 } }),
    piece("pillow", "rust_velvet", { 2.95, 0.67, 1.1 }, { rotation = { -22, -112, -5 } }),
    seat("armchair", "ochre_velvet", 0.26, { -2.05, 0, -1.6 }, 30),
    piece("lamp_stand", "brass", { LAMP[1], 0, LAMP[3] }, { tags = { "solid" } }),
    piece("lamp_shade", "shade", LAMP),
    piece("urn", "lacquer", { 2.9, 0, -1.05 }, { tags = { "solid" }, uniforms = { g_MatColor = plan.rust } }),
    round_table({ 0.1, 0, 1.15 }, 1, {
        piece("decanter", "green_glass", { -0.03, 0, -0.24 }, { scale = 1.15 }),
        piece("goblet", "glass", { -0.27, 0, -0.2 }, { scale = 1.15 }),
        piece("goblet", "glass", { -0.17, 0, 0.03 }, { scale = 1.15 }),
        piece("armillary", "brass", { 0.12, 0, 0.16 }, { scale = 0.85 }),
    }),
}

---@type kiln.Scene
return {
    camera = { position = { -2.5, 1.35, 3.2 }, target = { 0.9, 1.2, -1.7 }, fov = 47, far = 400 },
    light = { direction = { -0.46, 0.4, -0.79 }, color = { 6.2, 4.7, 3 }, shadows = true, shadowDistance = 12 },
    lights = { { position = LAMP, color = "#ffc080", intensity = 0.6, range = 3, shadows = true } },
    environment = {
        gradient = { zenith = { 0.7, 1.2, 2.2 }, horizon = { 1.15, 1.5, 1.95 }, ground = { 0.5, 0.5, 0.45 } },
        sky = false,
    },
    bake = { texelsPerUnit = 9, reflectionProbes = { { position = { 0, 1.3, -0.2 } } } },
    ambientOcclusion = true,
    ambientOcclusionRadius = 0.4,
    exposure = 1.45,
    toneMapping = "neutral",
    bloom = 0.2,
    player = "stoker",
    objects = {
        { static = true, children = room },
        -- The probes light the rest.
        {
            name = "stoker",
            model = "salon/models/stoker.model",
            clip = "Idle",
            position = { -1, 0, -0.4 },
            rotation = { 0, -48, 0 },
            properties = { walkClip = "Walk", walkSpeed = 1, walkArea = { -3.1, -3, 3.1, 3.1 } },
        },
        piece("palm", "leaf", { 2.9, 0.45, -1.05 }),
        piece("terrace", "plaster", { 0, 0, -half - plan.wall }),
        piece("landscape", "distance", nil, { shadows = false }),
    },
}
