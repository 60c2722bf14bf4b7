// Several test games in one program, since each link for a browser takes long. The first argument names one. They are
// called through pointers, as a game may call its own loop.
#include <kiln/kiln.h>

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These are tests/e2e/games/NAME.c.
int input_probe_main(int count, char **arguments);
int preload_main(int count, char **arguments);
int views_main(int count, char **arguments);

// The engine has a function of this name too.
bool window_open(kiln_engine **engine);
bool window_open(kiln_engine **engine) {
    *engine = kiln_open(&(kiln_settings){ .data = kiln_find_data(), .samples = 1, .no_vsync = true });
    return *engine && kiln_begin_frame(*engine, NULL) && kiln_end_frame(*engine);
}

static void SDLCALL play_constant(void *user, Uint8 *stream, int size) {
    (void)user;
    for (size_t index = 0; index < (size_t)size / sizeof(float); index++) {
        memcpy(stream + index * sizeof(float), &(float){ 0.25F }, sizeof(float));
    }
}

// It plays a constant, and never waits for a frame. X exits with status 3, and C crashes.
static int sound_main(int count, char **arguments) {
    (void)count;
    (void)arguments;
    kiln_engine *engine = NULL;
    SDL_AudioSpec format = { .freq = 48000, .format = AUDIO_F32, .channels = 1, .callback = play_constant };
    if (!window_open(&engine) || SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return 1;
    }
    SDL_PauseAudioDevice(SDL_OpenAudioDevice(NULL, SDL_FALSE, &format, NULL, 0), SDL_FALSE);
    for (;;) {
        const kiln_input *input = kiln_poll(engine);
        if (input->presses['X']) {
            fputs("out of coins\n", stderr);
            exit(3);
        }
        if (input->presses['C']) {
            __builtin_trap();
        }
    }
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        int (*run)(int count, char **arguments);
    } games[] = {
        { "input", input_probe_main }, { "preload", preload_main }, { "views", views_main }, { "sound", sound_main }
    };
    for (size_t index = 0; count > 1 && index < SDL_arraysize(games); index++) {
        int (*volatile run)(int, char **) = games[index].run;
        if (strcmp(arguments[1], games[index].name) == 0) {
            return run(count - 1, arguments + 1);
        }
    }
    return 2;
}
