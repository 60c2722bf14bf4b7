#include "pipeline/results.h"

#include "base/lookup.h"
#include "pipeline/suggestions.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HIDDEN_NAMES = 12
};

typedef struct {
    const common_cause *cause;
    const dependency_list *dependencies; // by the first that met it
    size_t count;
    buffer hidden_names;
} cause_tally;

typedef struct {
    pipeline *run;
    pipeline_result *result;
    suggester suggestions;
    name_map seen;    // each error and warning so far
    name_map tallies; // by the cause's text
    LIST_OF(cause_tally *) causes;
} collector;

static const char *path_from_here(pipeline *run, const char *path) {
    const content_entry *entry = name_map_get(&run->content.entries, path);
    // An emitted part is shown beside the file that it came from.
    if (!entry && !(strchr(path, '#') && name_map_get(&run->content.generated, path))) {
        return path; // of a file that is built into Kiln
    }
    if (entry && entry->shown_path) {
        return entry->shown_path;
    }
    const char *root = run->options->content;
    while (strncmp(root, "./", 2) == 0 && root[2] != '/') {
        root += 2;
    }
    if (strcmp(root, ".") == 0 || !*root) {
        return *path ? path : ".";
    }
    return arena_format(run->memory, "%s%s%s", root, root[strlen(root) - 1] == '/' ? "" : "/", path);
}

// A broken include or base material is met by every asset that uses it.
static bool is_repeat(collector *self, const diagnostic *item) {
    arena *memory = self->run->memory;
    char *key = arena_format(memory, "%s:%u:%u:%s", item->place.path ? item->place.path : "", item->place.line,
                             item->place.column, item->message);
    return !name_map_add(memory, &self->seen, key, key);
}

static bool has_any_cause(const diagnostic *item, const string_list *causes) {
    for (size_t i = 0; causes && i < causes->count; i++) {
        if (strstr(item->message, causes->items[i])) {
            return true;
        }
    }
    return false;
}

// `hidden_causes` is optional.
static void add_diagnostics(collector *self, const diagnostic_list *original, const dependency_list *dependencies,
                            const string_list *hidden_causes) {
    pipeline *run = self->run;
    pipeline_result *result = self->result;
    diagnostic_list list = copy_diagnostics(run->memory, original);
    bool hidden = false;
    for (size_t i = 0; i < list.count; i++) {
        diagnostic item = list.items[i];
        if (item.severity != SEVERITY_NOTE) {
            hidden = has_any_cause(&item, hidden_causes) || is_repeat(self, &item);
        }
        if (hidden) {
            continue;
        }
        item.message = suggestions_add(&self->suggestions, item.message, dependencies);
        // A warning with no place is about the machine, not the content.
        if (item.severity == SEVERITY_WARNING && run->options->warnings_as_errors && item.place.path) {
            item.severity = SEVERITY_ERROR;
        }
        if (item.place.path) {
            item.place.path = path_from_here(run, item.place.path);
            // Editors and CI match only `file:line:column`, so what concerns a whole file is put at its start.
            item.place.line += item.place.line == 0;
        }
        result->error_count += item.severity == SEVERITY_ERROR;
        result->warning_count += item.severity == SEVERITY_WARNING;
        *ARENA_PUSH(run->memory, &result->diagnostics) = item;
    }
}

static void name_hidden_asset(cause_tally *tally, const char *name) {
    size_t number = tally->count - tally->cause->max_shown;
    if (number <= MAX_HIDDEN_NAMES + 1) {
        put_format(&tally->hidden_names, "%s%s", number == 1 ? "" : ", ", number <= MAX_HIDDEN_NAMES ? name : "...");
    }
}

// Counts the asset against its causes, and gives the texts of those that have been shown often enough.
static string_list causes_to_hide(collector *self, const content_asset *asset) {
    arena *memory = self->run->memory;
    string_list hidden = { 0 };
    for (size_t i = 0; i < asset->causes.count; i++) {
        const common_cause *cause = &asset->causes.items[i];
        void **slot = name_map_insert(memory, &self->tallies, cause->text);
        cause_tally *tally = *slot;
        if (!tally) {
            tally = ARENA_NEW(memory, cause_tally, 1);
            *tally = (cause_tally){ cause, &asset->record->dependencies, 0, { .memory = memory } };
            *slot = tally;
            *ARENA_PUSH(memory, &self->causes) = tally;
        }
        if (++tally->count > tally->cause->max_shown) {
            *ARENA_PUSH(memory, &hidden) = cause->text;
            name_hidden_asset(tally, asset->name);
        }
    }
    return hidden;
}

