/* What the names in a list such as "7-8,lc" stand for. */
#pragma once

#include "heuristic/registry.h"

enum { MAX_PARTITIONS = SLIDE_MAX_VIEWS };

typedef struct {
    bool automatic, has_additive;
    size_t kind_count, partition_count;
    const heuristic_kind *kinds[KIND_COUNT]; /* without those that another of the list dominates */
    const char *partitions[MAX_PARTITIONS];  /* within `text` */
    char *text;
} heuristic_names;

/* Fails on a name that is unknown, or not admissible in the metric. The caller frees `text`, whether or not
 * it does. */
bool heuristic_names_parse(const slide_store *store, const char *text, slide_metric metric,
                           heuristic_names *names, slide_error *error);

/* Says so, and what would be. Returns false. */
bool refuse_inadmissible(const char *name, const rules *r, slide_error *error);
