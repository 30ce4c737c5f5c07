/* Rank 0's side of a batch over several ranks, on a thread of its own.
 *
 * It lends whole boards while it has more than its own threads can take. After that it lends runs of subtrees
 * of the boards that its threads own, and a thread with no board recalls one so that all can share it. */
#pragma once

#include "batch/batch.h"
#include "distributed/protocol.h"

typedef struct coordinator coordinator;

/* NULL after filling `error`. */
coordinator *coordinator_start(batch *b, slide_error *error);
/* After the batch has run. `c` may be NULL. */
void coordinator_stop(coordinator *c);
