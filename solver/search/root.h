/* Where a search's tree starts: one end of the problem, with the heuristic that leads to the other. */
#pragma once

#include "heuristic/heuristic.h"
#include "search/search.h"

typedef struct {
    search *search;
    bool reversed; /* it searches from the goal to the start, which is an ordinary search of the problem
                      turned round */
    const problem *problem;
    slide_isa isa;
    heuristic heuristic;
    estimate estimate; /* of the problem's start */
} search_root;

/* Estimates the start with the heuristic that has been set, and raises the search's lower bound to that. */
bool root_estimate(search_root *root, slide_error *error);
/* Makes this root's heuristic and direction those that the result names. */
void root_announce(const search_root *root);

/* Turns moves from the root into moves from the board's start, in place. */
void root_orient(const search_root *root, uint8_t *moves, unsigned steps);
/* Does that, and offers them as the incumbent. */
void root_report_solution(const search_root *root, uint8_t *moves, unsigned steps);
