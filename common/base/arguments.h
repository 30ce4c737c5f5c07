/* Checking the arguments of public calls. */
#pragma once

#include "base/error.h"

/* Starts a public call whose last parameter is `error`, which it lets be NULL. If one of the pointers is
 * NULL, it reports which and returns `failure`. */
#define REQUIRE_ARGUMENTS(failure, ...)                                                                      \
    slide_error unreported;                                                                                  \
    if (!error) error = &unreported;                                                                         \
    const bool arguments_present[] = {__VA_ARGS__};                                                          \
    for (size_t argument = 0; argument < COUNT_OF(arguments_present); argument++)                            \
        if (!arguments_present[argument]) return refuse_null(#__VA_ARGS__, argument, error), failure

/* `names` are joined by ", ". */
void refuse_null(const char *names, size_t index, slide_error *error);

/* Fails unless the struct's reserved space is zero. Otherwise it was not initialised, or sets an option of a
 * later version, which must not pass unheeded. */
#define check_reserved(options, error)                                                                       \
    reserved_is_zero((options)->reserved, COUNT_OF((options)->reserved), error)
bool reserved_is_zero(const uint64_t *reserved, size_t count, slide_error *error);

/* `call` may be NULL. */
bool check_call_options(const slide_call_options *call, slide_error *error);
