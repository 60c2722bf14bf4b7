// Waiting for another asset's build.
#include "pipeline/job.h"
#include "support/unit.h"

START_TEST(a_wait_that_would_close_a_cycle_names_it_and_does_not_hang) {
    pipeline run = { 0 };
    content_asset waiter = { .name = "b", .progress = ASSET_RUNNING };
    content_asset last = { .name = "a", .progress = ASSET_RUNNING, .waits_for = &waiter };
    content_asset awaited = { .name = "c", .progress = ASSET_RUNNING, .waits_for = &last };
    worker self = { .run = &run, .current = &waiter };
    const char *cycle = NULL;
    ck_assert(!job_await(&self, &awaited, &cycle));
    ck_assert_str_eq(cycle, "these assets need each other: a -> b -> c -> a");
    ck_assert_ptr_null(waiter.waits_for);
    ck_assert(!job_await(&self, &waiter, &cycle));
    ck_assert_str_eq(cycle, "these assets need each other: b -> b");
    arena_free(&self.lasting);
}
END_TEST

UNIT_TESTS("await", a_wait_that_would_close_a_cycle_names_it_and_does_not_hang)
