// The engine's own effects: those in built_in/, which are compiled into it and go to the GPU when first wanted.
#pragma once

#include "assets/drawable.h"
#include "base/array.h"
#include "base/failure.h"

typedef struct {
    const char *name;
    drawable_effect effect;
} built_in;

enum {
    MAX_BUILT_INS = 16
};

typedef struct {
    size_t count;
    built_in items[MAX_BUILT_INS];
} built_in_set;

// `name` is a literal, such as "copy.effect". The effect lasts as long as the set.
const drawable_effect *built_in_effect(built_in_set *set, gpu_device *device, const char *name, failure *error);

void built_ins_close(built_in_set *set, gpu_device *device);
