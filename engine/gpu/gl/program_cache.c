// Linked programs, kept on disk in the driver's own form so that a later run need not compile them.
//
// A program's key picks one of a fixed number of files, so the folder needs no cleaning. Whatever goes wrong here, the
// program is compiled as usual.
#include "format/hash.h"
#include "gpu/gl/gl.h"

#if !IS_WEBGL

#include <SDL.h>
#include <stdlib.h>

enum {
    FILE_COUNT = 4096
};

typedef struct {
    uint64_t checksum; // of all that follows it, since another process may be writing the file
    uint64_t key;
    uint64_t format;
} cached_header;

static uint64_t combine(uint64_t hash, const void *bytes, size_t size) {
    uint64_t both[2] = { hash, size ? hash64(bytes, size) : 0 };
    return hash64(both, sizeof both);
}

void gl_open_program_cache(gpu_device *device) {
    GLint format_count = 0;
    if (SDL_GL_ExtensionSupported("GL_ARB_get_program_binary")) {
        glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &format_count);
    }
    const char *chosen = SDL_getenv("KILN_PROGRAM_CACHE");
    if (format_count == 0 || (chosen ? !*chosen : !device->settings.caches_programs)) {
        return;
    }
    device->cache_folder = chosen ? SDL_strdup(chosen) : SDL_GetPrefPath("kiln", "program-cache");
    static const GLenum names[] = { GL_VENDOR, GL_RENDERER, GL_VERSION };
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        const char *text = (const char *)glGetString(names[index]);
        device->driver_hash = combine(device->driver_hash, text, text ? SDL_strlen(text) : 0);
    }
}

static uint64_t key_of(const gpu_device *device, const gpu_program *program) {
    uint64_t key = device->driver_hash;
    for (shader_stage stage = STAGE_VERTEX; stage < STAGE_END; stage++) {
        key = combine(key, program->kept.code[stage].data, program->kept.code[stage].size);
    }
    return key;
}

static SDL_RWops *open_file(const gpu_device *device, uint64_t key, const char *mode) {
    char *path = NULL;
    bool named = SDL_asprintf(&path, "%s/%03x.bin", device->cache_folder, (unsigned)(key % FILE_COUNT)) > 0;
    SDL_RWops *file = named ? SDL_RWFromFile(path, mode) : NULL;
    SDL_free(path);
    return file;
}

static uint64_t checksum_of(const cached_header *header, size_t size) {
    return hash64((const uint8_t *)header + sizeof header->checksum, size - sizeof header->checksum);
}

bool gl_load_cached_program(const gpu_device *device, const gpu_program *program) {
    uint64_t key = key_of(device, program);
    size_t size = 0;
    SDL_RWops *file = open_file(device, key, "rb");
    cached_header *header = file ? SDL_LoadFile_RW(file, &size, SDL_TRUE) : NULL;
    GLint linked = 0;
    if (header && size > sizeof *header && header->key == key && header->checksum == checksum_of(header, size)) {
        glProgramBinary(program->name, (GLenum)header->format, header + 1, (GLsizei)(size - sizeof *header));
        glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
        if (!linked) {
            glGetError(); // a driver may refuse what it once gave
        }
    }
    SDL_free(header);
    return linked;
}

void gl_save_cached_program(const gpu_device *device, const gpu_program *program) {
    GLint length = 0;
    glGetProgramiv(program->name, GL_PROGRAM_BINARY_LENGTH, &length);
    cached_header *header = length > 0 ? malloc(sizeof *header + (size_t)length) : NULL;
    if (!header) {
        return;
    }
    GLenum format = 0;
    GLsizei written = 0;
    glGetProgramBinary(program->name, length, &written, &format, header + 1);
    size_t size = sizeof *header + (size_t)written;
    *header = (cached_header){ .key = key_of(device, program), .format = format };
    header->checksum = checksum_of(header, size);
    SDL_RWops *file = open_file(device, header->key, "wb");
    if (file) {
        SDL_RWwrite(file, header, size, 1);
        SDL_RWclose(file);
    }
    free(header);
}

#endif
