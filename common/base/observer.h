/* Whoever hears of a call's progress and may cancel it.
 *
 * A call, its solver and its store may each have a slide_monitor. Observers chain them: the innermost one
 * that has a callback gets the news, and any of them can cancel. A NULL observer hears nothing. */
#pragma once

#include "base/error.h"

typedef struct observer {
    slide_monitor monitor;
    double deadline;                     /* cancels at this machine_seconds(), unless it is 0 */
    const _Atomic bool *stop;            /* cancels once true; may be NULL */
    const struct observer *outer;        /* may be NULL */
    const struct observer *cancelled_by; /* one more that can cancel, but gets no news; may be NULL */
} observer;

/* For a public call's options, which may be NULL. */
observer observer_of_call(const slide_call_options *call, const observer *outer);

bool observer_cancelled(const observer *o);
/* Until the first deadline; HUGE_VAL if there is none. */
double observer_seconds_left(const observer *o);
PRINTF_LIKE(2, 3) void observer_notice(const observer *o, const char *format, ...);
void observer_warning(const observer *o, const slide_error *error);
void observer_building(const observer *o, const slide_build_progress *progress);
void observer_searching(const observer *o, const slide_search_progress *progress);
