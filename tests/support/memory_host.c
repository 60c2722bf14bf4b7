#include "support/memory_host.h"

#include "base/suggest.h"
#include "builders/builders.h"
#include "builders/built_in.h"
#include "document/rules.h"

#include <assert.h>
#include <string.h>

static source_file *file_at(const memory_project *project, const char *path) {
    for (size_t i = 0; i < project->files.count; i++) {
        if (strcmp(project->files.items[i].path, path) == 0) {
            return &project->files.items[i];
        }
    }
    return NULL;
}

void project_add_bytes(memory_project *project, const char *path, const void *bytes, size_t size) {
    source_file *file = file_at(project, path);
    if (!file) {
        file = ARENA_PUSH(&project->memory, &project->files);
    }
    char *text = arena_zeroed(&project->memory, size + 1 + SOURCE_PADDING, 1);
    memcpy(text, bytes, size);
    *file = (source_file){ arena_string(&project->memory, path), text, size };
}

void project_add(memory_project *project, const char *path, const char *text) {
    project_add_bytes(project, path, text, strlen(text));
}

static const emitted_source *emitted_as(const memory_project *project, const char *name) {
    for (size_t i = project->builds.count; i > 0; i--) {
        const emitted_list *emitted = &project->builds.items[i - 1]->emitted;
        for (size_t j = 0; j < emitted->count; j++) {
            if (strcmp(emitted->items[j].name, name) == 0) {
                return &emitted->items[j];
            }
        }
    }
    return NULL;
}

// Makes a file of a source that is built in or was emitted.
static void add_if_generated(memory_project *project, const char *path) {
    const emitted_source *emitted = emitted_as(project, path);
    if (emitted) {
        project_add_bytes(project, path, emitted->bytes.data, emitted->bytes.size);
    }
    for (source_file built_in = { 0 }; built_in_next(&built_in);) {
        if (strcmp(built_in.path, path) == 0 && !file_at(project, path)) {
            project_add_bytes(project, path, built_in.text, built_in.size);
        }
    }
}

static bool read_file(build_context *context, const char *path, source_file *file, const char **why) {
    add_if_generated(context->host_data, path);
    const source_file *found = file_at(context->host_data, path);
    if (!found) {
        *why = arena_format(context->memory, "there is no file '%s'", path);
        return false;
    }
    *file = *found;
    return true;
}

static bool find_asset(build_context *context, const char *name, asset_kind kind, const char **path, const char **why) {
    memory_project *project = context->host_data;
    const char *mark = strchr(name, '#');
    const char *base = mark ? arena_copy(context->memory, name, (size_t)(mark - name)) : name;
    bool is_derived = mark && traits_of_kind[kind].takes_qualifier;
    add_if_generated(project, base);
    if (mark && !is_derived && !emitted_as(project, name) && file_at(project, base)) {
        project_build(project, base);
    }
    const emitted_source *emitted = emitted_as(project, name);
    if (emitted && emitted->kind == kind) {
        add_if_generated(project, name);
        *path = emitted->name;
        return true;
    }
    suggestion search = { .wrong = name };
    for (size_t i = 0; i < project->files.count; i++) {
        const char *candidate = project->files.items[i].path;
        source_class source;
        if (!rules_classify(context->rules, candidate, &source) || (source.kind != kind && !is_derived)) {
            continue;
        }
        const char *candidate_name = arena_copy(context->memory, candidate, source.name_length);
        if (strcmp(candidate_name, is_derived ? base : name) == 0) {
            *path = candidate;
            return true;
        }
        suggestion_offer(&search, candidate_name);
    }
    *why = arena_format(context->memory, "there is no %s '%s'%s", kind_name(kind), name,
                        suggestion_hint(&search, context->memory));
    return false;
}

static build_context *build_from(memory_project *project, const char *path, const char *name, asset_kind kind) {
    build_context *context = project_context(project, path);
    const char *mark = strchr(name, '#');
    context->name = name;
    context->qualifier = mark && traits_of_kind[kind].takes_qualifier ? mark + 1 : NULL;
    builder_of_kind[kind](context);
    return context;
}

static bool import_asset(build_context *context, const char *name, asset_kind kind, byte_span *exports,
                         const char **why) {
    const char *path;
    if (!find_asset(context, name, kind, &path, why)) {
        return false;
    }
    const build_context *built = build_from(context->host_data, path, name, kind);
    *exports = buffer_span(&built->exports);
    *why = arena_format(context->memory, "%s '%s' has errors", kind_name(kind), name);
    return built->error_count == 0;
}

static build_context *new_context(memory_project *project) {
    static const build_host host = { read_file, find_asset, import_asset, find_asset, .consult_asset = import_asset };
    build_context *context = ARENA_NEW(&project->memory, build_context, 1);
    *ARENA_PUSH(&project->memory, &project->builds) = context;
    context_start(context, &project->memory, &host, project);
    context->rules = rules_load(context, file_at(project, PROJECT_RULES_PATH));
    return context;
}

build_context *project_build_named(memory_project *project, const char *name, asset_kind kind) {
    build_context *asker = new_context(project);
    const char *path;
    const char *why;
    if (!find_asset(asker, name, kind, &path, &why)) {
        report_error(asker, (source_place){ .path = name }, "%s", why);
        return asker;
    }
    return build_from(project, path, name, kind);
}

build_context *project_context(memory_project *project, const char *path) {
    add_if_generated(project, path);
    build_context *context = new_context(project);
    const source_file *file = file_at(project, path);
    assert(file);
    context->source = *file;
    context->name = file->path;
    context->debug = project->debug;
    context->wanted[PLATFORM_GL] = true;
    context->wanted[PLATFORM_D3D11] = true;
    context->wanted[PLATFORM_WEB] = true;
    return context;
}

build_context *project_build(memory_project *project, const char *path) {
    build_context *context = project_context(project, path);
    source_class source;
    if (!context->rules || !rules_classify(context->rules, path, &source)) {
        report_error(context, place_of_file(&context->source), "this file is not an asset");
        return context;
    }
    context->name = arena_copy(&project->memory, path, source.name_length);
    builder_of_kind[source.kind](context);
    return context;
}

byte_span built_payload(const build_context *context, target_platform platform) {
    return buffer_span(&context->payloads[context->payloads[PLATFORM_ANY].size > 0 ? PLATFORM_ANY : platform]);
}

const char *diagnostics_text(const build_context *context) {
    static const char *const severities[] = { "error", "warning", "note" };
    buffer text = { .memory = context->memory };
    for (size_t i = 0; i < context->diagnostics.count; i++) {
        const diagnostic *item = &context->diagnostics.items[i];
        put_format(&text, "%s:%u:%u: %s: %s\n", item->place.path, item->place.line, item->place.column,
                   severities[item->severity], item->message);
    }
    return buffer_text(&text);
}

void project_free(memory_project *project) {
    arena_free(&project->memory);
    *project = (memory_project){ 0 };
}
