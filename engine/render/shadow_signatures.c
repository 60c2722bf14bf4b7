// Finds out which blocks of the shadow maps have changed, with no help from the game.
//
// A block's signature is a hash of its map's viewpoint, plus a hash for each caster over it. A sum does not depend on
// the order of the casters, and a caster's hash covers all that its shadow is drawn from.
#include "format/hash.h"
#include "render/object_bounds.h"
#include "render/shadows.h"

typedef struct {
    renderer *render;
    const planned_view *view;
    unsigned cascades; // a bit for each that is being signed
} signing;

// One caster, whose hash is found only once it is known to be in some map's reach.
typedef struct {
    const object_batch *batch;
    const float4 *record;
    object_bounds bounds;
    bool culls;
    uint64_t batch_hash, hash; // 0 until then
} caster;

// The finaliser of SplitMix64, over both.
static uint64_t mix(uint64_t hash, uint64_t more) {
    hash += more + UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94D049BB133111EB);
    return hash ^ hash >> 31;
}

static uint64_t mix_bytes(uint64_t hash, const void *bytes, size_t size) {
    return size ? mix(hash, hash64(bytes, size)) : hash;
}

// ---- A caster ----

// Where the fragment stage does not run, what only it reads makes no difference.
static uint64_t hash_material(const drawable_material *material, const frame_block *constants) {
    const drawable_effect *effect = material->effect;
    uint64_t hash = mix(mix(0, effect->serial), material->primitive);
    hash = mix_bytes(hash, material->blocks[STAGE_VERTEX].data, material->blocks[STAGE_VERTEX].size);
    uint32_t slots = effect->vertex_slots;
    if (effect->discards || effect_is_translucent(effect)) {
        hash = mix_bytes(hash, material->blocks[STAGE_FRAGMENT].data, material->blocks[STAGE_FRAGMENT].size);
        slots = UINT32_MAX;
    }
    for (size_t slot = 0; slot < effect->sampler_count; slot++) {
        const gpu_binding *texture = &material->textures[slot];
        hash = slots >> slot & 1 && texture->image ? mix(hash, gpu_image_revision(texture->image)) : hash;
    }
    hash = mix_bytes(hash, &constants->time, effect->is_animated ? sizeof constants->time : 0);
    return mix_bytes(hash, constants->camera_position, effect->follows_camera ? sizeof constants->camera_position : 0);
}

// Whatever changes a mesh writes its vertices again.
static uint64_t hash_batch(const object_batch *batch, const frame_block *constants) {
    uint64_t hash = mix(hash_material(batch->material, constants), gpu_buffer_revision(batch->mesh->vertices.buffer));
    return mix(hash, batch->flags & BATCH_WIREFRAME);
}

// A pose's place in the frame's table depends on what else is drawn, so it is the texels that count.
static uint64_t mix_pose(uint64_t hash, const renderer *self, const object_pose *pose) {
    const float4 *texels = self->poses.items;
    size_t joint_count = pose->words[1] & ((1U << POSE_JOINT_COUNT_BITS) - 1);
    if (joint_count) {
        hash = mix_bytes(hash, &texels[pose->words[0]], joint_count * TRANSFORM_ROWS * sizeof *texels);
    }
    return pose->words[3] ? mix_bytes(hash, &texels[pose->words[2]], pose->words[3] * sizeof *texels) : hash;
}

static uint64_t hash_caster(const signing *state, caster *object, const pixel_measure *pixels) {
    const object_batch *batch = object->batch;
    if (!object->batch_hash) {
        object->batch_hash = hash_batch(batch, &state->view->constants);
    }
    if (!object->hash) {
        const object_pose *pose = object_pose_of(batch, object->record);
        size_t size = (size_t)(TRANSFORM_ROWS + batch->value_vectors) * sizeof(float4);
        object->hash = mix_bytes(object->batch_hash, object->record, size);
        object->hash = pose ? mix_pose(object->hash, state->render, pose) : object->hash;
    }
    int level = object->culls && batch->mesh->level_count > 1 ? object_level(batch->mesh, &object->bounds, pixels) : 0;
    return level ? mix(object->hash, (uint64_t)level) : object->hash;
}

// ---- The maps that it is in ----

static bool touches(const shadow_map *map, const caster *object) {
    return !object->culls || frustum_touches(&map->viewpoint.frustum, object->bounds.center, object->bounds.reach);
}

static float4 gap_to_box(float4 offset, float4 reach) {
    return greatest_of(magnitude_of(offset) - reach, (float4){ 0 });
}

// A bit for each face of a cube that sees some of a box, whose centre is at `offset` from the cube's.
static unsigned faces_touched(float4 offset, float4 reach, float slope) {
    float4 gap = gap_to_box(offset, reach);
    float4 aside =
        greatest_of(__builtin_shufflevector(gap, gap, 1, 2, 0, 3), __builtin_shufflevector(gap, gap, 2, 0, 1, 3));
    int4 bits = (((reach + offset) * slope >= aside) & (int4){ 1, 4, 16, 0 }) |
                (((reach - offset) * slope >= aside) & (int4){ 2, 8, 32, 0 });
    return (unsigned)(bits[0] | bits[1] | bits[2]);
}

