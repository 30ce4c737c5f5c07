/* Random boards, from a generator of our own so that a seed means the same everywhere. */
#include "base/random.h"
#include "puzzle/geometry.h"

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
        for (unsigned cell = slide_cells(goal->size) - 1; cell; cell--) {
            const unsigned other = random_below(state, cell + 1);
            const uint8_t tile = board->tiles[cell];
            board->tiles[cell] = board->tiles[other];
            board->tiles[other] = tile;
        }
    } while (!board_solvable(board, &target));
}

void slide_scramble_walk(const slide_board *goal, uint64_t moves, uint64_t *state, slide_board *board) {
    if (!state || !board || !slide_board_check(goal, NULL)) return;
    *board = *goal;
    for (unsigned undoing = MOVES; moves;) {
        const unsigned move = random_below(state, MOVES);
        if (move == undoing || !slide_board_move(board, (slide_move)move)) continue;
        undoing = move_opposite(move);
        moves--;
    }
}
