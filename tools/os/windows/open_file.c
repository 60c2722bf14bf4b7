#include "os/open_file.h"

#include "format/hash.h"
#include "os/process.h"
#include "os/system.h"
#include "os/windows/win32.h"

enum {
    LONGEST_HOLD = 2000, // milliseconds
    LONGEST_NAP = 50,
    LARGEST_TRANSFER = 16 << 20, // network drives refuse much more in one call
};

enum {
    FILE_TIME_UNIT = 100,     // nanoseconds
    FINE_TICK = SECOND / 50,  // above the system clock's 15.6 ms
    COARSE_TICK = 2 * SECOND, // FAT's, and assumed wherever times are whole seconds
};

// Windows counts from 1601.
static int64_t nanoseconds_of(int64_t file_time) {
    const uint64_t unix_epoch = 116444736000000000;
    return (int64_t)(((uint64_t)file_time - unix_epoch) * FILE_TIME_UNIT);
}

int64_t os_file_time(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds_of((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

bool win32_wait_a_moment(unsigned *waited) {
    if (*waited >= LONGEST_HOLD) {
        return false;
    }
    unsigned nap = *waited < LONGEST_NAP ? *waited + 1 : LONGEST_NAP;
    Sleep(nap);
    *waited += nap;
    return true;
}

HANDLE win32_open(const wide_path *path, DWORD access, DWORD disposition, DWORD flags) {
    flags |= disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    unsigned waited = 0;
    do {
        HANDLE file = CreateFileW(path->text, access, SHARE_ALL, NULL, disposition, flags, NULL);
        if (file != INVALID_HANDLE_VALUE) {
            return file;
        }
        win32_fail();
    } while (win32_error() == ERROR_SHARING_VIOLATION && win32_wait_a_moment(&waited));
    return NULL;
}

bool win32_close(HANDLE file, bool result) {
    CloseHandle(file);
    return result;
}

static uint64_t identity_of(const BY_HANDLE_FILE_INFORMATION *info) {
    const DWORD parts[] = { info->dwVolumeSerialNumber, info->nFileIndexHigh, info->nFileIndexLow };
    return hash64(parts, sizeof parts);
}

uint64_t win32_identity(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION info;
    return GetFileInformationByHandle(file, &info) ? identity_of(&info) : 0;
}

// Junctions and symbolic links stand for another name. Other reparse points, such as OneDrive's, are the file itself.
os_entry_type win32_entry_type(DWORD attributes, DWORD tag) {
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) && (tag == 0 || IsReparseTagNameSurrogate(tag))) {
        return ENTRY_LINK;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? ENTRY_FOLDER : ENTRY_FILE;
}

static os_entry_type type_of(HANDLE file, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO tag = { 0 };
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag);
    }
    return win32_entry_type(attributes, tag.ReparseTag);
}

bool win32_describe(HANDLE file, os_status *status) {
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *status = (os_status){ .type = ENTRY_OTHER, .stamp = 1 };
        return true;
    }
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &info) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        return win32_fail();
    }
    // The change time is what catches an edit that sets the modification time back. FAT keeps none.
    int64_t modified = nanoseconds_of(times.LastWriteTime.QuadPart);
    int64_t changed = times.ChangeTime.QuadPart ? nanoseconds_of(times.ChangeTime.QuadPart) : modified;
    uint64_t size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    const uint64_t identity[] = { size, (uint64_t)modified, (uint64_t)changed, identity_of(&info) };
    *status = (os_status){
        .type = type_of(file, info.dwFileAttributes),
        .size = size,
        .modified = modified,
        .stamp = hash64(identity, sizeof identity) | 1,
        .settles_at = changed + (changed % SECOND == 0 ? COARSE_TICK : FINE_TICK),
    };
    return true;
}

static bool open_as(os_folder base, const char *path, DWORD access, DWORD disposition, os_file *file) {
    wide_path wide;
    file->handle = win32_path(base, path, &wide) ? (intptr_t)win32_open(&wide, access, disposition, 0) : 0;
    return file->handle != 0;
}

bool os_file_open(os_folder base, const char *path, os_file *file) {
    return open_as(base, path, GENERIC_READ, OPEN_EXISTING, file);
}

bool os_file_create(os_folder base, const char *path, os_file *file) {
    return open_as(base, path, GENERIC_WRITE, CREATE_NEW, file);
}

