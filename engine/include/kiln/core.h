// Starting, stopping and errors.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Starting and stopping ----

typedef struct kiln_engine kiln_engine;

typedef struct {
    const char *data;  // one platform's folder or pack; required
    const char *title; // "Kiln"
    int width, height; // 1280 x 720
    int samples;       // for anti-aliasing: 4; 1 turns it off
    bool offscreen;    // shows no window, and with OpenGL needs no display
    bool no_vsync;
    // kiln_poll reloads assets that have been rebuilt. Handles stay valid, and a failed reload keeps the old version.
    bool live_reload;
    // Called after each reload. `error` is NULL if it worked. It must not call the engine.
    void (*on_reload)(void *user, const char *name, const char *error);
    void *user;
    bool debug_layer; // Direct3D's checks of every call, which Windows has with its Graphics Tools
    bool fullscreen;
    // Leaves SDL's queue of events to the game, which must empty it with SDL_PollEvent. kiln_poll still sees them all.
    bool keep_events;
    // A window that the game made with kiln_window_flags, and destroys after kiln_close. It implies keep_events.
    struct SDL_Window *window;
} kiln_settings;

// The folder or pack for kiln_platform in the folder `data` beside the program, wherever that was started from. If
// neither is there, kiln_open says so. Valid until the next call.
const char *kiln_find_data(void);

kiln_engine *kiln_open(const kiln_settings *settings);

// Frees everything, loaded assets included. It accepts NULL.
void kiln_close(kiln_engine *engine);

// "gl", "d3d11" or "web": the data that this library takes.
const char *kiln_platform(void);

// ---- Errors ----

typedef enum {
    KILN_OK,
    KILN_ERROR_USAGE,        // a bad argument, or a call out of order
    KILN_ERROR_MISSING,      // no such data or asset
    KILN_ERROR_DAMAGED,      // not a valid blob of the kind and format version wanted
    KILN_ERROR_PLATFORM,     // built for the other graphics API
    KILN_ERROR_MISMATCH,     // a material and its effect come from different builds
    KILN_ERROR_STALE_HANDLE, // unloaded, or never loaded
    KILN_ERROR_NO_DISPLAY,   // a window was asked for, and there is nowhere to show it
    KILN_ERROR_DEVICE,       // the window system or the graphics driver failed
    KILN_ERROR_FILE,         // a file could not be read or written
    KILN_ERROR_MEMORY,
} kiln_status;

// The latest failure, which stays until the next. Using the handle that a failed call gave leaves its message.
// With NULL: why kiln_open failed, or that a call was given no engine.
const char *kiln_error(const kiln_engine *engine);
kiln_status kiln_error_code(const kiln_engine *engine);

#ifdef __cplusplus
}
#endif
