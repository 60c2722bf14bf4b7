#include "import/lut.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_CURVES = 65536, // both are the format's own limits
    LARGEST_LATTICE = 256,
    RESAMPLED_SIZE = 65, // of a cube that has to follow curves
};

typedef struct {
    size_t size; // along one axis; 0 if the file has no such table
    float least[3], most[3];
    const float *entries; // three numbers each
} lut_table;

typedef struct {
    build_context *context;
    source_file file;
    const char *at;
    lut_table curves, lattice; // the 1D and the 3D table
    LIST_OF(float) numbers;
} lut_reader;

static bool fail(const lut_reader *self, const char *cause) {
    source_place place = place_at(self->context->memory, &self->file, (size_t)(self->at - self->file.text));
    return report_error(self->context, place, "cannot read this colour table: %s", cause);
}

static bool at_line_end(lut_reader *self) {
    self->at += strspn(self->at, " \t");
    return strchr("#\r\n", *self->at) != NULL;
}

static bool take_numbers(lut_reader *self, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        bool is_missing = at_line_end(self);
        values[i] = strtof(self->at, &end);
        if (is_missing || !isfinite(values[i]) || end == self->at) {
            return fail(self, "expected a number");
        }
        self->at = end;
    }
    return at_line_end(self) || fail(self, "expected the end of the line");
}

static bool take_keyword(lut_reader *self, const char *keyword) {
    bool matches = strcspn(self->at, " \t\r\n") == strlen(keyword) && starts_with(self->at, keyword);
    self->at += matches ? strlen(keyword) : 0;
    return matches;
}

static bool take_size(lut_reader *self, lut_table *table, size_t largest) {
    float size = 0;
    if (!take_numbers(self, &size, 1)) {
        return false;
    }
    if (size < 2 || size > (float)largest || size != floorf(size)) {
        return fail(self,
                    arena_format(self->context->memory, "its size must be a whole number from 2 to %zu", largest));
    }
    table->size = (size_t)size;
    return true;
}

static bool take_range(lut_reader *self, lut_table *table) {
    float range[2] = { 0 };
    bool good = take_numbers(self, range, 2);
    for (size_t axis = 0; axis < 3; axis++) {
        table->least[axis] = range[0];
        table->most[axis] = range[1];
    }
    return good;
}

static bool take_domain(lut_reader *self, float *of_curves, float *of_lattice) {
    bool good = take_numbers(self, of_curves, 3);
    memcpy(of_lattice, of_curves, 3 * sizeof(float));
    return good;
}

static bool take_entry(lut_reader *self) {
    float entry[3] = { 0 };
    bool good = take_numbers(self, entry, 3);
    for (size_t i = 0; i < 3; i++) {
        *ARENA_PUSH(self->context->memory, &self->numbers) = entry[i];
    }
    return good;
}

// Other keywords, such as TITLE, do not change the table.
static bool read_line(lut_reader *self) {
    return at_line_end(self)                          ? true
           : take_keyword(self, "LUT_1D_SIZE")        ? take_size(self, &self->curves, LARGEST_CURVES)
           : take_keyword(self, "LUT_3D_SIZE")        ? take_size(self, &self->lattice, LARGEST_LATTICE)
           : take_keyword(self, "LUT_1D_INPUT_RANGE") ? take_range(self, &self->curves)
           : take_keyword(self, "LUT_3D_INPUT_RANGE") ? take_range(self, &self->lattice)
           : take_keyword(self, "DOMAIN_MIN")         ? take_domain(self, self->curves.least, self->lattice.least)
           : take_keyword(self, "DOMAIN_MAX")         ? take_domain(self, self->curves.most, self->lattice.most)
                                                      : (*self->at >= 'A' && *self->at <= 'Z') || take_entry(self);
}

