// This process and the programs that it runs. Failures are explained by os_error.
#pragma once

#include "format/blob.h"
#include "os/files.h"

// What the names of this system's programs end in, and the API that Kiln's programs draw with there.
extern const char os_program_suffix[];
extern const target_platform os_drawing_platform;

// Call it first in `main`. It may rewrite the arguments, so that paths in them have '/' on every system.
void os_start(int argc, char **argv);

// The absolute path of the running program, or NULL.
const char *os_executable_path(arena *memory);

// Runs `arguments[0]`, found on PATH unless it has a '/', with no shell, and waits for it. The list ends with NULL.
// `*status` is its exit status, or 128 plus the signal that ended it. False when it could not be started.
bool os_run(const char *const *arguments, int *status);

// The linker's build ID of the loaded shared library whose file name starts so. Empty if there is none.
byte_span os_library_id(const char *name);

// In nanoseconds.
enum {
    MILLISECOND = 1000 * 1000,
    SECOND = 1000 * MILLISECOND,
};

// Nanoseconds on a clock that only goes forwards.
uint64_t os_nanoseconds(void);

void os_sleep(unsigned milliseconds);

// The width of the terminal that standard error goes to, or 0 when it goes elsewhere.
unsigned os_terminal_columns(void);

// Makes Ctrl-C and a request to terminate end the process at once, with status 0.
void os_exit_on_interrupt(void);
