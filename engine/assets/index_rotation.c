#include "assets/index_rotation.h"

#include "format/endian.h"

void rotate_indices(uint8_t *to, byte_span from, size_t index_size, index_rotation rotation) {
    static const uint8_t sources[][3] = {
        [ROTATE_TRIANGLES] = { 1, 2, 0 },
        [ROTATE_LINES] = { 1, 0 },
        [RESTORE_TRIANGLES] = { 2, 0, 1 },
    };
    size_t corners = rotation == ROTATE_LINES ? 2 : 3;
    bool is_short = index_size == sizeof(uint16_t);
    for (size_t start = 0; start + corners * index_size <= from.size; start += corners * index_size) {
        uint32_t indices[3];
        for (size_t corner = 0; corner < corners; corner++) {
            const uint8_t *source = from.data + start + sources[rotation][corner] * index_size;
            indices[corner] = is_short ? load_u16(source) : load_u32(source);
        }
        for (size_t corner = 0; corner < corners; corner++, to += index_size) {
            if (is_short) {
                store_u16(to, (uint16_t)indices[corner]);
            } else {
                store_u32(to, indices[corner]);
            }
        }
    }
}
