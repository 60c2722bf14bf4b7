#include "apps/common/app.h"

#include "apps/common/host.h"

#include <stdlib.h>

enum {
    PATH_SIZE = 4096,
    LISTED_NAMES = 20,
    KEPT_FRAMES = 16384, // the latest, for the medians
};

static const float UNSEEN_FRAME_TIME = 1.0F / 60;
static const float LONGEST_FRAME_TIME = 1; // so that a stall does not throw things out of view

bool app_fail(const application *app) {
    fprintf(stderr, "%s: error: %s\n", app->description->name, kiln_error(app->engine));
    return false;
}

bool app_fail_to_load(const application *app, kiln_asset_kind kind) {
    app_fail(app);
    bool missing = kiln_error_code(app->engine) == KILN_ERROR_MISSING;
    const char *const *names = missing ? kiln_list_assets(app->engine, kind) : NULL;
    if (names && *names) {
        fprintf(stderr, "%s: note: the data has %s", app->description->name, *names);
        size_t index = 1;
        for (; names[index] && index < LISTED_NAMES; index++) {
            fprintf(stderr, ", %s", names[index]);
        }
        fputs(names[index] ? " and more\n" : "\n", stderr);
    }
    return false;
}

static bool find_data_in(const char *folder, const char *below, char path[PATH_SIZE]) {
    return (snprintf(path, PATH_SIZE, "%s%s/%s", folder, below, kiln_platform()) < PATH_SIZE &&
            host_path_exists(path)) ||
           (snprintf(path, PATH_SIZE, "%s%s/%s.pack", folder, below, kiln_platform()) < PATH_SIZE &&
            host_path_exists(path));
}

// A project's own build comes first. The rest are the demo in a download, a checkout and an installation.
static bool find_data(const char *program, char path[PATH_SIZE]) {
    char folder[PATH_SIZE];
    if (find_data_in("build", "/data", path)) {
        return true;
    }
    if (snprintf(path, PATH_SIZE, "%s", kiln_find_data()) < PATH_SIZE && host_path_exists(path)) {
        return true;
    }
    if (!host_program_folder(folder, sizeof folder)) {
        return false;
    }
    bool found = find_data_in(folder, "/../data", path) || find_data_in(folder, "/../share/kiln/data", path);
    if (found) {
        fprintf(stderr, "%s: note: `kiln build` has made no build/data here, so this is the demo, %s\n", program, path);
    }
    return found;
}

static void report_reload(void *user, const char *name, const char *error) {
    const application *app = user;
    if (error) {
        fprintf(stderr, "%s: error: %s (keeping the last good version)\n", app->description->name, error);
    } else {
        fprintf(stderr, "%s: reloaded %s\n", app->description->name, name);
    }
    fflush(stderr);
}

bool app_open(application *app) {
    const char *name = app->description->name;
    char found[PATH_SIZE];
    if (!app->options.data && !find_data(name, found)) {
        fprintf(stderr, "%s: error: no data in build/data/%s or beside the program; run `kiln build`, or give DATA\n",
                name, kiln_platform());
        return false;
    }
    app->headless |= app->options.screenshot != NULL;
    kiln_settings settings = { .data = app->options.data ? app->options.data : found,
                               .title = "Kiln",
                               .width = app->options.width,
                               .height = app->options.height,
                               .offscreen = app->headless,
                               .no_vsync = app->options.frames > 0,
                               .live_reload = true,
                               .on_reload = report_reload,
                               .user = app };
    app->engine = kiln_open(&settings);
    if (app->engine || kiln_error_code(NULL) != KILN_ERROR_NO_DISPLAY) {
        return app->engine || app_fail(app);
    }
    if (!app->options.frames) {
        fprintf(stderr, "%s: error: %s; --screenshot PNG draws a picture without one\n", name, kiln_error(NULL));
        return false;
    }
    app->headless = true;
    settings.offscreen = true;
    app->engine = kiln_open(&settings);
    return app->engine || app_fail(app);
}

typedef struct {
    unsigned long long count;
    float frame_ms[KEPT_FRAMES], submit_ms[KEPT_FRAMES];
} frame_times;

static int compare_floats(const void *first, const void *second) {
    return (*(const float *)first > *(const float *)second) - (*(const float *)first < *(const float *)second);
}

static double median(float *values, size_t count) {
    qsort(values, count, sizeof *values, compare_floats);
    return count ? (values[(count - 1) / 2] + values[count / 2]) / 2 : 0;
}

static void print_stats(const application *app, frame_times *times) {
    size_t kept = times->count < KEPT_FRAMES ? (size_t)times->count : KEPT_FRAMES;
    kiln_stats last = kiln_get_stats(app->engine);
    printf("{\"platform\": \"%s\", \"frames\": %llu, \"frame_ms\": %.3f, \"submit_ms\": %.3f, \"draw_calls\": %u, "
           "\"objects_drawn\": %u, \"objects_culled\": %u, \"shadow_maps_drawn\": %u}\n",
           kiln_platform(), times->count, median(times->frame_ms, kept), median(times->submit_ms, kept),
           last.draw_calls, last.objects_drawn, last.objects_culled, last.shadow_maps_drawn);
}

static kiln_input next_input(const application *app, bool first) {
    kiln_input input = *kiln_poll(app->engine);
    input.quit |= input.presses[KILN_KEY_ESCAPE] > 0;
    // Steady time makes a picture the same on every run.
    if (app->headless && !first) {
        input.elapsed = UNSEEN_FRAME_TIME;
    }
    input.elapsed = input.elapsed < LONGEST_FRAME_TIME ? input.elapsed : LONGEST_FRAME_TIME;
    return input;
}

bool app_run(application *app, frame_function *draw, void *user) {
    static frame_times times;
    const common_options *options = &app->options;
    unsigned long long limit = options->frames ? (unsigned long long)options->frames : options->screenshot != NULL;
    if (!limit) {
        fputs(app->description->keys, stdout);
        fflush(stdout);
    }
    for (; !limit || times.count < limit; times.count++) {
        kiln_input input = next_input(app, times.count == 0);
        if (input.quit) {
            break;
        }
        if (!draw(user, &input)) {
            return app_fail(app);
        }
        kiln_stats stats = kiln_get_stats(app->engine);
        times.frame_ms[times.count % KEPT_FRAMES] = (float)stats.frame_ms;
        times.submit_ms[times.count % KEPT_FRAMES] = (float)stats.submit_ms;
    }
    if (options->screenshot && !kiln_save_screenshot(app->engine, options->screenshot)) {
        return app_fail(app);
    }
    if (options->stats) {
        print_stats(app, &times);
    }
    return true;
}
