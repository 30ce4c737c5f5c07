/* Partial goals for the improver. */
#include "search/anytime/partial.h"

#include <limits.h>

unsigned filler_colour(const problem *p) {
    const unsigned cells = slide_cells(p->start.size);
    if (p->rules.blank_free) return p->rules.colours[p->start.home];
    uint16_t counts[SLIDE_MAX_CELLS] = {0};
    unsigned largest = 0;
    for (unsigned cell = 0; cell < cells; cell++)
        if (++counts[p->rules.colours[cell]] > counts[largest]) largest = p->rules.colours[cell];
    return counts[largest] > 1 && 3U * counts[largest] >= cells ? largest : NO_COLOUR;
}

/* Squares, so that no tile is left with far to go. */
static int cost_of(const board_lines *lines, unsigned cell, unsigned tile) {
    const int rows = lines->of[AXIS_ROWS][cell] - lines->of[AXIS_ROWS][tile],
              columns = lines->of[AXIS_COLUMNS][cell] - lines->of[AXIS_COLUMNS][tile];
    return rows * rows + columns * columns;
}

static int renaming_cost(const board_lines *lines, const position *p, unsigned a, unsigned b) {
    return cost_of(lines, p->where[a], b) + cost_of(lines, p->where[b], a) - cost_of(lines, p->where[a], a) -
           cost_of(lines, p->where[b], b);
}

static void exchange_names(position *p, unsigned a, unsigned b) {
    const uint8_t cell = p->where[a];
    p->at[p->where[a] = p->where[b]] = (uint8_t)a;
    p->at[p->where[b] = cell] = (uint8_t)b;
}

/* It exchanges names while that gains, and then once more, as cheaply as it can, if the parity has changed.
 */
position match_tiles(const problem *p) {
    position matched = p->start;
    if (!p->rules.partial) return matched;
    const board_lines lines = board_lines_of(matched.size);
    const uint8_t *next = p->rules.next_alike;
    const unsigned filler = filler_colour(p);
    unsigned exchanges = 0, cheapest[2] = {0};
    for (unsigned before = UINT_MAX; before != exchanges;) {
        before = exchanges;
        int least = INT_MAX;
        for (unsigned a = 0; a < slide_cells(matched.size); a++)
            for (unsigned b = next[a]; b != a; b = next[b]) {
                if (a == matched.home || b == matched.home) continue;
                const int cost = p->rules.colours[a] == filler ? 0 : renaming_cost(&lines, &matched, a, b);
                if (cost < 0) exchange_names(&matched, a, b), exchanges++;
                if (cost < least) least = cost, cheapest[0] = a, cheapest[1] = b;
            }
    }
    if (exchanges % 2) exchange_names(&matched, cheapest[0], cheapest[1]);
    return matched;
}

void cut_at_goal(const problem *p, move_list *moves) {
    if (!p->rules.partial || moves->failed) return;
    position now = p->start;
    unsigned made = 0;
    while (made < moves->length && !position_is_goal(&now, &p->rules))
        position_move(&now, moves->moves[made++]);
    moves->length = made;
}
