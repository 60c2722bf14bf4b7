// Radiance HDR, through stb_image, which checks no lengths and ignores the exposure.
#include "format/endian.h"
#include "import/image/formats.h"

#include <math.h>
#include <stb/stb_image.h>
#include <stdlib.h>

enum {
    RADIANCE_RUN = 128,         // a count above this is followed by one byte to repeat
    RADIANCE_MIN_CODED = 8,     // narrower rows are never run-length coded
    RADIANCE_ROW_MARK = 0x0202, // starts a coded row
};

static bool is_radiance(const source_file *file) {
    return HAS_SIGNATURE(file, 0, "#?RADIANCE") || HAS_SIGNATURE(file, 0, "#?RGBE");
}

static bool radiance_is_complete(const source_file *file, size_t width, size_t height) {
    const uint8_t *bytes = file_bytes(file);
    const char *blank_line = strstr(file->text, "\n\n");
    const char *size_line_end = blank_line ? strchr(blank_line + 2, '\n') : NULL;
    if (!size_line_end) {
        return false;
    }
    size_t at = (size_t)(size_line_end + 1 - file->text);
    if (width < RADIANCE_MIN_CODED || load_u16(bytes + at) != RADIANCE_ROW_MARK || bytes[at + 2] >= RADIANCE_RUN) {
        return at + width * height * TEXEL_CHANNELS <= file->size;
    }
    for (size_t row = 0; row < height; row++) {
        at += TEXEL_CHANNELS;
        for (size_t covered = 0; covered < width * TEXEL_CHANNELS;) {
            if (at >= file->size || bytes[at] == 0) {
                return false;
            }
            bool repeats = bytes[at] > RADIANCE_RUN;
            covered += repeats ? bytes[at] - (size_t)RADIANCE_RUN : bytes[at];
            at += 1 + (repeats ? 1U : bytes[at]);
        }
    }
    return at <= file->size;
}

static const char *read_radiance_header(const source_file *file, uint32_t *width, uint32_t *height) {
    const char *cause = read_header_with_stb(file, width, height);
    return cause || radiance_is_complete(file, *width, *height) ? cause : IMAGE_DAMAGED;
}

// Each of these lines of the header gives factors by which the texels have been multiplied.
static void read_exposure(const source_file *file, float factors[3]) {
    for (const char *line = file->text; *line != '\n'; line = strchr(line, '\n') + 1) {
        bool is_exposure = starts_with(line, "EXPOSURE=");
        if (!is_exposure && !starts_with(line, "COLORCORR=")) {
            continue;
        }
        const char *at = strchr(line, '=') + 1;
        for (size_t channel = 0; channel < 3; channel++) {
            char *end = NULL;
            float factor = strtof(at, &end);
            factors[channel] *= factor > 0 && isfinite(factor) ? factor : 1;
            at = is_exposure ? at : end;
        }
    }
}

static const char *decode_radiance(const source_file *file, decoded_texels *result) {
    result->texels = stbi_loadf_from_memory(file_bytes(file), (int)file->size, &result->width, &result->height,
                                            &(int){ 0 }, TEXEL_CHANNELS);
    result->type = TEXEL_F32;
    float factors[TEXEL_CHANNELS] = { 1, 1, 1, 1 };
    read_exposure(file, factors);
    for (size_t i = 0; result->texels && i < (size_t)result->width * (size_t)result->height * TEXEL_CHANNELS; i++) {
        ((float *)result->texels)[i] /= factors[i % TEXEL_CHANNELS];
    }
    return result->texels ? NULL : IMAGE_DAMAGED;
}

const image_format radiance_format = { is_radiance, read_radiance_header, decode_radiance, NULL, TEXEL_F32 };
