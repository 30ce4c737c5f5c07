/* The maximum of several admissible estimates, for one board size and one goal cell of the blank.
 *
 * Every estimate here but the classic tables' is consistent: a move changes it by at most 1. */
#pragma once

#include "heuristic/view.h"
#include "heuristic/walking.h"

#include <slide/solve.h>

#include <stddef.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_TERMS = 256 };

/* The table-free estimate. Each is at least the one before, and tables and walking distance are at least
 * Manhattan distance, so a maximum needs only one of them, and beside those only BASE_CONFLICTS. */
typedef enum { BASE_NONE, BASE_ZERO, BASE_HAMMING, BASE_MANHATTAN, BASE_CONFLICTS } base_kind;

typedef struct {
    slide_size size;
    uint8_t home;
    base_kind base;
    const walking *walking; /* or NULL */
    unsigned view_count, term_count;
    const view *views[SLIDE_MAX_VIEWS];
    uint8_t line[AXES][SLIDE_MAX_CELLS]; /* each cell's row and column */
    char name[SLIDE_HEURISTIC_BYTES];
} heuristic;

/* What a node carries so that a move updates it instead of computing it afresh. */
typedef struct {
    uint16_t manhattan; /* 0 at the goal alone */
    uint16_t base;
    uint16_t walk[AXES];
    uint8_t terms[MAX_TERMS]; /* the value of each group of each view */
} estimate;

void heuristic_init(heuristic *h, slide_size size, unsigned home, base_kind base);
/* False if there is no room for it. */
bool heuristic_add_view(heuristic *h, const view *v);

/* Fills all but the terms. */
void estimate_table_free(const heuristic *h, const position *p, estimate *e);
/* Fills everything for a solvable position. Fails only if a table is wrong. */
bool estimate_start(const heuristic *h, const position *p, estimate *e, slide_error *error);
unsigned estimate_value(const heuristic *h, const estimate *e);
unsigned estimate_walking(const heuristic *h, const estimate *e);

/* The fewest tiles that must leave a line so that those that belong in it are in order, with `moved` taken to
 * be in `cell`. The popular count of inverted pairs is larger, and not admissible. */
unsigned line_conflicts(const heuristic *h, const position *p, unsigned axis, unsigned line, unsigned moved,
                        unsigned cell);

static inline unsigned view_sum(const view *v, const uint8_t *terms) {
    unsigned sum = 0;
    for (unsigned g = 0; g < v->group_count; g++) sum += terms[g];
    return sum;
}

static inline unsigned base_step(const heuristic *h, const position *p, shift s, unsigned axis, int farther,
                                 unsigned base) {
    if (h->base < BASE_HAMMING) return 0;
    if (h->base == BASE_HAMMING) return base + (s.from == s.tile) - (s.to == s.tile);
    const uint8_t *line = h->line[axis];
    base += (unsigned)farther;
    if (h->base == BASE_MANHATTAN || (line[s.from] != line[s.tile] && line[s.to] != line[s.tile]))
        return base;
    return base + 2 * line_conflicts(h, p, axis, line[s.tile], s.tile, s.to) -
           2 * line_conflicts(h, p, axis, line[s.tile], s.tile, s.from);
}

static inline uint8_t term_step(const view *v, const view_group *group, const position *p, int farther,
                                unsigned term) {
    if (!group->entry) return (uint8_t)(term + (unsigned)farther);
    const state_index index = group_index(group, p);
    return (uint8_t)(v->classic ? classic_distance(&group->entry->classic, index)
                                : distance_after(term, table_bit(&group->entry->table, index)));
}

/* The estimate of `p`, which `s` made of the parent. It is lazy: once the value passes `limit` it returns,
 * and `child` is incomplete. */
static inline unsigned estimate_step(const heuristic *h, const position *p, shift s, const estimate *parent,
                                     estimate *child, unsigned limit) {
    const unsigned axis = h->line[AXIS_ROWS][s.from] == h->line[AXIS_ROWS][s.to];
    const uint8_t *line = h->line[axis];
    const int farther = abs(line[s.to] - line[s.tile]) - abs(line[s.from] - line[s.tile]);
    child->manhattan = (uint16_t)(parent->manhattan + farther);
    unsigned value = child->base = (uint16_t)base_step(h, p, s, axis, farther, parent->base);
    if (h->walking) {
        child->walk[!axis] = parent->walk[!axis];
        child->walk[axis] = h->walking->axes[axis].next[parent->walk[axis]][s.from > s.to][line[s.tile]];
        value = MAX(value, estimate_walking(h, child));
    }
    if (h->term_count) memcpy(child->terms, parent->terms, h->term_count);
    uint8_t *terms = child->terms;
    for (unsigned i = 0; i < h->view_count && value <= limit; terms += h->views[i++]->group_count) {
        const view *v = h->views[i];
        const unsigned g = v->group_of[s.tile];
        terms[g] = term_step(v, &v->groups[g], p, farther, terms[g]);
        const unsigned sum = view_sum(v, terms);
        value = MAX(value, sum);
    }
    return value;
}
