/* Boards, goals and moves. */
#ifndef SLIDE_BOARD_H
#define SLIDE_BOARD_H

#include <slide/base.h>

enum { SLIDE_MAX_CELLS = 256, SLIDE_BOARD_TEXT_BYTES = 4 * SLIDE_MAX_CELLS };

/* Each side is at least 2. Where a size is optional, 0x0 means unknown. */
typedef struct {
    uint8_t width, height;
} slide_size;

/* The tile in each cell, row by row; 0 is the blank. */
typedef struct {
    slide_size size;
    uint8_t tiles[SLIDE_MAX_CELLS];
} slide_board;

typedef enum {
    SLIDE_GOAL_LAST,
    SLIDE_GOAL_FIRST,
    SLIDE_GOAL_SPIRAL,
    SLIDE_GOAL_CUSTOM,
    SLIDE_GOAL_PARTIAL /* a custom one with "?" in some cells */
} slide_goal_kind;

typedef struct {
    slide_goal_kind kind;
    slide_board custom; /* read only for SLIDE_GOAL_CUSTOM and SLIDE_GOAL_PARTIAL */
    /* Read only for SLIDE_GOAL_PARTIAL. Bit c % 64 of word c / 64 is set if cell c has a "?". What `custom`
     * has in those cells, the blank too, may end in any of them. */
    uint64_t unnamed[SLIDE_MAX_CELLS / 64];
    uint64_t reserved[4]; /* for later kinds of goal, and read only for those */
} slide_goal;

/* Where the blank goes in one *step*, which slides one tile. Sequences of these are arrays of uint8_t. */
typedef enum { SLIDE_UP, SLIDE_LEFT, SLIDE_RIGHT, SLIDE_DOWN } slide_move;

static inline unsigned slide_cells(slide_size size) { return (unsigned)size.width * size.height; }

/* Reads "WxH". */
SLIDE_API bool slide_size_parse(const char *text, slide_size *size, slide_error *error);

/* Checks the size, and that each tile appears once. */
SLIDE_API bool slide_board_check(const slide_board *board, slide_error *error);

SLIDE_API bool slide_board_equal(const slide_board *a, const slide_board *b);

/* Writes "1 2 3/4 5 0" and returns `text`. */
SLIDE_API const char *slide_board_format(const slide_board *board, char text[SLIDE_BOARD_TEXT_BYTES]);

/* Makes one move. Returns false, and changes nothing, if the blank would leave the board. */
SLIDE_API bool slide_board_move(slide_board *board, slide_move move);

/* Whether moves can turn one board into another of the same size. */
SLIDE_API bool slide_board_solvable(const slide_board *board, const slide_board *goal);

/* The goal as a board of this size, or for a partial one a board that meets it. Fails if a custom goal has
 * another size. */
SLIDE_API bool slide_goal_board(const slide_goal *goal, slide_size size, slide_board *board,
                                slide_error *error);

/* "last", "first" or "spiral", else the board, with any "?", written into `text`. */
SLIDE_API const char *slide_goal_format(const slide_goal *goal, char text[SLIDE_BOARD_TEXT_BYTES]);

/* Random boards. `state` starts as a seed, and the same seed gives the same boards on every platform. */

/* Uniform over the boards that can reach `goal`. */
SLIDE_API void slide_scramble(const slide_board *goal, uint64_t *state, slide_board *board);
/* After `moves` random moves from `goal`, none of which undoes the last. */
SLIDE_API void slide_scramble_walk(const slide_board *goal, uint64_t moves, uint64_t *state,
                                   slide_board *board);

#endif
