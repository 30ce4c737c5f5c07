/* Additive pattern databases, a vector of nodes at a time.
 *
 * A move changes one group of each PDB, so each lane needs one entry of one table, at the index that
 * pdb/layout.h defines. A look-up waits for memory far longer than it computes. So it goes in stages over the
 * whole batch, and the waits of all lanes overlap:
 *
 *   1. index_pdb          vector arithmetic gives each lane the set, order and gap of its moved tile's group
 *   2. prefetch_entries   each live lane turns those into an address, and asks for it
 *   3. read_entries       each reads its bit
 *   4. update_slack       vector arithmetic turns the bits into slacks
 *
 * Shorter bursts, alternating the stages over slices of the batch, are slower.
 *
 * Stage 1 works from the tiles' cells alone, so a node carries no index, only the last bit that it read for
 * each group. */
#include "heuristic/kinds/additive_pdb.h"
#include "heuristic/lane_steps.h"

enum { FEW_LANES = 96 };
enum { ABSENT = 64 }; /* a tile that a smaller group lacks stands at this place, plus twice its number */

/* For each lane, the state of the moved tile's group in one PDB. See layout_index(). */
typedef struct {
    _Alignas(64) uint8_t set_bytes[3][BATCH], order_digits[3][BATCH];
    uint8_t group[BATCH], region_shift[BATCH];
    uint8_t odd[BATCH]; /* -1 where the group's distance is odd */
    uint32_t set[BATCH];
    uint16_t order[BATCH];
} lane_indices;

typedef struct {
    const uint8_t *byte[BATCH];
    uint8_t block[BATCH]; /* its low byte */
} lane_reads;

/* Gives each lane the places, along its table's snake, of its own group's tiles, and returns the blank's.
 * Lanes differ in their group, so every group is read, and each lane keeps its own. Each group has its own
 * map from cells to places. Where one look-up can span all those maps, it is made once, after the selection.
 */
INLINE bytes select_places(const additive_pdb *pdb, planes nodes, bytes blank, bytes group, bytes *places,
                           const unsigned slots, const bool wide) {
    const bool spanned = WINDOW == 256 && pdb->group_count <= GROUPS_PER_BANK;
    bytes blank_place = {0};
    for (unsigned s = 0; s < slots; s++) places[s] = (bytes){0};
    for (unsigned g = 0; g < pdb->partition.group_count; g++) {
        if (pdb->shared & bit(g)) continue;
        const projection *p = &pdb->groups[g].projection;
        const bytes mine = group == splat(g);
        if (!spanned) blank_place |= mine & lookup(p->place, blank, wide);
#pragma GCC unroll 8
        for (unsigned s = 0; s < slots; s++) {
            const bytes cell = s < p->tile_count ? load(plane_at(nodes, p->tiles[s])) : splat(ABSENT + 2 * s);
            places[s] |= mine & (s < p->tile_count && !spanned ? lookup(p->place, cell, wide) : cell);
        }
    }
    if (!spanned) return blank_place;
    const bytes map = (bytes)((unsigned_bytes)group << 5);
#pragma GCC unroll 8
    for (unsigned s = 0; s < slots; s++)
        places[s] = choose(places[s] < ABSENT, lookup_window(pdb->places, map | places[s]), places[s]);
    return lookup_window(pdb->places, map | blank);
}

INLINE bytes thrice(bytes x) { return x + x + x; }
INLINE bytes twice(bytes x) { return plus(x, x); }

/* The order is the sum of s! * above[s], where above[s] counts the earlier tiles at higher places. That
 * outgrows a byte, so it is kept as three digits of weights 1, 5! and 7!, each summed by Horner's rule. */
INLINE void index_order(const bytes *places, const unsigned slots, lane_indices *out, size_t i) {
    bytes above[SLIDE_MAX_GROUP_TILES] = {{0}};
#pragma GCC unroll 8
    for (unsigned s = 1; s < slots; s++)
#pragma GCC unroll 8
        for (unsigned earlier = 0; earlier < s; earlier++) above[s] -= places[earlier] > places[s];
    store(out->order_digits[0] + i, above[1] + twice(above[2] + thrice(above[3] + twice(twice(above[4])))));
    store(out->order_digits[1] + i, above[5] + twice(thrice(above[6])));
    store(out->order_digits[2] + i, above[7]);
}

/* A sorting network: a fixed list of compare-and-swaps, which suits lanes because it has no branch. */
INLINE void sort_places(bytes *places, const unsigned slots) {
    static const uint8_t network[][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6},
                                         {3, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7}, {2, 4}, {3, 5},
                                         {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6}};
#pragma GCC unroll 19
    for (unsigned n = 0; n < sizeof network / sizeof *network; n++) {
        if (network[n][1] >= slots) continue;
        const bytes a = places[network[n][0]], b = places[network[n][1]];
        places[network[n][0]] = least(a, b);
        places[network[n][1]] = greatest(a, b);
    }
}

INLINE bytes carried(bytes sum, bytes term) { return (unsigned_bytes)sum < (unsigned_bytes)term; }