static bool check_tables(lut_reader *self) {
    size_t side = self->lattice.size;
    size_t wanted = self->curves.size + side * side * side;
    if (wanted == 0) {
        return fail(self, "it has neither LUT_3D_SIZE nor LUT_1D_SIZE");
    }
    if (self->numbers.count != 3 * wanted) {
        return fail(self, arena_format(self->context->memory, "its size calls for %zu entries, but it has %zu", wanted,
                                       self->numbers.count / 3));
    }
    for (size_t axis = 0; axis < 3; axis++) {
        if (self->curves.least[axis] >= self->curves.most[axis] ||
            self->lattice.least[axis] >= self->lattice.most[axis]) {
            return fail(self, "the minimum of its domain is not below the maximum");
        }
    }
    self->curves.entries = self->numbers.items;
    self->lattice.entries = self->numbers.items + 3 * self->curves.size;
    return true;
}

// Gives the entry below `value` on one axis, and how far the value is towards the next.
static size_t locate(const lut_table *table, size_t axis, double value, double *fraction) {
    double last = (double)table->size - 1;
    double place = (value - table->least[axis]) / ((double)table->most[axis] - table->least[axis]) * last;
    place = fmin(fmax(place, 0), last);
    double below = fmin(floor(place), last - 1);
    *fraction = place - below;
    return (size_t)below;
}

static void apply_curves(const lut_table *table, double color[3]) {
    for (size_t axis = 0; axis < 3; axis++) {
        double fraction = 0;
        const float *below = table->entries + 3 * locate(table, axis, color[axis], &fraction) + axis;
        color[axis] = below[0] * (1 - fraction) + below[3] * fraction;
    }
}

static void apply_lattice(const lut_table *table, double color[3]) {
    size_t below[3];
    double fractions[3];
    for (size_t axis = 0; axis < 3; axis++) {
        below[axis] = locate(table, axis, color[axis], &fractions[axis]);
        color[axis] = 0;
    }
    for (size_t corner = 0; corner < 8; corner++) {
        size_t index = 0;
        double weight = 1;
        for (size_t axis = 3; axis-- > 0;) {
            size_t step = corner >> axis & 1;
            index = index * table->size + below[axis] + step;
            weight *= step ? fractions[axis] : 1 - fractions[axis];
        }
        for (size_t channel = 0; channel < 3; channel++) {
            color[channel] += weight * table->entries[3 * index + channel];
        }
    }
}

static image make_slice(const lut_reader *self, size_t size, size_t blue) {
    image slice = image_allocate(self->context->memory, (uint32_t)size, (uint32_t)size, TEXEL_F32);
    double last = (double)size - 1;
    for (size_t i = 0; i < size * size; i++) {
        size_t green = i / size;
        double color[3] = { (double)(i % size) / last, (double)green / last, (double)blue / last };
        if (self->curves.size) {
            apply_curves(&self->curves, color);
        }
        if (self->lattice.size) {
            apply_lattice(&self->lattice, color);
        }
        memcpy(image_texel(&slice, i, 0), (float[]){ (float)color[0], (float)color[1], (float)color[2], 1 },
               texel_size(TEXEL_F32));
    }
    return slice;
}

bool lut_decode(build_context *context, const source_file *file, image **slices, size_t *count) {
    lut_reader reader = { context, *file, .curves.most = { 1, 1, 1 }, .lattice.most = { 1, 1, 1 } };
    if (!source_as_text(context, &reader.file)) {
        return false;
    }
    for (reader.at = reader.file.text; *reader.at; reader.at += strspn(reader.at, "\r\n")) {
        if (!read_line(&reader)) {
            return false;
        }
        reader.at += strcspn(reader.at, "\r\n");
    }
    if (!check_tables(&reader)) {
        return false;
    }
    *count = reader.curves.size && reader.lattice.size < RESAMPLED_SIZE ? RESAMPLED_SIZE : reader.lattice.size;
    *slices = ARENA_NEW(context->memory, image, *count);
    for (size_t blue = 0; blue < *count; blue++) {
        (*slices)[blue] = make_slice(&reader, *count, blue);
    }
    return true;
}
