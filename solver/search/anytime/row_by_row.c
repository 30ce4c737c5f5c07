/* Solving a row or column at a time.
 *
 * The unsolved cells are always a rectangle around the blank's home. Each round solves one of its shorter
 * edges and fixes those tiles, until 2x2 cells are left. A tile is walked home a step at a time, with the
 * blank going round it. There is always a way round, because no single cell cuts the free cells in two while
 * the edge has two of them left. So the edge's last two tiles go home together, by a search within 3x2 cells.
 */
#include "search/anytime/row_by_row.h"

#include "base/bytes.h"
#include "search/anytime/partial.h"

#include <assert.h>
#include <sys/param.h>

enum { WINDOW_CELLS = 6, NOT_REACHED = MOVES };

typedef struct {
    position p;
    bool fixed[SLIDE_MAX_CELLS];
    uint8_t legal[SLIDE_MAX_CELLS];
    move_list *moves;
} solver;

/* An edge of the rectangle. */
typedef struct {
    unsigned first, length;
    int along, inwards; /* what a step adds to a cell */
} edge;

/* A few cells, as an aim for the blank or as the room for a search. */
typedef struct {
    unsigned count;
    uint8_t cells[WINDOW_CELLS];
} cell_list;

static uint8_t cell_of(const edge *e, unsigned along, unsigned inwards) {
    return (uint8_t)((int)e->first + (int)along * e->along + (int)inwards * e->inwards);
}

/* The count if the cell is not there. */
static unsigned index_in(const cell_list *list, unsigned cell) {
    unsigned i = 0;
    while (i < list->count && list->cells[i] != cell) i++;
    return i;
}

static void make_move(solver *s, unsigned move) {
    position_move(&s->p, move);
    move_list_add(s->moves, move);
}

/* Takes the blank to the nearest of these cells, without moving the tile or a fixed one. */
static void bring_blank(solver *s, const cell_list *aims, unsigned tile) {
    const unsigned blank = position_blank(&s->p);
    uint8_t queue[SLIDE_MAX_CELLS], onwards[SLIDE_MAX_CELLS];
    bool closed[SLIDE_MAX_CELLS];
    memcpy(closed, s->fixed, sizeof closed);
    closed[s->p.where[tile]] = true;
    unsigned queued = 0;
    for (unsigned i = 0; i < aims->count; i++) {
        if (closed[aims->cells[i]]) continue;
        closed[queue[queued++] = aims->cells[i]] = true;
        onwards[aims->cells[i]] = NOT_REACHED;
    }
    for (unsigned next = 0; next < queued && !closed[blank]; next++)
        for (unsigned rest = s->legal[queue[next]]; rest; rest &= rest - 1) {
            const unsigned cell = cell_after(s->p.size, queue[next], lowest_bit(rest));
            if (closed[cell]) continue;
            closed[queue[queued++] = (uint8_t)cell] = true;
            onwards[cell] = (uint8_t)move_opposite(lowest_bit(rest));
        }
    assert(closed[blank]);
    while (onwards[position_blank(&s->p)] != NOT_REACHED) make_move(s, onwards[position_blank(&s->p)]);
}

/* Moves the tile one cell nearer to `aim`, by whichever way the blank can open sooner. */
static void step_towards(solver *s, unsigned tile, unsigned aim) {
    const slide_size size = s->p.size;
    const unsigned from = s->p.where[tile];
    cell_list nearer = {0};
    for (unsigned rest = s->legal[from]; rest; rest &= rest - 1) {
        const unsigned cell = cell_after(size, from, lowest_bit(rest));
        if (cell_distance(size, cell, aim) < cell_distance(size, from, aim))
            nearer.cells[nearer.count++] = (uint8_t)cell;
    }
    bring_blank(s, &nearer, tile);
    for (unsigned rest = s->legal[position_blank(&s->p)]; s->p.where[tile] == from; rest &= rest - 1)
        if (cell_after(size, position_blank(&s->p), lowest_bit(rest)) == from) make_move(s, lowest_bit(rest));
}

static void place(solver *s, unsigned tile) {
    while (s->p.where[tile] != tile) step_towards(s, tile, tile);
    s->fixed[tile] = true;
}

/* The places in a window of two tiles and the blank. */
typedef struct {
    uint8_t first, second, blank;
} trio;

