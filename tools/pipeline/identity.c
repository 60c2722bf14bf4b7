#include "pipeline/run.h"

#include "format/hash.h"
#include "import/model.h"
#include "os/process.h"
#include "shader/shader.h"

#include <lua.h>

// SOURCE_DIGEST comes from build_rules/parts/pipeline.mk. It stands in for a version number on each builder, which
// someone would forget to raise, and is the same on every machine that compiled the same sources.
#ifndef SOURCE_DIGEST
#define SOURCE_DIGEST ""
#endif

uint64_t tool_version(void) {
    arena memory = { 0 };
    buffer text = { .memory = &memory };
    put_string(&text, KILN_VERSION);
    put_string(&text, SOURCE_DIGEST);
    put_string(&text, LUA_RELEASE);
    put_string(&text, shader_library_versions(&memory));
    put_string(&text, model_library_versions(&memory));
    uint64_t version = hash64(text.data, text.size);
    arena_free(&memory);
    return version;
}

uint64_t tool_identity(void) {
    // These can be upgraded under a built `kiln`, and most cannot tell their version.
    static const char *const libraries[] = { "libassimp", "libdraco", "libspirv-cross", "libstb" };
    uint64_t parts[1 + sizeof libraries / sizeof *libraries] = { tool_version() };
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        byte_span id = os_library_id(libraries[i]);
        parts[1 + i] = id.size > 0 ? hash64(id.data, id.size) : 0;
    }
    return hash64(parts, sizeof parts);
}
