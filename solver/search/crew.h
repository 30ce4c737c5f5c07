/* The threads of a batch, and how they share its open iterations.
 *
 * A board's owner opens an iteration and works on it. Threads without a board take its units and, when none
 * is left, ask the busy ones to split off the shallowest nodes of their stacks. */
#pragma once

#include "search/iteration.h"

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t wanted; /* idle threads wait here */
    iteration *open;       /* oldest first */
    _Atomic int idle;
    bool solitary; /* no thread helps another */
} crew;

/* Easy boards take the lock so often and so briefly that spinning for it beats sleeping. */
#define CREW_INITIALIZER                                                                                     \
    { .lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP, .wanted = PTHREAD_COND_INITIALIZER }

/* One thread's memory, kept from task to task. */
typedef struct {
    crew *crew;
    void *pages;
    size_t bytes;
} worker;

typedef struct {
    worker *worker;
    iteration *iteration;
    uint32_t unit;
    tally tally;
} task;

/* At least `bytes` of the worker's memory, or NULL. */
void *worker_memory(worker *w, size_t bytes);
void worker_free(worker *w);

/* Offers the iteration to the crew. */
void crew_open(crew *c, iteration *it);
/* Works on the iteration until it has ended, and closes it. Returns whether it was searched to the end. */
bool crew_finish(worker *w, iteration *it);
/* Helps with open iterations until `ready`. Needs the lock, and holds it whenever it calls `ready`. Whoever
 * makes that true signals `wanted`. */
void crew_help_until(worker *w, bool (*ready)(void *context), void *context);

/* For another process, with the lock. Takes up to `most` units in a row, and returns their number. */
uint32_t crew_lend(iteration *it, uint32_t most, uint32_t *first);
void crew_take_back(iteration *it, uint32_t first, uint32_t count, bool complete);

/* For the engines. */

/* As worker_memory, but failure halts the attempt. */
void *task_memory(const task *t, size_t bytes);
/* Reports the tally; false if the task must stop. */
bool task_report(task *t);
static inline bool task_due(const task *t) {
    return t->tally.generated >= t->tally.allowance ||
           atomic_load_explicit(&t->iteration->stop, memory_order_relaxed);
}
bool task_should_share(const task *t);
/* `s` comes from malloc. */
void task_share(task *t, share *s);
