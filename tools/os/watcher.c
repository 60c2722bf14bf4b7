#include "os/watcher.h"

#include "os/polling.h"
#include "os/process.h"

// One of the two is set.
typedef struct watcher_state {
    arena memory;
    system_events *events;
    folder_poll *poll;
} watcher_state;

bool os_watcher_open(os_watcher *watcher) {
    arena memory = { 0 };
    watcher_state *state = ARENA_NEW(&memory, watcher_state, 1);
    state->memory = memory;
    watcher->state = state;
    if (watcher->polls) {
        state->poll = poll_open(&state->memory);
    } else {
        state->events = system_open_events(&state->memory);
    }
    return state->poll || state->events;
}

bool os_watcher_add(os_watcher watcher, const char *path) {
    return watcher.polls ? poll_add(watcher.state->poll, &watcher, path)
                         : system_add_events(watcher.state->events, path);
}

os_change os_watcher_wait(os_watcher watcher, int milliseconds) {
    change_listener listener = { &watcher, CHANGE_NONE };
    uint64_t started = os_nanoseconds();
    // Changes that do not matter must not put the deadline off.
    int left = milliseconds;
    do {
        if (watcher.polls) {
            poll_wait(watcher.state->poll, (unsigned)left, &listener);
        } else {
            system_wait_for_events(watcher.state->events, (unsigned)left, &listener);
        }
        left = milliseconds - (int)((os_nanoseconds() - started) / MILLISECOND);
    } while (listener.last == CHANGE_NONE && left > 0);
    return listener.last;
}
