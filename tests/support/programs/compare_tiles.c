// Judges two pictures of a grid of tiles, each tile on its own pixels, and prints a line for each that fails.
// usage: compare_tiles [--mean] PNG PNG TILE_SIZE NAME...      the names run from the top left, row by row
// Nearly every pixel must be within the tolerance, or with --mean the mean difference must.
#include <stb/stb_image.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHANNELS = 3,
    TOLERANCE = 2,
    MIN_AGREEING_PER_THOUSAND = 995,
    MIN_COLORS = 6, // a tile with fewer has drawn next to nothing
};

typedef struct {
    unsigned char *pixels;
    int width, height;
} picture;

typedef struct {
    const unsigned char *items[MIN_COLORS];
    int count;
} palette;

static void note_color(palette *seen, const unsigned char *color) {
    for (int i = 0; i < seen->count; i++) {
        if (memcmp(seen->items[i], color, CHANNELS) == 0) {
            return;
        }
    }
    if (seen->count < MIN_COLORS) {
        seen->items[seen->count++] = color;
    }
}

static bool judge_tile(const picture *pictures, int size, int index, const char *name, bool by_mean) {
    int columns = pictures[0].width / size;
    int agreeing = 0;
    double mean = 0;
    palette seen = { 0 };
    for (int i = 0; i < size * size; i++) {
        int x = index % columns * size + i % size;
        int y = index / columns * size + i / size;
        ptrdiff_t offset = ((ptrdiff_t)y * pictures[0].width + x) * CHANNELS;
        bool agrees = true;
        for (int channel = 0; channel < CHANNELS; channel++) {
            int difference = abs(pictures[0].pixels[offset + channel] - pictures[1].pixels[offset + channel]);
            agrees = agrees && difference <= TOLERANCE;
            mean += (double)difference / (size * size * CHANNELS);
        }
        agreeing += agrees;
        note_color(&seen, pictures[0].pixels + offset);
    }
    bool is_close = by_mean ? mean <= TOLERANCE : agreeing * 1000 >= size * size * MIN_AGREEING_PER_THOUSAND;
    bool passes = is_close && seen.count == MIN_COLORS;
    if (!passes) {
        printf("%s: %d of %d pixels agree, in at least %d colours, and the mean difference is %.2f\n", name, agreeing,
               size * size, seen.count, mean);
    }
    return passes;
}

int main(int count, char **arguments) {
    bool by_mean = count > 1 && strcmp(arguments[1], "--mean") == 0;
    count -= by_mean;
    arguments += by_mean;
    picture pictures[2] = { 0 };
    for (int i = 0; i < 2 && count > 4; i++) {
        pictures[i].pixels = stbi_load(arguments[1 + i], &pictures[i].width, &pictures[i].height, NULL, CHANNELS);
    }
    int size = count > 4 ? (int)strtol(arguments[3], NULL, 10) : 0;
    if (!pictures[0].pixels || !pictures[1].pixels || pictures[0].width != pictures[1].width ||
        pictures[0].height != pictures[1].height || size <= 0 ||
        count - 4 > (pictures[0].width / size) * (pictures[0].height / size)) {
        (void)fputs(
            "usage: compare_tiles [--mean] PNG PNG TILE_SIZE NAME..., with pictures of one size that hold every tile\n",
            stderr);
        return 2;
    }
    int failures = 0;
    for (int i = 4; i < count; i++) {
        failures += !judge_tile(pictures, size, i - 4, arguments[i], by_mean);
    }
    return failures != 0;
}
