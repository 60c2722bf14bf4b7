#include "os/system.h"

#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

struct system_events {
    arena *memory;
    int queue;
    LIST_OF(const char *) folders; // by watch descriptor
};

system_events *system_open_events(arena *memory) {
    system_events *self = ARENA_NEW(memory, system_events, 1);
    self->memory = memory;
    self->queue = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    return self->queue >= 0 ? self : NULL;
}

bool system_add_events(system_events *self, const char *path) {
    const uint32_t events = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB | IN_MOVE_SELF;
    int descriptor = inotify_add_watch(self->queue, path, events | IN_ONLYDIR);
    if (descriptor < 0) {
        return false;
    }
    while (self->folders.count <= (size_t)descriptor) {
        *ARENA_PUSH(self->memory, &self->folders) = NULL;
    }
    if (!self->folders.items[descriptor] || strcmp(self->folders.items[descriptor], path) != 0) {
        self->folders.items[descriptor] = arena_string(self->memory, path);
    }
    return true;
}

static os_change change_of(const struct inotify_event *event) {
    bool file_made = (event->mask & IN_CREATE) && !(event->mask & IN_ISDIR);
    return file_made || (event->mask & (IN_DELETE | IN_MOVED_FROM)) ? CHANGE_BEGUN : CHANGE_FINISHED;
}

void system_wait_for_events(system_events *self, unsigned milliseconds, change_listener *listener) {
    if (poll(&(struct pollfd){ .fd = self->queue, .events = POLLIN }, 1, (int)milliseconds) <= 0) {
        return;
    }
    _Alignas(struct inotify_event) char events[1 << 16];
    ssize_t size = read(self->queue, events, sizeof events);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(events + offset);
        // An event with no name is about the folder itself, or says that the queue overflowed.
        bool is_named = event->len > 0;
        report_change(listener, is_named ? self->folders.items[event->wd] : NULL, is_named ? event->name : "",
                      change_of(event));
        offset += (ssize_t)(sizeof *event + event->len);
    }
}
