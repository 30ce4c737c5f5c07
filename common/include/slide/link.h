/* A batch over several processes, on any transport that delivers messages whole and in order. */
#ifndef SLIDE_LINK_H
#define SLIDE_LINK_H

#include <slide/solve.h>

typedef struct {
    unsigned from;
    void *bytes; /* from malloc; the receiver frees it */
    size_t size;
} slide_message;

/* Rank 0 passes its link to slide_solve_batch, and the others pass theirs to slide_serve. All open their
 * solvers with the same options. One thread at a time calls these, and neither may wait for the other side.
 */
typedef struct slide_link {
    void *context;
    unsigned rank, ranks;
    bool (*send)(void *context, unsigned to, const void *bytes, size_t size);
    bool (*receive)(void *context, slide_message *message); /* false if none has come */
    uint64_t reserved[4];
} slide_link;

/* Works for rank 0 until it gets an empty message, which the caller sends from there after the batch. If it
 * fails, rank 0 is still waiting for its work, so the caller must end the job. */
SLIDE_API bool slide_serve(slide_solver *solver, const slide_link *link, slide_error *error);

#endif
