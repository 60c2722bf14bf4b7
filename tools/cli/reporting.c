#include "cli/reporting.h"

#include "cli/pack_report.h"
#include "os/guard.h"
#include "os/process.h"

#include <stdio.h>

#define CLEAR_LINE "\r\033[K"

enum {
    BAR_INTERVAL = 80 * MILLISECOND,
    LINE_INTERVAL = 1000 * MILLISECOND,
    BAR_WIDTH = 24,
    PERCENT = 100,
};

static const char *const outcome_words[OUTCOME_END] = { "built", "fetched", "up to date", "failed" };
static const char *const outcome_keys[OUTCOME_END] = { "built", "fetched", "up_to_date", "failed" };

static void draw_bar(buffer *line, size_t done, size_t total, const char *name) {
    size_t filled = done * BAR_WIDTH / total;
    put_text(line, "[");
    put_fill(line, '#', filled);
    put_fill(line, '-', BAR_WIDTH - filled);
    put_format(line, "] %zu/%zu ", done, total);
    put_visible(line, name);
    // A line that wrapped could not be cleared.
    size_t room = os_terminal_columns() - 1;
    int length = (int)(line->size < room ? line->size : room);
    fputs(arena_format(line->memory, CLEAR_LINE "%.*s", length, buffer_text(line)), stderr);
}

static void show_progress(void *data, size_t done, size_t total, const char *name) {
    reporter *self = data;
    uint64_t now = os_nanoseconds();
    if (now - self->last_shown < (self->use_bar ? BAR_INTERVAL : LINE_INTERVAL)) {
        return;
    }
    self->last_shown = now;
    arena memory = { 0 };
    buffer line = { .memory = &memory };
    if (self->use_bar) {
        draw_bar(&line, done, total, name);
        self->bar_shown = true;
    } else {
        put_visible(&line, name);
        printf("[%zu/%zu] %s\n", done, total, buffer_text(&line));
        fflush(stdout);
    }
    arena_free(&memory);
}

static void show_bake(void *data, const char *name, double done, double seconds_left) {
    arena memory = { 0 };
    unsigned left = (unsigned)seconds_left + 1;
    const char *estimate = seconds_left > 0 ? arena_format(&memory, ", %u:%02u left", left / 60, left % 60) : "";
    show_progress(data, (size_t)(done * PERCENT), PERCENT, arena_format(&memory, "baking %s%s", name, estimate));
    arena_free(&memory);
}

static void show_wait(void *data) {
    const reporter *self = data;
    printf("waiting for another build into %s\n", self->request->options.output);
    fflush(stdout);
}

static void put_explanation(buffer *out, const char *verb, const char *name, const char *reason) {
    put_format(out, "%s ", verb);
    put_visible(out, name);
    put_text(out, ": ");
    put_visible(out, reason);
    put_text(out, "\n");
}

static void put_explanations(buffer *out, const pipeline_result *result) {
    for (size_t i = 0; i < result->removed.count; i++) {
        const removed_asset *item = &result->removed.items[i];
        put_explanation(out, "removed", item->name, item->on_demand ? "nothing refers to it" : "its source is gone");
    }
    for (size_t i = 0; i < result->asset_count; i++) {
        const asset_result *item = &result->assets[i];
        if (item->reason) {
            put_explanation(out, outcome_words[item->outcome], item->name, item->reason);
        }
    }
}

static void put_count(buffer *out, size_t count, const char *what) {
    if (count) {
        put_format(out, ", %zu %s", count, what);
    }
}

static void put_summary(buffer *out, const build_request *request, const pipeline_result *result, double seconds) {
    const size_t *counts = result->outcome_counts;
    put_format(out, "%zu %s", counts[OUTCOME_BUILT], request->command == FOR_CHECK ? "passed" : "built");
    put_count(out, counts[OUTCOME_FETCHED], "fetched from the cache");
    put_count(out, counts[OUTCOME_UP_TO_DATE], "up to date");
    put_count(out, result->removed.count, "removed");
    put_count(out, counts[OUTCOME_FAILED], "failed");
    put_count(out, result->warning_count, result->warning_count == 1 ? "warning" : "warnings");
    put_format(out, " in %.2f s\n", seconds);
}