void os_file_reserve(os_file file, uint64_t size) {
    FILE_ALLOCATION_INFO room = { .AllocationSize.QuadPart = (LONGLONG)size };
    SetFileInformationByHandle(win32_handle(file.handle), FileAllocationInfo, &room, sizeof room);
}

// Windows copies only whole files.
uint64_t system_copy(os_file to, uint64_t to_offset, os_file from, uint64_t from_offset, uint64_t size) {
    (void)to;
    (void)to_offset;
    (void)from;
    (void)from_offset;
    (void)size;
    return 0;
}

bool os_file_close(os_file file) {
    return CloseHandle(win32_handle(file.handle)) || win32_fail();
}

static OVERLAPPED position_at(uint64_t offset) {
    return (OVERLAPPED){ .Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32) };
}

static DWORD transfer_size(size_t left) {
    return left < LARGEST_TRANSFER ? (DWORD)left : LARGEST_TRANSFER;
}

// Gives fewer bytes only at the end of the file, and SIZE_MAX on failure.
static size_t read_up_to(os_file file, uint64_t offset, uint8_t *bytes, size_t size) {
    size_t done = 0;
    for (unsigned waited = 0; done < size;) {
        OVERLAPPED position = position_at(offset + done);
        DWORD got = 0;
        if (!ReadFile(win32_handle(file.handle), bytes + done, transfer_size(size - done), &got, &position)) {
            win32_fail();
            if (win32_error() == ERROR_LOCK_VIOLATION && win32_wait_a_moment(&waited)) {
                continue;
            }
            return win32_error() == ERROR_HANDLE_EOF ? done : SIZE_MAX;
        }
        if (got == 0) {
            break;
        }
        done += got;
    }
    return done;
}

bool os_file_read(os_file file, uint64_t offset, void *bytes, size_t size) {
    size_t got = read_up_to(file, offset, bytes, size);
    return got == size || (got != SIZE_MAX && win32_fail_with(ERROR_HANDLE_EOF));
}

bool os_file_write(os_file file, uint64_t offset, byte_span bytes) {
    for (size_t done = 0; done < bytes.size;) {
        OVERLAPPED position = position_at(offset + done);
        DWORD written = 0;
        if (!WriteFile(win32_handle(file.handle), bytes.data + done, transfer_size(bytes.size - done), &written,
                       &position)) {
            return win32_fail();
        }
        done += written;
    }
    return true;
}

static bool load_open(arena *memory, os_file file, os_load_options options, byte_span *bytes, os_status *status) {
    if (!win32_describe(win32_handle(file.handle), status)) {
        return false;
    }
    if (status->type != ENTRY_FILE) {
        return win32_fail_with(status->type == ENTRY_OTHER ? ERROR_BAD_FILE_TYPE : ERROR_DIRECTORY_NOT_SUPPORTED);
    }
    if (status->size > options.limit) {
        return win32_fail_with(ERROR_FILE_TOO_LARGE);
    }
    uint8_t *data = arena_allocate(memory, status->size + options.padding);
    size_t size = read_up_to(file, 0, data, status->size);
    if (size == SIZE_MAX) {
        return false;
    }
    ZeroMemory(data + size, options.padding);
    *bytes = (byte_span){ data, size };
    return true;
}

// On one thread, since Windows takes the reads of one handle in turn.
bool os_load(arena *memory, os_folder base, const char *path, os_load_options options, byte_span *bytes,
             os_status *status) {
    os_file file;
    return os_file_open(base, path, &file) &&
           win32_close(win32_handle(file.handle), load_open(memory, file, options, bytes, status));
}

bool os_write(os_folder base, const char *path, os_write_mode mode, const byte_span *parts, size_t part_count) {
    os_file file;
    if (!open_as(base, path, GENERIC_WRITE, mode == WRITE_NEW ? CREATE_NEW : OPEN_EXISTING, &file)) {
        return false;
    }
    bool written = true;
    for (size_t i = 0, offset = 0; written && i < part_count; offset += parts[i++].size) {
        written = os_file_write(file, offset, parts[i]);
    }
    written = written ? os_file_close(file) : win32_close(win32_handle(file.handle), false);
    if (!written && mode == WRITE_NEW) {
        system_discard(base, path);
    }
    return written;
}
