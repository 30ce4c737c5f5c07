/* Filling a slide_error. */
#include "base/error.h"

#include <errno.h>
#include <string.h>

void error_set(slide_error *error, slide_status status, const char *format, ...) {
    error->status = status;
    error->remedy = SLIDE_NO_REMEDY;
    FORMAT_INTO(error->message, sizeof error->message, format);
}

void error_set_errno(slide_error *error, const char *format, ...) {
    const int code = errno;
    error->status = code == ENOMEM ? SLIDE_ERROR_MEMORY : SLIDE_ERROR_IO;
    error->remedy = SLIDE_NO_REMEDY;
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
