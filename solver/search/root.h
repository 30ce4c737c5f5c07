/* Where a search's tree starts: a position with the heuristic that guides it. */
#pragma once

#include "heuristic/heuristic.h"
#include "search/search.h"

typedef struct {
    search *search;
    const problem *problem;
    slide_isa isa;
    heuristic heuristic;
    estimate estimate; /* of the problem's start */
} search_root;

/* Sets all but the heuristic and its estimate. */
void root_init(search_root *root, search *s, slide_isa isa);
/* Estimates the start with the heuristic that has been set, and tells the search its name and the bound that
 * follows. */
bool root_adopt_heuristic(search_root *root, slide_error *error);
