/* A heuristic is the maximum of its components' estimates, for one board size and one goal cell of the blank.
 */
#pragma once

#include "heuristic/registry.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_COMPONENTS = KIND_COUNT + SLIDE_MAX_VIEWS, MAX_STATE_BYTES = 288 };

typedef struct {
    slide_size size;
    uint8_t home;
    const board_lines *lines;
    unsigned count, state_bytes;
    component components[MAX_COMPONENTS];
    char name[SLIDE_HEURISTIC_BYTES];
} heuristic;

/* What a node carries so that a move updates its estimate instead of computing it afresh. */
typedef struct {
    uint16_t values[MAX_COMPONENTS];
    uint8_t state[MAX_STATE_BYTES];
} estimate;

/* `lines` must outlive the heuristic and its copies. */
void heuristic_init(heuristic *h, slide_size size, unsigned home, const board_lines *lines);
/* `tables` is what the kind prepared, or NULL. */
component component_of(const heuristic_kind *kind, const void *tables);
/* False if there is no room for it. */
bool heuristic_add(heuristic *h, component c);
/* What is left of `h` for another goal, for which it has no tables: linear conflict, if nothing is. */
void heuristic_without_tables(const heuristic *h, unsigned home, heuristic *out);

/* For a solvable position. Fails only if a table is wrong. */
bool estimate_start(const heuristic *h, const position *p, estimate *e, slide_error *error);
unsigned estimate_value(const heuristic *h, const estimate *e);

/* An estimate in the fewest bytes from which, with its position, it can be had again cheaply. */
size_t estimate_stored_bytes(const heuristic *h);
void estimate_store(const heuristic *h, const estimate *e, uint8_t *stored);
void estimate_resume(const heuristic *h, const position *p, const uint8_t *stored, estimate *e);

/* The estimate of `p`, which `s` made of the parent. It is lazy: once the value passes `limit` it returns,
 * and `child` is incomplete. */
static inline unsigned estimate_step(const heuristic *h, const position *p, tile_step s,
                                     const estimate *parent, estimate *child, unsigned limit) {
    if (h->state_bytes) memcpy(child->state, parent->state, h->state_bytes);
    unsigned most = 0;
    for (unsigned i = 0; i < h->count && most <= limit; i++) {
        const component *c = &h->components[i];
        const unsigned value = c->kind->step(c, p, s, parent->values[i], child->state + c->state);
        child->values[i] = (uint16_t)value;
        most = MAX(most, value);
    }
    return most;
}
