// The public API: sprites and lines.
#include "engine.h"

#include <cglm/cglm.h>

static const float white[4] = { 1, 1, 1, 1 };

static void place_quad(overlay_quad *quad, const kiln_sprite *sprite, const float size[2]) {
    float sine = sprite->rotation == 0 ? 0 : sinf(glm_rad(sprite->rotation));
    float cosine = sprite->rotation == 0 ? 1 : cosf(glm_rad(sprite->rotation));
    glm_vec2_scale((vec2){ cosine, sine }, fabsf(size[0]), quad->across);
    glm_vec2_scale((vec2){ -sine, cosine }, fabsf(size[1]), quad->down);
    for (int axis = 0; axis < 2; axis++) {
        quad->corner[axis] =
            sprite->position[axis] - quad->across[axis] * sprite->anchor[0] - quad->down[axis] * sprite->anchor[1];
    }
}

static void map_texture(overlay_quad *quad, const loaded_texture *texture, kiln_texel_area part, const float size[2]) {
    int left = size[0] < 0 ? 2 : 0;
    int top = size[1] < 0 ? 3 : 1;
    quad->part[left] = (float)part.x / (float)texture->width;
    quad->part[2 - left] = ((float)part.x + (float)part.width) / (float)texture->width;
    quad->part[top] = 1 - (float)part.y / (float)texture->height;
    quad->part[4 - top] = 1 - ((float)part.y + (float)part.height) / (float)texture->height;
    quad->paint = texture->nearest ? PAINT_TEXELS : PAINT_FILTERED;
    // The level whose texels are nearest to a pixel each, along the side that is squeezed less.
    float squeeze = fminf((float)part.width / fabsf(size[0]), (float)part.height / fabsf(size[1]));
    int level = 0;
    while (level + 1 < texture->level_count && squeeze > 1.5F * (float)(1 << level)) {
        level++;
    }
    quad->setting = (float)level;
}

bool kiln_draw_sprite(kiln_engine *engine, const kiln_sprite *sprite) {
    if (!ENGINE_GIVEN(engine, sprite) || !engine_is_drawing(engine, __func__)) {
        return false;
    }
    overlay_quad quad = { .paint = PAINT_PLAIN };
    float size[2] = { sprite->size[0], sprite->size[1] };
    const loaded_texture *texture = NULL;
    if (sprite->texture.id) {
        texture = engine_data_of(engine, KIND_TEXTURE, sprite->texture.id);
        if (!texture) {
            return false;
        }
        kiln_texel_area part = sprite->part;
        if (texture->type != TEXTURE_2D || part.width < 0 || part.height < 0) {
            return failure_set(&engine->error, KILN_ERROR_USAGE, "a sprite cannot be %s",
                               texture->type != TEXTURE_2D ? texture_type_phrases[texture->type]
                                                           : "a part of negative size; a negative `size` mirrors it");
        }
        if (part.width == 0 && part.height == 0) {
            part = (kiln_texel_area){ part.x, part.y, texture->width, texture->height };
        }
        if (size[0] == 0 && size[1] == 0) {
            glm_vec2_copy((vec2){ (float)part.width, (float)part.height }, size);
        }
        map_texture(&quad, texture, part, size);
    }
    place_quad(&quad, sprite, size);
    memcpy(quad.color, sprite->color ? sprite->color : white, sizeof quad.color);
    return overlay_add(&engine->overlay, &engine->render, &quad, texture);
}

bool kiln_draw_line(kiln_engine *engine, const float from[3], const float to[3], const float color[4]) {
    return ENGINE_GIVEN(engine, from) && ENGINE_GIVEN(engine, to) && engine_is_drawing(engine, __func__) &&
           overlay_add_line(&engine->overlay, &engine->render, from, to, color ? color : white);
}

// Each bit of `corner` chooses the far side of one axis.
static void corner_of(const kiln_bounds *bounds, const float *transform, unsigned corner, float place[3]) {
    float4 local =
        lanes_choose(((int4){ 1, 2, 4, 0 } & (int)corner) != 0, load3(bounds->maximum), load3(bounds->minimum));
    float4 world = transform ? transform_point(transform, local) : local;
    memcpy(place, &world, sizeof(float[3]));
}

bool kiln_draw_bounds(kiln_engine *engine, const kiln_bounds *bounds, const float transform[16], const float color[4]) {
    bool good = ENGINE_GIVEN(engine, bounds) && engine_is_drawing(engine, __func__);
    for (unsigned corner = 0; good && corner < 8; corner++) {
        for (unsigned bit = 1; good && bit < 8; bit *= 2) {
            float from[3];
            float to[3];
            corner_of(bounds, transform, corner, from);
            corner_of(bounds, transform, corner | bit, to);
            good = corner & bit || kiln_draw_line(engine, from, to, color);
        }
    }
    return good;
}
