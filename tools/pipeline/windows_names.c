#include "pipeline/windows_names.h"

#include "base/lookup.h"

void windows_names_check_file(build_context *context, const content_entry *file) {
    const char *problem = file->is_generated ? NULL : path_problem_on_windows(context->memory, file->path);
    if (problem) {
        report_warning(context, (source_place){ .path = file->path }, "Windows cannot hold this name, since %s",
                       problem);
    }
}

static string_list sorted_folders(pipeline *run) {
    string_list paths = { 0 };
    for (const content_folder *folder = run->content.last_listed; folder; folder = folder->listed_before) {
        for (const content_entry *child = folder->children; child < folder->children + folder->child_count; child++) {
            if (child->tree && !child->tree->ignored) {
                *ARENA_PUSH(run->memory, &paths) = child->path;
            }
        }
    }
    LIST_SORT(&paths, compare_named);
    return paths;
}

void windows_names_check_folders(pipeline *run) {
    string_list paths = sorted_folders(run);
    name_map firsts = { 0 };
    for (size_t i = 0; i < paths.count; i++) {
        void **first = name_map_insert(run->memory, &firsts, in_lower_case(run->memory, paths.items[i]));
        if (!*first) {
            *first = (void *)paths.items[i];
            continue;
        }
        const char *message = arena_format(
            run->memory, "Windows cannot hold this name, since it differs only in case from '%s'", (char *)*first);
        *ARENA_PUSH(run->memory, &run->diagnostics) =
            (diagnostic){ SEVERITY_WARNING, { .path = paths.items[i] }, message };
    }
}
