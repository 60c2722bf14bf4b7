#include "builders/layers.h"
#include "base/lookup.h"
#include "builders/wrapped_file.h"

#include <string.h>

static bool add_layer(build_context *context, source_layers *layers, field_set keys, const char *name,
                      const source_file *file) {
    source_layer *layer = &layers->items[layers->count++];
    *layer = (source_layer){ .name = name, .fields = ARENA_NEW(context->memory, node, keys.count) };
    if (!document_load(context, file, &layer->root)) {
        return false;
    }
    layers->misread |= !read_fields(layer->root, &keys, layer->fields);
    return true;
}

static bool check_chain(const source_layers *layers, const char *base) {
    node first_base = layers->items[0].fields[layers->base_key];
    if (!HAS_NAME(layers->items, layers->count, base)) {
        return layers->count <= MAX_BASES ||
               node_error(first_base, "the chain of bases is longer than the limit of %d", MAX_BASES);
    }
    buffer chain = { .memory = node_context(first_base)->memory };
    for (size_t i = 0; i < layers->count; i++) {
        put_format(&chain, "%s -> ", layers->items[i].name);
    }
    return node_error(first_base, "the bases form a cycle: %s%s", buffer_text(&chain), base);
}

bool layers_load(build_context *context, asset_kind kind, const field_set *keys, size_t base_key,
                 source_layers *layers) {
    layers->base_key = base_key;
    layers->count = 0;
    layers->misread = false;
    const char *name = context->name;
    source_file file = context->source;
    while (add_layer(context, layers, *keys, name, &file)) {
        node base = layers->items[layers->count - 1].fields[layers->base_key];
        if (!node_exists(base)) {
            return true;
        }
        if (!get_asset_name(base, &name) || !check_chain(layers, name) || !read_wrapped_file(base, kind, &file)) {
            return false;
        }
    }
    return false;
}

size_t layers_find(const source_layers *layers, size_t key) {
    size_t layer = 0;
    while (layer + 1 < layers->count && !node_exists(layers->items[layer].fields[key])) {
        layer++;
    }
    return layer;
}

void layers_note_inheritance(const build_context *context, const source_layers *layers) {
    for (size_t i = 0; layers->count > 1 && i < context->diagnostics.count; i++) {
        if (strcmp(context->diagnostics.items[i].place.path, context->source.path) != 0) {
            node_key_note(layers->items[0].fields[layers->base_key], "'%s' inherits from '%s' here", context->name,
                          layers->items[1].name);
            return;
        }
    }
}