/* The set's rank is the sum of C(place, s + 1) over the sorted places. It takes up to three bytes, so each
 * byte of the terms is looked up and added apart, with the carries by hand. The first few terms are too small
 * to reach the third. */
INLINE void index_set(const layout *table_layout, bytes *places, const unsigned slots, const bool wide,
                      lane_indices *out, size_t i) {
    sort_places(places, slots);
    bytes low = places[0], middle = {0}, high = {0}, carries = {0};
#pragma GCC unroll 8
    for (unsigned s = 1; s < slots; s++) {
        const bytes place = places[s] & (places[s] < ABSENT); /* place 0 adds nothing */
        const bytes low_term = lookup(table_layout->binomial_bytes[s][0], place, wide);
        const bytes middle_term = lookup(table_layout->binomial_bytes[s][1], place, wide);
        low = plus(low, low_term);
        carries -= carried(low, low_term);
        middle = plus(middle, middle_term);
        if (wide && s >= 3) high = minus(high, carried(middle, middle_term));
        if (wide && s >= 4) high = plus(high, lookup32(table_layout->binomial_bytes[s][2], place));
    }
    middle = plus(middle, carries);
    store(out->set_bytes[0] + i, low);
    store(out->set_bytes[1] + i, middle);
    if (wide) store(out->set_bytes[2] + i, minus(high, carried(middle, carries)));
}

/* The gap is the number of the group's tiles before the blank. The distance is odd if the sum of the places
 * has another parity than in the goal, since every move changes one place by an odd number. */
INLINE void index_lanes(const node_planes *fields, const additive_pdb *pdb, planes nodes, size_t count,
                        lane_indices *restrict out, const unsigned slots, const bool wide) {
    for (size_t i = 0; i < count; i += LANES) {
        const planes chunk = planes_from(nodes, i);
        const bytes tile = load(plane_at(chunk, fields->tile)), group = lookup(pdb->group_of, tile, wide);
        bytes places[SLIDE_MAX_GROUP_TILES];
        const bytes blank =
            select_places(pdb, chunk, load(plane_at(chunk, fields->blank)), group, places, slots, wide);
        bytes gap = {0}, parity = lookup(pdb->goal_parity, tile, wide);
#pragma GCC unroll 8
        for (unsigned s = 0; s < slots; s++) {
            gap -= places[s] < blank;
            parity ^= places[s];
        }
        store(out->group + i, group);
        store(out->region_shift + i, twice(twice(gap)));
        store(out->odd + i, -(parity & 1));
        index_order(places, slots, out, i);
        index_set(pdb->groups[0].entry->table.layout, places, slots, wide, out, i);
    }
    for (size_t i = 0; i < count; i += LANES)
        for (size_t lane = i; lane < i + LANES; lane++) {
            out->set[lane] = (uint32_t)(out->set_bytes[0][lane] | out->set_bytes[1][lane] << 8 |
                                        (wide ? out->set_bytes[2][lane] << 16 : 0));
            out->order[lane] = (uint16_t)(out->order_digits[0][lane] + 120 * out->order_digits[1][lane] +
                                          (slots == 8 ? 5040 * out->order_digits[2][lane] : 0));
        }
}

/* The loops over slots are unrolled, for the least number that the largest group needs. */
INLINE void index_slots(const node_planes *fields, const additive_pdb *pdb, planes nodes, size_t count,
                        lane_indices *out, const bool wide) {
    if (pdb->largest <= 6)
        index_lanes(fields, pdb, nodes, count, out, 6, wide);
    else if (pdb->largest == 7)
        index_lanes(fields, pdb, nodes, count, out, 7, wide);
    else
        index_lanes(fields, pdb, nodes, count, out, 8, wide);
}

static void index_pdb(const node_planes *fields, const additive_pdb *pdb, planes nodes, size_t count,
                      lane_indices *out) {
    FOR_WIDTH(fields, index_slots, fields, pdb, nodes, count, out);
}

static __attribute__((noinline)) void prefetch_entries(const additive_pdb *pdb, const lane_indices *index,
                                                       const lane_list *live, lane_reads *restrict reads) {
#pragma GCC unroll 4
    for (size_t i = 0, count = live->count; i < count; i++) {
        const size_t lane = live->lanes[i], group = index->group[lane];
        const uint64_t set = pdb->sets[group][index->set[lane]];
        const uint64_t block = (set >> FIRST_BLOCK_SHIFT) + (set >> index->region_shift[lane] & 15);
        reads->block[lane] = (uint8_t)block;
        reads->byte[lane] = pdb->rows[group] + index->order[lane] * pdb->row_bytes[group] + block / 8;
        __builtin_prefetch(reads->byte[lane]);
    }
}

/* Reads the entries and updates the PDB's banks. `grew` gets, for each lane of an own group, whether its
 * value did. */
