/* Filling a slide_error, and calling a monitor whose callbacks may be absent. */
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FORMAT_INTO(buffer, bytes, format)                                                                   \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        vsnprintf(buffer, bytes, format, arguments);                                                         \
        va_end(arguments);                                                                                   \
    } while (0)

void error_set(slide_error *error, slide_status status, const char *format, ...) {
    error->status = status;
    FORMAT_INTO(error->message, sizeof error->message, format);
}

void error_set_errno(slide_error *error, const char *format, ...) {
    const int code = errno;
    error->status = code == ENOMEM ? SLIDE_ERROR_MEMORY : SLIDE_ERROR_IO;
    FORMAT_INTO(error->message, sizeof error->message, format);
    error_append(error, ": %s", strerror(code));
}

void error_prepend(slide_error *error, const char *format, ...) {
    const slide_error cause = *error;
    FORMAT_INTO(error->message, sizeof error->message, format);
    error_append(error, "%s", cause.message);
}

void error_append(slide_error *error, const char *format, ...) {
    const size_t used = strlen(error->message);
    FORMAT_INTO(error->message + used, sizeof error->message - used, format);
}

void monitor_notice(const slide_monitor *monitor, const char *format, ...) {
    if (!monitor->notice) return;
    char text[2 * SLIDE_MESSAGE_BYTES];
    FORMAT_INTO(text, sizeof text, format);
    monitor->notice(monitor->context, text);
}
