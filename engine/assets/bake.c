#include "assets/bake.h"

#include "assets/mesh.h"
#include "format/bake.h"

#include <stdlib.h>

static void unload_bake(asset_library *library, void *data) {
    loaded_bake *bake = data;
    for (uint32_t index = 0; index < bake->mesh_count; index++) {
        mesh_destroy(library, bake->meshes[index]);
    }
    if (bake->image) {
        gpu_destroy_image(library->device, bake->image);
    }
    free((void *)bake->meshes);
    free(bake->run_starts);
    free(bake->parts);
    free(bake);
}

static bool parse_bake(parsed_asset *parsed, failure *error) {
    const bake_view *view = &parsed->bake;
    if (!bake_parse(&parsed->blob.reader, &parsed->bake)) {
        return false;
    }
    loaded_bake *bake = parsed->data = malloc(sizeof *bake);
    if (bake) {
        *bake = (loaded_bake){ .layout = view->layout,
                               .instance_count = view->instance_count,
                               .meshes = (loaded_mesh **)calloc((size_t)view->mesh_count + 1, sizeof(loaded_mesh *)),
                               .run_starts = calloc((size_t)view->instance_count + 1, sizeof(uint32_t)),
                               .parts = calloc((size_t)view->draw_count + 1, sizeof(lightmapped_part)) };
    }
    return (bake && bake->meshes && bake->run_starts && bake->parts) || failure_out_of_memory(error);
}

// With no texels, they are left to gpu_write_image.
static bool create_image(asset_library *library, loaded_bake *bake, const void *texels) {
    gpu_image_descriptor image = { .width = (int)bake->layout.width,
                                   .height = (int)bake->layout.height,
                                   .format = GPU_RGBA16F,
                                   .use = texels ? GPU_IMAGE_FIXED : GPU_IMAGE_CHANGING,
                                   .levels = { texels } };
    gpu_error error;
    bake->image = gpu_create_image(library->device, &image, &error);
    return bake->image || library_fail_on_device(library, &error);
}

// The view loses the mesh.
static bool upload_next_mesh(asset_library *library, bake_view *view, loaded_bake *bake) {
    blob_reader reader = reader_on(view->meshes);
    mesh_view mesh;
    bake_read_mesh(&reader, &mesh);
    if (!(bake->meshes[bake->mesh_count] = mesh_create(library, &mesh))) {
        return false;
    }
    bake->mesh_count++;
    view->meshes = reader.rest;
    return true;
}

// `parts_uploaded` counts the image's rows.
static bool upload_bake_part(asset_library *library, parsed_asset *parsed) {
    loaded_bake *bake = parsed->data;
    if (!bake->image) {
        return create_image(library, bake, NULL);
    }
    size_t row = parsed->parts_uploaded, rows_left = bake->layout.height - row;
    if (rows_left == 0) {
        return bake->mesh_count < parsed->bake.mesh_count && upload_next_mesh(library, &parsed->bake, bake);
    }
    size_t row_size = bake->layout.width * sizeof(uint16_t[4]), rows = STRIPE_SIZE / row_size + 1;
    rows = rows < rows_left ? rows : rows_left;
    gpu_write_image(library->device, bake->image, 0, (gpu_rectangle){ 0, (int)row, (int)bake->layout.width, (int)rows },
                    parsed->bake.texels.data + row * row_size);
    parsed->parts_uploaded += rows;
    return true;
}

static void list_parts(const bake_view *view, loaded_bake *bake) {
    for (size_t instance = 0; instance <= view->instance_count; instance++) {
        bake->run_starts[instance] = bake_run_start(view, (uint32_t)instance);
    }
    for (uint32_t index = 0; index < view->draw_count; index++) {
        bake_draw draw = bake_draw_at(view, index);
        bake->parts[index] =
            (lightmapped_part){ draw.part, draw.first_chart, draw.shows_back, bake->meshes[draw.mesh] };
    }
}

static void *upload_bake(asset_library *library, parsed_asset *parsed) {
    loaded_bake *bake = loader_take_data(parsed);
    bool good = bake->image || create_image(library, bake, parsed->bake.texels.data);
    while (good && bake->mesh_count < parsed->bake.mesh_count) {
        good = upload_next_mesh(library, &parsed->bake, bake);
    }
    if (!good) {
        unload_bake(library, bake);
        return NULL;
    }
    list_parts(&parsed->bake, bake);
    return bake;
}

const asset_loader bake_loader = {
    .parse = parse_bake, .upload_part = upload_bake_part, .upload = upload_bake, .unload = unload_bake
};
