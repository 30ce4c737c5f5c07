/* An estimate for multi-tile moves. A move along a column takes at most one tile across each border between
 * rows, so there are at least as many of those moves as the busiest such border has crossings. The same holds
 * for the other axis. A node's state is each border's crossings. */
#include "heuristic/kinds/crossings.h"

#include <sys/param.h>

/* Of one colour, on the first side of a border: its tiles, and the fewest and most that may end there. */
typedef struct {
    int tiles, fewest, most;
} side_count;

static side_count count_side(const board_lines *lines, const rules *r, unsigned home, const uint8_t *where,
                             size_t stride, border b, unsigned first) {
    const uint8_t *line = lines->of[b.axis];
    int tiles = 0, cells = 0, all = 0;
    unsigned tile = first;
    do {
        tiles += tile != home && line[where[tile * stride]] <= b.line;
        cells += line[tile] <= b.line;
        all++;
    } while ((tile = r->next_alike[tile]) != first);
    const bool has_blank = r->colours[first] == r->colours[home];
    return (side_count){tiles, cells - (has_blank && cells), cells - (has_blank && cells == all)};
}

static int must_cross(side_count n, int tiles) { return MAX(n.fewest - tiles, 0) + MAX(tiles - n.most, 0); }

unsigned border_crossings(const board_lines *lines, const rules *r, const position *p, border b) {
    int sum = 0;
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++) {
        if (r->colours[tile] != tile) continue;
        const side_count n = count_side(lines, r, p->home, p->where, 1, b, tile);
        sum += must_cross(n, n.tiles);
    }
    return (unsigned)sum;
}

int crossings_change(const component *c, unsigned home, const uint8_t *where, size_t stride, tile_step s) {
    const side_count n =
        count_side(c->lines, c->rules, home, where, stride, border_crossed(c->lines, s), s.tile);
    return must_cross(n, n.tiles) - must_cross(n, n.tiles + (s.from < s.to ? 1 : -1));
}

static unsigned border_count(slide_size size) { return size.width + size.height - 2U; }

static uint8_t *state_of(slide_size size, uint8_t *state, border b) {
    return state + (b.axis == AXIS_ROWS ? 0 : size.height - 1U) + b.line;
}

static unsigned busiest_borders(slide_size size, uint8_t *state) {
    unsigned most[AXES] = {0};
    for (unsigned axis = 0; axis < AXES; axis++)
        for (border b = {axis, 0}; b.line + 1 < line_count(size, axis); b.line++)
            most[axis] = MAX(most[axis], *state_of(size, state, b));
    return most[AXIS_ROWS] + most[AXIS_COLUMNS];
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    for (unsigned axis = 0; axis < AXES; axis++)
        for (border b = {axis, 0}; b.line + 1 < line_count(p->size, axis); b.line++)
            *state_of(p->size, state, b) = (uint8_t)border_crossings(c->lines, c->rules, p, b);
    return busiest_borders(p->size, state);
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    uint8_t *crossings = state_of(p->size, state, border_crossed(c->lines, s));
    *crossings = (uint8_t)(*crossings + crossings_change(c, p->home, p->where, 1, s));
    return busiest_borders(p->size, state);
}

const heuristic_kind CROSSINGS = {
    "crossings",
    "the most tiles that must pass between two rows, plus two columns; for multi-tile moves",
    start,
    step,
    .dominates = &ZERO,
    .state_bytes_for = border_count,
    .serves_multi_tile = true,
    .for_partial_goals = &CROSSINGS};
