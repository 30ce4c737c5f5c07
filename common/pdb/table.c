/* A pattern database in memory: one bit for each abstract state. */
#include "pdb/table.h"

#include "base/bytes.h"
#include "base/pages.h"

typedef struct {
    uint8_t places[SLIDE_MAX_GROUP_TILES];
    uint32_t occupied, region;              /* masks of cells */
    uint32_t nearer[SLIDE_MAX_GROUP_TILES]; /* for each tile, the cells beside it that are nearer its goal */
    uint8_t goal_cell[SLIDE_MAX_GROUP_TILES];
    unsigned residue; /* the distance modulo 4 */
} walker;

static uint32_t nearer_cells(const layout *l, unsigned cell, unsigned goal) {
    const unsigned width = l->size.width, x = cell % width, goal_x = goal % width;
    const uint32_t here = bit(cell);
    return (goal_x < x ? here >> 1 : 0) | (goal_x > x ? here << 1 : 0) |
           (goal - goal_x < cell - x ? here >> width : 0) | (goal - goal_x > cell - x ? here << width : 0);
}

/* Makes a move that lowers the distance, among those towards the tiles' goal cells or among the others. */
static bool descend(const table *t, walker *w, bool towards) {
    const layout *l = t->layout;
    const unsigned lower = (w->residue + 3) % 4;
    for (unsigned i = 0; i < l->tiles; i++) {
        const uint8_t place = w->places[i], cell = l->snake[place];
        const uint32_t kind = towards ? w->nearer[i] : grid_neighbours(&l->board, bit(cell)) & ~w->nearer[i];
        for (uint32_t targets = kind & w->region; targets; targets &= targets - 1) {
            const unsigned target = lowest_bit(targets);
            w->places[i] = l->snake[target];
            if (table_bit(t, layout_index(l, w->places, place)) != lower / 2) continue;
            w->occupied ^= bit(cell) | bit(target);
            w->region = grid_region(&l->board, w->occupied, cell);
            w->nearer[i] = nearer_cells(l, target, w->goal_cell[i]);
            w->residue = lower;
            return true;
        }
        w->places[i] = place;
    }
    return false;
}

bool table_distance(const table *t, const uint8_t *places, unsigned blank, unsigned *distance) {
    const layout *l = t->layout;
    uint8_t goal[SLIDE_MAX_GROUP_TILES] = {0};
    pattern_goal(&t->pattern, goal);
    walker w = {0};
    for (unsigned i = 0; i < l->tiles; i++) {
        w.places[i] = places[i];
        w.goal_cell[i] = l->snake[goal[i]];
        w.nearer[i] = nearer_cells(l, l->snake[places[i]], w.goal_cell[i]);
        w.occupied |= bit(l->snake[places[i]]);
        w.residue ^= (places[i] ^ goal[i]) & 1U; /* every move changes a place's parity */
    }
    w.region = grid_region(&l->board, w.occupied, l->snake[blank]);
    w.residue += 2 * table_bit(t, layout_index(l, places, blank));
    for (*distance = 0; *distance <= SLIDE_MAX_DISTANCE; ++*distance) {
        if (memcmp(w.places, goal, sizeof goal) == 0 && w.region & bit(t->pattern.blank))
            return w.residue == 0;
        if (!descend(t, &w, true) && !descend(t, &w, false)) break;
    }
    return false;
}

void table_release(table *t) {
    if (!t->image) return;
    if (t->file.bytes)
        mapping_close(&t->file);
    else
        pages_free((void *)t->image, table_image_bytes(t));
    t->image = NULL;
}
