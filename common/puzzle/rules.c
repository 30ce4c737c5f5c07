/* The rules as a search sees them. */
#include "puzzle/rules.h"

#include <string.h>

static bool are_one_pair_of_tiles(const slide_board *goal, const uint8_t *colours) {
    unsigned joined = 0;
    for (unsigned cell = 0; cell < slide_cells(goal->size); cell++)
        if (colours[cell] != cell) joined += goal->tiles[cell] && goal->tiles[colours[cell]] ? 1 : 2;
    return joined == 1;
}

/* If only two tiles are alike, a board can reach only one of their two orders. That is a whole goal, with far
 * better heuristics. */
rules rules_of(slide_metric metric, const slide_board *goal, const uint8_t *colours) {
    if (colours && are_one_pair_of_tiles(goal, colours)) colours = NULL;
    rules r = {.metric = metric};
    for (unsigned cell = 0; cell < slide_cells(goal->size); cell++) {
        const uint8_t first = r.colours[cell] = colours ? colours[cell] : (uint8_t)cell;
        r.next_alike[cell] = r.next_alike[first];
        r.next_alike[first] = (uint8_t)cell;
        r.partial |= first != cell;
    }
    r.blank_free = r.next_alike[board_blank(goal)] != board_blank(goal);
    return r;
}

bool rules_equal(const rules *a, const rules *b) {
    return a->metric == b->metric && memcmp(a->colours, b->colours, sizeof a->colours) == 0;
}

problem problem_of(const slide_board *board, const slide_board *goal, slide_metric metric,
                   const uint8_t *colours) {
    return (problem){*board, *goal, position_of(board, goal), rules_of(metric, goal, colours)};
}
