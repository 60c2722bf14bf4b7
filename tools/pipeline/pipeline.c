#include "pipeline/pipeline.h"

#include "format/hash.h"
#include "os/guard.h"
#include "pipeline/cache_folder.h"
#include "pipeline/commit.h"
#include "pipeline/contain.h"
#include "pipeline/job.h"
#include "pipeline/output.h"
#include "pipeline/packing.h"
#include "pipeline/removal.h"
#include "pipeline/results.h"
#include "pipeline/resume.h"
#include "pipeline/selection.h"
#include "pipeline/shard_prepass.h"
#include "pipeline/shipping.h"
#include "pipeline/state.h"
#include "pipeline/work.h"

#include <string.h>

static void evaluate_rules(build_context *context) {
    context->rules = rules_load(context, &context->source);
}

static const asset_rules *read_rules(pipeline *run, hosted_build *build) {
    build_context *context = &build->context;
    const char *why;
    const content_entry *source = content_find(&run->content, PROJECT_RULES_PATH);
    if (!source) {
        return rules_load(context, NULL);
    }
    if (!context->host->read_file(context, PROJECT_RULES_PATH, &context->source, &why)) {
        report_error(context, (source_place){ .path = PROJECT_RULES_PATH }, "%s", why);
        return NULL;
    }
    contain_build(build, PROJECT_RULES_PATH, source, evaluate_rules);
    return context->rules;
}

static platform_set set_of(const bool platforms[PLATFORM_END]) {
    platform_set set = 0;
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        set |= (platform_set)(platforms[platform] << platform);
    }
    return set;
}

static bool load_rules(pipeline *run) {
    hosted_build build;
    host_start(&build, &run->workers[0], run->memory);
    const asset_rules *rules = read_rules(run, &build);
    run->diagnostics = build.context.diagnostics;
    run->rules_read = build.dependencies;
    if (!rules) {
        return false;
    }
    const uint64_t settings[] = { rules->hash, run->options->debug };
    run->settings = hash64(settings, sizeof settings);
    run->platforms = run->platforms ? run->platforms : set_of(rules->platforms);
    content_set_rules(&run->content, rules);
    return true;
}

static asset_list finished_assets(pipeline *run) {
    asset_list finished = { 0 };
    for (size_t i = 0; i < run->content.assets.count; i++) {
        if (run->content.assets.items[i]->needed && run->content.assets.items[i]->progress == ASSET_FINISHED) {
            *ARENA_PUSH(run->memory, &finished) = run->content.assets.items[i];
        }
    }
    sort_by_name(&finished);
    return finished;
}

static bool has_failed(const pipeline *run, const asset_list *finished) {
    for (size_t i = 0; i < finished->count; i++) {
        if (finished->items[i]->outcome == OUTCOME_FAILED) {
            return true;
        }
    }
    return diagnostics_find(&run->diagnostics, SEVERITY_ERROR) ||
           (run->options->warnings_as_errors && diagnostics_find(&run->diagnostics, SEVERITY_WARNING)) ||
           run->content.problems.count > 0;
}

// Names start from CONTENT, so the folder above the right one, or one inside it, fails in many ways at once.
static void suggest_other_content(pipeline *run) {
    const char *given = run->options->content;
    const char *likely = pipeline_find_root(run->memory, given);
    const char *inner = arena_format(run->memory, "%s/content", given);
    likely = os_is_folder(inner) ? inner : likely;
    if (strcmp(likely, given) != 0) {
        pipeline_report(run, SEVERITY_NOTE, "the names of assets start from CONTENT, which is '%s'; did you mean '%s'?",
                        given, likely);
    }
}

// A single-asset command can place what its asset demands only where the output's path ends in the asset's name.
static void note_unwritten(pipeline *run) {
    const content_asset *asset = run->queue.items[0];
    const dependency_list *dependencies = &asset->record->dependencies;
    // A model file is also one mesh, which needs none of its materials.
    for (size_t i = 0; asset->kind != KIND_MODEL && asset->outcome != OUTCOME_FAILED && i < dependencies->count; i++) {
        if (dependencies->items[i].refers && name_map_get(&run->content.on_demand, dependencies->items[i].name)) {
            pipeline_report(run, SEVERITY_NOTE,
                            "this blob needs '%s', which is written too if -o ends in '%s" BLOB_SUFFIX "'",
                            dependencies->items[i].name, asset->name);
        }
    }
}

