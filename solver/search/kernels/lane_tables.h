/* The kernel's table look-ups: index arithmetic in vectors, then a prefetch and a read for each live lane. */
#pragma once

#include "search/kernels/lanes.h"

enum { ABSENT = 64 }; /* a tile that a smaller group lacks stands at this place, plus twice its number */

/* For each lane, the state of the moved tile's group in one view. See layout_index(). */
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

/* Gives each lane the places of its own group's tiles, and returns the blank's. Where one look-up spans the
 * maps of all groups, it follows the selection; otherwise each group's comes before it. */
INLINE bytes select_places(const view *v, planes nodes, bytes blank, bytes group, bytes *places,
                           const unsigned slots, const bool wide) {
    const bool spanned = WINDOW == 256 && v->group_count <= GROUPS_PER_BANK;
    bytes blank_place = {0};
    for (unsigned s = 0; s < slots; s++) places[s] = (bytes){0};
    for (unsigned g = 0; g < v->partition.group_count; g++) {
        const projection *p = &v->groups[g].projection;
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
        places[s] = choose(places[s] < ABSENT, lookup_window(v->places, map | places[s]), places[s]);
    return lookup_window(v->places, map | blank);
}

INLINE bytes thrice(bytes x) { return x + x + x; }
INLINE bytes twice(bytes x) { return plus(x, x); }

/* The order as three digits, of weights 1, 120 and 5040. */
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

/* The set's rank, summed a byte at a time. */
INLINE void index_set(const lane_plan *plan, bytes *places, const unsigned slots, const bool wide,
                      lane_indices *out, size_t i) {
    sort_places(places, slots);
    bytes low = places[0], middle = {0}, high = {0}, carries = {0};
#pragma GCC unroll 8
    for (unsigned s = 1; s < slots; s++) {
        const bytes place = places[s] & (places[s] < ABSENT); /* place 0 adds nothing */
        const bytes low_term = lookup(plan->binomial[s][0], place, wide);
        const bytes middle_term = lookup(plan->binomial[s][1], place, wide);
        low = plus(low, low_term);
        carries -= carried(low, low_term);
        middle = plus(middle, middle_term);
        if (wide && s >= 3) high = minus(high, carried(middle, middle_term));
        if (wide && s >= 4) high = plus(high, lookup32(plan->binomial[s][2], place));
    }
    middle = plus(middle, carries);
    store(out->set_bytes[0] + i, low);
    store(out->set_bytes[1] + i, middle);
    if (wide) store(out->set_bytes[2] + i, minus(high, carried(middle, carries)));
}

INLINE void index_lanes(const lane_plan *plan, const view *v, planes nodes, size_t count,
                        lane_indices *restrict out, const unsigned slots, const bool wide) {
    for (size_t i = 0; i < count; i += LANES) {
        const planes chunk = planes_from(nodes, i);
        const bytes tile = load(plane_at(chunk, plan->tile)), group = lookup(v->group_of, tile, wide);
        bytes places[SLIDE_MAX_GROUP_TILES];
        const bytes blank =
            select_places(v, chunk, load(plane_at(chunk, plan->heuristic->home)), group, places, slots, wide);
        bytes gap = {0}, parity = lookup(v->goal_parity, tile, wide);
#pragma GCC unroll 8
        for (unsigned s = 0; s < slots; s++) {
            gap -= places[s] < blank;
            parity ^= places[s];
        }
        store(out->group + i, group);
        store(out->region_shift + i, twice(twice(gap)));
        store(out->odd + i, -(parity & 1));
        index_order(places, slots, out, i);
        index_set(plan, places, slots, wide, out, i);
    }
    for (size_t i = 0; i < count; i += LANES)
        for (size_t lane = i; lane < i + LANES; lane++) {
            out->set[lane] = (uint32_t)(out->set_bytes[0][lane] | out->set_bytes[1][lane] << 8 |
                                        (wide ? out->set_bytes[2][lane] << 16 : 0));
            out->order[lane] = (uint16_t)(out->order_digits[0][lane] + 120 * out->order_digits[1][lane] +
                                          (slots == 8 ? 5040 * out->order_digits[2][lane] : 0));
        }
}

INLINE void index_slots(const lane_plan *plan, const view *v, planes nodes, size_t count, lane_indices *out,
                        const bool wide) {
    if (v->largest <= 6)
        index_lanes(plan, v, nodes, count, out, 6, wide);
    else if (v->largest == 7)
        index_lanes(plan, v, nodes, count, out, 7, wide);
    else
        index_lanes(plan, v, nodes, count, out, 8, wide);
}

static void index_view(const lane_plan *plan, const view *v, planes nodes, size_t count, lane_indices *out) {
    if (plan->cells > 16)
        index_slots(plan, v, nodes, count, out, true);
    else
        index_slots(plan, v, nodes, count, out, false);
}

/* On a wide board the sets' words outgrow the nearest caches. */
static void prefetch_sets(const view *v, const lane_indices *index, const lane_list *live) {
#pragma GCC unroll 4
    for (const uint8_t *lane = live->lanes, *end = lane + live->count; lane < end; lane++)
        __builtin_prefetch(&v->sets[index->group[*lane]][index->set[*lane]]);
}

static __attribute__((noinline)) void prefetch_entries(const view *v, const lane_indices *index,
                                                       const lane_list *live, lane_reads *restrict reads) {
#pragma GCC unroll 4
    for (size_t i = 0, count = live->count; i < count; i++) {
        const size_t lane = live->lanes[i], group = index->group[lane];
        const uint64_t set = v->sets[group][index->set[lane]];
        const uint64_t block = (set >> FIRST_BLOCK_SHIFT) + (set >> index->region_shift[lane] & 15);
        reads->block[lane] = (uint8_t)block;
        reads->byte[lane] = v->rows[group] + index->order[lane] * v->row_bytes[group] + block / 8;
        __builtin_prefetch(reads->byte[lane]);
    }
}

/* Reads the entries, and updates the view's bits and slack. `farther` is where Manhattan distance grew. */
INLINE void update_view(const lane_plan *plan, unsigned view_index, planes nodes, size_t count,
                        const lane_indices *index, const lane_list *live, const lane_reads *reads,
                        const uint8_t *farther, const bool wide) {
    const view *v = plan->heuristic->views[view_index];
    _Alignas(64) uint8_t entry[BATCH] = {0};
    static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 8
    for (size_t i = 0, n = live->count; i < n; i++) {
        const size_t lane = live->lanes[i];
        entry[lane] = *reads->byte[lane];
    }
    const unsigned tables = v->partition.group_count;
    for (size_t i = 0; i < count; i += LANES) {
        const planes chunk = planes_from(nodes, i);
        const bytes tile = load(plane_at(chunk, plan->tile));
        const bytes now = (load(entry + i) & lookup16(BITS, load(reads->block + i) & 7)) != 0;
        bytes flipped = {0};
        for (unsigned bank = 0; bank * GROUPS_PER_BANK < tables; bank++) {
            uint8_t *bits = plane_at(chunk, plan->bits[view_index] + bank);
            const bytes flip = (load(bits) ^ now) & lookup(v->flags[bank], tile, wide);
            store(bits, load(bits) ^ flip);
            flipped |= flip;
        }
        /* Counting up keeps bit 1 on the way to an odd number, and flips it on the way to an even one. */
        bytes grew = (flipped != 0) ^ load(index->odd + i);
        if (v->group_count > tables)
            grew = choose(load(index->group + i) < splat(tables), grew, load(farther + i));
        uint8_t *slack = plane_at(chunk, plan->slack + view_index);
        store(slack, plus(load(slack), twice(grew)));
    }
}