static void put_json_asset(json_writer *json, const asset_result *item) {
    json_begin_object(json, NULL);
    json_string(json, "name", item->name);
    json_string(json, "kind", kind_name(item->kind));
    json_string(json, "status", outcome_keys[item->outcome]);
    json_number(json, "time_ms", (double)item->nanoseconds / MILLISECOND);
    json_begin_object(json, "bytes");
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (item->blob_sizes[platform]) {
            json_count(json, platform_name(platform), item->blob_sizes[platform]);
        }
    }
    json_end_object(json);
    if (item->shipped) {
        json_boolean(json, "shipped", true);
    }
    if (item->reason) {
        json_string(json, "reason", item->reason);
    }
    json_end_object(json);
}

static void put_json_lists(json_writer *json, const pipeline_result *result) {
    json_new_line(json);
    json_begin_array(json, "assets");
    for (size_t i = 0; i < result->asset_count; i++) {
        json_new_line(json);
        put_json_asset(json, &result->assets[i]);
    }
    json_end_array(json);
    json_new_line(json);
    json_begin_array(json, "removed");
    for (size_t i = 0; i < result->removed.count; i++) {
        json_new_line(json);
        json_string(json, NULL, result->removed.items[i].name);
    }
    json_end_array(json);
    json_new_line(json);
    json_begin_array(json, "diagnostics");
    for (size_t i = 0; i < result->diagnostics.count; i++) {
        json_new_line(json);
        put_json_diagnostic(json, &result->diagnostics.items[i]);
    }
    json_end_array(json);
}

static bool write_report(arena *memory, const char *path, const pipeline_result *result, double seconds) {
    buffer out = { .memory = memory };
    json_writer json = { .out = &out, .compact = true };
    json_begin_object(&json, NULL);
    json_string(&json, "version", KILN_VERSION);
    json_number(&json, "time_ms", seconds * 1000);
    for (size_t i = 0; i < OUTCOME_END; i++) {
        json_count(&json, outcome_keys[i], result->outcome_counts[i]);
    }
    json_new_line(&json);
    put_json_packs(&json, result);
    put_json_lists(&json, result);
    json_end_object(&json);
    put_text(&out, "\n");
    return os_make_folders_for(path) && os_write_file(path, buffer_span(&out));
}

pipeline_options reporter_start(reporter *self, const build_request *request) {
    uint64_t started = os_guard_first_start() ? os_guard_first_start() : os_nanoseconds();
    *self = (reporter){ request, .use_bar = terminal_is_capable(), .started = started, .last_shown = started };
    // The process before may have left one.
    self->bar_shown = self->use_bar && !request->quiet && os_guard_first_start() != 0;
    pipeline_options options = request->options;
    options.listener = self;
    options.on_progress = request->quiet ? NULL : show_progress;
    options.on_long_build = request->quiet ? NULL : show_bake;
    options.on_wait = request->quiet ? NULL : show_wait;
    return options;
}

int reporter_finish(reporter *self, arena *memory, pipeline_result result) {
    const build_request *request = self->request;
    bool succeeded = result.error_count == 0;
    double seconds = (double)(os_nanoseconds() - self->started) / 1e9;
    if (self->bar_shown) {
        fputs(CLEAR_LINE, stderr);
    }
    if (request->report && !write_report(memory, request->report, &result, seconds)) {
        const char *message = arena_format(memory, "cannot write '%s': %s", request->report, os_error());
        *ARENA_PUSH(memory, &result.diagnostics) = (diagnostic){ .severity = SEVERITY_ERROR, .message = message };
        succeeded = false;
    }
    print_diagnostics(&result.diagnostics, request->style);

    buffer out = { .memory = memory };
    if (request->explain) {
        put_explanations(&out, &result);
    }
    if (!request->quiet && request->command == FOR_BUILD && request->options.pack) {
        put_pack_lines(&out, &result);
    }
    if (!request->quiet && (succeeded || result.asset_count > 0)) {
        put_summary(&out, request, &result, seconds);
    }
    fputs(buffer_text(&out), stdout);
    fflush(stdout);
    return succeeded ? STATUS_DONE : STATUS_FAILED;
}

int run_and_report(const build_request *request) {
    reporter self;
    pipeline_options options = reporter_start(&self, request);
    arena memory = { 0 };
    pipeline_result result;
    pipeline_run(&memory, &options, &result);
    int status = reporter_finish(&self, &memory, result);
    arena_free(&memory);
    return status;
}
