/* Coloured pattern databases for many nodes at once. A lane's state is the last code that it read from each
 * table.
 *
 * Each table is asked only about the nodes that the earlier ones have left within the bound. A multi-tile
 * move that is past the bound may still slide on, and then compares its next code with an older one. That is
 * right, since all the boards along its line are one move apart. */
#include "heuristic/kinds/coloured_pdb.h"
#include "lanes/vectors.h"

/* Each cell's tile. */
static void list_tiles(const lane_batch *batch, planes tiles) {
    const size_t cells = batch->fields->cells;
    for (size_t i = 0; i < batch->count; i += LANES)
        for (unsigned cell = 0; cell < cells; cell++) {
            bytes found = {0};
            for (unsigned tile = 1; tile < cells; tile++)
                found |= (load(plane_at(batch->nodes, tile) + i) == splat(cell)) & splat(tile);
            store(plane_at(tiles, cell) + i, found);
        }
}

/* Writes a plane for each syllable of the lanes' arrangements, and one with the blank's cell in the table. */
INLINE void spell(const lane_batch *batch, const coloured_pdb *pdb, planes tiles, planes syllables,
                  uint8_t *blanks, const bool wide) {
    const arrangements *a = pdb->entry->table.arrangements;
    const unsigned digits = a->syllable_tiles, last_tile = a->cells - 2;
    for (size_t i = 0; i < batch->count; i += LANES) {
        const bytes blank = lookup(pdb->place, load(plane_at(batch->nodes, batch->fields->blank) + i), wide);
        store(blanks + i, blank);
        bytes here = load(plane_at(tiles, pdb->cell_at[0]) + i);
        for (unsigned s = 0, place = 0; s < a->syllable_count; s++) {
            bytes syllable = {0};
            for (unsigned digit = 0; digit < digits && place <= last_tile; digit++, place++) {
                const bytes next = load(plane_at(tiles, pdb->cell_at[place + 1]) + i);
                syllable = plus(syllable,
                                lookup(pdb->digits[digit], choose(splat(place) < blank, here, next), wide));
                here = next;
            }
            store(plane_at(syllables, s) + i, syllable);
        }
    }
}

/* Finds the rows of the listed lanes, and starts to fetch them. */
INLINE void fetch_rows(const table *t, planes syllables, const lane_list *lanes, const uint8_t **rows,
                       const size_t count) {
    const arrangements *a = t->arrangements;
    const uint32_t *ranks = a->syllable_ranks, start = a->syllable_start;
    const uint8_t *first_row = table_rows(t);
    const size_t row_bytes = coloured_row_bytes(a->cells);
    for (size_t i = 0, listed = lanes->count; i < listed; i++) {
        const uint8_t *lane = syllables.base + lanes->lanes[i];
        uint32_t rank = 0, stock = start;
#pragma GCC unroll 5
        for (size_t s = 0; s < count; s++) {
            rank += ranks[stock + lane[s * BATCH]];
            stock -= a->syllable_strides[lane[s * BATCH]];
        }
        __builtin_prefetch(rows[i] = first_row + rank * row_bytes);
    }
}

/* Keeps in the list the lanes that are still within the bound. */
INLINE void read_rows(const lane_batch *batch, const lane_component *c, const uint8_t *const *rows,
                      const uint8_t *blanks, lane_list *lanes, const bool wide) {
    static const int8_t changes[4][4] = {
        {0}, {0, 0, 1, -1}, {0, -1, 0, 1}, {0, 1, -1, 0}}; /* distance_change */
    const int8_t grace = (int8_t)metric_grace(c->component->rules->metric);
    uint8_t *codes = plane_at(batch->nodes, c->state), *slacks = plane_at(batch->nodes, c->slack);
    size_t kept = 0;
    for (size_t i = 0, count = lanes->count; i < count; i++) {
        const uint8_t lane = lanes->lanes[i];
        const unsigned code = code_in_row(rows[i], wide ? 4 : 2, blanks[lane]);
        slacks[lane] = (uint8_t)(slacks[lane] - changes[codes[lane]][code]);
        codes[lane] = (uint8_t)code;
        lanes->lanes[kept] = lane;
        kept += (int8_t)slacks[lane] >= grace;
    }
    lanes->count = kept;
}

LANE_STEP(coloured_pdb_lanes) {
    enum { USUAL_SYLLABLES = 5 }; /* on 4x4 */
    _Alignas(64) uint8_t tile_planes[SLIDE_MAX_TABLE_CELLS * BATCH],
        syllable_planes[SLIDE_MAX_TABLE_CELLS / 2 * BATCH], blanks[BATCH];
    const planes tiles = {tile_planes, BATCH}, syllables = {syllable_planes, BATCH};
    list_tiles(batch, tiles);
    lane_list lanes = *batch->live;
    for (const lane_component *view = c; view < c + c->run; view++) {
        const coloured_pdb *pdb = view->component->tables;
        const table *t = &pdb->entry->table;
        const uint8_t *rows[BATCH];
        uint8_t *slacks = plane_at(batch->nodes, view->slack);
        FOR_WIDTH(batch->fields, spell, batch, pdb, tiles, syllables, blanks);
        if (t->arrangements->syllable_count == USUAL_SYLLABLES)
            fetch_rows(t, syllables, &lanes, rows, USUAL_SYLLABLES);
        else
            fetch_rows(t, syllables, &lanes, rows, t->arrangements->syllable_count);
        for (size_t i = 0; i < batch->count; i += LANES) store(slacks + i, minus(load(slacks + i), splat(1)));
        FOR_WIDTH(batch->fields, read_rows, batch, view, rows, blanks, &lanes);
        for (size_t i = 0; i < batch->count; i += LANES)
            store(batch->pruned + i, load(batch->pruned + i) | load(slacks + i));
    }
}
