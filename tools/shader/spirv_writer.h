// For the passes that make a new module from an old one.
#pragma once

#include "base/buffer.h"
#include "shader/spirv.h"

static inline void put_instruction(buffer *words, SpvOp op, const uint32_t *operands, size_t size) {
    uint32_t first = (uint32_t)(1 + size / sizeof *operands) << SpvWordCountShift | op;
    put_bytes(words, &first, sizeof first);
    put_bytes(words, operands, size);
}

#define PUT(words, op, ...) \
    put_instruction(words, op, (const uint32_t[]){ __VA_ARGS__ }, sizeof((const uint32_t[]){ __VA_ARGS__ }))
