/* Where the wide beam's blank should go. */
#include "search/anytime/guide.h"

#include <string.h>
#include <sys/param.h>

/* The pull is a price for each step from the tile, but the first few. */
enum { FREE_STEPS = 2, LEAST_PULL = 1, PULL_GROWTH = 2, MOST_PULL = 3 * SCORE_UNIT };
enum { LONG_BY = 8 }; /* cells more one way than the other make a board long */

/* Draws the blank to the tile of the unsolved cell that is furthest from the blank's home, and the more so
 * the longer the beam has gained nothing. */
static void price_fetching(guide *g, const score_tables *t, const uint8_t *at, unsigned stalled) {
    const uint8_t *from_home = t->distances[t->home];
    unsigned wanted = t->home, holder = t->home;
    for (unsigned cell = 0; cell < t->cells; cell++)
        if (t->to_go[cell][at[cell]] && from_home[at[cell]] > from_home[wanted]) wanted = at[holder = cell];
    const int32_t pull = (int32_t)MIN(LEAST_PULL + PULL_GROWTH * stalled, MOST_PULL);
    for (unsigned cell = 0; cell < t->cells; cell++)
        g->prices[cell] = pull * MAX(t->distances[holder][cell] - FREE_STEPS, 0);
}

/* On a long board the tiles near an end mostly want to leave it. A blank that goes there pushes them the
 * right way and one that comes back the wrong way, so it would never come back. This takes that slope out,
 * and leaves only the gain from choosing which tiles to push. */
static void level_slope(guide *g, const score_tables *t, const uint8_t *at, unsigned axis) {
    const unsigned lines = line_count(t->size, axis), breadth = line_count(t->size, !axis),
                   along = axis == AXIS_ROWS ? t->size.width : 1,
                   across = axis == AXIS_ROWS ? 1 : t->size.width;
    bool past_blank = false;
    int32_t price = 0;
    for (unsigned line = 1; line < lines; line++) {
        for (unsigned i = 0; i < breadth; i++) past_blank |= at[(line - 1) * along + i * across] == t->home;
        int32_t slope = 0;
        for (unsigned i = 0, cell = line * along; i < breadth; i++, cell += across) {
            const unsigned tile = at[past_blank ? cell : cell - along];
            slope += t->tile_scores[cell - along][tile] - t->tile_scores[cell][tile];
        }
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a side is at least 2
        price -= slope / (int32_t)breadth;
        for (unsigned i = 0; i < breadth; i++) g->prices[line * along + i * across] += price;
    }
}

void guide_init(guide *g, const score_tables *t, const uint8_t *at, unsigned stalled) {
    price_fetching(g, t, at, stalled);
    for (unsigned axis = 0; axis < AXES; axis++)
        if (line_count(t->size, axis) >= line_count(t->size, !axis) + LONG_BY) level_slope(g, t, at, axis);
}
