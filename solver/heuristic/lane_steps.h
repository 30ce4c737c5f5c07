/* What the vector form of a heuristic starts from: the step that each lane's tile has taken. */
#pragma once

#include "heuristic/kind.h"
#include "lanes/vectors.h"

/* A tile_step in each lane. */
typedef struct {
    bytes tile, from, to;
    bytes vertical;
} tile_steps;

/* `chunk` starts at the vector's first lane. */
INLINE tile_steps tile_steps_of(const node_planes *fields, planes chunk) {
    const bytes move = load(plane_at(chunk, fields->move)), blank = load(plane_at(chunk, fields->blank));
    return (tile_steps){load(plane_at(chunk, fields->tile)), blank,
                        minus(blank, lookup16(fields->offsets, move)),
                        (move == SLIDE_UP) | (move == SLIDE_DOWN)};
}

/* `cost` is 1 for the move, plus the change in the estimate. */
INLINE void spend_slack(planes chunk, const lane_component *c, bytes cost) {
    uint8_t *slack = plane_at(chunk, c->slack);
    store(slack, minus(load(slack), cost));
}

/* The lines that matter to a step: rows for a vertical one, else columns. */
typedef struct {
    bytes goal, from, to;
} step_lines;

INLINE bytes line_of(const board_lines *lines, bytes vertical, bytes cell, const bool wide) {
    return choose(vertical, lookup(lines->of[AXIS_ROWS], cell, wide),
                  lookup(lines->of[AXIS_COLUMNS], cell, wide));
}

INLINE step_lines step_lines_of(const board_lines *lines, const tile_steps *s, const bool wide) {
    return (step_lines){line_of(lines, s->vertical, s->tile, wide),
                        line_of(lines, s->vertical, s->from, wide), line_of(lines, s->vertical, s->to, wide)};
}

/* Where the tile has moved away from its goal cell: it left its goal line, or went the other way. */
INLINE bytes moved_farther(step_lines line) {
    return (line.goal == line.from) | ((line.to > line.from) ^ (line.goal > line.from));
}
