#include "os/threads.h"

#include "os/process.h"
#include "os/system.h"
#include "os/windows/win32.h"

#include <process.h>

// Both start as zeros.
typedef struct {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor_parts;

_Static_assert(sizeof(monitor_parts) <= sizeof(os_monitor), "os_monitor is too small");

static monitor_parts *parts_of(os_monitor *monitor) {
    return (monitor_parts *)monitor;
}

unsigned os_core_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    // The masks are 0 for a process that spans several groups of 64 cores.
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed ? (unsigned)__builtin_popcountll(allowed) : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static unsigned __stdcall run_thread(void *argument) {
    const system_thread *thread = argument;
    thread->run(thread->data);
    return 0;
}

bool system_start_thread(system_thread *thread) {
    thread->handle =
        _beginthreadex(NULL, THREAD_STACK_SIZE, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void system_join_thread(system_thread *thread) {
    HANDLE handle = win32_handle((intptr_t)thread->handle);
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

void os_enter(os_monitor *monitor) {
    AcquireSRWLockExclusive(&parts_of(monitor)->lock);
}

void os_leave(os_monitor *monitor) {
    ReleaseSRWLockExclusive(&parts_of(monitor)->lock);
}

void os_wait(os_monitor *monitor) {
    os_wait_at_most(monitor, INFINITE);
}

void os_wait_at_most(os_monitor *monitor, unsigned milliseconds) {
    SleepConditionVariableSRW(&parts_of(monitor)->changed, &parts_of(monitor)->lock, milliseconds, 0);
}

void os_wake_all(os_monitor *monitor) {
    WakeAllConditionVariable(&parts_of(monitor)->changed);
}

uint64_t os_nanoseconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(now.QuadPart / rate.QuadPart * SECOND + now.QuadPart % rate.QuadPart * SECOND / rate.QuadPart);
}

void os_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}
