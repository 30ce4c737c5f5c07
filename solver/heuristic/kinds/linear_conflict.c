/* Manhattan distance plus linear conflict (Hansson, Mayer and Yung).
 *
 * Tiles that are in their goal line cannot pass each other within it. Those that stay form an increasing
 * subsequence, and each of the others must leave and come back, for 2 moves that Manhattan distance does not
 * count. The popular count of inverted pairs is larger, and not admissible. */
#include "heuristic/kinds/manhattan.h"

#include <sys/param.h>

/* The fewest tiles that must leave a line, with `moved` taken to be in `cell`. */
static unsigned conflicts(const board_lines *lines, const position *p, unsigned axis, unsigned line,
                          unsigned moved, unsigned cell) {
    const unsigned width = p->size.width, stride = axis == AXIS_ROWS ? 1 : width;
    const unsigned first = axis == AXIS_ROWS ? line * width : line;
    const unsigned end = axis == AXIS_ROWS ? first + width : slide_cells(p->size);
    uint8_t least_end[SLIDE_MAX_CELLS / 2]; /* of an increasing subsequence of each length */
    unsigned present = 0, longest = 0;
    for (unsigned tile = first; tile < end; tile += stride) {
        const unsigned at = tile == moved ? cell : p->where[tile];
        if (lines->of[axis][at] != line || tile == p->home) continue;
        unsigned length = longest;
        while (length && least_end[length - 1] > at) length--;
        least_end[length] = (uint8_t)at;
        longest = MAX(longest, length + 1);
        present++;
    }
    return present - longest;
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    unsigned value = manhattan_distance(c->lines, p);
    for (unsigned axis = 0; axis < AXES; axis++)
        for (unsigned line = 0; line < line_count(p->size, axis); line++)
            value += 2 * conflicts(c->lines, p, axis, line, p->home, 0);
    return value;
}

/* Only the tile's goal line can change, and only if the tile enters or leaves it. */
static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    const unsigned axis = step_axis(s), value = manhattan_after(c->lines, s, before);
    const uint8_t *line = c->lines->of[axis];
    if (line[s.from] != line[s.tile] && line[s.to] != line[s.tile]) return value;
    return value + 2 * conflicts(c->lines, p, axis, line[s.tile], s.tile, s.to) -
           2 * conflicts(c->lines, p, axis, line[s.tile], s.tile, s.from);
}

static void explain(const component *c, const position *p, const uint8_t *state, slide_estimation *report) {
    for (unsigned axis = 0; axis < AXES; axis++)
        for (unsigned line = 0; line < line_count(p->size, axis); line++) {
            const unsigned removed = conflicts(c->lines, p, axis, line, p->home, 0);
            if (removed)
                report->conflicts[report->conflict_count++] =
                    (slide_conflict){axis == AXIS_ROWS, (uint8_t)line, (uint8_t)removed};
        }
}

lane_step EACH_VERSION(linear_conflict_lanes);

const heuristic_kind LINEAR_CONFLICT = {"lc",
                                        "Manhattan plus linear conflict",
                                        start,
                                        step,
                                        .synonyms = {"linear-conflict", "conflict"},
                                        .dominates = &MANHATTAN,
                                        .explain = explain,
                                        .lanes = VERSIONS_BY_ISA(linear_conflict_lanes)};
