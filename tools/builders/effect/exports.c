#include "builders/effect/exports.h"

#include "base/suggest.h"

#include <string.h>

static void put_uniform(buffer *out, const effect_uniform *uniform) {
    uniform_type type = uniform->type;
    put_string(out, uniform->name);
    put_bytes(out, (uint8_t[]){ uniform->stage, type.scalar, type.rows, type.columns, type.elements, uniform->flags },
              6);
    put_u16(out, uniform->offset);
    if (uniform->flags & INPUT_HAS_DEFAULT) {
        put_bytes(out, uniform->default_value, uniform_word_count(type) * UNIFORM_WORD_SIZE);
    }
}

static void put_option(buffer *out, const effect_option *option) {
    put_string(out, option->name);
    put_u8(out, option->choice_count);
    put_u8(out, option->by_default);
    for (size_t i = 0; i < option->choice_count; i++) {
        put_string(out, effect_choice_name(option, i));
    }
}

void put_effect_interface(buffer *out, const effect_interface *inputs) {
    put_u8(out, (uint8_t)inputs->uniform_count);
    for (size_t i = 0; i < inputs->uniform_count; i++) {
        put_uniform(out, &inputs->uniforms[i]);
    }
    put_u8(out, (uint8_t)inputs->sampler_count);
    for (size_t i = 0; i < inputs->sampler_count; i++) {
        const effect_sampler *sampler = &inputs->samplers[i];
        put_string(out, sampler->name);
        put_bytes(out, (uint8_t[]){ sampler->flags, sampler->type, sampler->usage, sampler->fallback, sampler->stages },
                  5);
    }
    put_u8(out, (uint8_t)inputs->option_count);
    for (size_t i = 0; i < inputs->option_count; i++) {
        put_option(out, &inputs->options[i]);
    }
}

void put_effect_exports(buffer *out, const effect_exports *exports) {
    put_effect_interface(out, &exports->inputs);
    put_u8(out, exports->hides_transparent_texels);
    put_u32(out, (uint32_t)exports->switches.count);
    for (size_t i = 0; i < exports->switches.count; i++) {
        put_string(out, exports->switches.items[i].input);
        put_u8(out, exports->switches.items[i].option);
    }
    for (size_t i = 0; i < exports->inactive.count; i++) {
        put_string(out, exports->inactive.items[i].name);
        put_u8(out, exports->inactive.items[i].is_sampler);
    }
}

static bool parse_exports(blob_reader *reader, arena *memory, effect_exports *exports) {
    effect_parse_interface(reader, &exports->inputs);
    exports->hides_transparent_texels = read_u8(reader, "alpha flag");
    memset(&exports->switches, 0, sizeof exports->switches);
    memset(&exports->inactive, 0, sizeof exports->inactive);
    for (uint32_t left = read_u32(reader, "switch count"); left > 0 && !reader->failed; left--) {
        input_switch *link = ARENA_PUSH(memory, &exports->switches);
        link->input = read_string(reader, "input name");
        link->option = read_u8_between(reader, "option", 0, EFFECT_MAX_OPTIONS - 1);
    }
    while (reader->rest.size > 0) {
        inactive_input *input = ARENA_PUSH(memory, &exports->inactive);
        input->name = read_string(reader, "inactive name");
        input->is_sampler = read_u8(reader, "inactive kind");
    }
    return !reader->failed;
}

bool consult_effect(node reference, const char *name, effect_exports *exports) {
    build_context *context = node_context(reference);
    byte_span bytes;
    const char *why = NULL;
    if (!context->host->consult_asset(context, name, KIND_EFFECT, &bytes, &why)) {
        return node_error(reference, "%s", why);
    }
    blob_reader reader = reader_on(bytes);
    return parse_exports(&reader, context->memory, exports) ||
           node_error(reference, "the interface of '%s' cannot be read: %s", name, reader.error);
}

bool report_mismatch(node value, bool at_key, const char *format, ...) {
    build_context *context = node_context(value);
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(context->memory, format, arguments);
    va_end(arguments);
    note_common_cause(context, text, 1);
    return (at_key ? node_key_error : node_error)(value, "%s", text);
}

static bool is_inactive(const effect_exports *exports, const char *name, bool is_sampler) {
    for (size_t i = 0; i < exports->inactive.count; i++) {
        if (exports->inactive.items[i].is_sampler == is_sampler && strcmp(exports->inactive.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool knows_uniform(const effect_exports *exports, const char *name) {
    return effect_find_uniform(&exports->inputs, name) || is_inactive(exports, name, false);
}

bool knows_sampler(const effect_exports *exports, const char *name) {
    const effect_sampler *sampler = effect_find_sampler(&exports->inputs, name);
    return sampler ? !(sampler->flags & INPUT_FROM_ENGINE) : is_inactive(exports, name, true);
}

static void offer(suggestion *search, buffer *list, const char *name) {
    const char *quoted = arena_format(list->memory, "'%s'", name);
    if (!strstr(buffer_text(list), quoted)) {
        suggestion_offer(search, name);
        put_format(list, "%s%s", list->size == 0 ? "; it has " : ", ", quoted);
    }
}

// An effect may have many inactive uniforms, so they are not listed, and suggested only for a slip in spelling.
const char *suggest_input(arena *memory, const effect_exports *exports, const char *name, bool is_sampler) {
    const effect_interface *inputs = &exports->inputs;
    suggestion search = { .wrong = name };
    buffer list = { .memory = memory };
    for (size_t i = 0; !is_sampler && i < inputs->uniform_count; i++) {
        offer(&search, &list, inputs->uniforms[i].name);
    }
    for (size_t i = 0; is_sampler && i < inputs->sampler_count; i++) {
        if (!(inputs->samplers[i].flags & INPUT_FROM_ENGINE)) {
            offer(&search, &list, inputs->samplers[i].name);
        }
    }
    for (size_t i = 0; i < exports->inactive.count; i++) {
        const inactive_input *input = &exports->inactive.items[i];
        if (input->is_sampler && is_sampler) {
            offer(&search, &list, input->name);
        } else if (!input->is_sampler && !is_sampler && !strstr(input->name, name)) {
            suggestion_offer(&search, input->name);
        }
    }
    return search.best ? suggestion_hint(&search, memory) : buffer_text(&list);
}
