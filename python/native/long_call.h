/* A call of the library that runs without the GIL.
 *
 * Python runs signal handlers only on its main thread, and with the GIL. So when the library asks that thread
 * whether to go on, it takes the GIL back for a moment, at most 20 times a second, and also passes on the
 * notices that any thread has left. No other thread does, since an interpreter that is closing would end it
 * there. */
#pragma once

#include "native.h"

#include "base/threads.h"

typedef struct {
    slide_call_options options;
    PyObject *notify; /* takes lines of text; None for no notices */
    PyThreadState *released;
    pthread_t owner;
    double next_poll;    /* HUGE_VAL on any thread but the main one */
    _Atomic bool raised; /* a Python exception is set, which cancels the call */

    mutex lock; /* over the rest */
    double next_progress;
    char notices[16 * SLIDE_MESSAGE_BYTES]; /* a line each */
} long_call;

/* A converter for "O&", from a Call of the package. */
int to_long_call(PyObject *object, void *call);

/* Lets go of the GIL. */
void long_call_begin(long_call *call);
/* For a loop of quick calls. */
bool long_call_cancelled(void *call);
/* Takes the GIL. Returns false, with an exception set, if it was cancelled or is not `ok`. */
bool long_call_end(long_call *call, PyObject *module, bool ok, const slide_error *error);
