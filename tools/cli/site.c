#include "cli/site.h"

#include "cli/cli.h"
#include "os/files.h"
#include "os/process.h"
#include "preview/placeholders.h"

#include <stdio.h>
#include <string.h>

// What build_rules/viewer.mk puts in share/kiln/viewer.
static const char *const viewer_files[] = { "index.html", "controls.js", "kiln.css",    "kiln.js",
                                            "view.js",    "view.wasm",   "licenses.txt" };
static const char PACK[] = "data/web.pack";

// The page reads this file. How it begins marks the site's files as this command's own, which it may replace.
static const char INDEX[] = "preview.json";
static const char INDEX_START[] = "{\"generator\":\"kiln preview\"";

enum {
    VIEWER_FILE_COUNT = sizeof viewer_files / sizeof *viewer_files
};

typedef struct {
    preview_stage *stage;
    const char *folder;
    const char *viewer; // the installed folder
} site;

static const char *site_path(const site *job, const char *name) {
    return arena_format(job->stage->memory, "%s/%s", job->folder, name);
}

// A kit has this program at its top, and an installation or a checkout has it one folder down.
static const char *find_viewer(arena *memory) {
    const char *self = os_executable_path(memory);
    for (int up = 0; self && up < 2; up++) {
        const char *folder =
            arena_format(memory, "%.*s/%sshare/kiln/viewer", (int)(strrchr(self, '/') - self), self, up ? "../" : "");
        if (os_is_folder(folder)) {
            return folder;
        }
    }
    return NULL;
}

static bool is_earlier_site(const site *job) {
    byte_span index;
    return os_read_file(job->stage->memory, site_path(job, INDEX), &index) &&
           strncmp((const char *)index.data, INDEX_START, strlen(INDEX_START)) == 0;
}

static bool is_free(const site *job, const char *name) {
    const char *path = site_path(job, name);
    if (os_exists(path)) {
        print_failure(path,
                      "the site would replace this file, which kiln preview did not write; choose another folder");
        return false;
    }
    return true;
}

static bool spares_other_files(const site *job) {
    if (is_earlier_site(job)) {
        return true;
    }
    bool spares = is_free(job, INDEX) && is_free(job, PACK);
    for (size_t i = 0; spares && i < VIEWER_FILE_COUNT; i++) {
        spares = is_free(job, viewer_files[i]);
    }
    return spares;
}

static void put_part(json_writer *json, const char *part, const char *name) {
    if (name) {
        json_string(json, part, name);
    }
}

static void put_subject(json_writer *json, const asset_result *asset, preview_subject subject) {
    bool is_model = asset->kind == KIND_MODEL;
    json_new_line(json);
    json_begin_object(json, NULL);
    json_string(json, "name", asset->name);
    json_begin_object(json, "show");
    put_part(json, "scene", subject.scene);
    put_part(json, "model", is_model ? asset->name : NULL);
    put_part(json, "mesh", is_model ? NULL : subject.mesh);
    put_part(json, "material", is_model ? NULL : subject.material);
    put_part(json, "backdrop", subject.backdrop);
    put_part(json, "post", subject.post);
    json_end_object(json);
    json_end_object(json);
}

// Gives how many assets there are to see.
static size_t put_index(buffer *out, const preview_stage *stage, const pipeline_result *build) {
    json_writer json = { .out = out, .compact = true };
    const asset_result *end = build->assets + build->asset_count;
    size_t count = 0;
    json_begin_object(&json, NULL);
    json_string(&json, "generator", "kiln preview");
    json_begin_array(&json, "subjects");
    for (const asset_result *asset = build->assets; asset < end; asset++) {
        if (asset->selected && asset->shipped && kind_has_a_preview(asset->kind) && !is_placeholder(asset->name)) {
            put_subject(&json, asset, stage_subject(stage, build, asset));
            count++;
        }
    }
    json_end_array(&json);
    json_begin_array(&json, "hidden");
    for (const asset_result *asset = build->assets; asset < end; asset++) {
        if (is_placeholder(asset->name) && strcmp(asset->name, PLACEHOLDER_MESH) != 0 &&
            strcmp(asset->name, PLACEHOLDER_MATERIAL) != 0) {
            json_string(&json, NULL, asset->name);
        }
    }
    json_end_array(&json);
    json_end_object(&json);
    put_text(out, "\n");
    return count;
}

static bool write_into_site(const site *job, const char *name, byte_span bytes) {
    const char *path = site_path(job, name);
    if (!os_make_folders_for(path) || !os_write_file(path, bytes)) {
        print_failure(path, "cannot write this file: %s", os_error());
        return false;
    }
    return true;
}

static bool copy_into_site(const site *job, const char *from_folder, const char *name) {
    arena scratch = { 0 };
    const char *path = arena_format(&scratch, "%s/%s", from_folder, name);
    byte_span bytes;
    bool was_read = os_read_file(&scratch, path, &bytes);
    if (!was_read) {
        print_failure(path, "cannot read this file: %s", os_error());
    }
    bool copied = was_read && write_into_site(job, name, bytes);
    arena_free(&scratch);
    return copied;
}

// The index comes first, so that a site which is left unfinished can be written again.
static bool write_files(const site *job, byte_span index) {
    bool written = write_into_site(job, INDEX, index) && copy_into_site(job, job->stage->folder, PACK);
    for (size_t i = 0; written && i < VIEWER_FILE_COUNT; i++) {
        written = copy_into_site(job, job->viewer, viewer_files[i]);
    }
    return written;
}

int site_write(preview_stage *stage, const char *folder) {
    site job = { stage, folder, find_viewer(stage->memory) };
    if (!job.viewer) {
        return print_failure(NULL, "this Kiln has no viewer for browsers in share/kiln/viewer; the kits have one, and "
                                   "`make web` or `make install` builds it");
    }
    if (!spares_other_files(&job)) {
        return STATUS_FAILED;
    }
    stage->is_for_web = stage->has_placeholders = true;
    pipeline_result build;
    bool good = stage_build(stage, stage->memory, NULL, &build);
    buffer index = { .memory = stage->memory };
    size_t count = put_index(&index, stage, &build);
    // The site still shows the assets that did build.
    if (count == 0) {
        return good ? stage_fail_for_no_subject(stage) : STATUS_FAILED;
    }
    if (!write_files(&job, buffer_span(&index))) {
        return STATUS_FAILED;
    }
    printf("Wrote a site of %zu asset%s in %s. Put it on any static host, or run this in it:\n"
           "  python3 -m http.server --bind 127.0.0.1\n",
           count, count == 1 ? "" : "s", folder);
    return good ? STATUS_DONE : STATUS_FAILED;
}
