/* A heuristic is the maximum of its components' estimates, for one board size, one goal cell of the blank and
 * one set of rules. */
#pragma once

#include "heuristic/registry.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_COMPONENTS = KIND_COUNT + SLIDE_MAX_VIEWS, MAX_STATE_BYTES = 288 };

typedef struct {
    slide_size size;
    uint8_t home;
    const board_lines *lines;
    const rules *rules;
    unsigned count, state_bytes;
    component components[MAX_COMPONENTS];
    char name[SLIDE_HEURISTIC_BYTES];
} heuristic;

/* What a node carries so that a move updates its estimate instead of computing it afresh. */
typedef struct {
    uint16_t values[MAX_COMPONENTS];
    uint8_t state[MAX_STATE_BYTES];
} estimate;

/* `lines` and `r` must outlive the heuristic and its copies. */
void heuristic_init(heuristic *h, slide_size size, unsigned home, const board_lines *lines, const rules *r);
/* `tables` is what the kind prepared, or NULL. */
component component_of(const heuristic_kind *kind, const void *tables);
/* False if there is no room for it. */
bool heuristic_add(heuristic *h, component c);
/* The best that needs no table under these rules. */
const heuristic_kind *table_free_kind(const rules *r);
/* What is left of `h` for another goal, for which it has no tables: that kind, if nothing is. */
void heuristic_without_tables(const heuristic *h, unsigned home, heuristic *out);

/* Those that look stored tables up come last. */
static inline bool heuristic_has_tables(const heuristic *h) {
    return h->count && h->components[h->count - 1].kind->uses_store;
}

/* For a solvable position, or for any if it has no tables. Fails only if a table is wrong. */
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
