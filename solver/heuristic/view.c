/* A view is one additive sum over the tiles: a partition, or its reflection, with its tables. */
#include "heuristic/view.h"

#include "base/bytes.h"
#include "pdb/partition.h"

#include <sys/param.h>

static const uint64_t ZEROS[1];

static void add_table_group(view *v, const store_entry *entry) {
    const unsigned g = v->group_count++;
    const projection p = projection_of(&v->partition, g);
    const layout *l = entry->table.layout;
    v->groups[g] = (view_group){entry, p};
    v->sets[g] = l->sets;
    v->rows[g] = v->classic ? NULL : table_rows(&entry->table);
    v->row_bytes[g] = table_row_bytes(l);
    v->largest = MAX(v->largest, p.tile_count);
    if (g < GROUPS_PER_BANK) memcpy(v->places + g * sizeof p.place, p.place, sizeof p.place);
    uint8_t parity = 0;
    for (unsigned i = 0; i < p.tile_count; i++) parity ^= p.place[p.tiles[i]] & 1U;
    for (unsigned i = 0; i < p.tile_count; i++) {
        v->group_of[p.tiles[i]] = (uint8_t)g;
        v->goal_parity[p.tiles[i]] = parity;
        v->flags[g / GROUPS_PER_BANK][p.tiles[i]] = (uint8_t)bit(g % GROUPS_PER_BANK);
    }
}

void view_init(view *v, const slide_store *store, const slide_partition *partition,
               const store_entry *const *entries, bool classic) {
    *v = (view){.store = store, .partition = *partition, .classic = classic};
    for (unsigned g = 0; g < partition->group_count; g++) add_table_group(v, entries[g]);
    /* Runs of eight keep each value within a byte. */
    for (uint32_t rest = partition_uncovered(partition); rest; v->group_count++) {
        view_group *run = &v->groups[v->group_count];
        v->sets[v->group_count] = ZEROS;
        v->rows[v->group_count] = (const uint8_t *)ZEROS;
        for (; rest && run->projection.tile_count < SLIDE_MAX_GROUP_TILES; rest &= rest - 1) {
            run->projection.tiles[run->projection.tile_count++] = (uint8_t)lowest_bit(rest);
            v->group_of[lowest_bit(rest)] = (uint8_t)v->group_count;
        }
    }
}

bool view_reflection(const slide_partition *partition, slide_partition *reflection) {
    /* Downwards, so that a diagonal comes first. */
    for (unsigned symmetry = SYMMETRIES - 1; symmetry; symmetry--) {
        *reflection = partition_turned(partition, symmetry);
        if (symmetry_fixes(symmetry, partition->size, partition->blank) &&
            !partition_equal(partition, reflection))
            return true;
    }
    return false;
}
