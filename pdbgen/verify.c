/* Checking stored tables: by checksum, or by recomputing every distance.
 *
 * The recomputation shares the numbering of states with the builder and nothing else. It keeps a byte for
 * each state, and pushes from each state of the frontier to its neighbours, one state at a time. */
#include "base/arguments.h"
#include "base/bytes.h"
#include "base/pages.h"
#include "pdb/lookup.h"
#include "pdb/partition.h"
#include "verify_coloured.h"

#include <inttypes.h>
#include <sys/param.h>

enum { MAX_TILES = SLIDE_MAX_GROUP_TILES, COMPARED_BLOCKS = 64 };

typedef struct {
    const table *table;
    uint8_t *levels; /* by block, then order: 1 + the distance, or 0 if not reached */
    uint16_t *moved; /* by slot, slot and order: the order once the tile in one slot has gone to the other */
    const observer *observer;
    unsigned goal_parity, distance;
} recount;

typedef struct {
    uint8_t *levels;
    const uint16_t *moved;
} neighbour;

static size_t moved_bytes(const layout *l) { return sizeof(uint16_t) * MAX_TILES * MAX_TILES * l->orders; }

static void tabulate_moves(const recount *r) {
    const layout *l = r->table->layout;
    for (uint32_t order = 0; order < l->orders; order++) {
        uint8_t slots[MAX_TILES], line[MAX_TILES] = {0};
        order_slots(order, l->tiles, slots);
        for (uint8_t tile = 0; tile < l->tiles; tile++) line[slots[tile]] = tile;
        for (unsigned from = 0; from < l->tiles; from++)
            for (unsigned to = 0; to < l->tiles; to++) {
                for (unsigned slot = 0, next = 0; slot < l->tiles; slot++) {
                    next += next == from;
                    slots[slot == to ? line[from] : line[next++]] = (uint8_t)slot;
                }
                r->moved[(from * MAX_TILES + to) * l->orders + order] =
                    (uint16_t)layout_index(l, slots, 0).order;
            }
    }
}

static size_t list_neighbours(const recount *r, uint32_t set, uint32_t region, neighbour *out) {
    const layout *l = r->table->layout;
    uint8_t places[MAX_TILES] = {0};
    for (unsigned slot = 0; set; set &= set - 1) places[slot++] = (uint8_t)lowest_bit(set);
    size_t count = 0;
    for (unsigned slot = 0; slot < l->tiles; slot++) {
        const uint8_t from = places[slot], cell = l->snake[from];
        for (unsigned move = 0; move < MOVES; move++) {
            if (!(legal_moves(l->size, cell) & bit(move)) || !(region & bit(cell_after(l->size, cell, move))))
                continue;
            places[slot] = l->snake[cell_after(l->size, cell, move)];
            unsigned new_slot = 0;
            for (unsigned other = 0; other < l->tiles; other++) new_slot += places[other] < places[slot];
            out[count++] = (neighbour){r->levels + (size_t)layout_index(l, places, from).block * l->orders,
                                       r->moved + (size_t)(slot * MAX_TILES + new_slot) * l->orders};
        }
        places[slot] = from;
    }
    return count;
}

/* Expands the block's states at `distance`, and returns their number. */
static uint32_t expand_block(const recount *r, uint32_t rank, uint32_t block, unsigned distance) {
    const layout *l = r->table->layout;
    const uint8_t *levels = r->levels + (size_t)block * l->orders;
    if (!memchr(levels, (int)distance + 1, l->orders)) return 0;
    uint16_t frontier[40320 + 1];
    uint32_t count = 0;
    for (uint32_t order = 0; order < l->orders; order++) {
        frontier[count] = (uint16_t)order;
        if (levels[order] == distance + 1) count++;
    }
    const uint32_t set = layout_set(l, rank);
    uint32_t regions[MAX_TILES + 1];
    layout_regions(l, set, regions);
    neighbour neighbours[MOVES * MAX_TILES];
    for (size_t n = list_neighbours(r, set, regions[block - first_block(l->sets[rank])], neighbours); n--;)
        for (uint32_t i = 0; i < count; i++) {
            /* Threads that meet at a state all write the same value. */
            uint8_t *level = &neighbours[n].levels[neighbours[n].moved[frontier[i]]];
            const uint8_t old = __atomic_load_n(level, __ATOMIC_RELAXED);
            __atomic_store_n(level, (uint8_t)(old | (-(old == 0) & (int)(distance + 2))), __ATOMIC_RELAXED);
        }
    return count;
}

static unsigned set_parity(const layout *l, uint32_t rank) {
    return bit_count(layout_set(l, rank) & 0xAAAAAAAA) % 2;
}

static uint64_t expand_set(const void *context, size_t index) {
    const recount *r = context;
    const layout *l = r->table->layout;
    const uint32_t rank = (uint32_t)index;
    /* Sets of the other parity are the ones being written. */
    if (set_parity(l, rank) != (r->goal_parity + r->distance) % 2 || observer_cancelled(r->observer))
        return 0;
    uint64_t found = 0;
    for (uint32_t block = first_block(l->sets[rank]); block < first_block(l->sets[rank + 1]); block++)
        found += expand_block(r, rank, block, r->distance);
    return found;
}

