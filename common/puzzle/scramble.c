/* Random boards, from a generator of our own so that a seed means the same everywhere. */
#include "base/random.h"
#include "puzzle/geometry.h"

#include <slide/rules.h>

static unsigned random_below(uint64_t *state, unsigned bound) {
    uint64_t x;
    do x = random_next(state);
    while (x >= UINT64_MAX / bound * bound);
    return (unsigned)(x % bound);
}

void slide_scramble(const slide_board *goal, uint64_t *state, slide_board *board) {
    if (!state || !board || !slide_board_check(goal, NULL)) return;
    const slide_board target = *goal; /* `board` may be the goal itself */
    *board = target;
    do {
        for (unsigned cell = slide_cells(goal->size) - 1; cell; cell--)
            board_exchange(board, cell, random_below(state, cell + 1));
    } while (!board_solvable(board, &target));
}

/* Multi-tile moves go along rows and columns in turn, each to any cell of its line. */
static void walk_multi_tile(uint64_t moves, uint64_t *state, slide_board *board) {
    const unsigned width = board->size.width;
    for (unsigned axis = random_below(state, AXES); moves--; axis = !axis) {
        const unsigned blank = board_blank(board), line = axis == AXIS_ROWS ? blank / width : blank % width,
                       other = random_below(state, line_count(board->size, axis) - 1),
                       back = axis == AXIS_ROWS ? SLIDE_UP : SLIDE_LEFT;
        for (unsigned steps = other < line ? line - other : other + 1 - line; steps--;)
            slide_board_move(board, (slide_move)(other < line ? back : move_opposite(back)));
    }
}

void slide_scramble_walk_in(const slide_board *goal, slide_metric metric, uint64_t moves, uint64_t *state,
                            slide_board *board) {
    if (!state || !board || !slide_board_check(goal, NULL)) return;
    *board = *goal;
    if (metric == SLIDE_MULTI_TILE) walk_multi_tile(moves, state, board);
    for (unsigned undoing = MOVES; moves && metric == SLIDE_SINGLE_TILE;) {
        const unsigned move = random_below(state, MOVES);
        if (move == undoing || !slide_board_move(board, (slide_move)move)) continue;
        undoing = move_opposite(move);
        moves--;
    }
}

void slide_scramble_walk(const slide_board *goal, uint64_t moves, uint64_t *state, slide_board *board) {
    slide_scramble_walk_in(goal, SLIDE_SINGLE_TILE, moves, state, board);
}
