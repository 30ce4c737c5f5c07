/* From the tokens of a board, and what was said of its size, to the board. */
#pragma once

#include "text/tokens/tokens.h"

/* Each is 0 if it was not stated. All but the last must hold of the board. */
typedef struct {
    unsigned width, height;
    unsigned sides[2];     /* of "8 2", which does not say which is the width */
    unsigned number;       /* of "size: 4": the side of a square, or the count of cells or of tiles */
    unsigned mentioned[2]; /* the width and height in a title, for the boards that they fit */
} stated_size;

static inline bool size_is_stated(const stated_size *s) {
    return s->width || s->height || s->sides[0] || s->number;
}

/* The number of cells that follows from it, or 0. */
static inline size_t stated_cells(const stated_size *s) {
    return s->width && s->height ? (size_t)s->width * s->height : (size_t)s->sides[0] * s->sides[1];
}

static inline stated_size stated_exactly(slide_size size) {
    return (stated_size){.width = size.width, .height = size.height};
}

size_t square_root(size_t n);
/* Whether some board has this many cells. */
bool has_shape(size_t cells);

/* Whether the tokens hold each tile once. */
bool is_permutation(const token *tokens, size_t count);
/* How many of the tokens repeat an earlier one's tile. */
size_t count_repeats(const token *tokens, size_t count);

/* On failure, `culprit` is the token in which the fault shows, or 0. */
bool board_from_tokens(const token *tokens, size_t count, const stated_size *size, slide_board *board,
                       size_t *culprit, slide_error *error);

/* Whether the token is last, first or spiral. */
bool goal_named(const token *t, slide_goal *goal);
/* The goal of a board of this size, which may have "?" among its tiles. It changes those tokens. */
bool goal_from_tokens(token *tokens, size_t count, slide_size size, slide_goal *goal, slide_error *error);
/* The same from text, which may also be a name. */
bool goal_from_text(const char *text, slide_size size, slide_goal *goal, slide_error *error);
