/* A board with its heuristic, ready for one technique to be tried on it. */
#pragma once

#include "search/ida/schedule.h"
#include "solve/job.h"
#include "support.h"

typedef struct {
    solver_call call;
    slide_entry entry;
    problem problem;
    worker worker;
    board_job job;
    const search_root *root;
} rig;

/* For the blank-last goal, with this many threads besides the caller's. */
void rig_init(rig *r, slide_solver *solver, const slide_board *board, unsigned helpers);
/* Replays any solution. */
void rig_free(rig *r);

/* Searches a pass that must hold no solution, and returns its nodes. */
uint64_t rig_exhaust(rig *r, iteration_request request, bool plain);
