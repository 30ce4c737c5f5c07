/* Running an iteration on the pool's threads, and lending parts of it to other processes. */
#pragma once

#include "search/ida/iteration.h"

/* Lets the pool's threads start on the iteration. The thread that calls this is its *owner*. */
void iteration_open(iteration *it, thread_pool *pool);
/* The owner works on it until it has ended, and closes it. Returns whether it was searched to the end. */
bool iteration_finish(iteration *it, worker *w);

/* The rest need the pool's lock. */

/* NULL for a group of other tasks. */
iteration *iteration_of(task_group *group);
/* Takes up to `most` subtrees in a row, and returns their number. It lends none of a PASS_OPENING. */
uint32_t iteration_lend(iteration *it, uint32_t most, uint32_t *first);
void iteration_take_back(iteration *it, uint32_t first, uint32_t count, bool complete, solution_list *found);
