#include "os/files.h"

#include "os/folder.h"
#include "os/system.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *os_error(void) {
    // The first two are how os_load and os_make_folder refuse what the system would allow.
    switch (errno) {
    case ESPIPE:
        return "Not a regular file";
    case EMLINK:
        return "A link stands where a folder should be";
    default:
        return strerror(errno);
    }
}

bool os_exists(const char *path) {
    struct stat info;
    return stat(path, &info) == 0;
}

bool os_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool system_is_special(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && !S_ISREG(info.st_mode);
}

const char *system_temporary_folder(arena *memory) {
    const char *parent = getenv("TMPDIR");
    return mkdtemp(arena_format(memory, "%s/kiln-XXXXXX", parent && *parent ? parent : "/tmp"));
}

const char *os_real_path(arena *memory, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_string(memory, real) : NULL;
}
