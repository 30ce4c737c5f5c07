/* When the heuristic `auto` takes up another partition. */
#include "solve/auto.h"

#include "base/platform.h"
#include "pdb/presets.h"

static const uint64_t MOST_TABLE_BYTES = 2000000000;
static const double LEAST_BUILD_SECONDS = 0.1, OPENING_SHARE = 0.2;

static void add_candidate(auto_plan *plan, const slide_store *store, slide_partition partition,
                          slide_size size, unsigned home, bool spare) {
    if (plan->count == MAX_CANDIDATES || !partition_fit(&partition, size, home, &(slide_error){0})) return;
    for (size_t i = 0; i < plan->count; i++)
        if (partition_equal(&plan->candidates[i].partition, &partition)) return;
    plan->candidates[plan->count++] = (candidate){partition, tables_cost(store, &partition), spare};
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

/* The best one whose tables exist, else the best one that may be built. */
static candidate *next_candidate(auto_plan *plan, bool first, bool no_build) {
    if (!plan->count) return NULL;
    const bool spares_serve = !first || no_build || plan->candidates->spare;
    for (candidate *c = plan->candidates; c < plan->candidates + plan->count; c++)
        if (!c->cost.missing_bytes && (spares_serve || !c->spare)) return c;
    /* Under no_build, the first table is asked for all the same, so that its absence is an error. */
    return first || !(no_build || plan->candidates->spare) ? plan->candidates : NULL;
}

static bool pays(const auto_plan *plan, opening_cost cost, effort e, bool first) {
    if (!cost.missing_bytes)
        return plan->credit + e.expected >= (first ? OPENING_SHARE : 1) * cost.open_seconds;
    /* Any table is so much better than none that the first is built for the step to come. */
    return plan->credit + (first ? e.expected : 0) >= MAX(cost.build_seconds, LEAST_BUILD_SECONDS);
}

static bool fits(const slide_store *store, opening_cost cost, uint64_t memory_limit) {
    const uint64_t limit = memory_limit ? memory_limit : UINT64_MAX;
    return !cost.missing_bytes ||
           (open_table_bytes(store) + cost.missing_bytes <= MIN(limit, MOST_TABLE_BYTES) &&
            cost.build_memory <= MIN(limit, platform_free_memory()));
}

/* A table is optional, unless no_build asks to be told that the default cannot be had. */
static bool take_up(const candidate *c, heuristic_set *set, store_call *tables,
                    const slide_solver_options *options, slide_error *error) {
    if (heuristic_set_add(set, tables, options, &c->partition, error)) {
        if (!set->first) set->first = all_pdbs(set->pdb_count);
        return true;
    }
    if (error->status == SLIDE_ERROR_CANCELLED ||
        (!set->first && options->no_build && error->status != SLIDE_ERROR_MEMORY))
        return false;
    error_prepend(error, "going on without %s: ", c->partition.name);
    observer_warning(&tables->observer, error);
    return true;
}

bool auto_grow(auto_plan *plan, heuristic_set *set, store_call *tables, const slide_solver_options *options,
               effort e, slide_error *error) {
    plan->credit += e.spent;
    for (bool first; (first = !set->first) || e.hard;) {
        candidate *c = next_candidate(plan, first, options->no_build);
        if (!c || !pays(plan, c->cost, e, first)) break;
        if (fits(tables->store, c->cost, options->memory_limit)) {
            if (!take_up(c, set, tables, options, error)) return false;
            plan->credit = first ? 0 : MAX(0, plan->credit - c->cost.build_seconds);
        } else if (first) {
            observer_notice(&tables->observer, "%s would not fit in the memory allowed", c->partition.name);
        }
        memmove(c, c + 1, (size_t)(plan->candidates + --plan->count - c) * sizeof *c);
        for (c = plan->candidates; c < plan->candidates + plan->count; c++)
            c->cost = tables_cost(tables->store, &c->partition);
        if (first && set->first) break; /* the effort was measured without it */
    }
    return true;
}
