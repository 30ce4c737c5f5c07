/* A heuristic's value for a board, with the parts that make it up. */
#include "base/arguments.h"
#include "heuristic/kinds/coloured_pdb.h"
#include "heuristic/kinds/manhattan.h"
#include "solve/job.h"
#include "solve/solve_board.h"

#include <math.h>

typedef struct {
    const store_entry *entries[MAX_STATE_BYTES];
    size_t count;
} counted_tables;

/* Groups may share a table, which counts once. */
static void count_table(counted_tables *counted, const store_entry *entry, bool classic,
                        slide_estimation *out) {
    for (size_t i = 0; i < counted->count; i++)
        if (counted->entries[i] == entry) return;
    counted->entries[counted->count++] = entry;
    out->table_bytes += classic ? classic_bytes(entry->table.layout) : table_image_bytes(&entry->table);
    const double seconds = classic ? entry->classic_seconds : entry->build_seconds;
    out->build_seconds = seconds > 0 && out->build_seconds >= 0 ? out->build_seconds + seconds : -1;
}

static void count_tables(const heuristic *h, slide_estimation *out) {
    counted_tables counted = {.count = 0};
    for (const component *c = h->components; c < h->components + h->count; c++) {
        const additive_pdb *pdb = pdb_of(c);
        for (unsigned g = 0; pdb && g < pdb->partition.group_count; g++)
            count_table(&counted, pdb->groups[g].entry, pdb->classic, out);
        if (coloured_pdb_of(c)) count_table(&counted, coloured_pdb_of(c)->entry, false, out);
    }
}

static bool describe(const heuristic_set *set, const position *p, slide_estimation *out, slide_error *error) {
    const heuristic h = *heuristic_set_usual(set);
    estimate e;
    if (!estimate_start(&h, p, &e, error)) return false;
    *out = (slide_estimation){.value = estimate_value(&h, &e),
                              .manhattan = manhattan_under(h.lines, h.rules, p)};
    memcpy(out->heuristic, h.name, sizeof h.name);
    for (const component *c = h.components; c < h.components + h.count; c++)
        if (c->kind->explain) c->kind->explain(c, p, e.state + c->state, out);
    count_tables(&h, out);
    return true;
}

bool slide_estimate_with(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                         const slide_call_options *options, slide_estimation *estimation,
                         slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, board, estimation);
    if (!check_call_options(options, error)) return false;
    slide_entry entry = {.board = *board, .goal = goal ? *goal : (slide_goal){0}};
    problem p;
    const bool table_free = !solver->names.automatic && !solver->names.partition_count;
    if (!board_needs_search(&entry, &solver->rules, &(search_state){0}, &p) &&
        (entry.problem[0] || !table_free))
        return board_require_solvable(&entry, &solver->rules, &p, error);
    if (solver->options.direction == SLIDE_REVERSE) {
        if (!check_direction(&solver->options, &p, error)) return false;
        const problem forward = p;
        problem_turn_round(&forward, &p);
    }
    solver_call call;
    call_begin(&call, solver, options, 0);
    store_call tables = call_tables(&call);
    cached_set *held = heuristic_cache_hold(&solver->heuristics, &tables, &call.options, &p, error);
    const bool ok = held &&
                    cached_set_grow(held, &tables, &call.options, (effort){.expected = HUGE_VAL}, error) &&
                    describe(cached_heuristics(held), &p.start, estimation, error);
    heuristic_cache_release(&solver->heuristics, held);
    store_call_end(&tables);
    call_end(&call);
    return store_unchanged(solver->store, error) && ok;
}

bool slide_estimate(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                    slide_estimation *estimation, slide_error *error) {
    return slide_estimate_with(solver, board, goal, NULL, estimation, error);
}
