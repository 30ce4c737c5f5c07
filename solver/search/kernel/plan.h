/* Laying a heuristic's nodes out in planes. */
#pragma once

#include "search/kernel/kernel.h"

/* Whether lanes are fast for this search: at most 32 cells, no classic table, and no slack past MAX_SLACK. */
bool lanes_suit(const heuristic *h, const estimate *start, unsigned bound);
/* The largest bound for which the slacks fit. */
unsigned lanes_loosest_bound(const heuristic *h, const estimate *start);

/* The plan points into the heuristic. Any heuristic has one, but on 256 cells the kernel's list of goals is
 * not exact. */
void lane_plan_init(lane_plan *plan, const heuristic *h, slide_isa isa);
/* Writes an evaluated node, with `left` moves to go within the bound, to lane 0. */
void lane_store(const lane_plan *plan, const position *p, const estimate *e, unsigned left, unsigned heading,
                planes nodes);
