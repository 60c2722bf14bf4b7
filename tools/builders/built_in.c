#include "builders/built_in.h"

#include "base/embed.h"
#include "builders/standard_sources.h"
#include "os/threads.h"

#include <string.h>

// For each file: its path, then its text, each ended by NUL. The zeros that follow an embedded file end the list.
EMBED_FILE(built_in_archive, "build/generated/built_in.bin");

// The archive with its marks filled in. It is made once, and then only read.
static arena memory;
static buffer expanded = { .memory = &memory };

static void expand_archive(void) {
    for (const char *text = built_in_archive; *text; text += strlen(text) + 1) {
        standard_sources_expand(&expanded, text);
        put_u8(&expanded, 0);
    }
    put_u16(&expanded, 0);
}

bool built_in_next(source_file *file) {
    static os_once_flag once;
    os_once(&once, expand_archive);
    file->path = file->path ? file->text + file->size + 1 : (const char *)expanded.data;
    file->text = file->path + strlen(file->path) + 1;
    file->size = strlen(file->text);
    return *file->path != '\0';
}
