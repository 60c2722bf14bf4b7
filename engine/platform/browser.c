#include "platform/browser.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

static const double LONGEST_BUSY_TIME = 16; // milliseconds

static double busy_since; // the first poll since the last wait; 0 before it

// Module.page is the Page of build_rules/web/kiln.js.
// clang-format off
EM_ASYNC_JS(void, page_await_frame, (void), { await Module.page.nextFrame(); })
EM_ASYNC_JS(void, page_await_task, (void), { await Module.page.nextTask(); })
EM_JS(void, page_download, (const char *path), { Module.page.download(UTF8ToString(path)); })
// clang-format on

bool browser_await_frame(void) {
    page_await_frame();
    busy_since = 0;
    return true;
}

void browser_keep_responding(void) {
    if (busy_since > 0 && emscripten_get_now() - busy_since > LONGEST_BUSY_TIME) {
        page_await_task();
        busy_since = 0;
    }
    busy_since = busy_since > 0 ? busy_since : emscripten_get_now();
}

void browser_offer_download(const char *path) {
    page_download(path);
}

#else

bool browser_await_frame(void) {
    return false;
}

void browser_keep_responding(void) {
}

void browser_offer_download(const char *path) {
    (void)path;
}

#endif
