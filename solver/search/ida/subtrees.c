/* The division of an iteration into subtrees. */
#include "search/ida/subtrees.h"

#include "base/bytes.h"

#include <assert.h>

static const uint64_t SCATTER = 2654435761; /* a prime above MAX_SUBTREES */

static uint32_t sequences_from(const subtrees *d, unsigned cell, unsigned moves, unsigned length) {
    uint32_t count = 0;
    for (moves &= legal_moves(d->size, cell); moves; moves &= moves - 1)
        count += d->beneath[length - 1][cell_after(d->size, cell, lowest_bit(moves))][lowest_bit(moves)];
    return count;
}

bool subtrees_init(subtrees *d, slide_size size, unsigned blank, uint32_t wanted, unsigned max_depth) {
    *d = (subtrees){.size = size, .blank = blank, .count = 1};
    if (wanted <= 1) return true;
    d->beneath = malloc(MAX_SUBTREE_DEPTH * sizeof *d->beneath);
    if (!d->beneath) return false;
    while (d->count < wanted && d->count <= MAX_SUBTREES / MOVES && d->depth < max_depth &&
           d->depth < MAX_SUBTREE_DEPTH) {
        for (unsigned cell = 0; cell < slide_cells(size); cell++)
            for (unsigned last = 0; last < MOVES; last++)
                d->beneath[d->depth][cell][last] =
                    d->depth ? sequences_from(d, cell, ~bit(move_opposite(last)), d->depth) : 1;
        d->count = sequences_from(d, blank, ALL_MOVES, ++d->depth);
    }
    return true;
}

void subtrees_free(subtrees *d) { free(d->beneath); }

unsigned subtree_moves(const subtrees *d, uint32_t subtree, uint8_t moves[MAX_SUBTREE_DEPTH]) {
    assert(subtree < d->count);
    uint32_t rank = (uint32_t)(subtree * SCATTER % d->count);
    unsigned common = 0;
    for (unsigned i = 0, cell = d->blank; i < d->depth; cell = cell_after(d->size, cell, moves[i++])) {
        if (rank) common = i;
        for (moves[i] = 0;; moves[i]++) {
            const bool undoes = i && moves[i] == move_opposite(moves[i - 1]);
            const uint32_t count = undoes ? 0 : sequences_from(d, cell, bit(moves[i]), d->depth - i);
            if (rank < count) break;
            rank -= count;
        }
    }
    return common;
}
