/* The heuristics that a solver has ready for each board size and goal, and how `auto` adds to them.
 *
 * `auto` starts with linear conflict. It opens a table that exists once the search is about to cost a good
 * part of what opening does, and builds one when the search has cost as much as the build will. */
#pragma once

#include "solver.h"

typedef struct {
    heuristic all;
    unsigned first_views; /* those of the partition that was taken first, which serve easy boards */
} armament;

/* Core-seconds of search since the last call, and in the step to come. */
typedef struct {
    double spent, expected;
    bool hard; /* whether more partitions could help this search */
} effort;

/* Keeps the position's heuristics ready until they are released. The calls below need that. NULL on failure.
 */
struct arsenal *arsenal_hold(slide_solver *solver, const position *p, slide_error *error);
void arsenal_release(slide_solver *solver, struct arsenal *a);

/* With `e`, lets `auto` weigh another partition. */
bool arsenal_get(slide_solver *solver, const position *p, const effort *e, armament *out, slide_error *error);
/* The heuristic that another rank chose: under `auto`, the maximum of these views. */
bool arsenal_assemble(slide_solver *solver, const position *p, const slide_partition *views, unsigned count,
                      heuristic *h, slide_error *error);
void arsenals_free(slide_solver *solver);

/* The maximum of the views whose bits are set in `views`, named after their partitions. */
void armament_subset(const armament *from, uint32_t views, heuristic *h);
