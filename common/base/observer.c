/* Whoever hears of a call's progress and may cancel it. */
#include "base/observer.h"

#include "base/machine.h"

#include <math.h>

observer observer_of_call(const slide_call_options *call, const observer *outer) {
    if (!call) return (observer){.outer = outer};
    return (observer){call->monitor, call->timeout > 0 ? machine_seconds() + call->timeout : 0,
                      .outer = outer};
}

bool observer_cancelled(const observer *o) {
    for (; o; o = o->outer)
        if ((o->stop && *o->stop) || (o->monitor.cancelled && o->monitor.cancelled(o->monitor.context)) ||
            (o->deadline > 0 && machine_seconds() >= o->deadline) || observer_cancelled(o->cancelled_by))
            return true;
    return false;
}

double observer_seconds_left(const observer *o) {
    if (!o) return HUGE_VAL;
    return fmin(o->deadline > 0 ? o->deadline - machine_seconds() : HUGE_VAL,
                fmin(observer_seconds_left(o->outer), observer_seconds_left(o->cancelled_by)));
}

void observer_notice(const observer *o, const char *format, ...) {
    while (o && !o->monitor.notice) o = o->outer;
    if (!o) return;
    char text[2 * SLIDE_MESSAGE_BYTES];
    FORMAT_INTO(text, sizeof text, format);
    o->monitor.notice(o->monitor.context, text);
}

void observer_warning(const observer *o, const slide_error *error) {
    while (o && !o->monitor.warning && !o->monitor.notice) o = o->outer;
    if (o && o->monitor.warning)
        o->monitor.warning(o->monitor.context, error);
    else
        observer_notice(o, "%s", error->message);
}

void observer_building(const observer *o, const slide_build_progress *progress) {
    while (o && !o->monitor.building) o = o->outer;
    if (o) o->monitor.building(o->monitor.context, progress);
}

void observer_searching(const observer *o, const slide_search_progress *progress) {
    while (o && !o->monitor.searching) o = o->outer;
    if (o) o->monitor.searching(o->monitor.context, progress);
}
