#include "preview/contact_sheet.h"

#include <math.h>
#include <string.h>

#include <stb/stb_easy_font.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <unistr.h>

enum {
    CHANNELS = 3,
    GAP = 8,
    LINE_HEIGHT = 12, // of the font, before scaling
    LABEL_LINES = 2,
    LARGE_TEXT_WIDTH = 280, // tiles from this width have text at twice the size
    LONGEST_LINE = 160,
    QUADS_PER_CHARACTER = 16,
    MAX_TILES = 1024,
    MAX_PIXELS = 200 * 1000 * 1000,
};

static const uint8_t background_color[CHANNELS] = { 24, 24, 28 };
static const uint8_t text_color[CHANNELS] = { 235, 235, 235 };
static const uint8_t folder_color[CHANNELS] = { 150, 150, 160 };
static const uint8_t failure[CHANNELS] = { 120, 24, 24 };

typedef struct {
    int x, y, width, height;
} rectangle;

typedef struct {
    int columns, cell_width, cell_height, text_scale;
    size_t width, height;
    uint8_t *pixels;
} sheet;

static sheet lay_out(size_t count, int tile_width, int tile_height) {
    sheet page = { .columns = (int)ceil(sqrt((double)count)), .text_scale = tile_width >= LARGE_TEXT_WIDTH ? 2 : 1 };
    page.cell_width = tile_width + GAP;
    page.cell_height = tile_height + LABEL_LINES * LINE_HEIGHT * page.text_scale + 2 * GAP;
    size_t columns = (size_t)page.columns;
    page.width = GAP + columns * (size_t)page.cell_width;
    page.height = GAP + (count + columns - 1) / columns * (size_t)page.cell_height;
    return page;
}

size_t contact_sheet_capacity(int tile_width, int tile_height) {
    size_t count = MAX_TILES;
    for (; count > 1; count--) {
        sheet page = lay_out(count, tile_width, tile_height);
        if (page.width * page.height <= MAX_PIXELS) {
            break;
        }
    }
    return count;
}

static uint8_t *pixel_at(const sheet *page, int x, int y) {
    return page->pixels + ((size_t)y * page->width + (size_t)x) * CHANNELS;
}

static void fill(const sheet *page, rectangle area, const uint8_t color[CHANNELS]) {
    for (int y = area.y; y < area.y + area.height && (size_t)y < page->height; y++) {
        for (int x = area.x; x < area.x + area.width && (size_t)x < page->width; x++) {
            memcpy(pixel_at(page, x, y), color, CHANNELS);
        }
    }
}

// The font has only ASCII, so other characters become '?'. What is too wide loses its end.
static void fit_line(char line[LONGEST_LINE + 1], const char *text, size_t size, int width) {
    size_t length = 0;
    for (size_t at = 0; at < size && length < LONGEST_LINE; length++) {
        ucs4_t character;
        at += (size_t)u8_mbtouc(&character, (const uint8_t *)text + at, size - at);
        line[length] = (char)(character >= ' ' && character <= '~' ? character : '?');
    }
    line[length] = '\0';
    while (length > 2 && stb_easy_font_width(line) > width) {
        memcpy(line + --length - 2, "..", sizeof "..");
    }
}

static void draw_line(const sheet *page, rectangle area, const char *text, size_t size, const uint8_t color[CHANNELS]) {
    char line[LONGEST_LINE + 1];
    int scale = page->text_scale;
    fit_line(line, text, size, area.width / scale);
    struct {
        float x, y, z;
        uint8_t color[4];
    } quads[LONGEST_LINE * QUADS_PER_CHARACTER][4];
    int count = stb_easy_font_print(0, 0, line, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++) {
        int left = (int)quads[i][0].x * scale;
        int top = (int)quads[i][0].y * scale;
        int right = (int)quads[i][2].x * scale;
        int bottom = (int)quads[i][2].y * scale;
        fill(page, (rectangle){ area.x + left, area.y + top, right - left, bottom - top }, color);
    }
}

// The file's name, and under it its folder.
static void draw_label(const sheet *page, rectangle tile, const char *label) {
    const char *slash = strrchr(label, '/');
    const char *name = slash ? slash + 1 : label;
    rectangle area = { tile.x, tile.y + tile.height + GAP / 2, tile.width, 0 };
    draw_line(page, area, name, strlen(name), text_color);
    area.y += LINE_HEIGHT * page->text_scale;
    draw_line(page, area, label, (size_t)(name - label), folder_color);
}

static bool draw_picture(const sheet *page, rectangle tile, const char *png) {
    if (!png) {
        static const char text[] = "did not build";
        fill(page, tile, failure);
        draw_line(page, (rectangle){ tile.x + GAP, tile.y + GAP, tile.width - GAP, 0 }, text, strlen(text), text_color);
        return true;
    }
    int width;
    int height;
    uint8_t *pixels = stbi_load(png, &width, &height, NULL, CHANNELS);
    bool good = pixels && width == tile.width && height == tile.height;
    size_t row_size = (size_t)tile.width * CHANNELS;
    for (int y = 0; good && y < height; y++) {
        memcpy(pixel_at(page, tile.x, tile.y + y), pixels + (size_t)y * row_size, row_size);
    }
    stbi_image_free(pixels);
    return good;
}

static void append(void *out, void *bytes, int size) {
    put_bytes(out, bytes, (size_t)size);
}

bool contact_sheet(buffer *png, const sheet_tile *tiles, size_t count, int tile_width, int tile_height) {
    sheet page = lay_out(count, tile_width, tile_height);
    page.pixels = arena_allocate(png->memory, page.width * page.height * CHANNELS);
    fill(&page, (rectangle){ 0, 0, (int)page.width, (int)page.height }, background_color);
    for (int i = 0; (size_t)i < count; i++) {
        rectangle tile = { GAP + i % page.columns * page.cell_width, GAP + i / page.columns * page.cell_height,
                           tile_width, tile_height };
        if (!draw_picture(&page, tile, tiles[i].png)) {
            return false;
        }
        draw_label(&page, tile, tiles[i].label);
    }
    return stbi_write_png_to_func(append, png, (int)page.width, (int)page.height, CHANNELS, page.pixels, 0) != 0;
}
