/* A stream of boards on its way through the threads: read by one, solved by the others, reported in order. */
#pragma once

#include "batch/checkpoint.h"
#include "batch/item.h"

/* The boards from `reported` to `admitted` are in the window, a ring. The pool's lock is over all of this. */
typedef struct {
    task_group boards; /* the pool's first, so a thread helps with another's board only when it can have none
                          of its own */
    solver_call call;
    slide_batch io;
    batch_item *window;
    size_t window_size;
    uint64_t reported, started, admitted;
    batch_item *returned; /* boards that other processes gave back, to be finished here */
    size_t running;       /* boards that threads of this process own */
    bool input_ended, reporting;
    bool left_out;          /* it stopped with boards unread or not begun */
    pthread_cond_t changed; /* the reader waits here */
    slide_error error;
    checkpoint checkpoint; /* if io names one */
    buffer read_ahead;     /* the entries that were read to check them against that */
    cursor unread;         /* of those */
} batch;

/* `processes` share the work. Close the batch whether or not this succeeds. */
bool batch_open(batch *b, slide_solver *solver, const slide_batch *io, unsigned processes,
                slide_error *error);
/* Reads the boards on this thread, and returns when all are reported or dropped. */
void batch_run(batch *b);
void batch_close(batch *b);

static inline mutex *batch_lock(batch *b) { return &b->call.pool.lock; }
static inline batch_item *item_at(const batch *b, uint64_t number) {
    return &b->window[number % b->window_size];
}
static inline bool batch_stopping(const batch *b) { return observer_cancelled(&b->call.observer); }

/* These need the lock, and let go of it around whatever is slow. */

/* Stops the batch with this error, unless it has one. */
void batch_fail(batch *b, const slide_error *error);
/* Marks a board done or dropped, and reports the results that are next in order. */
void batch_finish(batch *b, batch_item *item, item_stage stage);
/* Takes back a board that was lent, for a thread to go on with. */
void batch_take_back(batch *b, batch_item *item);
/* Brings the board's record in the checkpoint up to date. */
void batch_record(batch *b, batch_item *item);
