/* Other rules: what counts as one move, and which boards count as solved. */
#ifndef SLIDE_RULES_H
#define SLIDE_RULES_H

#include <slide/board.h>

typedef enum {
    SLIDE_SINGLE_TILE, /* each step is a move */
    SLIDE_MULTI_TILE   /* steps in a row that go the same way are one move */
} slide_metric;

/* The lines of the goal that are to be solved: those furthest from its blank. */
typedef enum { SLIDE_WHOLE_GOAL, SLIDE_STAGE_ROW, SLIDE_STAGE_COLUMN, SLIDE_STAGE_FRINGE } slide_stage;

/* Zeroed, these are the usual rules. So are those of a NULL pointer. */
typedef struct {
    slide_metric metric;
    slide_stage stage;
    /* By tile: those with the same number but 0 may end in each other's cells. */
    uint8_t alike[SLIDE_MAX_CELLS];
    uint64_t reserved[8];
} slide_rules;

/* A goal under some rules, for one size. Its cells have colours, and each tile has the colour of its cell in
 * `board`. A board is solved when each tile stands in a cell of its colour. */
typedef struct {
    slide_board board;
    uint8_t colours[SLIDE_MAX_CELLS]; /* by cell: the lowest cell of the same colour */
    bool unnamed[SLIDE_MAX_CELLS];    /* by cell: whether it shows as "?". Those cells have one colour */
    bool partial;                     /* whether any two cells have one colour */
    slide_metric metric;
    uint64_t reserved[4];
} slide_target;

/* Why a board cannot be solved. An *inversion* is a pair of tiles which, read row by row, come in the other
 * order than in the goal. A step along a row changes none, and a step along a column takes a tile past
 * width - 1 others. */
typedef struct {
    unsigned inversions;
    unsigned blank_row, goal_row; /* of the blank, from 0 */
    uint8_t swap[2]; /* two tiles whose exchange makes the board solvable, and nearest to solved */
    uint64_t reserved[4];
} slide_parity;

/* "single" or "multi"; NULL for any other number. */
SLIDE_API const char *slide_metric_name(slide_metric metric);

/* Reads groups of tiles such as "1-4/5,6" into `rules->alike`. */
SLIDE_API bool slide_alike_parse(const char *text, slide_rules *rules, slide_error *error);
/* Writes them so, and returns `text`, which is empty if there are none. */
SLIDE_API const char *slide_alike_format(const slide_rules *rules, char text[SLIDE_BOARD_TEXT_BYTES]);

/* `goal` may be NULL for the default. Fails if the goal or the rules do not fit the size, or each other. */
SLIDE_API bool slide_target_of(const slide_goal *goal, const slide_rules *rules, slide_size size,
                               slide_target *target, slide_error *error);
/* Writes "1 2 3/? ? ?" and returns `text`. */
SLIDE_API const char *slide_target_format(const slide_target *target, char text[SLIDE_BOARD_TEXT_BYTES]);
SLIDE_API bool slide_target_reached(const slide_target *target, const slide_board *board);
SLIDE_API bool slide_target_solvable(const slide_target *target, const slide_board *board);
/* False unless the board is valid and unsolvable. */
SLIDE_API bool slide_target_why_unsolvable(const slide_target *target, const slide_board *board,
                                           slide_parity *why);

/* slide_scramble_walk, with moves of this metric. */
SLIDE_API void slide_scramble_walk_in(const slide_board *goal, slide_metric metric, uint64_t moves,
                                      uint64_t *state, slide_board *board);

/* Whether a distance in one metric never exceeds that in the other. */
static inline bool slide_metric_within(slide_metric metric, slide_metric other) {
    return metric == other || metric == SLIDE_MULTI_TILE;
}

/* How many of these steps the first move has. */
static inline size_t slide_move_steps(const uint8_t *steps, size_t count, slide_metric metric) {
    size_t taken = count > 0;
    while (metric == SLIDE_MULTI_TILE && taken < count && steps[taken] == steps[0]) taken++;
    return taken;
}

/* How many moves they are. */
static inline size_t slide_moves_length(const uint8_t *steps, size_t count, slide_metric metric) {
    size_t length = count;
    for (size_t i = 1; metric == SLIDE_MULTI_TILE && i < count; i++) length -= steps[i] == steps[i - 1];
    return length;
}

#endif
