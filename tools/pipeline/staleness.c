#include "pipeline/staleness.h"

#include "pipeline/host.h"
#include "pipeline/output.h"

#include <string.h>

static const char *describe_change(arena *memory, const dependency *before, const dependency *now) {
    if (!before->hash) {
        return arena_format(memory, "%s appeared", now->name);
    }
    if (now->type == EMITS_SOURCE) {
        return arena_format(memory, "the stored source of %s is missing or altered", now->name);
    }
    if (now->type == DEPENDS_ON_TEXTURE_RULES) {
        return arena_format(memory, "the options that kiln.lua gives to %s changed", now->name);
    }
    if (now->type == DEPENDS_ON_EXPORTS) {
        return arena_format(memory, now->hash ? "the interface of %s changed" : "%s is gone or broken", now->name);
    }
    return arena_format(memory, now->hash ? "%s changed" : "%s is gone", now->name);
}

const char *why_inputs_differ(worker *self, content_asset *asset) {
    pipeline *run = self->run;
    build_record *last = asset->record;
    if (catalog_name_collision(&run->content, asset)) {
        return "its name is taken";
    }
    if (!last || !last->tool) {
        return "there is no record of an earlier build";
    }
    if (last->held_back) {
        return "its old blob was kept last time";
    }
    if (!last->platforms) {
        return "it failed last time";
    }
    if (last->is_draft && !run->options->drafts) {
        return "it was a draft";
    }
    if (last->tool != run->tool) {
        return "Kiln or one of its libraries changed";
    }
    if (last->settings != pipeline_settings(run, asset->kind)) {
        return "--config or kiln.lua changed";
    }
    if (strcmp(last->dependencies.items[0].name, asset->source->path) != 0) {
        return "its source was renamed";
    }
    for (size_t i = 0; i < last->dependencies.count; i++) {
        dependency *before = &last->dependencies.items[i];
        dependency now = *before;
        if (i == 0) {
            content_refresh(&run->content, asset->source, &now);
        } else {
            host_refresh(self, &now);
        }
        if (now.hash != before->hash) {
            return describe_change(&self->lasting, before, &now);
        }
        if (now.stamp != before->stamp) {
            before->stamp = now.stamp;
            run->state_changed = true;
        }
    }
    return NULL;
}

const char *why_outputs_differ(worker *self, content_asset *asset, arena *scratch) {
    pipeline *run = self->run;
    for (target_platform platform = PLATFORM_GL; platform < PLATFORM_END; platform++) {
        if (!has_platform(run->platforms, platform)) {
            continue;
        }
        if (!has_platform(asset->record->platforms, platform)) {
            return arena_format(&self->lasting, "it has not been built for %s", platform_name(platform));
        }
        const char *path = output_blob_path(scratch, platform, asset->name);
        if (!output_holds(run, path, record_blob(asset->record, platform))) {
            return arena_format(&self->lasting, "its output %s is missing or altered", path);
        }
    }
    return NULL;
}
