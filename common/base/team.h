/* Parallel loops, on a team of OpenMP threads that is safe in any host program.
 *
 * OpenMP ties its threads to the thread that starts a parallel region. After a fork those are gone and it
 * waits for ever; inside a host's own region it gives one thread; and it exits if it cannot make as many as
 * it was asked for. So a team has a new thread of its own start every region, having tried how many can be
 * made. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Start with {.threads = N}. No thread is made until a loop is long enough to need it. */
typedef struct {
    unsigned threads;
    struct team_leader *leader;
} team;

typedef uint64_t loop_body(const void *context, size_t index);

/* Calls `body` for each index below `count`, in any order, and returns the sum. `t` may be NULL for one
 * thread. */
uint64_t team_loop(team *t, size_t count, loop_body *body, const void *context);
/* Ends its threads. A later loop makes them again. */
void team_dismiss(team *t);
