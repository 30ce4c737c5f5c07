/* A* and the bidirectional search BAE* (Sadhukhan; Alcazar, Riddle and Barley), which store their nodes. */
#pragma once

#include "search/attempt.h"
#include "search/frontier.h"

typedef struct {
    attempt *attempt;
    const heuristic *heuristic;
    const estimate *start;
    memory_pool pool;
    uint64_t node_cap; /* give up after this many nodes, as if memory had run out; 0 for no cap */
    double weight;
    double deadline; /* if not 0, it ends at the first solution or then, even though the attempt is halted */
} best_first_request;

/* Each runs until the attempt is satisfied or halted, and returns true; or false if it ran out of room.
 * Either way the attempt gets the lower bound that was proven. A* takes any admissible heuristic, and reopens
 * nodes; BAE* needs a consistent one. */
bool astar_search(const best_first_request *request);
bool bidirectional_search(const best_first_request *request);
