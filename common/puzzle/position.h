/* A board with each tile named by its cell in the goal, so that one search serves every goal. */
#pragma once

#include "puzzle/geometry.h"

typedef struct {
    slide_size size;
    uint8_t home;                   /* the blank's cell in the goal, and so its name */
    uint8_t where[SLIDE_MAX_CELLS]; /* each tile's cell */
    uint8_t at[SLIDE_MAX_CELLS];    /* each cell's tile */
} position;

/* One tile's step into the blank's cell. */
typedef struct {
    uint16_t tile, from, to, axis; /* the axis of the line that it changes: rows, for a vertical step */
} tile_step;

static inline tile_step tile_step_of(unsigned tile, unsigned from, unsigned to) {
    return (tile_step){(uint16_t)tile, (uint16_t)from, (uint16_t)to,
                       (from - to + 1 <= 2) ? AXIS_COLUMNS : AXIS_ROWS};
}

static inline position position_of(const slide_board *board, const slide_board *goal) {
    position p = {.size = board->size, .home = (uint8_t)board_blank(goal)};
    uint8_t name[SLIDE_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < slide_cells(p.size); cell++) name[goal->tiles[cell]] = (uint8_t)cell;
    for (unsigned cell = 0; cell < slide_cells(p.size); cell++) {
        p.at[cell] = name[board->tiles[cell]];
        p.where[p.at[cell]] = (uint8_t)cell;
    }
    return p;
}

static inline unsigned position_blank(const position *p) { return p->where[p->home]; }

static inline unsigned position_manhattan(const position *p) {
    unsigned sum = 0;
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
        if (tile != p->home) sum += cell_distance(p->size, p->where[tile], tile);
    return sum;
}

/* Slides the tile in `from`, which is beside the blank. */
static inline tile_step position_slide(position *p, unsigned from) {
    const uint8_t tile = p->at[from], home = p->home, to = p->where[home];
    p->where[tile] = to;
    p->at[to] = tile;
    p->where[home] = (uint8_t)from;
    p->at[from] = home;
    return tile_step_of(tile, from, to);
}
