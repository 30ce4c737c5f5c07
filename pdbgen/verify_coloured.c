/* Recomputing every distance of a colouring's table. This shares the numbering of states with the builder and
 * nothing else: it keeps a byte for each state, and slides the tiles of one board at a time. */
#include "verify_coloured.h"

#include "base/pages.h"
#include "pdb/coloured_table.h"

#include <sys/param.h>

enum { STATES_PER_TASK = 1 << 18 };

typedef struct {
    const table *table;
    uint8_t *levels; /* by arrangement, then blank: 1 + the distance, or 0 if not reached */
    const observer *observer;
    unsigned distance;
} recount;

/* Threads that meet at a state all write the same value. */
static void reach(const recount *r, const uint8_t *cells, unsigned blank, unsigned distance) {
    const arrangements *a = r->table->arrangements;
    uint8_t *level = &r->levels[(size_t)arrangement_rank(a, cells, blank) * a->cells + blank];
    if (!__atomic_load_n(level, __ATOMIC_RELAXED))
        __atomic_store_n(level, (uint8_t)(distance + 1), __ATOMIC_RELAXED);
}

static void expand(const recount *r, size_t state) {
    const arrangements *a = r->table->arrangements;
    const unsigned blank = (unsigned)(state % a->cells);
    uint8_t parent[SLIDE_MAX_TABLE_CELLS] = {0}, cells[SLIDE_MAX_TABLE_CELLS];
    arrangement_cells(a, (uint32_t)(state / a->cells), blank, parent);
    for (unsigned move = 0; move < MOVES; move++) {
        memcpy(cells, parent, sizeof cells);
        for (unsigned to = blank, from; legal_moves(a->size, to) & bit(move); to = from) {
            cells[to] = cells[from = cell_after(a->size, to, move)];
            reach(r, cells, from, r->distance + 1);
            if (r->table->pattern.metric == SLIDE_SINGLE_TILE) break;
        }
    }
}

static size_t task_end(const recount *r, size_t task) {
    return MIN((task + 1) * STATES_PER_TASK, table_entries(r->table));
}

static uint64_t expand_task(const void *context, size_t task) {
    const recount *r = context;
    uint64_t found = 0;
    if (observer_cancelled(r->observer)) return 0;
    for (size_t state = task * STATES_PER_TASK, end = task_end(r, task); state < end; state++)
        if (__atomic_load_n(&r->levels[state], __ATOMIC_RELAXED) == r->distance + 1)
            expand(r, state), found++;
    return found;
}

static uint64_t count_wrong(const void *context, size_t task) {
    const recount *r = context;
    const unsigned cells = r->table->arrangements->cells;
    uint64_t wrong = 0;
    for (size_t state = task * STATES_PER_TASK, end = task_end(r, task); state < end; state++)
        wrong += code_in_row(coloured_row(r->table, (uint32_t)(state / cells)), coloured_mask_bytes(cells),
                             (unsigned)(state % cells)) !=
                 (r->levels[state] ? code_of_distance(r->levels[state] - 1U) : 0);
    return wrong;
}

bool recount_coloured(store_call *call, const table *t, uint64_t *histogram, uint64_t *wrong,
                      slide_error *error) {
    const pattern_text name = pattern_name(&t->pattern);
    slide_build_progress progress = {.table = name.text, .entries = table_entries(t)};
    if (!store_check_memory(call, "the deep check", progress.entries, error)) return false;
    recount r = {t, pages_alloc(progress.entries), .observer = &call->observer};
    if (!r.levels) return fail_memory(error);
    for (unsigned blank = 0; blank < t->arrangements->cells; blank++)
        if (!t->pattern.colours[blank]) reach(&r, t->pattern.colours, blank, 0);
    const size_t tasks = howmany(progress.entries, STATES_PER_TASK);
    for (uint64_t found;
         r.distance <= SLIDE_MAX_DISTANCE && (found = team_loop(&call->team, tasks, expand_task, &r));
         progress.level = ++r.distance) {
        progress.reached += histogram[r.distance] = found;
        observer_building(&call->observer, &progress);
    }
    const bool ok = !observer_cancelled(&call->observer) || fail_cancelled(error);
    if (ok) *wrong = team_loop(&call->team, tasks, count_wrong, &r);
    pages_free(r.levels, progress.entries);
    return ok;
}