static bool prepare(pipeline *run) {
    const pipeline_options *options = run->options;
    bool writes = options->output && !options->shard_count;
    run->keeps_state = writes && options->source_count == 0;
    // CONTENT is read only once the lock is held, so that a build which had to wait sees the sources as they are now.
    if (writes && !output_open(run)) {
        return false;
    }
    run->content.real_output = options->output ? os_real_path(run->memory, options->output) : NULL;
    run->content.real_cache = options->cache ? os_real_path(run->memory, options->cache) : NULL;
    return load_rules(run) && (!writes || output_make_platform_folders(run)) && select_assets(run) &&
           (!run->keeps_state || state_load(run));
}

// All else is stored first, so that a bake which is killed loses nothing but itself. A run that only checks skips them.
static void bake(pipeline *run) {
    if (run->bakes.count == 0 || !(run->output.open || run->derived_folder || run->options->shard_count)) {
        return;
    }
    output_announce(run);
    if (!run->keeps_state || state_checkpoint(run)) {
        work_on_bakes(run);
    }
}

// Gives the assets that were looked at, sorted by name.
static asset_list build_queue(pipeline *run) {
    work_through_queue(run);
    if (run->options->shard_count) {
        shard_prepass_run(run);
        work_through_queue(run);
        shard_find_bakes(run);
    }
    bake(run);
    asset_list finished = finished_assets(run);
    if (run->options->source_count == 0 && has_failed(run, &finished)) {
        suggest_other_content(run);
    }
    if (!run->options->shard_count) {
        shipping_report_warnings(run, &finished);
    }
    if (run->options->blob_file && !run->derived_folder) {
        note_unwritten(run);
    }
    commit_staged(run, &finished);
    output_announce(run);
    if (run->keeps_state) {
        removal_remove_unneeded(run);
        if (!has_failed(run, &finished)) {
            packs_update(run, &finished);
        }
        run->state_stamp = state_save(run) ? state_stamp(run) : 0;
    } else if (run->options->pack && run->options->source_count > 0) {
        packs_update(run, &finished);
    }
    cache_finish(run);
    return finished;
}

// With CONTENT open, and the guard started.
static void conclude(pipeline *run, bool is_prepared, pipeline_result *result) {
    asset_list finished = is_prepared ? build_queue(run) : (asset_list){ 0 };
    os_guard_stop();
    output_close(run);
    *result = (pipeline_result){ 0 };
    collect_results(run, &finished, result);
    content_close(&run->content);
}

pipeline *pipeline_start(arena *memory, const pipeline_options *given, pipeline_result *result) {
    pipeline_options *options = ARENA_NEW(memory, pipeline_options, 1);
    *options = *given;
    options->jobs = given->jobs ? given->jobs : os_core_count();
    pipeline *run = ARENA_NEW(memory, pipeline, 1);
    *run = (pipeline){ .memory = memory,
                       .options = options,
                       .platforms = set_of(options->platforms),
                       .await = job_await,
                       .payload_of = job_payload,
                       .tool = tool_identity(),
                       .version = tool_version() };
    run->workers = ARENA_NEW(memory, worker, options->jobs);
    for (unsigned i = 0; i < options->jobs; i++) {
        run->workers[i] = (worker){ .run = run, .number = i };
    }
    if (!content_open(&run->content, memory, options)) {
        pipeline_fail(run, "cannot open the content folder '%s': %s", options->content, os_error());
        *result = (pipeline_result){ 0 };
        collect_results(run, &(asset_list){ 0 }, result);
        return run;
    }
    os_guard_start();
    bool is_prepared = prepare(run);
    run->lasting_diagnostics = run->diagnostics.count;
    conclude(run, is_prepared, result);
    return run;
}

bool pipeline_resume(pipeline *run, const string_list *saved, pipeline_result *result) {
    if (!resume_open(run, saved)) {
        return false;
    }
    os_guard_start();
    resume_fill_queue(run);
    conclude(run, true, result);
    return true;
}

void pipeline_end(pipeline *run) {
    for (unsigned i = 0; i < run->options->jobs; i++) {
        arena_free(&run->workers[i].lasting);
    }
}

bool pipeline_run(arena *memory, const pipeline_options *options, pipeline_result *result) {
    pipeline_end(pipeline_start(memory, options, result));
    return result->error_count == 0;
}
