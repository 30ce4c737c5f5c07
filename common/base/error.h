/* Filling a slide_error, and calling a monitor whose callbacks may be absent. */
#pragma once

#include <slide/base.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

PRINTF_LIKE(3, 4) void error_set(slide_error *error, slide_status status, const char *format, ...);
/* An I/O error that ends with the description of errno. */
PRINTF_LIKE(2, 3) void error_set_errno(slide_error *error, const char *format, ...);
PRINTF_LIKE(2, 3) void error_prepend(slide_error *error, const char *format, ...);
PRINTF_LIKE(2, 3) void error_append(slide_error *error, const char *format, ...);

/* These are false, so that `return fail(...)` reports and leaves. */
#define fail(...) (error_set(__VA_ARGS__), false)
#define fail_input(error, ...) fail(error, SLIDE_ERROR_INPUT, __VA_ARGS__)
#define fail_errno(...) (error_set_errno(__VA_ARGS__), false)
#define fail_memory(error) fail(error, SLIDE_ERROR_MEMORY, "out of memory")
#define fail_cancelled(error) fail(error, SLIDE_ERROR_CANCELLED, "interrupted")

PRINTF_LIKE(2, 3) void monitor_notice(const slide_monitor *monitor, const char *format, ...);

static inline bool monitor_cancelled(const slide_monitor *monitor) {
    return monitor->cancelled && monitor->cancelled(monitor->context);
}
