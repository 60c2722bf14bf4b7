// `kiln preview --web`: the viewer for browsers with a source's assets, as a static site.
#pragma once

#include "cli/stage.h"

// The stage must be open. Prints why it fails, and gives the exit status.
int site_write(preview_stage *stage, const char *folder);
