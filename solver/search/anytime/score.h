/* The score by which the wide beam ranks boards of one depth: the lower, the nearer to the goal.
 *
 * A tile's *displacement* is the way from its cell to its home. The score has a term for each tile's
 * displacement, and one for each two cells that are at most 2 steps apart, by the displacements of both. The
 * pairs know that tiles which want to pass each other are dear, and that a train of tiles which all want to
 * follow the blank is cheap. No term depends on the goal, or on where the cells are. scripts/fit_score.c fits
 * the weights. The score is no lower bound, and proves nothing. */
#pragma once

#include "puzzle/rules.h"

enum {
    SCORE_UNIT = 32, /* a board that scores this much lower is e times as likely to lead to the solution */
    NEAR_CELLS = 12, /* around a cell; the first four are its neighbours, by move */
    CODE_REACH = 4,  /* a pair sees displacements only up to this, along each axis */
    CODE_SIDE = 2 * CODE_REACH + 1,
    BLANK_CODE = CODE_SIDE * CODE_SIDE,
    WALL_CODE,
    CODES,
    MOST_TILE_TERMS = 2 * SLIDE_MAX_CELLS,
    SCORE_WEIGHT_COUNT = 5438
};

/* By a near cell, the code of the displacement in the middle, and the code in that cell. */
typedef int16_t pair_table[NEAR_CELLS][CODES][CODES];

/* The weights, as a search reads them. */
typedef struct {
    const int16_t *weights;
    pair_table pairs; /* less what the pair would score with the blank in the middle */
} score_model;

void score_model_init(score_model *model, const int16_t weights[SCORE_WEIGHT_COUNT]);

/* The weights that are built in: one set is fitted to boards of up to 7x7, and the other to larger ones. Each
 * is laid out when it is first asked for, by any thread. Starts zeroed. */
typedef struct {
    score_model *_Atomic by_size[2];
} score_models;

/* NULL if memory fails. */
const score_model *score_model_for(score_models *models, slide_size size);
void score_models_free(score_models *models);

/* The score for one size and home of the blank. */
typedef struct {
    const score_model *model;
    slide_size size;
    unsigned cells, home;
    bool blank_free;
    uint8_t legal[SLIDE_MAX_CELLS];
    uint16_t near[SLIDE_MAX_CELLS][NEAR_CELLS]; /* `cells` stands for those off the board */
    /* By cell and tile */
    uint8_t codes[SLIDE_MAX_CELLS + 1][SLIDE_MAX_CELLS], distances[SLIDE_MAX_CELLS][SLIDE_MAX_CELLS];
    uint8_t to_go[SLIDE_MAX_CELLS]
                 [SLIDE_MAX_CELLS]; /* the distance, but 0 for a tile that may end anywhere */
    int32_t tile_scores[SLIDE_MAX_CELLS][SLIDE_MAX_CELLS];
} score_tables;

void score_tables_init(score_tables *t, const score_model *model, slide_size size, unsigned home);
/* Makes the tiles of a partial goal's filler colour seem at home in any cell. */
void score_tables_neglect(score_tables *t, const rules *r, unsigned filler);
/* Adds a little noise, so that beams of one width go different ways. */
void score_tables_shake(score_tables *t, uint64_t *random);

/* The codes around the blank, which all of its moves share. In these two, at[cells] must be readable. */
typedef struct {
    uint8_t of[NEAR_CELLS];
} near_codes;

static inline near_codes score_near_codes(const score_tables *t, const uint8_t *at, unsigned blank) {
    near_codes codes;
#pragma GCC unroll 12
    for (unsigned i = 0; i < NEAR_CELLS; i++)
        codes.of[i] = t->codes[t->near[blank][i]][at[t->near[blank][i]]];
    return codes;
}

/* What a legal move adds to the score. */
static inline int score_change(const score_tables *t, const uint8_t *at, unsigned blank,
                               const near_codes *around, unsigned move) {
    const unsigned from = t->near[blank][move], tile = at[from];
    const unsigned before = t->codes[from][tile], after = t->codes[blank][tile];
    const pair_table *pairs = &t->model->pairs;
    int change = t->tile_scores[blank][tile] - t->tile_scores[from][tile] + t->tile_scores[from][t->home] -
                 t->tile_scores[blank][t->home] + (*pairs)[move][after][BLANK_CODE] -
                 (*pairs)[move][after][around->of[move]];
#pragma GCC unroll 12
    for (unsigned i = 0; i < NEAR_CELLS; i++) {
        const unsigned cell = t->near[from][i];
        change += (*pairs)[i][after][around->of[i]] - (*pairs)[i][before][t->codes[cell][at[cell]]];
    }
    return change;
}

/* The score as a sum of weights, which are given by their numbers. */

/* Lists those that a tile, or the blank, adds by itself, and returns how many they are. */
unsigned score_tile_terms(slide_size size, unsigned home, unsigned cell, unsigned tile,
                          uint16_t terms[MOST_TILE_TERMS]);
/* Pairs that a symmetry maps onto each other share a weight. */
void score_pair_terms(pair_table terms);