INLINE void read_entries(const lane_batch batch, const lane_component c, const lane_indices *index,
                         const lane_list *asking, const lane_reads *reads, uint8_t *grew, const bool wide) {
    const additive_pdb *pdb = c.component->tables;
    _Alignas(64) uint8_t entry[BATCH] = {0};
    static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 8
    for (size_t i = 0, n = asking->count; i < n; i++) {
        const size_t lane = asking->lanes[i];
        entry[lane] = *reads->byte[lane];
    }
    const unsigned tables = pdb->partition.group_count;
    for (size_t i = 0; i < batch.count; i += LANES) {
        const planes chunk = planes_from(batch.nodes, i);
        const bytes tile = load(plane_at(chunk, batch.fields->tile));
        const bytes now = (load(entry + i) & lookup16(BITS, load(reads->block + i) & 7)) != 0;
        bytes flipped = {0};
        for (unsigned bank = 0; bank * GROUPS_PER_BANK < tables; bank++) {
            uint8_t *bits = plane_at(chunk, c.state + bank);
            const bytes flip = (load(bits) ^ now) & lookup(pdb->flags[bank], tile, wide);
            store(bits, load(bits) ^ flip);
            flipped |= flip;
        }
        /* Counting up (0, 1, 2, 3) keeps bit 1 on the way to an odd number, and flips it on the way to an
         * even one. Counting down does the opposite. */
        store(grew + i, (flipped != 0) ^ load(index->odd + i));
    }
}

/* grew[i] is what read_entries gave for the i-th PDB, and `own` is this one's number. */
INLINE void update_slack(const lane_batch batch, const lane_component c, uint8_t (*grew)[BATCH], unsigned own,
                         const bool wide) {
    const additive_pdb *pdb = c.component->tables;
    const unsigned tables = pdb->partition.group_count;
    const uint32_t shared = pdb->shared;
    for (size_t i = 0; i < batch.count; i += LANES) {
        const planes chunk = planes_from(batch.nodes, i);
        const bytes group = lookup(pdb->group_of, load(plane_at(chunk, batch.fields->tile)), wide);
        bytes value_grew = load(grew[own] + i);
        for (uint32_t rest = shared; rest; rest &= rest - 1)
            value_grew = choose(group == splat(lowest_bit(rest)),
                                load(grew[pdb->first_holder[lowest_bit(rest)]] + i), value_grew);
        if (pdb->group_count > tables) {
            const tile_steps s = tile_steps_of(batch.fields, chunk);
            value_grew = choose(group < splat(tables), value_grew,
                                moved_farther(step_lines_of(c.component->lines, &s, wide)));
        }
        spend_slack(chunk, &c, value_grew & 2);
    }
}

/* The live lanes whose moved tile is in one of the PDB's own groups. */
INLINE const lane_list *lanes_to_ask(const lane_batch *batch, const additive_pdb *pdb, lane_list *room,
                                     const bool wide) {
    if (!pdb->shared) return batch->live;
    _Alignas(64) uint8_t left_out[BATCH];
    const uint8_t *tiles = plane_at(batch->nodes, batch->fields->tile), *pruned = batch->pruned;
    for (size_t i = 0, count = batch->count; i < count; i += LANES)
        store(left_out + i, load(pruned + i) | lookup(pdb->is_shared, load(tiles + i), wide));
    list_lanes(left_out, batch->count, room);
    return room;
}

/* The next PDB after the i-th that has anything to look up, or NULL. */
static const additive_pdb *next_asker(const lane_component *c, unsigned i) {
    while (++i < c->run)
        if (c[i].component->lane_bytes) return c[i].component->tables;
    return NULL;
}

/* One PDB's entries are on their way while the next one's indices are worked out. A few lanes are too little
 * work to hide that wait, so they ask for the next one's entries too, before any is pruned. */
INLINE void step(const lane_batch *batch, const lane_component *c, const bool wide) {
    const bool eager = batch->count <= FEW_LANES;
    _Alignas(64) uint8_t grew[SLIDE_MAX_VIEWS][BATCH];
    lane_indices indices[2];
    lane_reads reads[2];
    lane_list asking;
    index_pdb(batch->fields, c->component->tables, batch->nodes, batch->count, &indices[0]);
    for (unsigned i = 0, now = 0; i < c->run && batch->live->count; i++) {
        if (c[i].component->lane_bytes) {
            const additive_pdb *pdb = c[i].component->tables, *following = next_asker(c, i);
            const lane_list *lanes = lanes_to_ask(batch, pdb, &asking, wide);
            if (!eager || !i) prefetch_entries(pdb, &indices[now], lanes, &reads[now]);
            if (following) index_pdb(batch->fields, following, batch->nodes, batch->count, &indices[!now]);
            lane_list early;
            if (following && eager)
                prefetch_entries(following, &indices[!now], lanes_to_ask(batch, following, &early, wide),
                                 &reads[!now]);
            read_entries(*batch, c[i], &indices[now], lanes, &reads[now], grew[i], wide);
            now = !now;
        }
        update_slack(*batch, c[i], grew, i, wide);
        if (i + 1 < c->run) drop_pruned(batch, plane_at(batch->nodes, c[i].slack));
    }
}

LANE_STEP(additive_pdb_lanes) { FOR_WIDTH(batch->fields, step, batch, c); }
