/* Linear conflict, a vector of nodes at a time.
 *
 * A tile that enters its goal line either lengthens the line's longest increasing subsequence, or is one more
 * tile that must leave. So each lane finds that length with its tile and without, and needs no state. */
#include "heuristic/lane_steps.h"

#include <sys/param.h>

enum { MAX_LINE = MAX_LANE_CELLS / 2 };

/* For each place along the moved tile's goal line, the cell of the tile that belongs there, or -1. Lanes
 * differ in their line, so every line is read, and each lane keeps its own. */
INLINE void select_line(const node_planes *fields, planes chunk, bytes vertical, bytes goal_line,
                        bytes *cells, unsigned length) {
    for (unsigned i = 0; i < length; i++) cells[i] = splat(UINT8_MAX);
    for (unsigned axis = 0; axis < AXES; axis++) {
        const unsigned width = fields->size.width, height = fields->size.height;
        const bytes other_axis = axis == AXIS_ROWS ? ~vertical : vertical;
        for (unsigned line = 0; line < (axis == AXIS_ROWS ? height : width); line++) {
            const bytes other = other_axis | (goal_line != splat(line));
            for (unsigned i = 0; i < (axis == AXIS_ROWS ? width : height); i++) {
                const unsigned tile = axis == AXIS_ROWS ? line * width + i : i * width + line;
                if (tile != fields->blank) cells[i] &= other | load(plane_at(chunk, tile));
            }
        }
    }
}

/* Where the moved tile, put in its goal line at `cell`, leaves the longest increasing subsequence as it is.
 * with[i] and without[i] are the lengths of the longest that end at place i. */
INLINE bytes adds_conflict(const node_planes *fields, const board_lines *lines, planes chunk,
                           const tile_steps *s, bytes goal_line, bytes cell, const bool wide) {
    const unsigned length = MAX(fields->size.width, fields->size.height);
    bytes cells[MAX_LINE], with[MAX_LINE], without[MAX_LINE], longest_with = {0}, longest_without = {0};
    select_line(fields, chunk, s->vertical, goal_line, cells, length);
    for (unsigned i = 0; i < length; i++) {
        const bytes moved = cells[i] == s->to;
        cells[i] = choose(moved, cell, cells[i]);
        const bytes present = (cells[i] >= 0) & (line_of(lines, s->vertical, cells[i], wide) == goal_line);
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

INLINE void step(const lane_batch batch, const lane_component c, const bool wide) {
    const board_lines *lines = c.component->lines;
    for (size_t i = 0; i < batch.count; i += LANES) {
        const planes chunk = planes_from(batch.nodes, i);
        const tile_steps s = tile_steps_of(batch.fields, chunk);
        const step_lines line = step_lines_of(lines, &s, wide);
        /* A tile that takes a conflict into or out of its line reverses Manhattan distance's verdict. */
        const bytes leaves = line.from == line.goal, enters = line.to == line.goal;
        const bytes reversed = (leaves | enters) & adds_conflict(batch.fields, lines, chunk, &s, line.goal,
                                                                 choose(leaves, s.from, s.to), wide);
        spend_slack(chunk, &c, (moved_farther(line) ^ reversed) & 2);
    }
}

LANE_STEP(linear_conflict_lanes) { FOR_WIDTH(batch->fields, step, *batch, *c); }
