// The reader of .cube colour tables.
#include "import/lut.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena memory = { 0 };
    build_context context;
    context_start(&context, &memory, &(build_host){ 0 }, NULL);
    char *text = arena_zeroed(&memory, size + 1 + SOURCE_PADDING, 1);
    context.source = (source_file){ "a.cube", memcpy(text, data, size), size };
    image *slices = NULL;
    size_t count = 0;
    if (!lut_decode(&context, &context.source, &slices, &count) && context.error_count == 0) {
        abort(); // every refusal has a reason
    }
    arena_free(&memory);
    return 0;
}
