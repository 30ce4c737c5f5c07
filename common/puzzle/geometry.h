/* Cells, their neighbours, and the symmetries of a board. */
#pragma once

#include <slide/board.h>

#include <stdlib.h>

enum { MOVES = 4, ALL_MOVES = 15, SYMMETRIES = 8 };
enum { AXIS_ROWS, AXIS_COLUMNS, AXES };

/* Each cell's row and column. A line is either. */
typedef struct {
    uint8_t of[AXES][SLIDE_MAX_CELLS];
} board_lines;

board_lines board_lines_of(slide_size size);
static inline unsigned line_count(slide_size size, unsigned axis) {
    return axis == AXIS_ROWS ? size.height : size.width;
}

static inline bool size_equal(slide_size a, slide_size b) {
    return a.width == b.width && a.height == b.height;
}

static inline bool size_valid(slide_size size) {
    return size.width >= 2 && size.height >= 2 && slide_cells(size) <= SLIDE_MAX_CELLS;
}

static inline unsigned move_opposite(unsigned move) { return SLIDE_DOWN - move; }
/* Turns moves into those that undo them. */
static inline void moves_reverse(uint8_t *moves, size_t count) {
    for (size_t i = 0; 2 * i < count; i++) {
        const unsigned early = moves[i];
        moves[i] = (uint8_t)move_opposite(moves[count - 1 - i]);
        moves[count - 1 - i] = (uint8_t)move_opposite(early);
    }
}

static inline bool move_vertical(unsigned move) { return move == SLIDE_UP || move == SLIDE_DOWN; }

/* What a move adds to the blank's cell. */
static inline int move_offset(slide_size size, unsigned move) {
    const int step = move_vertical(move) ? size.width : 1;
    return move < SLIDE_RIGHT ? -step : step;
}

static inline unsigned cell_after(slide_size size, unsigned cell, unsigned move) {
    return (unsigned)((int)cell + move_offset(size, move));
}

/* Bit m is set if move m keeps a blank in `cell` on the board. */
static inline unsigned legal_moves(slide_size size, unsigned cell) {
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a side is at least 2
    const unsigned x = cell % size.width, y = cell / size.width;
    return (unsigned)(y > 0) << SLIDE_UP | (unsigned)(x > 0) << SLIDE_LEFT |
           (unsigned)(x + 1 < size.width) << SLIDE_RIGHT | (unsigned)(y + 1 < size.height) << SLIDE_DOWN;
}

static inline unsigned cell_distance(slide_size size, unsigned a, unsigned b) {
    return (unsigned)(abs((int)(a % size.width) - (int)(b % size.width)) +
                      abs((int)(a / size.width) - (int)(b / size.width)));
}

/* legal_moves for each cell. */
void list_legal_moves(slide_size size, uint8_t *moves);

bool size_check(unsigned long width, unsigned long height, slide_size *size, slide_error *error);
unsigned board_blank(const slide_board *board);
/* slide_board_format, with "?" in the cells that are `unnamed`, which may be NULL. */
const char *board_format(const slide_board *board, const bool *unnamed, char text[SLIDE_BOARD_TEXT_BYTES]);

static inline void board_exchange(slide_board *board, unsigned a, unsigned b) {
    const uint8_t tile = board->tiles[a];
    board->tiles[a] = board->tiles[b];
    board->tiles[b] = tile;
}

static inline bool goal_leaves_unnamed(const slide_goal *goal, unsigned cell) {
    return goal->kind == SLIDE_GOAL_PARTIAL && goal->unnamed[cell / 64] >> cell % 64 & 1;
}

/* slide_board_solvable, for two boards of one size that have been checked. */
bool board_solvable(const slide_board *board, const slide_board *goal);

/* A symmetry is a number below SYMMETRIES: bit 0 mirrors left and right, bit 1 mirrors top and bottom, and
 * bit 2 then swaps rows with columns, which turns a WxH board into an HxW one. */
slide_size symmetry_size(unsigned symmetry, slide_size size);
unsigned symmetry_cell(unsigned symmetry, slide_size size, unsigned cell);
unsigned symmetry_move(unsigned symmetry, unsigned move);
/* For a set of the cells of a board that has at most 32. */
uint32_t symmetry_cells(unsigned symmetry, slide_size size, uint32_t cells);
/* Whether it maps the board onto itself and leaves `cell` in place. */
bool symmetry_fixes(unsigned symmetry, slide_size size, unsigned cell);

/* Sets of cells as bit masks, on a board of at most 32 cells. */
typedef struct {
    unsigned width;
    uint32_t all, has_left, has_right;
} grid;

grid grid_of(slide_size size);

static inline uint32_t grid_neighbours(const grid *g, uint32_t cells) {
    return ((cells & g->has_right) << 1 | (cells & g->has_left) >> 1 | cells << g->width |
            cells >> g->width) &
           g->all;
}

/* The cells that the blank can reach from `cell` without moving a tile of `occupied`. */
static inline uint32_t grid_region(const grid *g, uint32_t occupied, unsigned cell) {
    uint32_t region = UINT32_C(1) << cell;
    for (uint32_t before = 0; before != region;) {
        before = region;
        region |= grid_neighbours(g, region) & ~occupied;
    }
    return region;
}