static bool recompute(store_call *call, recount *r, uint64_t *histogram, slide_error *error) {
    const layout *l = r->table->layout;
    uint8_t goal[MAX_TILES];
    pattern_goal(&r->table->pattern, goal);
    const state_index start = layout_index(l, goal, l->snake[r->table->pattern.blank]);
    r->levels[(size_t)start.block * l->orders + start.order] = 1;
    r->goal_parity = set_parity(l, start.set);
    const pattern_text name = pattern_name(&r->table->pattern);
    slide_build_progress progress = {.table = name.text, .entries = layout_entries(l)};
    for (r->distance = 0; r->distance <= SLIDE_MAX_DISTANCE; progress.level = ++r->distance) {
        const uint64_t found = team_loop(&call->team, l->set_count, expand_set, r);
        if (observer_cancelled(&call->observer)) return fail_cancelled(error);
        if (!found) break;
        progress.reached += histogram[r->distance] = found;
        observer_building(&call->observer, &progress);
    }
    return true;
}

static uint64_t count_wrong(const void *context, size_t task) {
    const recount *r = context;
    const layout *l = r->table->layout;
    const size_t row_bytes = table_row_bytes(l), first = task * COMPARED_BLOCKS;
    uint64_t wrong = 0;
    for (size_t order = 0; order < l->orders; order++) {
        uint64_t expected = 0;
        for (size_t b = 0; b < MIN(COMPARED_BLOCKS, l->block_count - first); b++) {
            const unsigned level = r->levels[(first + b) * l->orders + order];
            expected |= (uint64_t)((level - (level != 0)) >> 1 & 1) << b;
        }
        wrong += bit_count(expected ^ number_load(table_rows(r->table) + order * row_bytes + first / 8, 8));
    }
    return wrong;
}

static bool recount_group(store_call *call, const table *t, uint64_t *histogram, uint64_t *wrong,
                          slide_error *error) {
    const layout *l = t->layout;
    if (!store_check_memory(call, "the deep check", layout_entries(l) + moved_bytes(l), error)) return false;
    recount r = {t, pages_alloc(layout_entries(l)), pages_alloc(moved_bytes(l)), .observer = &call->observer};
    bool ok = (r.levels && r.moved) || fail_memory(error);
    if (ok) tabulate_moves(&r);
    ok = ok && recompute(call, &r, histogram, error);
    if (ok) *wrong = team_loop(&call->team, howmany(l->block_count, COMPARED_BLOCKS), count_wrong, &r);
    pages_free(r.levels, layout_entries(l));
    pages_free(r.moved, moved_bytes(l));
    return ok;
}

static bool verify_deep(store_call *call, const table *t, const char *name, slide_error *error) {
    uint64_t histogram[SLIDE_MAX_DISTANCE + 1] = {0}, stored[SLIDE_MAX_DISTANCE + 1], wrong = 0;
    if (!(t->pattern.coloured ? recount_coloured : recount_group)(call, t, histogram, &wrong, error))
        return false;
    if (wrong)
        return fail(error, SLIDE_ERROR_STORED, "%s is wrong in %" PRIu64 " of its entries", name, wrong);
    format_histogram(t->image, stored);
    return memcmp(histogram, stored, sizeof stored) == 0 ||
           fail(error, SLIDE_ERROR_STORED, "%s has a wrong histogram", name);
}

static bool verify_table(store_call *call, const pattern *p, bool deep, slide_error *error) {
    const store_entry *entry = store_entry_for(call->store, p, error);
    if (!entry) return false;
    if (!store_has(call->store, p))
        return fail(error, SLIDE_ERROR_STORED, "%s is missing", store_path(call->store, p, FORM_ZSTD).text);
    table forms[TABLE_FORMS] = {table_unread(&entry->table), table_unread(&entry->table)};
    bool ok = true;
    for (unsigned form = 0; ok && form < TABLE_FORMS; form++) {
        const path name = store_path(call->store, p, (table_form)form);
        if (!file_exists(name.text)) continue;
        ok = format_read(&forms[form], name.text, (table_form)form, &call->team, error);
        const bool checked = ok && form && forms[0].image &&
                             memcmp(forms[0].image, forms[1].image, table_image_bytes(&entry->table)) == 0;
        ok = ok && (!deep || checked || verify_deep(call, &forms[form], name.text, error));
    }
    for (unsigned form = 0; form < TABLE_FORMS; form++) table_release(&forms[form]);
    return ok;
}

bool slide_store_verify_with(slide_store *store, const slide_partition *partition, bool deep,
                             const slide_call_options *options, slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, partition);
    if (!check_call_options(options, error) || !partition_check(partition, error)) return false;
    store_call call = store_call_begin(store, options);
    if (!mutex_lock_patiently(&store->build_lock, &call.observer, error)) return false;
    bool ok = true;
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        ok = observer_cancelled(&call.observer)
                 ? fail_cancelled(error)
                 : pattern_shared(partition, g) || verify_table(&call, &p, deep, error);
        if (!ok && error->status == SLIDE_ERROR_STORED)
            set_remedy(store, partition, store_has(store, &p) ? &p : NULL, error);
    }
    mutex_unlock(&store->build_lock);
    store_call_end(&call);
    return ok;
}

bool slide_store_verify(slide_store *store, const slide_partition *partition, bool deep, slide_error *error) {
    return slide_store_verify_with(store, partition, deep, NULL, error);
}
