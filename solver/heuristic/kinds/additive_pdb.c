/* An additive pattern database, a node at a time. */
#include "heuristic/kinds/additive_pdb.h"

#include "base/bytes.h"
#include "heuristic/kinds/manhattan.h"
#include "pdb/lookup.h"
#include "pdb/partition.h"

static const uint64_t ZEROS[1];

static void add_table_group(additive_pdb *pdb, const store_entry *entry) {
    const unsigned g = pdb->group_count++;
    const projection p = projection_of(&pdb->partition, g);
    const layout *l = entry->table.layout;
    pdb->groups[g] = (pdb_group){entry, p};
    pdb->sets[g] = l->sets;
    pdb->rows[g] = pdb->classic ? NULL : table_rows(&entry->table);
    pdb->row_bytes[g] = table_row_bytes(l);
    pdb->largest = MAX(pdb->largest, p.tile_count);
    if (g < GROUPS_PER_BANK) memcpy(pdb->places + g * sizeof p.place, p.place, sizeof p.place);
    uint8_t parity = 0;
    for (unsigned i = 0; i < p.tile_count; i++) parity ^= p.place[p.tiles[i]] & 1U;
    for (unsigned i = 0; i < p.tile_count; i++) {
        pdb->group_of[p.tiles[i]] = (uint8_t)g;
        pdb->goal_parity[p.tiles[i]] = parity;
        pdb->flags[g / GROUPS_PER_BANK][p.tiles[i]] = (uint8_t)bit(g % GROUPS_PER_BANK);
    }
}

void additive_pdb_init(additive_pdb *pdb, const slide_store *store, const slide_partition *partition,
                       const store_entry *const *entries, bool classic) {
    *pdb = (additive_pdb){.store = store, .partition = *partition, .classic = classic};
    for (unsigned g = 0; g < partition->group_count; g++) add_table_group(pdb, entries[g]);
    /* Runs of eight keep each value within a byte. */
    for (uint32_t rest = partition_uncovered(partition); rest; pdb->group_count++) {
        pdb_group *run = &pdb->groups[pdb->group_count];
        pdb->sets[pdb->group_count] = ZEROS;
        pdb->rows[pdb->group_count] = (const uint8_t *)ZEROS;
        for (; rest && run->projection.tile_count < SLIDE_MAX_GROUP_TILES; rest &= rest - 1) {
            run->projection.tiles[run->projection.tile_count++] = (uint8_t)lowest_bit(rest);
            pdb->group_of[lowest_bit(rest)] = (uint8_t)pdb->group_count;
        }
    }
}

static void share_group(additive_pdb *pdb, unsigned g, unsigned holder) {
    pdb->shared |= bit(g);
    pdb->first_holder[g] = (uint8_t)holder;
    for (uint32_t tiles = pdb->partition.groups[g]; tiles; tiles &= tiles - 1) {
        pdb->is_shared[lowest_bit(tiles)] = UINT8_MAX;
        pdb->flags[g / GROUPS_PER_BANK][lowest_bit(tiles)] = 0;
    }
}

void additive_pdb_follow(additive_pdb *pdb, const additive_pdb *earlier, unsigned count) {
    for (unsigned g = 0; g < pdb->partition.group_count; g++)
        for (unsigned i = 0; i < count && !(pdb->shared & bit(g)); i++)
            for (unsigned theirs = 0; theirs < earlier[i].partition.group_count; theirs++)
                if (earlier[i].partition.groups[theirs] == pdb->partition.groups[g]) share_group(pdb, g, i);
}

component additive_pdb_component(const additive_pdb *pdb) {
    return (component){.kind = &ADDITIVE_PDB,
                       .tables = pdb,
                       .state_bytes = (uint16_t)pdb->group_count,
                       .lane_bytes = pdb->classic ? NOT_IN_LANES
                                     : !own_groups(pdb)
                                         ? 0
                                         : (uint16_t)howmany(pdb->partition.group_count, GROUPS_PER_BANK)};
}

