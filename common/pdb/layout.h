/* The numbering of abstract states, which depends only on the board and the number of tiles.
 *
 * Cells are numbered as places along a snake: the top row from the left, the next from the right, and so on.
 * A state is a *block* (the set of occupied places, and the free region that holds the blank) and an *order*
 * (which tile is where within the set). The k tiles cut the snake into k + 1 *gaps*. Each gap is connected,
 * so the number of tiles before the blank tells its region, and no look-up needs a flood fill. */
#pragma once

#include "pdb/pattern.h"

/* A set's word has each gap's region in 4 bits, and above those the set's first block. */
enum { REGION_BITS = 4, FIRST_BLOCK_SHIFT = REGION_BITS * (SLIDE_MAX_GROUP_TILES + 1) };

typedef struct {
    slide_size size;
    grid board;
    unsigned tiles;
    uint32_t orders; /* tiles! */
    uint32_t set_count, block_count;
    uint64_t *sets; /* by rank; one more word ends the last set's blocks */
    uint32_t binomial[SLIDE_MAX_TABLE_CELLS + 1][SLIDE_MAX_GROUP_TILES + 1];
    uint8_t binomial_bytes[SLIDE_MAX_GROUP_TILES][3]
                          [SLIDE_MAX_TABLE_CELLS]; /* for kernels: each byte of C(place, slot + 1) */
    uint8_t snake[SLIDE_MAX_TABLE_CELLS];
} layout;

typedef struct {
    uint32_t set, block, order;
} state_index;

layout *layout_new(slide_size size, unsigned tiles);
void layout_free(layout *l);

/* The mask of places of the set with this rank, and the mask of the next rank. */
uint32_t layout_set(const layout *l, uint32_t rank);
static inline uint32_t next_set(uint32_t places) {
    const uint64_t carried = (uint64_t)places + (places & -places);
    return (uint32_t)(carried | (places ^ carried) >> 2 >> __builtin_ctz(places));
}

/* The regions beside a set of places, as masks of cells in order of block. Returns their number. */
unsigned layout_regions(const layout *l, uint32_t places, uint32_t regions[SLIDE_MAX_GROUP_TILES + 1]);

/* The inverse of the order's rank: where in the set each tile stands, from 0. */
void order_slots(uint32_t order, unsigned tiles, uint8_t slots[SLIDE_MAX_GROUP_TILES]);

static inline uint64_t layout_entries(const layout *l) { return (uint64_t)l->block_count * l->orders; }
static inline uint32_t first_block(uint64_t set) { return (uint32_t)(set >> FIRST_BLOCK_SHIFT); }
static inline uint32_t block_of(uint64_t set, unsigned gap) {
    return first_block(set) + (uint32_t)(set >> REGION_BITS * gap & 15);
}

/* The index of the state with tile i at places[i].
 *   set   = the sum over the tiles of C(place, 1 + the tiles at lower places)
 *   order = the sum over the tiles of i! * (the tiles below i at higher places) */
static inline state_index layout_index(const layout *l, const uint8_t *places, unsigned blank) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t packed = UINT64_MAX / 255 * 127; /* a place a byte; absent tiles lie past every place */
    for (unsigned i = l->tiles; i-- > 0;) packed = packed << 8 | places[i];
    packed |= ones << 7;
    state_index index = {0};
    for (unsigned i = 0, weight = 1; i < l->tiles; weight *= ++i) {
        /* Byte j of the product counts the tiles 0..j at this tile's place or higher. */
        const uint64_t higher = ((packed - ones * places[i]) >> 7 & ones) * ones;
        index.order += weight * (uint32_t)((higher >> 8 * i & 255) - 1);
        index.set += l->binomial[places[i]][SLIDE_MAX_GROUP_TILES + 1 - (higher >> 56)];
    }
    const uint64_t after_blank = ((packed - ones * blank) >> 7 & ones) * ones >> 56;
    index.block = block_of(l->sets[index.set], SLIDE_MAX_GROUP_TILES - (unsigned)after_blank);
    return index;
}
