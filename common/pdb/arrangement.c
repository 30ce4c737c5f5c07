/* The numbering of a colouring's states. */
#include "pdb/arrangement.h"

#include <assert.h>
#include <sys/param.h>

static unsigned tiles_in(const arrangements *a, uint32_t stock) {
    unsigned tiles = 0;
    for (unsigned c = a->colours; c--; stock %= a->strides[c]) tiles += stock / a->strides[c];
    return tiles;
}

/* The zeros that fill the last syllable add nothing. One that its stock has no tiles for is never read. */
static void rank_syllables(arrangements *a, unsigned syllables, uint32_t *ranks) {
    const unsigned row = a->colours + 1;
    uint8_t digits[UINT8_MAX + 1][MAX_SYLLABLE_TILES];
    for (unsigned syllable = 0; syllable < syllables; syllable++)
        for (unsigned i = a->syllable_tiles, rest = syllable; i--; rest /= a->colours)
            a->syllable_strides[syllable] +=
                a->strides[digits[syllable][i] = (uint8_t)(rest % a->colours)] / row * syllables;
    a->syllable_start = a->all_tiles / row * syllables;
    a->syllable_ranks = ranks;
    for (uint32_t stock = 0; stock <= a->all_tiles; stock += row, ranks += syllables) {
        if ((a->cells - 1 - tiles_in(a, stock)) % a->syllable_tiles) continue;
        for (unsigned syllable = 0; syllable < syllables; syllable++)
            for (uint32_t i = 0, left = stock; i < a->syllable_tiles;
                 left -= MIN(left, a->strides[digits[syllable][i]]), i++)
                ranks[syllable] += a->before[left + digits[syllable][i]];
    }
}

arrangements *arrangements_new(const pattern *p) {
    arrangements head = {.size = p->size, .cells = slide_cells(p->size)};
    unsigned counts[MAX_COLOURS] = {0};
    for (unsigned cell = 0; cell < head.cells; cell++) {
        assert(p->colours[cell] < MAX_COLOURS);
        counts[p->colours[cell]]++;
        head.colours = MAX(head.colours, p->colours[cell] + 1U);
    }
    counts[0]--; /* the blank */
    const unsigned row = head.colours + 1;
    uint32_t length = row;
    for (unsigned c = 0; c < head.colours; length *= counts[c++] + 1) head.strides[c] = length;
    unsigned syllables = 1;
    for (; head.syllable_tiles < MAX_SYLLABLE_TILES && syllables * head.colours <= UINT8_MAX + 1;
         syllables *= head.colours)
        head.syllable_tiles++;
    head.syllable_count =
        howmany(head.cells - 2, head.syllable_tiles); /* the last tile follows from the others */
    arrangements *a =
        calloc(1, sizeof *a + ((size_t)length + (size_t)length / row * syllables) * sizeof *a->before);
    if (!a) return NULL;
    *a = head;
    a->before[a->colours] = 1;
    for (uint32_t stock = row; stock < length; stock += row)
        for (unsigned c = 0; c < a->colours; c++) {
            const bool in_stock = stock / a->strides[c] % (counts[c] + 1);
            a->before[stock + c + 1] =
                a->before[stock + c] + (in_stock ? a->before[stock - a->strides[c] + a->colours] : 0);
        }
    a->all_tiles = length - row;
    a->count = a->before[a->all_tiles + a->colours];
    rank_syllables(a, syllables, a->before + length);
    return a;
}

uint32_t arrangement_rank(const arrangements *a, const uint8_t *cells, unsigned blank) {
    uint32_t rank = 0, stock = a->all_tiles;
    for (unsigned cell = 0; cell < a->cells; cell++) {
        if (cell == blank) continue;
        rank += a->before[stock + cells[cell]];
        stock -= a->strides[cells[cell]];
    }
    return rank;
}

void arrangement_cells(const arrangements *a, uint32_t rank, unsigned blank, uint8_t *cells) {
    for (uint32_t cell = 0, stock = a->all_tiles; cell < a->cells; cell++) {
        cells[cell] = 0;
        if (cell == blank) continue;
        while (a->before[stock + cells[cell] + 1] <= rank) cells[cell]++;
        rank -= a->before[stock + cells[cell]];
        stock -= a->strides[cells[cell]];
    }
}