// A bit for each of the light's maps that the caster can be in.
static unsigned maps_touched(const shadowed_light *shadowed, const shadow_map *maps, const caster *object) {
    if (!object->culls) {
        return (1U << shadowed->maps.map_count) - 1;
    }
    float4 offset = object->bounds.center - shadowed->sphere;
    float4 gap = gap_to_box(offset, object->bounds.reach);
    if (dot3(gap, gap) > shadowed->sphere[3] * shadowed->sphere[3]) {
        return 0;
    }
    return shadowed->maps.map_count == 1
               ? touches(maps, object)
               : faces_touched(offset, object->bounds.reach, cube_face_slope(shadowed->maps.size));
}

static void add_to_blocks(shadow_map *map, const caster *object, uint64_t hash) {
    if (!batch_is_bounded(object->batch)) {
        map->signature += hash;
        return;
    }
    block_range range = blocks_under(&map->blocks, object->bounds.center, object->bounds.reach);
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            map->sums[row * map->blocks.across + column] += hash;
        }
    }
}

static void sign_caster(const signing *state, caster *object) {
    const renderer *self = state->render;
    shadow_map *maps = self->shadow_maps.items;
    for (unsigned index = 0; state->cascades >> index; index++) {
        if (state->cascades >> index & 1 && touches(&maps[index], object)) {
            add_to_blocks(&maps[index], object, hash_caster(state, object, maps[index].pixels));
        }
    }
    maps += state->view->cascade_size ? CASCADE_COUNT : 0;
    uint64_t hash = 0;
    for (size_t index = 0; index < self->shadowed.count; maps += self->shadowed.items[index++].maps.map_count) {
        for (unsigned left = maps_touched(&self->shadowed.items[index], maps, object); left; left &= left - 1) {
            hash = hash ? hash : hash_caster(state, object, maps->pixels);
            add_to_blocks(&maps[__builtin_ctz(left)], object, hash);
        }
    }
}

static void sign_casters(void *user, const object_batch *batch, const float4 *first, const float4 *end) {
    if (!batch_casts(batch)) {
        return;
    }
    caster object = { .batch = batch, .culls = batch->material->effect->frustum_culling };
    for (object.record = first; object.record < end; object.record += batch->record_size) {
        object.bounds = object_bounds_of(batch, object.record);
        object.hash = 0;
        sign_caster(user, &object);
    }
}

// ---- The maps ----

// A block is at least a cell of the atlas, which has room for one signature.
static bool lay_out_blocks(renderer *self) {
    shadow_map *maps = self->shadow_maps.items;
    size_t count = 0;
    for (shadow_map *map = maps; map < maps + self->shadow_maps.count; map++) {
        int cells = map->tile.width / SHADOW_CELL_SIZE;
        int across = map->light && cells < MAX_BLOCKS_ACROSS ? cells : MAX_BLOCKS_ACROSS;
        map->blocks =
            (block_grid){ .viewpoint = &map->viewpoint, .across = across, .margin = 4 / (float)map->tile.width };
        map->signature = hash64(map->viewpoint.view_projection, sizeof map->viewpoint.view_projection);
        count += (size_t)(across * across);
    }
    if (!ARRAY_RESERVE(self->block_sums, count + 1)) {
        return false;
    }
    uint64_t *sums = memset(self->block_sums.items, 0, count * sizeof *sums);
    for (shadow_map *map = maps; map < maps + self->shadow_maps.count; map++) {
        map->sums = sums;
        sums += (size_t)(map->blocks.across * map->blocks.across);
    }
    return true;
}

// One that moves in every frame, as under a moving sun, is drawn anyway, and its casters are not worth hashing.
static unsigned choose_cascades(renderer *self, const planned_view *view) {
    shadow_atlas *atlas = view_atlas(self, view);
    unsigned chosen = 0;
    for (size_t index = 0; view->cascade_size && index < CASCADE_COUNT; index++) {
        shadow_map *map = &self->shadow_maps.items[index];
        bool moves = atlas->cascade_keys[index] && atlas->cascade_keys[index] != map->signature;
        bool is_chosen = !moves || !atlas->cascade_has_moved[index];
        atlas->cascade_keys[index] = map->signature;
        atlas->cascade_has_moved[index] = moves;
        map->signature = is_chosen ? map->signature : 0;
        chosen |= (unsigned)is_chosen << index;
    }
    return chosen;
}

static void mark_changes(shadow_map *map) {
    for (int row = 0, block = 0; row < map->blocks.across; row++) {
        uint32_t dirty = 0;
        for (int column = 0; column < map->blocks.across; column++, block++) {
            uint64_t signature = map->signature + map->sums[block];
            dirty |= (uint32_t)(!signature || signature != map->held[block]) << column;
            map->held[block] = signature;
        }
        map->blocks.dirty[row] = dirty;
    }
}

bool shadow_maps_find_changes(renderer *self, const planned_view *view) {
    if (!lay_out_blocks(self)) {
        return false;
    }
    signing state = { self, view, choose_cascades(self, view) };
    if (state.cascades || self->shadowed.count) {
        objects_visit(&self->objects, sign_casters, &state);
    }
    for (size_t index = 0; index < self->shadow_maps.count; index++) {
        mark_changes(&self->shadow_maps.items[index]);
    }
    return true;
}
