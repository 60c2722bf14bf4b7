#include "builders/scene/clips.h"

#include "base/suggest.h"
#include "document/fields.h"

#include <string.h>

static const char *list_clips(arena *memory, const geometry_metadata *model) {
    enum {
        MAX_LISTED = 12
    };
    buffer text = { .memory = memory };
    for (size_t i = 0; i < model->clips.count && i < MAX_LISTED; i++) {
        const char *name = model->clips.items[i];
        put_text(&text, i == 0 ? "; it has " : ", ");
        put_text(&text, *name ? arena_format(memory, "'%s'", name) : arena_format(memory, "%zu", i + 1));
    }
    put_text(&text, model->clips.count > MAX_LISTED ? " and more" : "");
    return buffer_text(&text);
}

// The engine takes a leading '#' for a number.
const char *clip_reference(arena *memory, const geometry_metadata *model, size_t index) {
    const char *name = model->clips.items[index];
    return *name && *name != '#' ? name : arena_format(memory, "#%zu", index + 1);
}

const char *read_clip(arena *memory, node value, const geometry_metadata *model) {
    if (model->clips.count == 0) {
        node_error(value, "'%s' has no clips", model->name);
        return "";
    }
    if (type_of(value) != NODE_STRING) {
        int64_t number = 1;
        get_integer(value, 1, (int64_t)model->clips.count, &number);
        return arena_format(memory, "#%u", (unsigned)number);
    }
    suggestion search = { .wrong = node_string(value) };
    for (size_t i = 0; i < model->clips.count && *search.wrong; i++) {
        if (strcmp(model->clips.items[i], search.wrong) == 0) {
            return clip_reference(memory, model, i);
        }
    }
    for (size_t i = 0; i < model->clips.count; i++) {
        if (*model->clips.items[i]) {
            suggestion_offer(&search, model->clips.items[i]);
        }
    }
    node_error(value, "'%s' has no clip named '%s'%s", model->name, search.wrong,
               search.best ? suggestion_hint(&search, memory) : list_clips(memory, model));
    return "";
}
