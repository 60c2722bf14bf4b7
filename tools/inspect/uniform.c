#include "inspect/inspection.h"

#include "format/endian.h"

static void json_word(json_writer *json, scalar_type scalar, const uint8_t *word) {
    if (scalar == SCALAR_FLOAT) {
        json_float(json, NULL, load_float(word));
    } else if (scalar == SCALAR_BOOL) {
        json_boolean(json, NULL, load_u32(word));
    } else {
        json_number(json, NULL, scalar == SCALAR_INT ? (double)(int32_t)load_u32(word) : (double)load_u32(word));
    }
}

void json_uniform(json_writer *json, const char *key, uniform_type type, const uint8_t *words) {
    json_begin_array(json, key);
    for (size_t i = 0; i < uniform_word_count(type); i++) {
        json_word(json, type.scalar, words + i * UNIFORM_WORD_SIZE);
    }
    json_end_array(json);
}

// Lua spells numbers and booleans as JSON does.
const char *uniform_text(const buffer *out, uniform_type type, const uint8_t *words) {
    buffer text = { .memory = out->memory };
    bool is_nested = type.rows > 1 && uniform_vector_count(type) > 1;
    put_text(&text, is_nested ? "{ { " : "{ ");
    for (size_t i = 0; i < uniform_word_count(type); i++) {
        if (i > 0) {
            put_text(&text, is_nested && i % type.rows == 0 ? " }, { " : ", ");
        }
        json_word(&(json_writer){ .out = &text }, type.scalar, words + i * UNIFORM_WORD_SIZE);
    }
    put_text(&text, is_nested ? " } }" : " }");
    return buffer_text(&text);
}
