// What `kiln preview` and `kiln view` share: a source built into a temporary folder, for kiln-view to draw.
#pragma once

#include "pipeline/pipeline.h"
#include "preview/subject.h"

typedef struct {
    arena *memory;
    const char *source;
    const char *root;        // found from the source if it is NULL
    const char *folder;      // lasts until stage_close
    const char *level_scene; // the path of a generated scene that is built with the source, or NULL
    const char *cache;       // optional
    bool has_placeholders;   // they are built with the source
    bool is_for_web;         // builds data/web.pack, and nothing that kiln-view can draw
} preview_stage;

// Each prints why it fails.
bool stage_open(preview_stage *stage);
void stage_close(const preview_stage *stage);

const char *stage_path(const preview_stage *stage, const char *name);

// Builds the source and all that it refers to. `observer` is optional.
bool stage_build(const preview_stage *stage, arena *memory, content_observer *observer, pipeline_result *result);
bool stage_add_placeholders(const preview_stage *stage);

// Says that the source has nothing to show, and gives STATUS_FAILED.
int stage_fail_for_no_subject(const preview_stage *stage);

// Makes the subject, which is a model, the level of a scene. With `needs_camera`, one that has no camera stays a model.
bool stage_add_level(preview_stage *stage, const pipeline_result *build, preview_subject *subject, bool needs_camera);

// Also prints what a model's picture will lack, where the build has not said so.
preview_subject stage_subject(const preview_stage *stage, const pipeline_result *build, const asset_result *asset);

// The command that runs kiln-view on the stage. `arguments` end with NULL.
const char *const *stage_viewer_command(const preview_stage *stage, const char *const *arguments);
// Gives its exit status.
int stage_run_viewer(const char *const *command);
