#include "builders/scene/visibility.h"

#include "document/fields.h"

#include <math.h>
#include <strings.h>

static void read_properties_of(const imported_level *level, const level_node *base, scene_visibility *visibility) {
    const imported_property *shadows = level_property(base, "shadows");
    if (shadows) {
        bool casts = true;
        level_flag(base, "shadows", &casts);
        visibility->shadows = strcasecmp(shadows->text, "only") == 0 ? SCENE_SHADOWS_ONLY
                              : casts                                ? SCENE_SHADOWS_ON
                                                                     : SCENE_SHADOWS_OFF;
    }
    const imported_property *views = level_property(base, "views");
    unsigned groups = 0;
    bool good = views && views->count > 0;
    for (size_t i = 0; good && i < views->count; i++) {
        double group = views->numbers[i];
        good = group >= 1 && group <= SCENE_VIEW_GROUPS && group == floor(group);
        groups |= good ? 1U << ((unsigned)group - 1) : 0;
    }
    if (good) {
        visibility->views = (uint16_t)groups;
    } else if (views) {
        node_warning(level->source, "every view sees '%s', since its property 'views' is not numbers from 1 to %d",
                     base->name, SCENE_VIEW_GROUPS);
    }
}

static void read_shadows(node value, scene_visibility *visibility) {
    if (type_of(value) == NODE_BOOLEAN) {
        visibility->shadows = node_boolean(value) ? SCENE_SHADOWS_ON : SCENE_SHADOWS_OFF;
    } else if (type_of(value) == NODE_STRING && strcasecmp(node_string(value), "only") == 0) {
        visibility->shadows = SCENE_SHADOWS_ONLY;
    } else if (node_exists(value)) {
        node_error(value, "expected true, false or \"only\", but found %s", node_describe(value));
    }
}

static void read_views(node value, scene_visibility *visibility) {
    size_t count = 0;
    if (!node_exists(value) || !get_list(value, &count)) {
        return;
    }
    if (count == 0) {
        node_error(value, "no view would see this; write hidden = true, or shadows = \"only\"");
    }
    visibility->views = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t group = 1;
        get_integer(item_at(value, i), 1, SCENE_VIEW_GROUPS, &group);
        visibility->views |= (uint16_t)(1U << (group - 1));
    }
}

void read_visibility(node shadows, node views, const imported_level *level, const level_node *base,
                     scene_visibility *visibility) {
    if (base) {
        read_properties_of(level, base, visibility);
    }
    read_shadows(shadows, visibility);
    read_views(views, visibility);
}
