/* The partitions that can be put together from the tables that are open. */
#include "solve/group_pool.h"

#include "base/bytes.h"

enum { MAX_GROUPS = 4096, MAX_COVERS = 1 << 15, MAX_STEPS = 1 << 22 };

typedef struct {
    uint32_t cells;
    const store_entry *entry;
    uint16_t number; /* in the pool, plus 1; or 0 while it is in no cover */
} placement;

typedef struct {
    group_pool *pool;
    placement placements[MAX_GROUPS]; /* in order of their lowest cells */
    size_t count, first_at[SLIDE_MAX_TABLE_CELLS + 1];
    unsigned most_groups, largest;
    size_t steps;
    cover partial; /* of placements */
} tiler;

/* Each mirror image that leaves the blank's goal cell free, and in the region that the table was built for.
 */
static void place_table(tiler *t, const store_entry *entry) {
    const pattern *p = &entry->table.pattern;
    const slide_size size = t->pool->size;
    const grid board = grid_of(size);
    const size_t first = t->count;
    for (unsigned symmetry = 0; symmetry < SYMMETRIES && t->count < MAX_GROUPS; symmetry++) {
        if (!size_equal(symmetry_size(symmetry, p->size), size)) continue;
        const uint32_t cells = symmetry_cells(symmetry, p->size, p->cells);
        bool fits =
            grid_region(&board, cells, symmetry_cell(symmetry, p->size, p->blank)) & bit(t->pool->home);
        for (size_t i = first; i < t->count; i++) fits &= t->placements[i].cells != cells;
        if (fits) t->placements[t->count++] = (placement){cells, entry, 0};
        if (fits) t->largest = MAX(t->largest, bit_count(cells));
    }
}

static int by_lowest_cell(const void *a, const void *b) {
    const uint32_t x = ((const placement *)a)->cells, y = ((const placement *)b)->cells;
    return lowest_bit(x) != lowest_bit(y) ? (int)lowest_bit(x) - (int)lowest_bit(y) : (x > y) - (x < y);
}

static void add_cover(tiler *t) {
    group_pool *pool = t->pool;
    cover *c = &pool->covers[pool->cover_count++];
    c->count = t->partial.count;
    for (unsigned g = 0; g < c->count; g++) {
        placement *p = &t->placements[t->partial.groups[g]];
        if (!p->number) {
            const slide_partition alone = {
                .size = pool->size, .blank = pool->home, .group_count = 1, .groups = {p->cells}};
            pool->cells[pool->group_count] = p->cells;
            pool->groups[pool->group_count] = (pdb_group){p->entry, projection_of(&alone, 0)};
            p->number = (uint16_t)++pool->group_count;
        }
        c->groups[g] = p->number - 1;
    }
}

/* Some group must cover the lowest cell that is left, so only those that start there are tried. */
static void complete_covers(tiler *t, uint32_t left) {
    if (!left) add_cover(t);
    if (!left || bit_count(left) > (t->most_groups - t->partial.count) * t->largest) return;
    for (size_t i = t->first_at[lowest_bit(left)]; i < t->first_at[lowest_bit(left) + 1]; i++) {
        if (t->placements[i].cells & ~left) continue;
        if (t->pool->cover_count == MAX_COVERS || ++t->steps > MAX_STEPS) return;
        t->partial.groups[t->partial.count++] = (uint16_t)i;
        complete_covers(t, left & ~t->placements[i].cells);
        t->partial.count--;
    }
}

bool group_pool_init(group_pool *pool, const slide_store *store, slide_size size, unsigned home,
                     unsigned most_groups) {
    *pool = (group_pool){.size = size, .home = (uint8_t)home};
    tiler *t = calloc(1, sizeof *t);
    if (!t) return false;
    t->pool = pool;
    t->most_groups = MIN(most_groups, MAX_COVER_GROUPS);
    for (const store_entry *entry = store->entries; entry; entry = entry->next)
        if (entry->open && entry->table.layout) place_table(t, entry);
    qsort(t->placements, t->count, sizeof *t->placements, by_lowest_cell);
    for (size_t i = 0; i < t->count; i++)
        for (unsigned cell = lowest_bit(t->placements[i].cells); cell < SLIDE_MAX_TABLE_CELLS; cell++)
            t->first_at[cell + 1]++;
    pool->cells = malloc((t->count + 1) * sizeof *pool->cells);
    pool->groups = malloc((t->count + 1) * sizeof *pool->groups);
    pool->covers = malloc(MAX_COVERS * sizeof *pool->covers);
    const bool ok = pool->cells && pool->groups && pool->covers;
    if (ok) complete_covers(t, grid_of(size).all & ~bit(home));
    free(t);
    return ok;
}

void group_pool_free(group_pool *pool) {
    free(pool->cells);
    free(pool->groups);
    free(pool->covers);
}

slide_partition cover_partition(const group_pool *pool, const cover *c,
                                const store_entry *entries[MAX_COVER_GROUPS]) {
    slide_partition partition = {.size = pool->size, .blank = pool->home, .group_count = (uint8_t)c->count};
    for (unsigned g = 0; g < c->count; g++) {
        partition.groups[g] = pool->cells[c->groups[g]];
        entries[g] = pool->groups[c->groups[g]].entry;
    }
    return partition;
}
