/* One thread's search for a shorter way between two boards of a solution. */
#pragma once

#include "search/anytime/score.h"
#include "search/memory_pool.h"
#include "search/move_list.h"
#include "search/search.h"

typedef struct {
    double nodes;    /* may be HUGE_VAL, like the next */
    double deadline; /* by machine_seconds(); beams pace themselves to end by then */
    bool after_halt; /* they go on though the search is halted */
} allowance;

/* A thread's means for running beams, and what it has measured of them. */
typedef struct {
    search *search;
    score_models *models;
    memory_pool *memory;
    bool uncounted; /* its nodes are left out of the search's */
    uint64_t random;
    double generated;
    double timed_nodes, timed_seconds; /* lately */
} beam_runner;

typedef struct {
    unsigned first, count; /* of the solution's steps */
    bool reversed;         /* the first beam starts from its far end */
} stretch;

/* At the speed that it has shown. */
double runner_nodes_within(const beam_runner *r, allowance a);
/* The nodes of a beam of this width, for a problem that can be solved in `known_length` moves. */
double beam_nodes(size_t width, const problem *p, unsigned known_length);
/* Writes the solution with the stretch solved again, which may have made it longer. Returns false if the
 * allowance, the memory or the search stopped it, though it writes a solution even then. */
bool stretch_solve(beam_runner *r, const move_list *solution, stretch s, allowance a, move_list *out);
