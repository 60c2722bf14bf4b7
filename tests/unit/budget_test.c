// The memory budget for images.
#include "pipeline/budget.h"
#include "support/unit.h"

enum {
    THREADS = 8,
    BUDGET = 100,
};

typedef struct {
    pipeline run;
    worker workers[THREADS];
    uint64_t size, file_size;
    unsigned steps;
    uint64_t peak, file_peak;
} trial;

static void build(void *shared, size_t index, unsigned number) {
    (void)index;
    trial *self = shared;
    for (unsigned i = 0; i < self->steps; i++) {
        budget_admit_file(&self->workers[number], self->file_size);
        budget_reserve(&self->workers[number], self->size);
    }
    os_enter(&self->run.budget.monitor);
    os_wait_at_most(&self->run.budget.monitor, 1);
    self->peak = self->run.budget.reserved > self->peak ? self->run.budget.reserved : self->peak;
    self->file_peak = self->run.budget.file_bytes > self->file_peak ? self->run.budget.file_bytes : self->file_peak;
    os_leave(&self->run.budget.monitor);
    budget_release(&self->workers[number]);
}

static void run_builds(trial *self) {
    self->run.budget.size = BUDGET;
    for (size_t i = 0; i < THREADS; i++) {
        self->workers[i].run = &self->run;
    }
    os_run_tasks(THREADS, 64, build, self);
    ck_assert_uint_eq(self->run.budget.reserved + self->run.budget.file_bytes, 0);
}

// The most that was reserved at once, while many builds each reserved `size` bytes `steps` times.
static uint64_t peak_of(uint64_t size, unsigned steps) {
    trial self = { .size = size, .steps = steps };
    run_builds(&self);
    return self.peak;
}

START_TEST(many_threads_together_stay_within_the_budget) {
    ck_assert_uint_le(peak_of(30, 1), BUDGET);
}
END_TEST

START_TEST(builds_that_are_larger_than_the_budget_take_turns) {
    ck_assert_uint_eq(peak_of(250, 1), 250);
    ck_assert_uint_le(peak_of(30, 5), BUDGET + 150);
}
END_TEST

START_TEST(the_files_of_waiting_images_take_at_most_a_quarter_as_much_as_the_budget) {
    trial self = { .size = 60, .file_size = 10, .steps = 1 };
    run_builds(&self);
    ck_assert_uint_le(self.file_peak, BUDGET / 4);
}
END_TEST

START_TEST(builds_that_read_several_large_files_never_wait_for_each_other) {
    trial self = { .size = 60, .file_size = 40, .steps = 3 };
    run_builds(&self);
    ck_assert_uint_eq(self.file_peak, 120);
}
END_TEST

UNIT_TESTS("budget", the_files_of_waiting_images_take_at_most_a_quarter_as_much_as_the_budget,
           builds_that_read_several_large_files_never_wait_for_each_other, many_threads_together_stay_within_the_budget,
           builds_that_are_larger_than_the_budget_take_turns)
