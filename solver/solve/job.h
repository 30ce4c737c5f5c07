/* One board in the hands of the thread that solves it: what an algorithm works with. */
#pragma once

#include "search/root.h"
#include "solve/call.h"

typedef struct {
    solver_call *call;
    worker *worker;
    search *search;
    cached_set *held;
    const heuristic_set *heuristics;
    search_root root; /* has no heuristic until job_use_heuristic */
} board_job;

/* Gets the board's heuristics. This and job_offer_effort leave the time that tables take out of the board's.
 */
bool job_begin(board_job *job, solver_call *call, worker *w, search *s, slide_error *error);
/* Whether or not job_begin succeeded. */
void job_end(board_job *job);

/* Tells `auto` what the search costs, so that it may take up more partitions. */
bool job_offer_effort(board_job *job, effort e, slide_error *error);
/* Gives the root this choice of the heuristics. */
bool job_use_heuristic(board_job *job, pdb_choice choice, slide_error *error);
