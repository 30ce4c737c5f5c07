/* A board with each tile named by its cell in the goal, so that one search serves every goal. */
#pragma once

#include "puzzle/geometry.h"

typedef struct {
    slide_size size;
    uint8_t home;                   /* the blank's cell in the goal, and so its name */
    uint8_t where[SLIDE_MAX_CELLS]; /* each tile's cell */
    uint8_t at[SLIDE_MAX_CELLS];    /* each cell's tile */
    slide_board goal;               /* the tiles' own numbers */
} position;

/* A tile's move from one cell to the next. */
typedef struct {
    uint8_t tile, from, to;
} shift;

static inline position position_of(const slide_board *board, const slide_board *goal) {
    position p = {.size = board->size, .home = (uint8_t)board_blank(goal), .goal = *goal};
    uint8_t name[SLIDE_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < slide_cells(p.size); cell++) name[goal->tiles[cell]] = (uint8_t)cell;
    for (unsigned cell = 0; cell < slide_cells(p.size); cell++) {
        p.at[cell] = name[board->tiles[cell]];
        p.where[p.at[cell]] = (uint8_t)cell;
    }
    return p;
}

static inline unsigned position_blank(const position *p) { return p->where[p->home]; }

/* Moves the tile in `from`, which is beside the blank. */
static inline shift position_slide(position *p, unsigned from) {
    const shift s = {p->at[from], (uint8_t)from, p->where[p->home]};
    p->where[s.tile] = s.to;
    p->at[s.to] = s.tile;
    p->where[p->home] = s.from;
    p->at[s.from] = p->home;
    return s;
}

static inline shift position_move(position *p, unsigned move) {
    return position_slide(p, cell_after(p->size, position_blank(p), move));
}
