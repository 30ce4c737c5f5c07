/* One board in the hands of the thread that solves it: what an algorithm works with. */
#pragma once

#include "search/anytime/improver.h"
#include "solve/call.h"
#include "solve/select.h"

#define USUAL_NODE_SECONDS 1e-8 /* roughly, on one core */

/* A place to search from: the start, or the goal. */
typedef struct {
    search_root root;         /* its heuristic has no component until it is given one */
    cached_set *held;         /* NULL until it is needed */
    pdb_selection *selection; /* NULL until its PDBs are its own */
} job_end;

typedef struct {
    solver_call *call;
    worker *worker;
    search *search;
    problem turned_round; /* what the search from the goal solves */
    job_end ends[2];      /* by `reversed` */
    job_end *first_end;   /* the one that it began with, whose set `auto` adds to */
    job_end *lead;        /* the one that proofs start from */
    improver improver;
    double node_seconds; /* of an iteration, on one core */
} board_job;

/* Fails if the options ask for a search from the goal, and the problem has no one board to start that from.
 */
bool check_direction(const slide_solver_options *options, const problem *p, slide_error *error);

/* Gets the heuristics of the end that leads. Whatever waits for tables leaves that time out of the board's,
 * but for `auto` under `fast`.
 */
bool job_begin(board_job *job, solver_call *call, worker *w, search *s, bool reversed, slide_error *error);
/* Whether or not job_begin succeeded. */
void job_finish(board_job *job);

/* Tells `auto` what the search from this end costs, so that it may take up more partitions. */
bool job_offer_effort(board_job *job, job_end *end, effort e, slide_error *error);
/* Gives the end the usual heuristic of its set, and announces that if it leads. */
bool job_use_usual_heuristic(board_job *job, job_end *end, slide_error *error);

static inline job_end *job_other_end(board_job *job) { return &job->ends[!job->lead->root.reversed]; }
/* Whether the options leave the direction to the algorithm. */
bool job_may_turn_round(const board_job *job);
/* When the board's time limit or the call's timeout ends, by machine_seconds(); HUGE_VAL if neither is set.
 */
double job_deadline(const board_job *job);
