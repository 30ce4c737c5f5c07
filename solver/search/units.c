/* The division of an iteration into units: the move sequences of one length that never undo a move. */
#include "search/units.h"

#include "base/bytes.h"

static const uint64_t SCATTER = 2654435761; /* a prime above MAX_UNITS */

static uint32_t sequences_from(const units *u, unsigned cell, unsigned moves, unsigned length) {
    uint32_t count = 0;
    for (moves &= legal_moves(u->size, cell); moves; moves &= moves - 1)
        count += u->beneath[length - 1][cell_after(u->size, cell, lowest_bit(moves))][lowest_bit(moves)];
    return count;
}

bool units_init(units *u, slide_size size, unsigned blank, uint32_t wanted, unsigned max_depth) {
    *u = (units){.size = size, .blank = blank, .count = 1};
    if (wanted <= 1) return true;
    u->beneath = malloc(MAX_UNIT_DEPTH * sizeof *u->beneath);
    if (!u->beneath) return false;
    while (u->count < wanted && u->count <= MAX_UNITS / MOVES && u->depth < max_depth &&
           u->depth < MAX_UNIT_DEPTH) {
        for (unsigned cell = 0; cell < slide_cells(size); cell++)
            for (unsigned last = 0; last < MOVES; last++)
                u->beneath[u->depth][cell][last] =
                    u->depth ? sequences_from(u, cell, ~bit(move_opposite(last)), u->depth) : 1;
        u->count = sequences_from(u, blank, ALL_MOVES, ++u->depth);
    }
    return true;
}

void units_free(units *u) { free(u->beneath); }

unsigned unit_moves(const units *u, uint32_t unit, uint8_t moves[MAX_UNIT_DEPTH]) {
    uint32_t rank = (uint32_t)(unit * SCATTER % u->count);
    unsigned shared = 0;
    for (unsigned i = 0, cell = u->blank; i < u->depth; cell = cell_after(u->size, cell, moves[i++])) {
        if (rank) shared = i;
        for (moves[i] = 0;; moves[i]++) {
            const bool undoes = i && moves[i] == move_opposite(moves[i - 1]);
            const uint32_t count = undoes ? 0 : sequences_from(u, cell, bit(moves[i]), u->depth - i);
            if (rank < count) break;
            rank -= count;
        }
    }
    return shared;
}
