// A Lua state that runs one source within limits, and with the same result every time. Only tools/document/ uses it.
//
// A run that fails or passes a limit is left by longjmp, and its heap is dropped whole. Lua never unwinds, so pcall,
// coroutines and __close have no say in it.
#pragma once

#include "document/tree.h"

#include <lauxlib.h>
#include <setjmp.h>

// Both limits grow with the size of the files that a run reads, so that a large exported file is not refused for its
// size alone. Time inside one of Lua's own functions, such as its pattern matcher, is left to os/guard.h.
enum {
    SANDBOX_INSTRUCTIONS = 250 * 1000 * 1000,
    SANDBOX_INSTRUCTIONS_PER_SOURCE_BYTE = 4,
    SANDBOX_MEMORY = 512 << 20,
    SANDBOX_MEMORY_PER_SOURCE_BYTE = 10,
    SANDBOX_MAX_FILES = 256,
    SANDBOX_MAX_UNDEFINED = 64,
    SANDBOX_SIZE_CLASSES = 25,
};

typedef struct {
    source_file source;
    bool running;
} sandbox_file;

typedef struct {
    size_t file;
    uint32_t line; // 0 when it is not known
} sandbox_line;

typedef struct sandbox {
    build_context *context;
    arena *heap;
    bool tracing; // notes where each table came from; see places.h

    lua_State *lua;
    jmp_buf stop;
    LIST_OF(sandbox_file) files; // the source, then its modules
    struct {
        sandbox_line where;
        const char *name;
    } undefined[SANDBOX_MAX_UNDEFINED]; // globals that were read and had no value
    size_t undefined_count, print_count, missing_field_count;

    uint64_t instructions, instruction_limit;
    size_t memory_used, memory_limit;
    bool delays_collection;
    char *slab;
    size_t slab_left;
    void *free_blocks[SANDBOX_SIZE_CLASSES];
} sandbox;

// Set `context`, `heap` and `tracing` first. Runs `file`, then calls `finish`, if there is one, with the first value
// that it returned on top of the stack; that value stays there. False after reporting.
bool sandbox_run(sandbox *box, const source_file *file, void (*finish)(sandbox *box, void *data), void *data);

// Runs one more file, and pushes the first value that it returns.
void sandbox_run_file(lua_State *lua, const source_file *file);

sandbox *sandbox_of(lua_State *lua);

// The innermost line of a source that is running.
sandbox_line running_line(lua_State *lua);
source_place sandbox_place(sandbox *box, sandbox_line where);

// Ends the run if the limit would be passed.
void check_memory(lua_State *lua, double more_bytes);

// Ends the run; the reason has been reported.
_Noreturn void sandbox_stop(sandbox *box);
// Reports an error at the running line, and ends the run.
_Noreturn void sandbox_fail(lua_State *lua, const char *format, ...) __attribute__((format(printf, 2, 3)));
