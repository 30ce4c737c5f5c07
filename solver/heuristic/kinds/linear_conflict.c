/* Manhattan distance plus linear conflict (Hansson, Mayer and Yung).
 *
 * Tiles that are in their goal line cannot pass each other within it. Those that stay form an increasing
 * subsequence, and each of the others must leave and come back, for 2 moves that Manhattan distance does not
 * count. The popular count of inverted pairs is larger, and not admissible.
 *
 * Under a partial goal, only the tiles that are like no other conflict. */
#include "heuristic/kinds/manhattan.h"

#include <sys/param.h>

/* The cells of the tiles that are in a line and belong there, in the order of their goal cells. */
typedef struct {
    unsigned count, before; /* `before` counts those whose goal cells come before the one that was left out */
    uint8_t cells[SLIDE_MAX_CELLS / 2];
} line_tiles;

/* In these, `alike` is the rules' next_alike, or NULL where that makes no difference. */
static inline void list_line(const board_lines *lines, const uint8_t *alike, const position *p, unsigned axis,
                             unsigned line, unsigned left_out, line_tiles *out) {
    const unsigned width = p->size.width, stride = axis == AXIS_ROWS ? 1 : width;
    const unsigned first = axis == AXIS_ROWS ? line * width : line;
    const unsigned end = axis == AXIS_ROWS ? first + width : slide_cells(p->size);
    unsigned count = 0, before = 0;
    for (unsigned tile = first; tile < end; tile += stride) {
        const bool listed = (lines->of[axis][p->where[tile]] == line) & (tile != p->home) &
                            (tile != left_out) & (!alike || alike[tile] == tile);
        out->cells[count] = p->where[tile];
        count += listed;
        before += listed & (tile < left_out);
    }
    out->count = count;
    out->before = before;
}

/* The fewest that must leave. */
static unsigned conflicts(const line_tiles *tiles) {
    uint8_t least_end[SLIDE_MAX_CELLS / 2]; /* of an increasing subsequence of each length */
    unsigned longest = 0;
    for (unsigned i = 0; i < tiles->count; i++) {
        unsigned length = longest;
        while (length && least_end[length - 1] > tiles->cells[i]) length--;
        least_end[length] = tiles->cells[i];
        longest = MAX(longest, length + 1);
    }
    return tiles->count - longest;
}

static unsigned line_conflicts(const component *c, const position *p, unsigned axis, unsigned line) {
    line_tiles tiles;
    list_line(c->lines, c->rules->partial ? c->rules->next_alike : NULL, p, axis, line, p->home, &tiles);
    return conflicts(&tiles);
}

/* How many more must leave once the tile that was left out stands in `cell`: 0 or 1. */
static unsigned added_conflict(line_tiles *tiles, unsigned cell) {
    bool inverted = false;
    for (unsigned i = 0; i < tiles->count; i++) inverted |= (tiles->cells[i] < cell) != (i < tiles->before);
    if (!inverted) return 0;
    const unsigned without = conflicts(tiles);
    for (unsigned i = tiles->count++; i > tiles->before; i--) tiles->cells[i] = tiles->cells[i - 1];
    tiles->cells[tiles->before] = (uint8_t)cell;
    return conflicts(tiles) - without;
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    unsigned value = manhattan_under(c->lines, c->rules, p);
    for (unsigned axis = 0; axis < AXES; axis++)
        for (unsigned line = 0; line < line_count(p->size, axis); line++)
            value += 2 * line_conflicts(c, p, axis, line);
    return value;
}

/* Only the tile's goal line can change, and only if the tile enters or leaves it. */
static inline unsigned add_conflicts(const component *c, const uint8_t *alike, const position *p, tile_step s,
                                     unsigned value) {
    const unsigned axis = s.axis;
    const uint8_t *line = c->lines->of[axis];
    if (line[s.from] != line[s.tile] && line[s.to] != line[s.tile]) return value;
    line_tiles others;
    list_line(c->lines, alike, p, axis, line[s.tile], s.tile, &others);
    return line[s.to] == line[s.tile] ? value + 2 * added_conflict(&others, s.to)
                                      : value - 2 * added_conflict(&others, s.from);
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    return add_conflicts(c, NULL, p, s, manhattan_after(c->lines, s, before));
}

static unsigned step_partial(const component *c, const position *p, tile_step s, unsigned before,
                             uint8_t *state) {
    const unsigned value = PARTIAL_MANHATTAN.step(c, p, s, before, state);
    const uint8_t *alike = c->rules->next_alike;
    return alike[s.tile] == s.tile ? add_conflicts(c, alike, p, s, value) : value;
}

static void explain(const component *c, const position *p, const uint8_t *state, slide_estimation *report) {
    for (unsigned axis = 0; axis < AXES; axis++)
        for (unsigned line = 0; line < line_count(p->size, axis); line++) {
            const unsigned removed = line_conflicts(c, p, axis, line);
            if (removed)
                report->conflicts[report->conflict_count++] =
                    (slide_conflict){axis == AXIS_ROWS, (uint8_t)line, (uint8_t)removed};
        }
}

lane_step EACH_VERSION(linear_conflict_lanes);

static const heuristic_kind PARTIAL = {"lc", .start = start, .step = step_partial, .explain = explain};

const heuristic_kind LINEAR_CONFLICT = {"lc",
                                        "Manhattan plus linear conflict",
                                        start,
                                        step,
                                        .synonyms = {"linear-conflict", "conflict"},
                                        .dominates = &MANHATTAN,
                                        .for_partial_goals = &PARTIAL,
                                        .explain = explain,
                                        .lanes = VERSIONS_BY_ISA(linear_conflict_lanes)};
