/* How the builder lays out a block's k! bits so that a move maps whole words to whole words. */
#include "builder/word_map.h"

#include "base/bytes.h"

#include <sys/param.h>

unsigned block_words(const layout *l) { return howmany(l->orders, COLUMNS); }

static unsigned order_rank(const uint8_t *slots, unsigned tiles) {
    unsigned rank = 0;
    for (unsigned i = 0, weight = 1; i < tiles; weight *= ++i)
        for (unsigned j = 0; j < i; j++) rank += weight * (slots[j] > slots[i]);
    return rank;
}

/* Where the item in `slot` ends up when the one in `from` goes to `to`. */
static unsigned slot_after(unsigned slot, unsigned from, unsigned to) {
    if (slot == from) return to;
    slot -= slot > from;
    return slot + (slot >= to);
}

static void add_shift(column_shifts *shifts, unsigned source, unsigned target) {
    const unsigned left = target - MIN(source, target), right = source - MIN(source, target);
    unsigned i = 0;
    while (i < shifts->count && (shifts->terms[i].left != left || shifts->terms[i].right != right)) i++;
    shifts->count = MAX(shifts->count, i + 1);
    shifts->terms[i].mask |= bit(source);
    shifts->terms[i].left = left;
    shifts->terms[i].right = right;
}

static void map_rotation(word_map *map, unsigned rotation) {
    for (unsigned target = 0; target < COLUMNS; target++) {
        uint8_t slots[SLIDE_MAX_GROUP_TILES];
        order_slots(target, LOW_TILES, slots);
        for (unsigned i = 0; i < LOW_TILES; i++)
            slots[i] = (uint8_t)slot_after(slots[i], rotation / LOW_TILES, rotation % LOW_TILES);
        const unsigned source = map->rotated[rotation][target] = order_rank(slots, LOW_TILES);
        for (unsigned byte = 0; byte < 256; byte++)
            if (byte >> source % 8 & 1) map->column_bytes[rotation][source / 8][byte] |= bit(target);
        add_shift(&map->column_shifts[rotation], source, target);
    }
}

static matrix_source source_of(const uint8_t *matrix_of, unsigned low_slots, unsigned from, unsigned to) {
    unsigned moved = 0;
    for (unsigned rest = low_slots; rest; rest &= rest - 1)
        moved |= bit(slot_after(lowest_bit(rest), from, to));
    const bool low = low_slots & bit(from);
    const unsigned before = bit_count((low ? low_slots : ~low_slots) & (bit(from) - 1));
    const unsigned after = bit_count((low ? moved : ~moved) & (bit(to) - 1));
    const uint8_t rotation = (uint8_t)(before == after ? 0 : before * LOW_TILES + after);
    return (matrix_source){matrix_of[moved], low ? 0 : rotation, low ? rotation : 0};
}

void word_map_init(word_map *map, const layout *l) {
    const unsigned tiles = l->tiles, low = MIN(tiles, LOW_TILES);
    memset(map, 0, sizeof *map);
    uint8_t matrix_of[1 << SLIDE_MAX_GROUP_TILES] = {0}, low_slots[MAX_MATRICES] = {0};
    for (unsigned slots = 0; slots < bit(tiles); slots++)
        if (bit_count(slots) == low) {
            low_slots[map->matrices] = (uint8_t)slots;
            matrix_of[slots] = (uint8_t)map->matrices++;
        }
    map->columns = MIN(l->orders, COLUMNS);
    map->words = block_words(l);
    map->rows = map->words / l->binomial[tiles][low];
    for (uint32_t order = 0; order < l->orders; order++) {
        uint8_t slots[SLIDE_MAX_GROUP_TILES];
        order_slots(order, tiles, slots);
        unsigned mask = 0;
        for (unsigned i = 0; i < low; i++) mask |= bit(slots[i]);
        const unsigned word = matrix_of[mask] * map->rows + order_rank(slots + low, tiles - low);
        map->order[word][order % COLUMNS] = (uint16_t)order;
    }
    for (unsigned rotation = 0; rotation < ROTATIONS; rotation++) map_rotation(map, rotation);
    for (unsigned from = 0; from < tiles; from++)
        for (unsigned to = 0; to < tiles; to++)
            for (unsigned m = 0; m < map->matrices; m++)
                map->sources[from * SLIDE_MAX_GROUP_TILES + to][m] =
                    source_of(matrix_of, low_slots[m], from, to);
}
