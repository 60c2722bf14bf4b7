#define _CRT_RAND_S
#include <stdlib.h>

#include "os/system.h"
#include "os/windows/win32.h"

#include <string.h>

static HANDLE open_through_links(const char *path, wide_path *wide) {
    return win32_path(os_current_folder(), path, wide) ? win32_open(wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0)
                                                       : NULL;
}

bool os_exists(const char *path) {
    wide_path wide;
    HANDLE file = open_through_links(path, &wide);
    return file && win32_close(file, true);
}

bool os_is_folder(const char *path) {
    wide_path wide;
    BY_HANDLE_FILE_INFORMATION info;
    HANDLE file = open_through_links(path, &wide);
    return file && win32_close(file, GetFileInformationByHandle(file, &info) &&
                                         (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY));
}

bool system_is_special(const char *path) {
    wide_path wide;
    return os_is_folder(path) ||
           (win32_path(os_current_folder(), path, &wide) && wcsncmp(wide.text, L"\\\\.\\", 4) == 0);
}

uint64_t system_random(void) {
    unsigned halves[2] = { 0 };
    rand_s(&halves[0]);
    rand_s(&halves[1]);
    return (uint64_t)halves[0] << 32 | halves[1];
}

const char *system_temporary_folder(arena *memory) {
    wchar_t parent[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, parent)) {
        win32_fail();
        return NULL;
    }
    const char *path = arena_format(memory, "%skiln-%08x", win32_plain_path(memory, parent), (unsigned)system_random());
    wide_path wide;
    return win32_path(os_current_folder(), path, &wide) && (CreateDirectoryW(wide.text, NULL) || win32_fail()) ? path
                                                                                                               : NULL;
}

const char *os_real_path(arena *memory, const char *path) {
    wide_path given;
    wide_path real;
    HANDLE file = open_through_links(path, &given);
    if (!file) {
        return NULL;
    }
    DWORD length = GetFinalPathNameByHandleW(file, real.text, LONGEST_PATH, FILE_NAME_NORMALIZED | VOLUME_NAME_DOS);
    // On a share, that needs the right to list each folder on the way.
    if (length == 0) {
        length = GetFinalPathNameByHandleW(file, real.text, LONGEST_PATH, FILE_NAME_OPENED | VOLUME_NAME_DOS);
    }
    CloseHandle(file);
    // Some RAM disks and virtual drives cannot tell.
    return win32_plain_path(memory, length > 0 && length < LONGEST_PATH ? real.text : given.text);
}
