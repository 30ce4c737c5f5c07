/* What the names in a list such as "7-8,lc" stand for. */
#pragma once

#include "heuristic/registry.h"

enum { MAX_PARTITIONS = SLIDE_MAX_VIEWS };

typedef struct {
    bool automatic;
    size_t kind_count, partition_count;
    const heuristic_kind *kinds[KIND_COUNT]; /* without those that another of the list dominates */
    const char *partitions[MAX_PARTITIONS];  /* within `text` */
    char *text;
} heuristic_names;

/* Fails on a name that is unknown. The caller frees `text`, whether or not it does. */
bool heuristic_names_parse(const slide_store *store, const char *text, heuristic_names *names,
                           slide_error *error);
