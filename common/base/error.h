/* Filling a slide_error. */
#pragma once

#include <slide/base.h>

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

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

/* For a result that only a wrong table can cause. */
#define fail_wrong_table(error, ...)                                                                         \
    (error_set(error, SLIDE_ERROR_STORED, __VA_ARGS__), (error)->remedy = SLIDE_VERIFY_TABLES, false)

/* In a variadic function, prints the arguments after `format`. */
#define FORMAT_INTO(buffer, bytes, format)                                                                   \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        vsnprintf(buffer, bytes, format, arguments);                                                         \
        va_end(arguments);                                                                                   \
    } while (0)
