/* The numbering of abstract states, which depends only on the board and the number of tiles. */
#include "pdb/layout.h"

#include "base/bytes.h"
#include "base/pages.h"

/* Finds the regions in the order in which the snake enters them, and each gap's region. */
static unsigned survey(const layout *l, uint32_t places, uint32_t *regions, uint64_t *gap_regions) {
    uint32_t occupied = 0;
    for (uint32_t rest = places; rest; rest &= rest - 1) occupied |= bit(l->snake[lowest_bit(rest)]);
    unsigned count = 0, start = 0;
    uint64_t ends = places | UINT64_C(1) << slide_cells(l->size);
    *gap_regions = 0;
    for (unsigned gap = 0; ends; gap++, start = lowest_bit(ends) + 1, ends &= ends - 1) {
        if (start == lowest_bit(ends)) continue;
        unsigned region = 0;
        while (region < count && !(regions[region] & bit(l->snake[start]))) region++;
        if (region == count) regions[count++] = grid_region(&l->board, occupied, l->snake[start]);
        *gap_regions |= (uint64_t)region << REGION_BITS * gap;
    }
    return count;
}

unsigned layout_regions(const layout *l, uint32_t places, uint32_t regions[SLIDE_MAX_GROUP_TILES + 1]) {
    uint64_t gap_regions;
    return survey(l, places, regions, &gap_regions);
}

static size_t sets_bytes(const layout *l) { return ((size_t)l->set_count + 1) * sizeof *l->sets; }

layout *layout_new(slide_size size, unsigned tiles) {
    layout *l = malloc(sizeof *l);
    if (!l) return NULL;
    *l = (layout){.size = size, .board = grid_of(size), .tiles = tiles, .orders = 1};
    for (unsigned i = 2; i <= tiles; i++) l->orders *= i;
    for (unsigned cell = 0; cell < slide_cells(size); cell++) l->snake[cell] = (uint8_t)snake(size, cell);
    for (unsigned n = 0; n <= SLIDE_MAX_TABLE_CELLS; n++) {
        l->binomial[n][0] = 1;
        for (unsigned k = 1; n && k <= SLIDE_MAX_GROUP_TILES; k++)
            l->binomial[n][k] = l->binomial[n - 1][k - 1] + l->binomial[n - 1][k];
    }
    for (unsigned slot = 0; slot < SLIDE_MAX_GROUP_TILES; slot++)
        for (unsigned byte = 0; byte < 3; byte++)
            for (unsigned place = 0; place < SLIDE_MAX_TABLE_CELLS; place++)
                l->binomial_bytes[slot][byte][place] = (uint8_t)(l->binomial[place][slot + 1] >> 8 * byte);
    l->set_count = l->binomial[slide_cells(size)][tiles];
    l->sets = pages_alloc(sets_bytes(l));
    if (!l->sets) {
        free(l);
        return NULL;
    }
    uint32_t places = bit(tiles) - 1, regions[SLIDE_MAX_GROUP_TILES + 1];
    for (uint32_t rank = 0; rank < l->set_count; rank++, places = next_set(places)) {
        const unsigned count = survey(l, places, regions, &l->sets[rank]);
        l->sets[rank] |= (uint64_t)l->block_count << FIRST_BLOCK_SHIFT;
        l->block_count += count;
    }
    l->sets[l->set_count] = (uint64_t)l->block_count << FIRST_BLOCK_SHIFT;
    return l;
}

void layout_free(layout *l) {
    if (l) pages_free(l->sets, sets_bytes(l));
    free(l);
}

uint32_t layout_set(const layout *l, uint32_t rank) {
    uint32_t places = 0;
    for (unsigned k = l->tiles, place = slide_cells(l->size); k; k--) {
        do place--;
        while (l->binomial[place][k] > rank);
        rank -= l->binomial[place][k];
        places |= bit(place);
    }
    return places;
}

void order_slots(uint32_t order, unsigned tiles, uint8_t slots[SLIDE_MAX_GROUP_TILES]) {
    for (unsigned i = 0; i < tiles && i < SLIDE_MAX_GROUP_TILES; order /= ++i) {
        slots[i] = (uint8_t)(i - order % (i + 1));
        for (unsigned j = 0; j < i; j++) slots[j] = (uint8_t)(slots[j] + (slots[j] >= slots[i]));
    }
}
