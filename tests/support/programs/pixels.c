// Reads pictures for the end-to-end tests. Coordinates start at the top left. A check that fails exits with 1.
#include <stb/stb_image.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: pixels size PNG                                 prints WIDTH HEIGHT\n"
    "       pixels at PNG X Y                               prints R G B\n"
    "       pixels expect PNG X Y R G B [TOLERANCE]         within 2 unless given\n"
    "       pixels compare PNG PNG [TOLERANCE [PERCENT]]    within 2, on 99.5% of pixels, unless given\n"
    "       pixels mean PNG PNG [MOST]                      the mean difference is at most 2, unless given\n"
    "       pixels find PNG R G B TOLERANCE                 prints COUNT, then x and y of centre, minimum and "
    "maximum\n";

typedef struct {
    const char *path;
    int width, height;
    unsigned char *rgb;
} picture;

static picture load(const char *path) {
    picture image = { .path = path };
    image.rgb = stbi_load(path, &image.width, &image.height, NULL, 3);
    if (!image.rgb) {
        fprintf(stderr, "%s: %s\n", path, stbi_failure_reason());
        exit(2);
    }
    return image;
}

static int integer(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static const unsigned char *pixel_at(picture image, int x, int y) {
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) {
        fprintf(stderr, "%s is %dx%d, and has no pixel %d,%d\n", image.path, image.width, image.height, x, y);
        exit(2);
    }
    return image.rgb + ((size_t)y * (size_t)image.width + (size_t)x) * 3;
}

static void read_color(char **arguments, unsigned char color[3]) {
    for (int i = 0; i < 3; i++) {
        color[i] = (unsigned char)integer(arguments[i]);
    }
}

static bool close_to(const unsigned char *first, const unsigned char *second, int tolerance) {
    return abs(first[0] - second[0]) <= tolerance && abs(first[1] - second[1]) <= tolerance &&
           abs(first[2] - second[2]) <= tolerance;
}

static bool expect(picture image, char **arguments, int tolerance) {
    const unsigned char *actual = pixel_at(image, integer(arguments[0]), integer(arguments[1]));
    unsigned char expected[3];
    read_color(arguments + 2, expected);
    if (close_to(actual, expected, tolerance)) {
        return true;
    }
    fprintf(stderr, "%s at %s,%s is %d %d %d, not %d %d %d\n", image.path, arguments[0], arguments[1], actual[0],
            actual[1], actual[2], expected[0], expected[1], expected[2]);
    return false;
}

static bool have_one_size(picture first, picture second) {
    if (first.width != second.width || first.height != second.height) {
        fprintf(stderr, "%s and %s differ in size\n", first.path, second.path);
        return false;
    }
    return true;
}

static bool compare_mean(picture first, picture second, double most) {
    if (!have_one_size(first, second)) {
        return false;
    }
    size_t count = (size_t)first.width * (size_t)first.height * 3;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += abs(first.rgb[i] - second.rgb[i]);
    }
    printf("%s and %s differ by a mean of %.2f\n", first.path, second.path, sum / (double)count);
    return sum / (double)count <= most;
}

static bool compare(picture first, picture second, int tolerance, double percent) {
    if (!have_one_size(first, second)) {
        return false;
    }
    size_t count = (size_t)first.width * (size_t)first.height;
    size_t agreeing = 0;
    for (size_t i = 0; i < count; i++) {
        agreeing += close_to(first.rgb + i * 3, second.rgb + i * 3, tolerance);
    }
    double share = 100.0 * (double)agreeing / (double)count;
    printf("%s and %s agree within %d on %.3f%% of pixels\n", first.path, second.path, tolerance, share);
    return share >= percent;
}

static void find(picture image, char **arguments) {
    unsigned char color[3];
    read_color(arguments, color);
    int tolerance = integer(arguments[3]);
    long count = 0;
    long sum[2] = { 0, 0 };
    int minimum[2] = { image.width, image.height };
    int maximum[2] = { -1, -1 };
    for (int i = 0; i < image.width * image.height; i++) {
        const int at[2] = { i % image.width, i / image.width };
        if (!close_to(pixel_at(image, at[0], at[1]), color, tolerance)) {
            continue;
        }
        count++;
        for (int axis = 0; axis < 2; axis++) {
            sum[axis] += at[axis];
            minimum[axis] = at[axis] < minimum[axis] ? at[axis] : minimum[axis];
            maximum[axis] = at[axis] > maximum[axis] ? at[axis] : maximum[axis];
        }
    }
    printf("%ld %ld %ld %d %d %d %d\n", count, count ? sum[0] / count : 0, count ? sum[1] / count : 0, minimum[0],
           minimum[1], maximum[0], maximum[1]);
}

int main(int argc, char **argv) {
    const char *verb = argc > 2 ? argv[1] : "";
    if (strcmp(verb, "size") == 0) {
        picture image = load(argv[2]);
        printf("%d %d\n", image.width, image.height);
    } else if (strcmp(verb, "at") == 0 && argc == 5) {
        const unsigned char *pixel = pixel_at(load(argv[2]), integer(argv[3]), integer(argv[4]));
        printf("%d %d %d\n", pixel[0], pixel[1], pixel[2]);
    } else if (strcmp(verb, "expect") == 0 && argc >= 8) {
        return !expect(load(argv[2]), argv + 3, argc > 8 ? integer(argv[8]) : 2);
    } else if (strcmp(verb, "compare") == 0 && argc >= 4) {
        return !compare(load(argv[2]), load(argv[3]), argc > 4 ? integer(argv[4]) : 2,
                        argc > 5 ? strtod(argv[5], NULL) : 99.5);
    } else if (strcmp(verb, "mean") == 0 && argc >= 4) {
        return !compare_mean(load(argv[2]), load(argv[3]), argc > 4 ? strtod(argv[4], NULL) : 2);
    } else if (strcmp(verb, "find") == 0 && argc == 7) {
        find(load(argv[2]), argv + 3);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    return 0;
}
