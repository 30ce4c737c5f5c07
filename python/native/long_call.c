/* A call of the library that runs without the GIL. */
#include "long_call.h"

#include "base/machine.h"
#include "base/text.h"

#include <math.h>

static const double POLL_SECONDS = 0.05, PROGRESS_SECONDS = 2;

/* A handler that called the library again could wait for a lock that its own thread holds. */
static _Thread_local bool in_handlers;

static void on_notice(void *context, const char *text) {
    long_call *call = context;
    mutex_lock(&call->lock);
    text_append(call->notices, sizeof call->notices, "%s\n", cleaned(text).text);
    mutex_unlock(&call->lock);
}

static bool progress_is_due(long_call *call) {
    const double now = machine_seconds();
    mutex_lock(&call->lock);
    const bool due = now >= call->next_progress;
    if (due) call->next_progress = now + PROGRESS_SECONDS;
    mutex_unlock(&call->lock);
    return due;
}

static void on_building(void *context, const slide_build_progress *p) {
    char line[256] = "";
    text_append(line, sizeof line, "%s: %.0f%% built", p->table,
                100 * (double)p->reached / (double)p->entries);
    if (progress_is_due(context)) on_notice(context, line);
}

static void on_searching(void *context, const slide_search_progress *p) {
    char line[256] = "";
    text_append(line, sizeof line, "board %.24s: %s nodes; at least %u", p->id,
                count_text((double)p->generated).text, p->lower_bound);
    if (p->best) text_append(line, sizeof line, ", best %u", p->best);
    if (progress_is_due(context)) on_notice(context, line);
}

/* With the GIL. The lock is not held while Python runs. */
static bool pass_on_notices(long_call *call) {
    mutex_lock(&call->lock);
    PyObject *lines = call->notices[0] ? decode_text(call->notices) : NULL;
    call->notices[0] = 0;
    mutex_unlock(&call->lock);
    Py_XDECREF(lines ? PyObject_CallFunctionObjArgs(call->notify, lines, NULL) : NULL);
    Py_XDECREF(lines);
    return !PyErr_Occurred();
}

bool long_call_cancelled(void *context) {
    long_call *call = context;
    if (call->raised || !pthread_equal(call->owner, pthread_self()) || machine_seconds() < call->next_poll)
        return call->raised;
    PyEval_RestoreThread(call->released);
    in_handlers = true;
    call->raised = PyErr_CheckSignals() || !pass_on_notices(call);
    in_handlers = false;
    call->released = PyEval_SaveThread();
    call->next_poll = machine_seconds() + POLL_SECONDS;
    return call->raised;
}

int to_long_call(PyObject *object, void *context) {
    long_call *call = context;
    double time_limit;
    unsigned long long node_limit, memory_limit;
    int verbose, polls;
    if (in_handlers)
        return PyErr_SetString(
                   PyExc_RuntimeError,
                   "slide cannot be called from a signal or logging handler that has interrupted it"),
               false;
    if (!PyArg_ParseTuple(object, "dKKOpp", &time_limit, &node_limit, &memory_limit, &call->notify, &verbose,
                          &polls))
        return false;
    call->next_poll = polls ? machine_seconds() + POLL_SECONDS : HUGE_VAL;
    const bool quiet = call->notify == Py_None;
    call->options = (slide_call_options){.time_limit = time_limit,
                                         .node_limit = node_limit,
                                         .memory_limit = memory_limit,
                                         .monitor = {call, long_call_cancelled, quiet ? NULL : on_notice,
                                                     verbose && !quiet ? on_building : NULL,
                                                     .searching = verbose && !quiet ? on_searching : NULL}};
    return true;
}

void long_call_begin(long_call *call) {
    call->owner = pthread_self();
    call->next_progress = machine_seconds() + PROGRESS_SECONDS;
    call->raised = false;
    call->notices[0] = 0;
    mutex_init(&call->lock);
    call->released = PyEval_SaveThread();
}

bool long_call_end(long_call *call, PyObject *module, bool ok, const slide_error *error) {
    PyEval_RestoreThread(call->released);
    const bool raised = call->raised || !pass_on_notices(call);
    mutex_destroy(&call->lock);
    return !raised && (ok || raise_error(module, error));
}
