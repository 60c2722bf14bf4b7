#include "pipeline/budget.h"

#include "os/memory.h"

enum {
    USUAL_BUDGET = 1 << 30,
    FILES_SHARE = 4, // the budget, over what the files of images may take together
};

static uint64_t find_budget(void) {
    uint64_t half = os_memory_limit() / 2;
    return half > 0 && half < USUAL_BUDGET ? half : USUAL_BUDGET;
}

static bool try_to_reserve(memory_budget *budget, worker *self, uint64_t bytes) {
    if (budget->reserved + bytes > budget->size) {
        bool can_wait = self->reserved == 0 && budget->reserved > 0;
        if (can_wait || (budget->overdrawn_by && budget->overdrawn_by != self)) {
            return false;
        }
        budget->overdrawn_by = self;
    }
    budget->reserved += bytes;
    self->reserved += bytes;
    return true;
}

static memory_budget *enter_budget(const worker *self) {
    memory_budget *budget = &self->run->budget;
    os_enter(&budget->monitor);
    budget->size = budget->size ? budget->size : find_budget();
    return budget;
}

// A build that holds anything already must not wait here, since others may be waiting for that.
void budget_admit_file(worker *self, uint64_t bytes) {
    memory_budget *budget = enter_budget(self);
    bool can_wait = self->reserved == 0 && self->file_bytes == 0;
    while (can_wait && budget->file_bytes > 0 && budget->file_bytes + bytes > budget->size / FILES_SHARE) {
        os_wait(&budget->monitor);
    }
    budget->file_bytes += bytes;
    self->file_bytes += bytes;
    os_leave(&budget->monitor);
}

void budget_reserve(worker *self, uint64_t bytes) {
    memory_budget *budget = enter_budget(self);
    while (!try_to_reserve(budget, self, bytes)) {
        os_wait(&budget->monitor);
    }
    os_leave(&budget->monitor);
}

void budget_release(worker *self) {
    memory_budget *budget = &self->run->budget;
    if (self->reserved == 0 && self->file_bytes == 0) {
        return;
    }
    os_enter(&budget->monitor);
    budget->reserved -= self->reserved;
    budget->overdrawn_by = budget->overdrawn_by == self ? NULL : budget->overdrawn_by;
    budget->file_bytes -= self->file_bytes;
    self->reserved = self->file_bytes = 0;
    os_wake_all(&budget->monitor);
    os_leave(&budget->monitor);
}
