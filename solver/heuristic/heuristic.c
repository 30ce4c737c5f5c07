/* A heuristic is the maximum of its components' estimates. */
#include "heuristic/heuristic.h"

void heuristic_init(heuristic *h, slide_size size, unsigned home, const board_lines *lines, const rules *r) {
    *h = (heuristic){.size = size, .home = (uint8_t)home, .lines = lines, .rules = r};
}

component component_of(const heuristic_kind *kind, const void *tables) {
    return (component){
        .kind = kind, .tables = tables, .state_bytes = kind->state_bytes, .lane_bytes = kind->state_bytes};
}

bool heuristic_add(heuristic *h, component c) {
    if (c.kind->state_bytes_for) c.lane_bytes = c.state_bytes = (uint16_t)c.kind->state_bytes_for(h->size);
    if (h->count == MAX_COMPONENTS || h->state_bytes + c.state_bytes > MAX_STATE_BYTES) return false;
    c.lines = h->lines;
    c.rules = h->rules;
    c.state = (uint16_t)h->state_bytes;
    h->state_bytes += c.state_bytes;
    h->components[h->count++] = c;
    return true;
}

const heuristic_kind *table_free_kind(const rules *r) {
    return kind_under(r->metric == SLIDE_MULTI_TILE ? &CROSSINGS : &LINEAR_CONFLICT, r);
}

void heuristic_without_tables(const heuristic *h, unsigned home, heuristic *out) {
    heuristic_init(out, h->size, home, h->lines, h->rules);
    for (const component *c = h->components; c < h->components + h->count; c++)
        if (!c->tables) heuristic_add(out, *c);
    if (!out->count) heuristic_add(out, component_of(table_free_kind(h->rules), NULL));
}

bool estimate_start(const heuristic *h, const position *p, estimate *e, slide_error *error) {
    for (unsigned i = 0; i < h->count; i++) {
        const component *c = &h->components[i];
        e->values[i] = (uint16_t)c->kind->start(c, p, e->state + c->state);
        if (e->values[i] == NO_ESTIMATE) return c->kind->blame(c, p, error), false;
    }
    return true;
}

unsigned estimate_value(const heuristic *h, const estimate *e) {
    unsigned most = 0;
    for (unsigned i = 0; i < h->count; i++) most = MAX(most, e->values[i]);
    return most;
}

size_t estimate_stored_bytes(const heuristic *h) {
    size_t bytes = 0;
    for (const component *c = h->components; c < h->components + h->count; c++)
        if (c->kind->resume) bytes += c->state_bytes;
    return bytes;
}

void estimate_store(const heuristic *h, const estimate *e, uint8_t *stored) {
    for (const component *c = h->components; c < h->components + h->count; c++)
        if (c->kind->resume) stored = mempcpy(stored, e->state + c->state, c->state_bytes);
}

void estimate_resume(const heuristic *h, const position *p, const uint8_t *stored, estimate *e) {
    for (unsigned i = 0; i < h->count; i++) {
        const component *c = &h->components[i];
        uint8_t *state = e->state + c->state;
        if (c->kind->resume) {
            e->values[i] = (uint16_t)c->kind->resume(c, memcpy(state, stored, c->state_bytes));
            stored += c->state_bytes;
        } else {
            e->values[i] = (uint16_t)c->kind->start(c, p, state);
        }
    }
}
