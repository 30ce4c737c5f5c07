/* A solver's heuristic sets, one for each board size and goal that it has met, shared by its threads and
 * calls. */
#pragma once

#include "solve/auto.h"

typedef struct cached_set cached_set;

typedef struct {
    const heuristic_names *names;
    bool by_whole_goal; /* typed groups name tiles; all else depends only on the blank's goal cell and the
                           colours */
    mutex lock;         /* over the list, and never held for long */
    cached_set *sets;
    bool has_partial; /* it has met a partial goal */
} heuristic_cache;

void heuristic_cache_init(heuristic_cache *cache, const heuristic_names *names);
void heuristic_cache_free(heuristic_cache *cache);

/* The goal's set, with any named tables open, until it is released. NULL on failure. */
cached_set *heuristic_cache_hold(heuristic_cache *cache, store_call *tables,
                                 const slide_solver_options *options, const problem *p, slide_error *error);
/* `held` may be NULL. */
void heuristic_cache_release(heuristic_cache *cache, cached_set *held);

const heuristic_set *cached_heuristics(const cached_set *held);
const auto_plan *cached_auto_plan(const cached_set *held);
/* Whether cached_set_grow could do anything. */
bool cached_set_may_grow(const cached_set *held, effort e);
/* Lets `auto` weigh another partition. */
bool cached_set_grow(cached_set *held, store_call *tables, const slide_solver_options *options, effort e,
                     slide_error *error);