static trio trio_after(const solver *s, const cell_list *window, trio t, unsigned move) {
    const unsigned cell = window->cells[t.blank];
    if (!(s->legal[cell] & bit(move))) return t;
    const uint8_t to = (uint8_t)index_in(window, cell_after(s->p.size, cell, move));
    if (to == window->count) return t;
    return (trio){t.first == to ? t.blank : t.first, t.second == to ? t.blank : t.second, to};
}

/* Brings the tiles of the window's first two cells home, in the fewest moves within it. They and the blank
 * are in it. It searches breadth-first from all the ways to end, and then walks downhill. */
static void solve_window(solver *s, const cell_list *window) {
    uint8_t onwards[WINDOW_CELLS][WINDOW_CELLS][WINDOW_CELLS];
    trio queue[sizeof onwards];
    memset(onwards, NOT_REACHED, sizeof onwards);
    unsigned queued = 0;
    for (uint8_t blank = 2; blank < window->count; blank++) {
        queue[queued++] = (trio){0, 1, blank};
        onwards[0][1][blank] = 0;
    }
    for (unsigned next = 0; next < queued; next++)
        for (unsigned move = 0; move < MOVES; move++) {
            const trio t = trio_after(s, window, queue[next], move);
            if (onwards[t.first][t.second][t.blank] != NOT_REACHED) continue;
            onwards[t.first][t.second][t.blank] = (uint8_t)move_opposite(move);
            queue[queued++] = t;
        }
    for (const uint8_t *where = s->p.where;;) {
        const unsigned first = index_in(window, where[window->cells[0]]),
                       second = index_in(window, where[window->cells[1]]);
        if (first == 0 && second == 1) return;
        make_move(s, onwards[first][second][index_in(window, position_blank(&s->p))]);
    }
}

static void place_last_two(solver *s, const edge *e) {
    cell_list window = {WINDOW_CELLS, {0}};
    for (unsigned i = 0; i < WINDOW_CELLS; i++) window.cells[i] = cell_of(e, e->length - 2 + i % 2, i / 2);
    const unsigned inner = window.cells[0], corner = window.cells[1];
    if (s->p.where[inner] != inner || s->p.where[corner] != corner) {
        place(s, corner);
        while (index_in(&window, s->p.where[inner]) == WINDOW_CELLS) step_towards(s, inner, window.cells[2]);
        bring_blank(s, &window, inner);
        solve_window(s, &window);
    }
    s->fixed[inner] = s->fixed[corner] = true;
}

/* The blank can only circle, and 12 moves bring everything back. */
static void solve_square(solver *s, const rules *r) {
    uint8_t circle[12];
    unsigned count = 0, back = 0;
    for (position p = s->p; count < sizeof circle && !position_is_goal(&p, r); count++) {
        unsigned moves = position_moves(&p) & ~back;
        while (s->fixed[cell_after(p.size, position_blank(&p), lowest_bit(moves))]) moves &= moves - 1;
        position_move(&p, circle[count] = (uint8_t)lowest_bit(moves));
        back = bit(move_opposite(circle[count]));
    }
    assert(count < sizeof circle);
    move_list_append(s->moves, circle, count);
}

void solve_row_by_row(const problem *p, move_list *moves) {
    const position *start = &p->start;
    solver s = {.p = match_tiles(p), .moves = moves};
    list_legal_moves(start->size, s.legal);
    const int steps[AXES] = {[AXIS_ROWS] = start->size.width, [AXIS_COLUMNS] = 1};
    const unsigned home[AXES] = {
        [AXIS_ROWS] = start->home / start->size.width, [AXIS_COLUMNS] = start->home % start->size.width};
    unsigned low[AXES] = {0}, count[AXES];
    for (unsigned axis = 0; axis < AXES; axis++) count[axis] = line_count(start->size, axis);
    while (MAX(count[AXIS_ROWS], count[AXIS_COLUMNS]) > 2) {
        const unsigned axis = count[AXIS_ROWS] >= count[AXIS_COLUMNS] ? AXIS_ROWS : AXIS_COLUMNS,
                       high = low[axis] + count[axis] - 1;
        const bool from_low = home[axis] - low[axis] >= high - home[axis];
        const edge e = {(from_low ? low[axis] : high) * (unsigned)steps[axis] +
                            low[!axis] * (unsigned)steps[!axis],
                        count[!axis], steps[!axis], from_low ? steps[axis] : -steps[axis]};
        for (unsigned i = 0; i + 2 < e.length; i++) place(&s, cell_of(&e, i, 0));
        place_last_two(&s, &e);
        low[axis] += from_low;
        count[axis]--;
    }
    solve_square(&s, &p->rules);
    cut_at_goal(p, moves);
}
