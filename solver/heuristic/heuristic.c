/* Estimates computed afresh, for the start of a search. */
#include "heuristic/heuristic.h"

#include "base/error.h"
#include "pdb/catalog.h"

void heuristic_init(heuristic *h, slide_size size, unsigned home, base_kind base) {
    *h = (heuristic){.size = size, .home = (uint8_t)home, .base = base};
    for (unsigned cell = 0; cell < slide_cells(size); cell++) {
        h->line[AXIS_ROWS][cell] = (uint8_t)(cell / size.width);
        h->line[AXIS_COLUMNS][cell] = (uint8_t)(cell % size.width);
    }
}

bool heuristic_add_view(heuristic *h, const view *v) {
    if (h->view_count == SLIDE_MAX_VIEWS || h->term_count + v->group_count > MAX_TERMS) return false;
    h->views[h->view_count++] = v;
    h->term_count += v->group_count;
    return true;
}

unsigned line_conflicts(const heuristic *h, const position *p, unsigned axis, unsigned line, unsigned moved,
                        unsigned cell) {
    const unsigned width = h->size.width, step = axis == AXIS_ROWS ? 1 : width;
    const unsigned first = axis == AXIS_ROWS ? line * width : line;
    const unsigned end = axis == AXIS_ROWS ? first + width : slide_cells(h->size);
    uint8_t least_end[SLIDE_MAX_CELLS / 2]; /* of an increasing subsequence of each length */
    unsigned present = 0, longest = 0;
    for (unsigned tile = first; tile < end; tile += step) {
        const unsigned at = tile == moved ? cell : p->where[tile];
        if (h->line[axis][at] != line || tile == h->home) continue;
        unsigned length = longest;
        while (length && least_end[length - 1] > at) length--;
        least_end[length] = (uint8_t)at;
        longest = MAX(longest, length + 1);
        present++;
    }
    return present - longest;
}

static unsigned tile_distance(const heuristic *h, const position *p, unsigned tile) {
    return (unsigned)(abs(h->line[AXIS_ROWS][tile] - h->line[AXIS_ROWS][p->where[tile]]) +
                      abs(h->line[AXIS_COLUMNS][tile] - h->line[AXIS_COLUMNS][p->where[tile]]));
}

void estimate_table_free(const heuristic *h, const position *p, estimate *e) {
    unsigned manhattan = 0, misplaced = 0, conflicts = 0;
    for (unsigned tile = 0; tile < slide_cells(h->size); tile++) {
        if (tile == h->home) continue;
        manhattan += tile_distance(h, p, tile);
        misplaced += p->where[tile] != tile;
    }
    for (unsigned axis = 0; h->base == BASE_CONFLICTS && axis < AXES; axis++)
        for (unsigned line = 0; line < (axis == AXIS_ROWS ? h->size.height : h->size.width); line++)
            conflicts += line_conflicts(h, p, axis, line, h->home, 0);
    e->manhattan = (uint16_t)manhattan;
    e->base = (uint16_t)(h->base < BASE_HAMMING    ? 0
                         : h->base == BASE_HAMMING ? misplaced
                                                   : manhattan + 2 * conflicts);
    e->walk[AXIS_ROWS] = e->walk[AXIS_COLUMNS] = 0;
    if (h->walking) walking_states(h->walking, p, e->walk);
}

static bool term_start(const heuristic *h, const view *v, const view_group *group, const position *p,
                       unsigned *value) {
    *value = 0;
    if (!group->entry) {
        for (unsigned i = 0; i < group->projection.tile_count; i++)
            *value += tile_distance(h, p, group->projection.tiles[i]);
        return true;
    }
    if (v->classic)
        return (*value = classic_distance(&group->entry->classic, group_index(group, p))) !=
               CLASSIC_UNREACHABLE;
    uint8_t places[SLIDE_MAX_GROUP_TILES];
    group_places(group, p, places);
    return table_distance(&group->entry->table, places, group->projection.place[position_blank(p)], value);
}

bool estimate_start(const heuristic *h, const position *p, estimate *e, slide_error *error) {
    estimate_table_free(h, p, e);
    uint8_t *term = e->terms;
    for (unsigned i = 0; i < h->view_count; i++)
        for (const view_group *group = h->views[i]->groups;
             group < h->views[i]->groups + h->views[i]->group_count; group++) {
            unsigned value;
            if (!term_start(h, h->views[i], group, p, &value)) {
                const pattern *wrong = &group->projection.pattern;
                error_set(error, SLIDE_ERROR_STORED, "the table %s is wrong", pattern_name(wrong).text);
                catalog_advise(h->views[i]->store, &h->views[i]->partition, wrong, error);
                return false;
            }
            *term++ = (uint8_t)value;
        }
    return true;
}

unsigned estimate_walking(const heuristic *h, const estimate *e) {
    const walking_axis *axes = h->walking->axes;
    return (unsigned)axes[AXIS_ROWS].distance[e->walk[AXIS_ROWS]] +
           axes[AXIS_COLUMNS].distance[e->walk[AXIS_COLUMNS]];
}

unsigned estimate_value(const heuristic *h, const estimate *e) {
    unsigned value = h->walking ? MAX(e->base, estimate_walking(h, e)) : e->base;
    const uint8_t *terms = e->terms;
    for (unsigned i = 0; i < h->view_count; terms += h->views[i++]->group_count) {
        const unsigned sum = view_sum(h->views[i], terms);
        value = MAX(value, sum);
    }
    return value;
}
