/* Building one table in memory, packed or classic. */
#include "builder/build.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/pages.h"
#include "builder/bfs.h"
#include "builder/coloured_bfs.h"

#include <sys/param.h>

/* The transposition turns squares of 32 blocks by 32 bits, for several words at once so that it vectorises,
 * and a patch of enough squares in a row to fill a cache line of the table. */
enum { SQUARE = 32, PATCH_WORDS = 8, PATCH_SQUARES = 16, PATCH_BLOCKS = SQUARE * PATCH_SQUARES };

/* The bitmap of seen states is done with when the image is made, so the image takes its pages. */
static size_t work_bytes(const table *t) { return MAX(bfs_bitmap_bytes(t->layout), table_image_bytes(t)); }

uint64_t build_table_bytes(const table *t) {
    if (t->pattern.coloured) return build_coloured_bytes(t);
    return work_bytes(t) + bfs_bitmap_bytes(t->layout) + bfs_graph_bytes(t->layout);
}
uint64_t build_classic_bytes(const layout *l) {
    return classic_bytes(l) + bfs_bitmap_bytes(l) + bfs_graph_bytes(l);
}

static void record_bit_one(void *bitmap, const word_map *map, uint32_t set, uint32_t block,
                           const uint32_t *restrict fresh, unsigned level) {
    (void)set;
    if (!(level & 2)) return;
    const size_t count = map->words;
    uint32_t *restrict words = (uint32_t *)bitmap + block * count;
    for (size_t w = 0; w < count; w++) words[w] |= fresh[w];
}

static inline void transpose_square(uint32_t square[SQUARE][PATCH_WORDS]) {
    static const uint32_t masks[] = {0x0000FFFF, 0x00FF00FF, 0x0F0F0F0F, 0x33333333, 0x55555555};
#pragma GCC unroll 5
    for (unsigned stage = 0; stage < COUNT_OF(masks); stage++) {
        const unsigned span = SQUARE / 2 >> stage;
        for (unsigned i = 0; i < SQUARE; i = (i + span + 1) & ~span) {
            for (unsigned w = 0; w < PATCH_WORDS; w++) {
                const uint32_t swapped = (square[i][w] >> span ^ square[i + span][w]) & masks[stage];
                square[i][w] ^= swapped << span;
                square[i + span][w] ^= swapped;
            }
        }
    }
}

static void transpose_patch(const layout *l, const word_map *map, const uint32_t *bitmap, size_t first_block,
                            size_t first_word, uint8_t *rows) {
    uint32_t patch[PATCH_SQUARES][SQUARE][PATCH_WORDS];
    const size_t blocks = MIN(PATCH_BLOCKS, l->block_count - first_block), row_bytes = table_row_bytes(l);
    if (blocks < PATCH_BLOCKS) memset(patch, 0, sizeof patch);
    for (size_t b = 0; b < blocks; b++)
        memcpy(patch[b / SQUARE][b % SQUARE], bitmap + (first_block + b) * map->words + first_word,
               sizeof patch[0][0]);
    for (size_t s = 0; s < howmany(blocks, SQUARE); s++) transpose_square(patch[s]);
    const size_t squares = MIN(PATCH_SQUARES, (row_bytes - first_block / 8) / sizeof(uint32_t));
    for (size_t w = 0; w < MIN(PATCH_WORDS, map->words - first_word); w++)
        for (size_t column = 0; column < map->columns; column++) {
            uint8_t *out = rows + map->order[first_word + w][column] * row_bytes + first_block / 8;
            for (size_t s = 0; s < squares; s++) number_store(out + 4 * s, 4, patch[s][column][w]);
        }
}

typedef struct {
    const layout *layout;
    const word_map *map;
    const uint32_t *bitmap;
    uint8_t *rows;
} transposition;

/* Turns the bitmap, which is by block, into the table's rows, which are by order. */
static uint64_t transpose_blocks(const void *context, size_t task) {
    const transposition *t = context;
    for (size_t word = 0; word < t->map->words; word += PATCH_WORDS)
        transpose_patch(t->layout, t->map, t->bitmap, task * PATCH_BLOCKS, word, t->rows);
    return 0;
}

bool build_table(store_call *call, table *t, slide_error *error) {
    assert(mutex_held(&call->store->build_lock));
    if (t->pattern.coloured) return build_coloured(call, t, error);
    const layout *l = t->layout;
    word_map *map = malloc(sizeof *map);
    void *work = pages_alloc(work_bytes(t));
    uint32_t *bit_one = pages_alloc(bfs_bitmap_bytes(l));
    uint64_t histogram[SLIDE_MAX_DISTANCE + 1];
    if (map) word_map_init(map, l);
    const bool ok = ((map && work && bit_one) || fail_memory(error)) &&
                    bfs_run(call, &(bfs_request){t, map, work, record_bit_one, bit_one}, histogram, error);
    if (ok) {
        pages_shrink(work, work_bytes(t), table_image_bytes(t));
        team_loop(&call->team, howmany(l->block_count, PATCH_BLOCKS), transpose_blocks,
                  &(transposition){l, map, bit_one, (uint8_t *)work + TABLE_HEADER_BYTES});
        format_seal(t, work, histogram, &call->team);
        t->image = work;
        t->file = (mapping){0};
    } else {
        pages_free(work, work_bytes(t));
    }
    pages_free(bit_one, bfs_bitmap_bytes(l));
    free(map);
    return ok;
}

static void record_first_level(void *context, const word_map *map, uint32_t set, uint32_t block,
                               const uint32_t *fresh, unsigned level) {
    (void)block;
    const classic_table *classic = context;
    uint8_t *distances = classic->distances + (size_t)set * classic->layout->orders;
    for (size_t w = 0; w < map->words; w++)
        for (uint32_t bits = fresh[w]; bits; bits &= bits - 1) {
            uint8_t *distance = &distances[map->order[w][lowest_bit(bits)]];
            *distance = (uint8_t)MIN(*distance, level);
        }
}

bool build_classic(store_call *call, const table *t, classic_table *classic, slide_error *error) {
    assert(mutex_held(&call->store->build_lock));
    const layout *l = t->layout;
    word_map *map = malloc(sizeof *map);
    uint32_t *seen = pages_alloc(bfs_bitmap_bytes(l));
    classic_table built = {l, pages_alloc(classic_bytes(l))};
    bool ok = (map && seen && built.distances) || fail_memory(error);
    if (ok) {
        word_map_init(map, l);
        memset(built.distances, CLASSIC_UNREACHABLE, classic_bytes(l));
        uint64_t histogram[SLIDE_MAX_DISTANCE + 1];
        ok = bfs_run(call, &(bfs_request){t, map, seen, record_first_level, &built}, histogram, error);
    }
    if (ok)
        *classic = built;
    else
        pages_free(built.distances, classic_bytes(l));
    pages_free(seen, bfs_bitmap_bytes(l));
    free(map);
    return ok;
}
