/* One thread's piece of an iteration, and what an engine needs while it searches that.
 *
 * A task is a subtree, or work stolen from another task. A busy thread looks now and then whether any other
 * is idle, and if so splits off the shallowest nodes of its stack. */
#pragma once

#include "search/ida/iteration.h"

typedef struct {
    worker *worker;
    iteration *iteration;
    uint32_t subtree;
    node_tally tally;
    solution_list found; /* by a count */
} task;

/* As worker_memory, but failure halts the search. */
void *task_memory(const task *t, size_t bytes);

static inline bool task_report_due(const task *t) {
    return t->tally.generated >= t->tally.allowance ||
           atomic_load_explicit(&t->iteration->stop, memory_order_relaxed);
}

/* Reports the tally; false if the task must stop. */
bool task_report(task *t);

/* Takes a solution from the root, and says whether the search goes on. */
bool task_solution(task *t, const uint8_t *moves, unsigned steps);

/* Whether a thread is waiting for work to steal. */
bool task_has_thief(const task *t);
/* `work` comes from malloc. */
void task_give(task *t, stolen_work *work);
