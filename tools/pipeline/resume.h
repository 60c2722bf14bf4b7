// Takes a finished run up again after some files were saved, in time that follows from what they reach and not from the
// size of the project.
#pragma once

#include "pipeline/run.h"

// Opens CONTENT and OUT again, and finds the assets that `saved` reaches. False, with both closed, when only a whole
// run can tell what to do.
bool resume_open(pipeline *run, const string_list *saved);

// Builds those assets, and then fills the queue as a whole run would have.
void resume_fill_queue(pipeline *run);
