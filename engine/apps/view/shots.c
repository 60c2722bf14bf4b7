// --shots: many pictures from one process, which saves starting the graphics driver for each.
#include "apps/common/host.h"
#include "apps/view/viewer.h"

#include <errno.h>
#include <string.h>

// Ends `text` at its first tab, and gives what follows, or NULL.
static char *split(char *text) {
    char *tab = text ? strchr(text, '\t') : NULL;
    if (!tab) {
        return NULL;
    }
    *tab = '\0';
    return tab + 1;
}

// Cuts a last field that begins with `prefix` off the line, and gives the rest of that field, or NULL.
static const char *take_option(char *line, const char *prefix) {
    char *tab = strrchr(line, '\t');
    if (!tab || strncmp(tab + 1, prefix, strlen(prefix)) != 0) {
        return NULL;
    }
    *tab = '\0';
    return tab + 1 + strlen(prefix);
}

static bool show(viewer *view, const char *subject, const char *material, const char *second_material) {
    if (!material) {
        return viewer_show_scene(view, subject);
    }
    if (!*material) {
        return viewer_show_model(view, subject);
    }
    return viewer_show_mesh(view, subject) && viewer_show_material(view, material) &&
           viewer_show_second_material(view, second_material);
}

static bool take_shot(viewer *view, char *line, const char *list_path, int line_number) {
    const char *backdrop = take_option(line, "--backdrop=");
    const char *post = take_option(line, "--post=");
    char *subject = split(line);
    char *material = split(subject);
    char *second_material = split(material);
    if (!subject || split(second_material)) {
        fprintf(stderr, "%s:%d:1: error: expected PNG, mesh and material, or PNG and scene, with tabs between\n",
                list_path, line_number);
        return false;
    }
    kiln_engine *engine = view->app->engine;
    bool shown = show(view, subject, material, second_material) && viewer_show_backdrop(view, backdrop) &&
                 viewer_show_post(view, post);
    kiln_input still = *kiln_poll(engine);
    still.elapsed = 0;
    return (shown && viewer_draw(view, &still) && kiln_save_screenshot(engine, line)) || app_fail(view->app);
}

bool take_shots(viewer *view, const char *list_path) {
    FILE *list = host_open_for_reading(list_path);
    bool all_taken = true;
    char line[3 * NAME_SIZE];
    for (int number = 1; list && fgets(line, sizeof line, list); number++) {
        line[strcspn(line, "\r\n")] = '\0';
        all_taken &= !line[0] || take_shot(view, line, list_path, number);
    }
    if (!list || ferror(list)) {
        fprintf(stderr, "kiln-view: error: cannot read %s: %s\n", list_path, strerror(errno));
        all_taken = false;
    }
    if (list) {
        fclose(list);
    }
    return all_taken;
}