static void add_hidden_counts(collector *self) {
    arena *memory = self->run->memory;
    for (size_t i = 0; i < self->causes.count; i++) {
        const cause_tally *tally = self->causes.items[i];
        if (tally->count > tally->cause->max_shown) {
            const char *message = arena_format(
                memory, "%zu more failed for the same reason: %s (%s)", tally->count - tally->cause->max_shown,
                suggestions_add(&self->suggestions, tally->cause->text, tally->dependencies),
                buffer_text(&self->causes.items[i]->hidden_names));
            *ARENA_PUSH(memory, &self->result->diagnostics) =
                (diagnostic){ .severity = SEVERITY_NOTE, .message = message };
        }
    }
}

static asset_result result_of(const pipeline *run, const content_asset *asset) {
    asset_result result = {
        .name = asset->name,
        .kind = asset->kind,
        .outcome = asset->outcome,
        .selected = asset->selected,
        .shipped = asset->shipped,
        .reason = asset->reason ? arena_string(run->memory, asset->reason) : NULL,
        .nanoseconds = asset->nanoseconds,
    };
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (asset->outcome != OUTCOME_FAILED && has_platform(run->platforms, platform)) {
            result.blob_sizes[platform] = record_blob(asset->record, platform)->size;
        }
    }
    return result;
}

// A depfile cannot name a side file that is missing, so it names the folder whose time changes when that file appears.
static const content_entry *input_of(content_tree *content, const dependency *dep) {
    if (!dep->hash || dep->type == EMITS_SOURCE || dep->type == DEPENDS_ON_TEXTURE_RULES) {
        return NULL;
    }
    if (dep->type == DEPENDS_ON_MATCH) {
        return content_match(content, dep->name, &(bool){ false });
    }
    return dep->type == DEPENDS_ON_FILE ? content_find(content, dep->name) : catalog_find(content, dep->name)->source;
}

static void add_inputs(pipeline *run, const dependency_list *dependencies, name_map *seen, string_list *inputs) {
    for (size_t i = 0; i < dependencies->count; i++) {
        const content_entry *file = input_of(&run->content, &dependencies->items[i]);
        if (file && !file->is_generated && name_map_add(run->memory, seen, file->path, file)) {
            *ARENA_PUSH(run->memory, inputs) = path_from_here(run, file->path);
        }
    }
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(((const diagnostic *)first)->place.path, ((const diagnostic *)second)->place.path);
}

// The name of a bake means nothing to the user, so its diagnostics are shown at its scene.
static diagnostic_list diagnostics_of(pipeline *run, const content_asset *asset) {
    diagnostic_list list = asset->scene ? copy_diagnostics(run->memory, &asset->diagnostics) : asset->diagnostics;
    for (size_t i = 0; asset->scene && i < list.count; i++) {
        list.items[i].place = (source_place){ .path = asset->scene->source->path };
    }
    return list;
}

void collect_results(pipeline *run, const asset_list *finished, pipeline_result *result) {
    collector self = { .run = run, .result = result, .suggestions.content = &run->content };
    diagnostic_list *problems = &run->content.problems;
    LIST_SORT(problems, compare_paths);
    add_diagnostics(&self, problems, &run->rules_read, NULL);

    memcpy(result->pack_sizes, run->pack_sizes, sizeof result->pack_sizes);
    name_map inputs_seen = { 0 };
    result->assets = arena_allocate(run->memory, finished->count * sizeof *result->assets);
    result->asset_count = finished->count;
    for (size_t i = 0; i < finished->count; i++) {
        const content_asset *asset = finished->items[i];
        result->assets[i] = result_of(run, asset);
        result->outcome_counts[asset->outcome]++;
        result->draft_count += asset->record->is_draft;
        string_list hidden = causes_to_hide(&self, asset);
        if (!asset->warnings_suppressed || asset->outcome == OUTCOME_FAILED) {
            diagnostic_list shown = diagnostics_of(run, asset);
            add_diagnostics(&self, &shown, &asset->record->dependencies, &hidden);
        }
        if (run->options->blob_file) {
            add_inputs(run, &asset->record->dependencies, &inputs_seen, &result->inputs);
        }
    }
    add_inputs(run, &run->rules_read, &inputs_seen, &result->inputs);
    add_hidden_counts(&self);
    add_diagnostics(&self, &run->diagnostics, &run->rules_read, NULL);

    for (size_t i = 0; i < run->removed.count; i++) {
        removed_asset copy = run->removed.items[i];
        copy.name = arena_string(run->memory, copy.name);
        *ARENA_PUSH(run->memory, &result->removed) = copy;
    }
    LIST_SORT(&result->removed, compare_named);
}
