/* A colouring's table in memory. */
#include "pdb/coloured_table.h"

unsigned coloured_code(const table *t, const uint8_t *cells, unsigned blank) {
    const uint8_t *row = coloured_row(t, arrangement_rank(t->arrangements, cells, blank));
    return coloured_mask_bytes(t->arrangements->cells) == 2 ? code_in_row(row, 2, blank)
                                                            : code_in_row(row, 4, blank);
}

typedef struct {
    uint8_t cells[SLIDE_MAX_TABLE_CELLS]; /* the blank's has its colour, 0 */
    unsigned blank, code;
} walker;

/* Makes a move that lowers the distance. */
static bool descend(const table *t, walker *w) {
    const slide_size size = t->pattern.size;
    for (unsigned move = 0; move < MOVES; move++) {
        walker next = *w;
        for (bool may_slide = true; may_slide && legal_moves(size, next.blank) & bit(move);
             may_slide = t->pattern.metric == SLIDE_MULTI_TILE) {
            const unsigned from = cell_after(size, next.blank, move);
            next.cells[next.blank] = next.cells[from];
            next.cells[next.blank = from] = 0;
            next.code = coloured_code(t, next.cells, from);
            if (next.code && distance_change(w->code, next.code) < 0) return *w = next, true;
        }
    }
    return false;
}

bool coloured_distance(const table *t, const uint8_t *cells, unsigned blank, unsigned *distance) {
    walker w = {.blank = blank, .code = coloured_code(t, cells, blank)};
    memcpy(w.cells, cells, t->arrangements->cells);
    w.cells[blank] = 0;
    for (*distance = 0; w.code && *distance <= SLIDE_MAX_DISTANCE; ++*distance) {
        if (memcmp(w.cells, t->pattern.colours, sizeof w.cells) == 0) return w.code == code_of_distance(0);
        if (!descend(t, &w)) break;
    }
    return false;
}
