/* The kernel's table-free estimates, each updated from the one tile that moved. */
#pragma once

#include "search/kernels/lanes.h"

enum { MAX_LINE = SLIDE_MAX_TABLE_CELLS / 2 };

typedef struct {
    bytes tile, from, to; /* as in `shift` */
    bytes vertical;
    bytes goal_line, from_line, to_line; /* rows for a vertical move, else columns */
} lane_shift;

INLINE bytes line_of(const heuristic *h, bytes vertical, bytes cell, const bool wide) {
    return choose(vertical, lookup(h->line[AXIS_ROWS], cell, wide),
                  lookup(h->line[AXIS_COLUMNS], cell, wide));
}

INLINE lane_shift shift_of(const lane_plan *plan, planes chunk, const bool wide) {
    const heuristic *h = plan->heuristic;
    const bytes move = load(plane_at(chunk, plan->move));
    lane_shift s = {.tile = load(plane_at(chunk, plan->tile)), .from = load(plane_at(chunk, h->home))};
    s.to = minus(s.from, lookup16(plan->offsets, move));
    s.vertical = (move == SLIDE_UP) | (move == SLIDE_DOWN);
    s.goal_line = line_of(h, s.vertical, s.tile, wide);
    s.from_line = line_of(h, s.vertical, s.from, wide);
    s.to_line = line_of(h, s.vertical, s.to, wide);
    return s;
}

INLINE bytes moved_farther(const lane_shift *s) {
    return (s->goal_line == s->from_line) | ((s->to_line > s->from_line) ^ (s->goal_line > s->from_line));
}

/* For each place along the moved tile's goal line, the cell of the tile that belongs there, or -1. */
INLINE void select_line(const heuristic *h, planes chunk, const lane_shift *s, bytes *cells,
                        unsigned length) {
    for (unsigned i = 0; i < length; i++) cells[i] = splat(UINT8_MAX);
    for (unsigned axis = 0; axis < AXES; axis++) {
        const unsigned width = h->size.width, height = h->size.height;
        const bytes other_axis = axis == AXIS_ROWS ? ~s->vertical : s->vertical;
        for (unsigned line = 0; line < (axis == AXIS_ROWS ? height : width); line++) {
            const bytes other = other_axis | (s->goal_line != splat(line));
            for (unsigned i = 0; i < (axis == AXIS_ROWS ? width : height); i++) {
                const unsigned tile = axis == AXIS_ROWS ? line * width + i : i * width + line;
                if (tile != h->home) cells[i] &= other | load(plane_at(chunk, tile));
            }
        }
    }
}

/* -1 where the moved tile, put in its goal line at `cell`, leaves the longest increasing subsequence as it is
 * and so is one more tile that must leave. */
INLINE bytes adds_conflict(const heuristic *h, planes chunk, const lane_shift *s, bytes cell,
                           const bool wide) {
    const unsigned length = MAX(h->size.width, h->size.height);
    bytes cells[MAX_LINE], with[MAX_LINE], without[MAX_LINE], longest_with = {0}, longest_without = {0};
    select_line(h, chunk, s, cells, length);
    for (unsigned i = 0; i < length; i++) {
        const bytes moved = cells[i] == s->to;
        cells[i] = choose(moved, cell, cells[i]);
        const bytes present = (cells[i] >= 0) & (line_of(h, s->vertical, cells[i], wide) == s->goal_line);
        bytes before_with = {0}, before_without = {0};
        for (unsigned j = 0; j < i; j++) {
            const bytes ordered = cells[j] < cells[i];
            before_with = greatest(before_with, with[j] & ordered);
            before_without = greatest(before_without, without[j] & ordered);
        }
        with[i] = (before_with + 1) & present;
        without[i] = (before_without + 1) & present & ~moved;
        longest_with = greatest(longest_with, with[i]);
        longest_without = greatest(longest_without, without[i]);
    }
    return longest_with == longest_without;
}

/* What the move takes from the base's slack: 1 for itself, plus the change in the estimate. */
INLINE bytes base_cost(const heuristic *h, planes chunk, const lane_shift *s, const bool wide) {
    if (h->base == BASE_ZERO) return splat(1);
    if (h->base == BASE_HAMMING) return 1 - (s->from == s->tile) + (s->to == s->tile);
    bytes grew = moved_farther(s);
    if (h->base == BASE_CONFLICTS) {
        /* A tile that takes a conflict into or out of its line reverses Manhattan distance's verdict. */
        const bytes leaves = s->from_line == s->goal_line, enters = s->to_line == s->goal_line;
        grew ^= (leaves | enters) & adds_conflict(h, chunk, s, choose(leaves, s->from, s->to), wide);
    }
    return grew & 2;
}

INLINE void update_base(const lane_plan *plan, planes nodes, size_t count, uint8_t *farther,
                        const bool wide) {
    const heuristic *h = plan->heuristic;
    for (size_t i = 0; i < count; i += LANES) {
        const planes chunk = planes_from(nodes, i);
        const lane_shift s = shift_of(plan, chunk, wide);
        store(farther + i, moved_farther(&s));
        uint8_t *slack = plane_at(chunk, plan->base_slack);
        if (h->base != BASE_NONE) store(slack, minus(load(slack), base_cost(h, chunk, &s, wide)));
    }
}

static void update_walking(const lane_plan *plan, planes nodes, const lane_list *live) {
    const heuristic *h = plan->heuristic;
    const uint8_t *moves = plane_at(nodes, plan->move), *tiles = plane_at(nodes, plan->tile);
    uint8_t *slack = plane_at(nodes, plan->walking_slack), *walk = plane_at(nodes, plan->walk);
    for (size_t i = 0, count = live->count; i < count; i++) {
        const size_t lane = live->lanes[i], move = moves[lane], axis = (move ^ move >> 1) & 1;
        const walking_axis *walks = &h->walking->axes[axis];
        uint8_t *low = walk + 2 * axis * nodes.stride + lane, *high = low + nodes.stride;
        const size_t state = *low | (size_t)*high << 8;
        const size_t next = walks->next[state][move >= SLIDE_RIGHT][h->line[axis][tiles[lane]]];
        *low = (uint8_t)next;
        *high = (uint8_t)(next >> 8);
        slack[lane] = (uint8_t)(slack[lane] - 1 + walks->distance[state] - walks->distance[next]);
    }
}
