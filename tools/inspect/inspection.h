// What the inspectors of the kinds share. Each parses a payload, and explains it in the ways that are asked for.
#pragma once

#include "base/json.h"
#include "context/kinds.h"
#include "format/mesh.h"
#include "format/uniform.h"

enum {
    MAX_NAMED_FIELDS = 32
};

typedef struct {
    const char *label;
    const char *const *names;
    size_t count;
} named_field;

typedef struct {
    target_platform platform;
    bool checked;      // the blob has passed once already
    buffer *words;     // NULL unless they are wanted
    json_writer *json; // likewise; inside the blob's object
    named_field named[MAX_NAMED_FIELDS];
    size_t named_count;
} inspection;

// inspect_material, inspect_effect and so on. Each gives false once the reader has failed.
#define DECLARE_INSPECTOR(kind, name, ...) bool inspect_##name(blob_reader *reader, inspection *how);
ASSET_KINDS(DECLARE_INSPECTOR)
bool inspect_pack(blob_reader *reader, inspection *how);
void explain_mesh(const mesh_view *mesh, inspection *how);

// Of any kind but a pack.
bool inspect_payload(blob_reader *reader, asset_kind kind, inspection *how);

// Tells the hex dump what the values of the field `label` stand for. Call it before parsing.
void name_values(inspection *how, const char *label, const char *const *names, size_t count);
// The same, for every field of a texture's header.
void name_texture_values(inspection *how);
extern const char *const stage_words[STAGE_END];

// Adds the line's end. Control characters become '?', so that a name cannot steer a terminal.
void put_line(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
// "{ 1, 0.5 }", in the memory of `out`.
const char *vector_text(const buffer *out, const float *values, size_t count);
void json_bounds(json_writer *json, const float minimum[3], const float maximum[3]);
// Gives the string at `*names`, and steps past it.
const char *next_name(const char **names);

// A uniform's value, from its unaligned words: as a source would write it, in the memory of `out`, or as a flat array.
const char *uniform_text(const buffer *out, uniform_type type, const uint8_t *words);
void json_uniform(json_writer *json, const char *key, uniform_type type, const uint8_t *words);
