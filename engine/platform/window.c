#include "platform/window.h"

#include "platform/browser.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

static const double SHORTEST_FRAME = 0.002; // seconds

enum {
    UNSEEN_SIZE = 16
};

double clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void program_folder(char *path, size_t size) {
    char *folder = SDL_GetBasePath();
    SDL_strlcpy(path, folder ? folder : "", size);
    SDL_free(folder);
}

static bool is_set(const char *variable) {
    const char *value = SDL_getenv(variable);
    return value && *value;
}

static bool start_video(platform_window *window, failure *error) {
    SDL_SetMainReady();
    // SDL turns SIGINT and SIGTERM into `quit`, which a program with no window may never look at.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, window->offscreen ? "1" : "0", SDL_HINT_DEFAULT);
    // Else Windows stretches the image over a high-DPI display's pixels.
    SDL_SetHintWithPriority(SDL_HINT_WINDOWS_DPI_SCALING, "1", SDL_HINT_DEFAULT);
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
    // Left to look for a display that is not there, SDL's drivers complain on standard error.
    if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_DEFAULT);
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return failure_set(error, KILN_ERROR_DEVICE, "cannot start the window system: %s", SDL_GetError());
    }
    window->started = true;
    // SDL falls back on a driver that shows nothing. That is an error unless the user asked for it by name.
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (unseen && !window->offscreen && !is_set("SDL_VIDEODRIVER")) {
        return failure_set(error, KILN_ERROR_NO_DISPLAY, "there is no display to open a window on");
    }
    window->offscreen |= unseen;
    return true;
}

static bool create_window(platform_window *window, const kiln_settings *settings, uint32_t flags, failure *error) {
    // The back end draws into a target of its own, so a window that is never seen can be tiny.
    int width = window->offscreen ? UNSEEN_SIZE : settings->width;
    int height = window->offscreen ? UNSEEN_SIZE : settings->height;
    flags |= window->offscreen ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle =
        SDL_CreateWindow(settings->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags);
    if (!window->handle) {
        return failure_set(error, KILN_ERROR_DEVICE, "cannot create a window: %s", SDL_GetError());
    }
    // Else an input method may keep the letter keys for itself.
    SDL_StopTextInput();
    return true;
}

static bool borrow_window(platform_window *window, SDL_Window *handle, uint32_t flags, failure *error) {
    if ((SDL_GetWindowFlags(handle) & flags) != flags || !SDL_GetWindowID(handle)) {
        return failure_set(error, KILN_ERROR_USAGE, "the settings' window was not made with kiln_window_flags");
    }
    window->handle = handle;
    window->borrowed = true;
    return true;
}

// Hears of each event as it joins SDL's queue, so it does not matter who takes it from there.
static int SDLCALL watch_event(void *tracker, SDL_Event *event) {
    input_take_event(tracker, event);
    return 0;
}

static void measure(platform_window *window) {
    kiln_input *input = &window->input;
    input->display_scale = 1;
    if (window->offscreen) {
        return;
    }
    int points = 0;
    SDL_GetWindowSize(window->handle, &points, NULL);
    SDL_GetWindowSizeInPixels(window->handle, &input->width, &input->height);
    // A minimised window has no pixels.
    if (input->width > 0 && points > 0) {
        input->display_scale = (float)input->width / (float)points;
    }
    input->width = SDL_max(input->width, 1);
    input->height = SDL_max(input->height, 1);
    uint32_t flags = SDL_GetWindowFlags(window->handle);
    input->focused = flags & SDL_WINDOW_INPUT_FOCUS;
    input->fullscreen = flags & SDL_WINDOW_FULLSCREEN;
}

bool window_open(platform_window *window, const kiln_settings *settings, uint32_t (*prepare)(void), failure *error) {
    window->offscreen = settings->offscreen;
    window->keeps_events = settings->keep_events || settings->window;
    window->input.width = settings->width;
    window->input.height = settings->height;
    if (!start_video(window, error) || !(settings->window ? borrow_window(window, settings->window, prepare(), error)
                                                          : create_window(window, settings, prepare(), error))) {
        return false;
    }
    window->tracker.window_id = SDL_GetWindowID(window->handle);
    SDL_AddEventWatch(watch_event, &window->tracker);
    if (settings->fullscreen && !window_set_fullscreen(window, true, error)) {
        return false;
    }
    measure(window);
    return true;
}

void window_close(platform_window *window) {
    if (!window->started) {
        return;
    }
    SDL_DelEventWatch(watch_event, &window->tracker);
    if (window->captured) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
    }
    if (window->handle && !window->borrowed) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    // The game may be using other parts of SDL.
    if (!SDL_WasInit(0)) {
        SDL_Quit();
    }
}

void window_poll(platform_window *window) {
    browser_keep_responding();
    SDL_PumpEvents();
    if (!window->keeps_events) {
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    }
    kiln_input *input = &window->input;
    measure(window);
    input_collect(&window->tracker, input->display_scale, input);
    double now = clock_seconds();
    input->elapsed = window->last_poll > 0 ? (float)(now - window->last_poll) : 0;
    window->last_poll = now;
}

void window_set_title(platform_window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

bool window_set_fullscreen(platform_window *window, bool fullscreen, failure *error) {
    return window->offscreen ||
           SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0 ||
           failure_set(error, KILN_ERROR_DEVICE, "cannot %s fullscreen: %s", fullscreen ? "enter" : "leave",
                       SDL_GetError());
}

bool window_capture_mouse(platform_window *window, bool captured, failure *error) {
    if (!window->offscreen && SDL_SetRelativeMouseMode(captured) != 0) {
        return failure_set(error, KILN_ERROR_DEVICE, "cannot capture the mouse: %s", SDL_GetError());
    }
    window->captured = captured;
    return true;
}

void window_pace(platform_window *window) {
    if (!browser_await_frame() && clock_seconds() - window->last_pace < SHORTEST_FRAME) {
        SDL_Delay((uint32_t)(SHORTEST_FRAME * 2000));
    }
    window->last_pace = clock_seconds();
}
