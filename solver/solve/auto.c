/* When the heuristic `auto` takes up another partition. */
#include "solve/auto.h"

#include "base/machine.h"
#include "base/platform.h"
#include "pdb/presets.h"

#include <math.h>

static const uint64_t MOST_TABLE_BYTES = 2000000000;
static const double LEAST_BUILD_SECONDS = 0.1, OPENING_SHARE = 0.2, RETRY_SECONDS = 5, BUILD_MARGIN = 1.5;

static void add_candidate(auto_plan *plan, const slide_store *store, slide_partition partition,
                          slide_size size, unsigned home, bool unranked) {
    if (plan->count == MAX_CANDIDATES || !partition_fit(&partition, size, home, &(slide_error){0})) return;
    for (size_t i = 0; i < plan->count; i++)
        if (partition_equal(&plan->candidates[i].partition, &partition)) return;
    plan->candidates[plan->count++] =
        (candidate){partition, tables_cost(store, &partition), .unranked = unranked};
}

/* The ranked presets, then the kept partitions, then the other presets. */
void auto_plan_init(auto_plan *plan, const slide_store *store, slide_size size, unsigned home) {
    *plan = (auto_plan){0};
    slide_partition partition, *kept = NULL;
    for (unsigned rank = 1; preset_ranked(size, rank, &partition); rank++)
        add_candidate(plan, store, partition, size, home, false);
    size_t count = 0;
    slide_store_list(store, &kept, &count,
                     NULL); /* a folder that cannot be listed only costs these candidates */
    for (size_t i = 0; i < count; i++) add_candidate(plan, store, kept[i], size, home, true);
    free(kept);
    for (size_t i = 0; slide_preset(i, &partition); i++)
        add_candidate(plan, store, partition, size, home, true);
}

static bool was_refused(const candidate *c, uint64_t limit) {
    return limit <= c->refused_limit && machine_seconds() < c->retry_at;
}

/* The best one whose tables exist, else the best one that may be built. */
static candidate *next_candidate(auto_plan *plan, bool first, bool no_build, uint64_t limit) {
    candidate *best = plan->candidates, *end = best + plan->count;
    while (best < end && was_refused(best, limit)) best++;
    if (best == end) return NULL;
    const bool unranked_serve = !first || no_build || best->unranked;
    for (candidate *c = best; c < end; c++)
        if (!c->cost.missing_bytes && (unranked_serve || !c->unranked) && !was_refused(c, limit)) return c;
    /* Under no_build, the first table is asked for all the same, so that its absence is an error. */
    return first || !(no_build || best->unranked) ? best : NULL;
}

static bool pays(const auto_plan *plan, opening_cost cost, effort e, bool first) {
    if (!cost.missing_bytes)
        return plan->credit + e.expected >= (first ? OPENING_SHARE : 1) * cost.open_seconds;
    /* Any table is so much better than none that the first is built for the step to come. */
    return plan->credit + (first ? e.expected : 0) >= MAX(cost.build_seconds, LEAST_BUILD_SECONDS);
}

static bool fits(const slide_store *store, opening_cost cost, uint64_t limit) {
    return !cost.missing_bytes ||
           (open_table_bytes(store) + cost.missing_bytes <= MIN(limit, MOST_TABLE_BYTES) &&
            cost.build_memory <= MIN(limit, platform_free_memory()));
}

/* A build that the call's timeout would cut short is wasted. An endless effort has no other use for the time.
 */
static bool has_time(const store_call *tables, opening_cost cost, effort e) {
    return isinf(e.expected) || BUILD_MARGIN * cost.build_seconds / tables->team.threads <=
                                    observer_seconds_left(&tables->observer);
}

static void drop_candidate(auto_plan *plan, candidate *c, const slide_store *store) {
    memmove(c, c + 1, (size_t)(plan->candidates + --plan->count - c) * sizeof *c);
    for (c = plan->candidates; c < plan->candidates + plan->count; c++)
        c->cost = tables_cost(store, &c->partition);
}

bool auto_grow(auto_plan *plan, heuristic_set *set, store_call *tables, const slide_solver_options *options,
               effort e, slide_error *error) {
    const uint64_t limit = options->memory_limit ? options->memory_limit : UINT64_MAX;
    plan->credit += e.spent;
    for (bool first; (first = !set->first) || e.hard;) {
        candidate *c = next_candidate(plan, first, options->no_build, limit);
        if (!c || !pays(plan, c->cost, e, first) || (!options->no_build && !has_time(tables, c->cost, e)))
            break;
        const bool added =
            (fits(tables->store, c->cost, limit) ||
             fail(error, SLIDE_ERROR_MEMORY, "%s would not fit in the memory allowed", c->partition.name)) &&
            heuristic_set_add(set, tables, options, &c->partition, error);
        if (!added && error->status == SLIDE_ERROR_MEMORY) {
            if (first && !c->refused_limit) observer_warning(&tables->observer, error);
            c->refused_limit = limit;
            c->retry_at = machine_seconds() + RETRY_SECONDS;
            continue;
        }
        plan->credit = first ? 0 : MAX(0, plan->credit - c->cost.build_seconds);
        if (!added) {
            /* A table is optional, unless no_build asks to be told that the default cannot be had. */
            if (error->status == SLIDE_ERROR_CANCELLED || (first && options->no_build)) return false;
            error_prepend(error, "going on without %s: ", c->partition.name);
            observer_warning(&tables->observer, error);
        }
        drop_candidate(plan, c, tables->store);
        if (first && added) {
            set->first = all_pdbs(set->pdb_count);
            break; /* the effort was measured without it */
        }
    }
    return true;
}
