// Direct3D's checksum is the rounds of MD5 (RFC 1321) with a last block of its own, so no MD5 library gives it.
#include "shader/dxbc/checksum.h"

#include "format/endian.h"
#include "os/threads.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_WORDS = 16,
    BLOCK_SIZE = 4 * BLOCK_WORDS,
    STEP_COUNT = 64,
    END_MARK = 0x80,
};

static uint32_t sines[STEP_COUNT];

static void work_out_sines(void) {
    for (int i = 0; i < STEP_COUNT; i++) {
        sines[i] = (uint32_t)ldexp(fabs(sin(i + 1)), 32);
    }
}

static void add_block(uint32_t digest[4], const uint32_t words[BLOCK_WORDS]) {
    static const uint8_t turns[4][4] = { { 7, 12, 17, 22 }, { 5, 9, 14, 20 }, { 4, 11, 16, 23 }, { 6, 10, 15, 21 } };
    uint32_t a = digest[0];
    uint32_t b = digest[1];
    uint32_t c = digest[2];
    uint32_t d = digest[3];
#pragma GCC unroll STEP_COUNT
    for (uint32_t step = 0; step < STEP_COUNT; step++) {
        const uint32_t mixes[] = { (b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d) };
        const uint32_t picks[] = { step, 5 * step + 1, 3 * step + 5, 7 * step };
        uint32_t round = step / BLOCK_WORDS;
        uint32_t sum = a + mixes[round] + words[picks[round] % BLOCK_WORDS] + sines[step];
        uint32_t turn = turns[round][step % 4];
        a = d;
        d = c;
        c = b;
        b += sum << turn | sum >> (32 - turn);
    }
    digest[0] += a;
    digest[1] += b;
    digest[2] += c;
    digest[3] += d;
}

// The size is a multiple of 4. The last block has the count of bits in its first word, and twice the count of bytes,
// plus one, in its last. What is left of the data goes between them if it fits, and otherwise in a block before.
void dxbc_checksum(byte_span covered, uint32_t digest[4]) {
    static os_once_flag once;
    static const uint32_t start[4] = { 0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476 };
    os_once(&once, work_out_sines);
    memcpy(digest, start, sizeof start);
    size_t left_over = covered.size % BLOCK_SIZE / 4;
    bool fits = left_over + 3 <= BLOCK_WORDS;
    size_t whole_words = covered.size / 4 - left_over;
    uint32_t block[BLOCK_WORDS];
    for (size_t i = 0; i < whole_words; i++) {
        block[i % BLOCK_WORDS] = load_u32(covered.data + 4 * i);
        if (i % BLOCK_WORDS == BLOCK_WORDS - 1) {
            add_block(digest, block);
        }
    }
    memset(block, 0, sizeof block);
    for (size_t i = 0; i < left_over; i++) {
        block[fits + i] = load_u32(covered.data + 4 * (whole_words + i));
    }
    block[fits + left_over] = END_MARK;
    if (!fits) {
        add_block(digest, block);
        memset(block, 0, sizeof block);
    }
    block[0] = (uint32_t)covered.size * 8;
    block[BLOCK_WORDS - 1] = block[0] >> 2 | 1;
    add_block(digest, block);
}
