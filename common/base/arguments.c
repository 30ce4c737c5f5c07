/* Checking the arguments of public calls. */
#include "base/arguments.h"

#include <string.h>

void refuse_null(const char *names, size_t index, slide_error *error) {
    for (; index; index--) names = strchr(names, ',') + 2;
    error_set(error, SLIDE_ERROR_INPUT, "the argument %.*s is NULL", (int)strcspn(names, ","), names);
}

bool reserved_is_zero(const uint64_t *reserved, size_t count, slide_error *error) {
    for (size_t i = 0; i < count; i++)
        if (reserved[i])
            return fail_input(error,
                              "the options were not zeroed first, or need a later version of the library");
    return true;
}

bool check_call_options(const slide_call_options *call, slide_error *error) {
    return !call || (check_reserved(call, error) && check_reserved(&call->monitor, error) &&
                     ((call->timeout >= 0 && call->time_limit >= 0) ||
                      fail_input(error, "a time limit must be 0 or more seconds")));
}
