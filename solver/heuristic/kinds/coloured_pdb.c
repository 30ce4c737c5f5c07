/* A coloured pattern database, a node at a time. */
#include "heuristic/kinds/coloured_pdb.h"

#include "pdb/lookup.h"

void coloured_pdb_init(coloured_pdb *pdb, const slide_store *store, const slide_partition *partition,
                       const store_entry *entry) {
    *pdb = (coloured_pdb){.store = store, .partition = *partition, .entry = entry};
    const projection p = projection_of(partition, 0);
    memcpy(pdb->place, p.place, sizeof p.place);
    const arrangements *a = entry->table.arrangements;
    for (unsigned tile = 0; tile < a->cells; tile++) {
        pdb->cell_at[p.place[tile]] = (uint8_t)tile;
        pdb->colours[tile] = p.pattern.colours[p.place[tile]];
        for (unsigned digit = a->syllable_tiles, value = pdb->colours[tile]; digit--; value *= a->colours)
            pdb->digits[digit][tile] = (uint8_t)value;
    }
}

/* Returns the blank's cell in the table. */
static unsigned colour_cells(const coloured_pdb *pdb, const position *p,
                             uint8_t cells[SLIDE_MAX_TABLE_CELLS]) {
    for (unsigned cell = 0; cell < slide_cells(p->size); cell++)
        cells[pdb->place[cell]] = pdb->colours[p->at[cell]];
    return pdb->place[position_blank(p)];
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    const coloured_pdb *pdb = c->tables;
    uint8_t cells[SLIDE_MAX_TABLE_CELLS];
    unsigned distance;
    if (!coloured_distance(&pdb->entry->table, cells, colour_cells(pdb, p, cells), &distance))
        return NO_ESTIMATE;
    return *state = (uint8_t)distance;
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    const coloured_pdb *pdb = c->tables;
    uint8_t cells[SLIDE_MAX_TABLE_CELLS];
    const unsigned code = coloured_code(&pdb->entry->table, cells, colour_cells(pdb, p, cells));
    return *state = (uint8_t)((int)before + distance_change(code_of_distance(before), code));
}

static unsigned resume(const component *c, const uint8_t *state) { return *state; }

static void pack_lane(const component *c, const uint8_t *state, uint8_t *lane) {
    *lane = (uint8_t)code_of_distance(*state);
}

static void blame(const component *c, const position *p, slide_error *error) {
    const coloured_pdb *pdb = c->tables;
    blame_table(pdb->store, &pdb->partition, &pdb->entry->table.pattern, error);
}

static void explain(const component *c, const position *p, const uint8_t *state, slide_estimation *report) {
    const coloured_pdb *pdb = c->tables;
    report->views[report->view_count++] =
        (slide_view_value){.partition = pdb->partition, .reflected = pdb->reflected, .value = *state};
}

lane_step EACH_VERSION(coloured_pdb_lanes);

const heuristic_kind COLOURED_PDB = {.start = start,
                                     .step = step,
                                     .state_bytes = 1,
                                     .explain = explain,
                                     .lanes = VERSIONS_BY_ISA(coloured_pdb_lanes),
                                     .pack_lane = pack_lane,
                                     .resume = resume,
                                     .uses_store = true,
                                     .blame = blame};
