/* A stream of boards on its way through the threads. */
#pragma once

#include "batch/journal.h"
#include "solver.h"

typedef enum { JOB_QUEUED, JOB_RUNNING, JOB_LENT, JOB_DONE, JOB_DROPPED } job_state;

typedef struct job {
    job_state state;
    uint64_t number; /* from 0 */
    slide_entry entry;
    standing standing; /* the attempt has it while there is one */
    attempt *attempt;
    bool unsuited; /* invalid only for this run's heuristic, so its record stays as it was */
    struct job *next_returned;
} job;

/* The boards from `reported` to `admitted` are in the window, a ring of jobs. */
typedef struct {
    slide_solver *solver;
    slide_batch io;
    crew crew; /* its lock is over all of this */
    job *window;
    size_t window_size;
    uint64_t reported, started, admitted;
    job *returned;  /* boards that other ranks gave back, to be finished here */
    size_t running; /* boards that threads of this process own */
    bool input_ended, reporting;
    pthread_cond_t room; /* the reader waits here */
    _Atomic bool failed; /* stops every search */
    slide_error error;
    journal *journal;  /* or NULL */
    cursor read_ahead; /* the entries that were read to check them against the journal */
} batch;

static inline job *job_at(const batch *b, uint64_t number) { return &b->window[number % b->window_size]; }
static inline bool batch_ended(const batch *b) { return b->input_ended && b->reported == b->admitted; }

/* These need the lock, and let go of it around whatever is slow. */

bool batch_stopping(const batch *b);
/* Stops the batch with this error, unless it has one. */
void batch_fail(batch *b, const slide_error *error);
/* Marks a job done or dropped, and reports the results that are next in order. */
void batch_finish(batch *b, job *j, job_state state);
/* Brings the job's record in the journal up to date. */
void batch_record(batch *b, job *j);

/* Solves the job on this thread; `abandoned` stops it. Needs the crew's lock. */
bool job_solve(slide_solver *solver, worker *w, job *j, const _Atomic bool *abandoned, slide_error *error);
/* Lets `use` see the job's standing, wherever it is. Needs the crew's lock. */
void job_inspect(job *j, void (*use)(void *context, const job *j, const standing *s), void *context);
