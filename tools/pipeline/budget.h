// Keeps the memory that builds take for large images within a budget, whatever the number of threads. One build at a
// time may pass the budget, so that an image larger than all of it still builds and no two builds wait for each other.
#pragma once

#include "pipeline/run.h"

// Call it before reading an image's file, which is then held while its build waits for budget_reserve.
void budget_admit_file(worker *self, uint64_t bytes);

// Waits until the bytes fit. They stay reserved until budget_release.
void budget_reserve(worker *self, uint64_t bytes);

// Call it when an asset is finished, and before waiting for another, whose build may itself be waiting for the budget.
void budget_release(worker *self);
