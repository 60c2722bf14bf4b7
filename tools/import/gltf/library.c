// cgltf's implementation, and what its own JSON tokens can tell that it does not.
#include "base/lookup.h"
#include "import/gltf/gltf.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

// JSON may spell a whole number as 1e3, where atoi reads 1.
static long long whole_number(const char *text, double limit) {
    double number = strtod(text, NULL);
    return (long long)(number >= -limit && number <= limit ? number : limit);
}

// Sums and products of two sizes cannot overflow unnoticed.
#define CGLTF_ATOLL(text) whole_number(text, 1e12)
#define CGLTF_ATOI(text) ((int)whole_number(text, INT_MAX))
#define CGLTF_IMPLEMENTATION
#include <cgltf.h>

static uint16_t surrogate_at(const uint8_t *bytes) {
    bool found = bytes[0] == 0xED && bytes[1] >= 0xA0 && bytes[2];
    return found ? (uint16_t)(0xD000 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F)) : 0;
}

// cgltf encodes each half of a surrogate pair by itself, in three bytes.
static void join_surrogates(uint8_t *text) {
    uint8_t *out = text;
    while (*text) {
        uint16_t pair[2] = { surrogate_at(text), 0 };
        pair[1] = pair[0] ? surrogate_at(text + 3) : 0;
        ucs4_t character = 0;
        if (pair[1] && u16_mbtoucr(&character, pair, 2) == 2) {
            out += u8_uctomb(out, character, 4);
            text += 6;
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

char *gltf_string(const gltf_reader *reader, const char *escaped) {
    char *text = arena_string(reader->memory, escaped ? escaped : "");
    if (strchr(text, '\\')) {
        cgltf_decode_string(text);
        join_surrogates((uint8_t *)text);
    }
    return text;
}

// Gives the parser's count of tokens, which is negative if the text is not JSON.
static int tokenize(const char *text, size_t size, arena *memory, jsmn_parser *parser, jsmntok_t **tokens) {
    jsmn_init(parser);
    int count = jsmn_parse(parser, text, size, NULL, 0);
    if (count <= 0) {
        return count;
    }
    *tokens = ARENA_NEW(memory, jsmntok_t, (size_t)count);
    jsmn_init(parser);
    return jsmn_parse(parser, text, size, *tokens, (size_t)count);
}

size_t gltf_find_syntax_error(const char *text, size_t size) {
    arena memory = { 0 };
    jsmn_parser parser;
    tokenize(text, size, &memory, &parser, &(jsmntok_t *){ NULL });
    arena_free(&memory);
    return parser.pos < size ? parser.pos : size;
}

// `keys` has a space on each side of each.
static bool is_one_of(const char *text, const jsmntok_t *token, const char *keys) {
    char spaced[32];
    int length = (int)(token->end - token->start);
    return snprintf(spaced, sizeof spaced, " %.*s ", length, text + token->start) < (int)sizeof spaced &&
           strstr(keys, spaced);
}

static bool has_wrong_type(const char *text, const jsmntok_t *tokens, int index) {
    static const char counts[] = " buffer bufferView byteLength byteOffset byteStride count index indices input "
                                 "inverseBindMatrices material mode node output sampler scene source texCoord ";
    static const char numbers[] = " alphaCutoff baseColorFactor children emissiveFactor joints matrix metallicFactor "
                                  "nodes rotation roughnessFactor scale strength translation weights ";
    const jsmntok_t *value = &tokens[index];
    const jsmntok_t *key = &tokens[value->parent];
    key = key->type == JSMN_ARRAY && key->parent >= 0 ? &tokens[key->parent] : key;
    bool is_text = value->type == JSMN_STRING;
    return key->type == JSMN_STRING && (is_text || text[value->start] == '-') &&
           (is_one_of(text, key, counts) || (is_text && is_one_of(text, key, numbers)));
}

const char *gltf_find_wrong_type(const char *text, size_t size) {
    arena memory = { 0 };
    jsmntok_t *tokens = NULL;
    int count = tokenize(text, size, &memory, &(jsmn_parser){ 0 }, &tokens);
    const char *found = NULL;
    ptrdiff_t skip_to = 0;
    for (int i = 1; !found && i < count; i++) {
        if (tokens[i].start < skip_to || tokens[i].parent < 0) {
            continue;
        }
        if (tokens[tokens[i].parent].type != JSMN_OBJECT) {
            found = has_wrong_type(text, tokens, i) ? text + tokens[i].start : NULL;
        } else if (i + 1 < count && is_one_of(text, &tokens[i], " asset extensions extras ")) {
            skip_to = tokens[i + 1].end;
        }
    }
    arena_free(&memory);
    return found;
}

gltf_json gltf_json_parse(gltf_reader *reader, const char *text, size_t size) {
    jsmntok_t *tokens = NULL;
    int count = tokenize(text, size, reader->memory, &(jsmn_parser){ 0 }, &tokens);
    return (gltf_json){ text, tokens, count > 0 ? 0 : -1 };
}

gltf_json gltf_find_extension(gltf_reader *reader, const cgltf_extension *extensions, size_t count, const char *name) {
    size_t i = INDEX_OF_NAME(extensions, count, name);
    return i < count ? gltf_json_parse(reader, extensions[i].data, strlen(extensions[i].data))
                     : (gltf_json){ .token = -1 };
}

const char *gltf_json_string(gltf_reader *reader, gltf_json value) {
    const jsmntok_t *tokens = value.tokens;
    if (value.token < 0 || tokens[value.token].type != JSMN_STRING) {
        return "";
    }
    const jsmntok_t *token = &tokens[value.token];
    return gltf_string(reader,
                       arena_copy(reader->memory, value.text + token->start, (size_t)(token->end - token->start)));
}

bool gltf_json_is_false(gltf_json value) {
    const jsmntok_t *tokens = value.tokens;
    return value.token >= 0 && tokens[value.token].type == JSMN_PRIMITIVE &&
           value.text[tokens[value.token].start] == 'f';
}

// The index of the token after a value and all that it holds. A key counts as holding its value.
static int token_after(const jsmntok_t *tokens, int token) {
    for (int left = 1; left > 0; token++) {
        left += tokens[token].size - 1;
    }
    return token;
}

static int find_child(gltf_json parent, const char *key, size_t length) {
    const jsmntok_t *tokens = parent.tokens;
    bool is_array = tokens[parent.token].type == JSMN_ARRAY;
    int child = parent.token + 1;
    for (int i = 0; i < tokens[parent.token].size; i++, child = token_after(tokens, child)) {
        if (is_array && isdigit((unsigned char)*key) && i == whole_number(key, INT_MAX)) {
            return child;
        }
        if (!is_array && tokens[child].size == 1 && (size_t)(tokens[child].end - tokens[child].start) == length &&
            memcmp(parent.text + tokens[child].start, key, length) == 0) {
            return child + 1;
        }
    }
    return -1;
}

gltf_json gltf_json_at(gltf_json from, const char *pointer) {
    while (from.token >= 0 && *pointer) {
        size_t length = strcspn(pointer, "/");
        from.token = find_child(from, pointer, length);
        pointer += length + (pointer[length] == '/');
    }
    return from;
}

gltf_json *gltf_json_items(gltf_reader *reader, gltf_json array, size_t count) {
    const jsmntok_t *tokens = array.tokens;
    size_t size = array.token >= 0 && tokens[array.token].type == JSMN_ARRAY ? (size_t)tokens[array.token].size : 0;
    gltf_json *items = ARENA_NEW(reader->memory, gltf_json, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = array;
        items[i].token = i >= size ? -1 : i == 0 ? array.token + 1 : token_after(tokens, items[i - 1].token);
    }
    return items;
}

void gltf_json_floats(gltf_json value, float *out, size_t count) {
    if (value.token < 0) {
        return;
    }
    const jsmntok_t *token = (const jsmntok_t *)value.tokens + value.token;
    size_t size = token->type == JSMN_ARRAY ? (size_t)token->size : 1;
    token += token->type == JSMN_ARRAY;
    for (size_t i = 0; i < count && i < size && token[i].type == JSMN_PRIMITIVE; i++) {
        char *end = NULL;
        float number = (float)strtod(value.text + token[i].start, &end);
        out[i] = end == value.text + token[i].start ? out[i] : number;
    }
}

enum {
    DEEPEST_EXTRA = 16,
    LONGEST_PROPERTY_NAME = 1024,
};

// Those of `count` tokens from `first` on. Booleans count as 0 and 1. NULL if any of the tokens is something else.
static const double *numbers_at(gltf_reader *reader, const char *json, const jsmntok_t *first, size_t count) {
    double *numbers = ARENA_NEW(reader->memory, double, count + 1);
    for (size_t i = 0; i < count; i++) {
        const char *text = json + first[i].start;
        if (first[i].type != JSMN_PRIMITIVE || *text == 'n') {
            return NULL;
        }
        numbers[i] = *text == 't' ? 1 : strtod(text, NULL);
    }
    return numbers;
}

// False for what is not a string, a number, a boolean or a list of numbers.
static bool read_value(gltf_reader *reader, gltf_json value, imported_property *property) {
    const jsmntok_t *token = (const jsmntok_t *)value.tokens + value.token;
    if (token->type == JSMN_STRING) {
        property->type = PROPERTY_STRING;
        property->text = gltf_json_string(reader, value);
    } else if (token->type == JSMN_PRIMITIVE) {
        property->type = strchr("tf", value.text[token->start]) ? PROPERTY_BOOLEAN : PROPERTY_NUMBER;
        property->count = 1;
        property->numbers = numbers_at(reader, value.text, token, 1);
    } else if (token->type == JSMN_ARRAY) {
        property->type = PROPERTY_LIST;
        property->count = (size_t)token->size;
        property->numbers = numbers_at(reader, value.text, token + 1, property->count);
    }
    return property->text || property->numbers;
}

// The members of an object or a list become properties of their own, such as "door.speed" and "keys.1".
static void read_members(gltf_reader *reader, gltf_json parent, uint32_t node, const char *name, int depth) {
    if (depth == DEEPEST_EXTRA || strlen(name) > LONGEST_PROPERTY_NAME) {
        import_leave_out(reader->import, "custom properties that are nested too deeply");
        return;
    }
    const jsmntok_t *tokens = parent.tokens;
    bool has_keys = tokens[parent.token].type == JSMN_OBJECT;
    gltf_json member = { parent.text, tokens, parent.token + 1 };
    for (int i = 0; i < tokens[parent.token].size; i++, member.token = token_after(tokens, member.token)) {
        const char *key = has_keys ? gltf_json_string(reader, member) : arena_format(reader->memory, "%d", i + 1);
        imported_property property = { node, .name = depth ? arena_format(reader->memory, "%s.%s", name, key) : key };
        gltf_json value = { parent.text, tokens, member.token + (has_keys && tokens[member.token].size > 0) };
        if (read_value(reader, value, &property)) {
            import_add_property(reader->import, property);
        } else {
            read_members(reader, value, node, property.name, depth + 1);
        }
    }
}

void gltf_read_extras(gltf_reader *reader, const char *json, uint32_t node) {
    gltf_json extras = gltf_json_parse(reader, json, strlen(json));
    if (*json == '{' && extras.token >= 0) {
        read_members(reader, extras, node, "", 0);
    } else {
        import_leave_out(reader->import, "a node's extras that are not a JSON object");
    }
}
