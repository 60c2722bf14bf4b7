// The OUT folder. Paths here are below it. Kiln's own files are in .kiln/, so that the platforms' folders hold blobs
// alone, and no link in OUT is ever written through.
#pragma once

#include "pipeline/run.h"

#define OUTPUT_PRIVATE_FOLDER ".kiln"
#define BLOB_SUFFIX ".bin"

// Makes the folder and waits for its lock. Reports a failure.
bool output_open(pipeline *run);
// Once the run's platforms are known. Reports a failure.
bool output_make_platform_folders(pipeline *run);
void output_close(pipeline *run);

const char *output_blob_path(arena *memory, target_platform platform, const char *name);

// A link is none.
bool output_is_file(const pipeline *run, const char *path, os_status *status);
void output_note_stamp(pipeline *run, blob_record *known, const os_status *status);
bool output_load(const pipeline *run, arena *memory, const char *path, byte_span *bytes);

// Reads the whole file. False for anything but an undamaged blob or pack.
bool output_read_footer(const pipeline *run, const char *path, blob_footer *footer);

// Whether the file is the blob that `known` describes. It is read only if its stamp has changed, which is then noted.
bool output_holds(pipeline *run, const char *path, blob_record *known);

// Whether the file is some blob or pack of Kiln's. After a kill, it may be a newer one than `known`.
bool output_is_whole(const pipeline *run, const char *path, const blob_record *known);

// Makes the file hold `blob`, touching nothing if it does already, and describes it in `known`. False with os_error.
bool output_write(worker *self, const char *path, byte_span blob, blob_record *known);
// For a file that is not a blob.
bool output_replace(worker *self, const char *path, const byte_span *parts, size_t part_count);

// output_write in two steps. The first leaves `*temporary` alone if the file holds `blob` already.
bool output_stage(worker *self, const char *path, byte_span blob, blob_record *known, const char **temporary);
bool output_commit(worker *self, const char *temporary, const char *path, blob_record *known);
// A path at which to make a file for output_commit. NULL with os_error.
const char *output_temporary(worker *self);

// The state cannot list an asset on demand before its blob is written. So a mark is left in OUT first, and if a run is
// killed before it saves the state, the next one finds the mark and looks for such blobs.
bool output_note_unrecorded(worker *self);
bool output_has_unrecorded(pipeline *run);
void output_note_recorded(pipeline *run);

// Touches each platform's folder if a blob was written, so that a running game need look at that folder alone.
void output_announce(pipeline *run);
