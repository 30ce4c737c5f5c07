/* Moves to be shown, and a board on its way through them. */
#pragma once

#include "base/text.h"

#include <slide/slide.h>

typedef struct {
    const slide_board *start;
    const slide_target *target;
    const uint8_t *steps;
    size_t count;
    bool optimal;
    const slide_distance *distances; /* of a review; else NULL */
    double delay;                    /* seconds for each move, or 0 */
} recording;

/* Its own, or else one that ends it within a minute. */
double recording_delay(const recording *r);

static inline bool is_exact(slide_distance d) { return d.lower_bound == d.length; }

/* The moves that the one with this number, from 1, has lost for certain: 0, 1 or 2. */
static inline unsigned moves_lost(const slide_distance *distances, size_t move) {
    const unsigned after = distances[move].lower_bound + 1, before = distances[move - 1].length;
    return after > before ? after - before : 0;
}

typedef struct {
    const recording *recording;
    slide_board board;
    size_t made, length; /* moves */
    size_t step;         /* the next one */
    unsigned moved_count;
    uint8_t moved[SLIDE_MAX_CELLS],
        cells[SLIDE_MAX_CELLS]; /* the tiles of the last move, and where they went */
} cursor;

cursor cursor_at_start(const recording *r);
/* Stops at the end. */
void cursor_advance(cursor *c, size_t moves);
unsigned cell_of(const slide_board *board, unsigned tile);

/* "12", or "10 to 14" if the search was stopped. */
short_text distance_text(slide_distance d);