unsigned group_distance(const pdb_group *group, const position *p) {
    uint8_t places[SLIDE_MAX_GROUP_TILES];
    group_places(group, p->where, places);
    unsigned value;
    return table_distance(&group->entry->table, places, group->projection.place[position_blank(p)], &value)
               ? value
               : NO_ESTIMATE;
}

/* NO_ESTIMATE if the group's table is wrong. */
static unsigned group_start(const component *c, const pdb_group *group, const position *p) {
    const additive_pdb *pdb = c->tables;
    unsigned value = 0;
    if (!group->entry) {
        for (unsigned i = 0; i < group->projection.tile_count; i++)
            value += tile_distance(c->lines, p, group->projection.tiles[i]);
        return value;
    }
    if (pdb->classic) {
        value = classic_distance(&group->entry->classic, group_index(group, p));
        return value == CLASSIC_UNREACHABLE ? NO_ESTIMATE : value;
    }
    return group_distance(group, p);
}

static unsigned resume(const component *c, const uint8_t *group_values) {
    unsigned sum = 0;
    for (unsigned g = 0; g < c->state_bytes; g++) sum += group_values[g];
    return sum;
}

static unsigned start(const component *c, const position *p, uint8_t *group_values) {
    const additive_pdb *pdb = c->tables;
    for (unsigned g = 0; g < pdb->group_count; g++) {
        const unsigned value = group_start(c, &pdb->groups[g], p);
        if (value == NO_ESTIMATE) return NO_ESTIMATE;
        group_values[g] = (uint8_t)value;
    }
    return resume(c, group_values);
}

static void blame(const component *c, const position *p, slide_error *error) {
    const additive_pdb *pdb = c->tables;
    const pdb_group *group = pdb->groups;
    while (group + 1 < pdb->groups + pdb->partition.group_count && group_start(c, group, p) != NO_ESTIMATE)
        group++;
    blame_table(pdb->store, &pdb->partition, &group->projection.pattern, error);
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before,
                     uint8_t *group_values) {
    const additive_pdb *pdb = c->tables;
    const unsigned g = pdb->group_of[s.tile], old = group_values[g];
    const pdb_group *group = &pdb->groups[g];
    group_values[g] =
        (uint8_t)(!group->entry ? manhattan_after(c->lines, s, old)
                  : pdb->classic
                      ? classic_distance(&group->entry->classic, group_index(group, p))
                      : distance_after(old, table_bit(&group->entry->table, group_index(group, p))));
    return before - old + group_values[g];
}

static void pack_lane(const component *c, const uint8_t *group_values, uint8_t *banks) {
    const additive_pdb *pdb = c->tables;
    memset(banks, 0, c->lane_bytes);
    for (unsigned g = 0; g < pdb->partition.group_count; g++)
        if (group_values[g] & 2 && !(pdb->shared & bit(g)))
            banks[g / GROUPS_PER_BANK] |= (uint8_t)bit(g % GROUPS_PER_BANK);
}

static void explain(const component *c, const position *p, const uint8_t *group_values,
                    slide_estimation *report) {
    const additive_pdb *pdb = c->tables;
    const unsigned sum = resume(c, group_values);
    slide_view_value *value = &report->views[report->view_count++];
    *value = (slide_view_value){
        .partition = pdb->partition, .reflected = pdb->reflected, .value = sum, .uncovered = sum};
    for (unsigned g = 0; g < pdb->partition.group_count; g++)
        value->uncovered -= value->group_values[g] = group_values[g];
}

lane_step EACH_VERSION(additive_pdb_lanes);

const heuristic_kind ADDITIVE_PDB = {.start = start,
                                     .step = step,
                                     .dominates = &MANHATTAN,
                                     .explain = explain,
                                     .lanes = VERSIONS_BY_ISA(additive_pdb_lanes),
                                     .pack_lane = pack_lane,
                                     .resume = resume,
                                     .uses_store = true,
                                     .blame = blame};
