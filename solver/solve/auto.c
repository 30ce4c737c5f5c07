/* When the heuristic `auto` takes up another partition. */
#include "solve/auto.h"

#include "base/machine.h"
#include "base/platform.h"
#include "pdb/coarsen.h"
#include "pdb/presets.h"

#include <math.h>

static const uint64_t MOST_TABLE_BYTES = 2000000000;
static const double LEAST_BUILD_SECONDS = 0.1, RETRY_SECONDS = 5;
/* Seconds of search for each second that tables take: to open the first, and to open or build further ones.
 */
static const double OPENING_SHARE = 0.2, FURTHER_OPENING_PRICE = 6, FURTHER_BUILD_PRICE = 2;

bool slide_auto_partition_for(const slide_target *target, size_t index, slide_partition *partition) {
    if (!partition || !target || !slide_board_check(&target->board, NULL) ||
        !slide_metric_name(target->metric))
        return false;
    const slide_board *goal = &target->board;
    for (unsigned cell = 0; cell < slide_cells(goal->size); cell++)
        if (target->colours[cell] > cell) return false;
    const rules r = rules_of(target->metric, goal, target->colours);
    if (rules_are_usual(&r)) return preset_for_auto(goal->size, board_blank(goal), index, partition);
    slide_partition colourings[MAX_AUTO_COLOURINGS];
    if (index >= colourings_for_auto(goal->size, board_blank(goal), &r, colourings)) return false;
    *partition = colourings[index];
    return true;
}

bool slide_auto_partition(slide_size size, const slide_goal *goal, size_t index, slide_partition *partition) {
    slide_target target;
    return slide_target_of(goal, NULL, size, &target, NULL) &&
           slide_auto_partition_for(&target, index, partition);
}

const candidate *auto_candidate(const auto_plan *plan, const slide_partition *partition) {
    for (const candidate *c = plan->candidates; c < plan->candidates + plan->count; c++)
        if (c->partition.blank == partition->blank && partition_equal(&c->partition, partition)) return c;
    return NULL;
}

static void add_candidate(auto_plan *plan, const slide_partition *partition, bool unranked) {
    if (plan->count < MAX_CANDIDATES && !auto_candidate(plan, partition))
        plan->candidates[plan->count++] = (candidate){*partition, .unranked = unranked};
}

/* A colouring of single-tile moves is no help beside additive tables, and one of multi-tile moves none with
 * single ones. */
static void add_unranked(auto_plan *plan, slide_partition partition, const heuristic_set *set) {
    slide_partition images[SYMMETRIES];
    if (partition_fit(&partition, set->base.size, set->base.home, &(slide_error){0}) &&
        partition.metric == set->rules.metric &&
        (rules_are_usual(&set->rules) ? !partition.coloured : serving_images(set, &partition, images) > 0))
        add_candidate(plan, &partition, true);
}

static void add_unranked_presets(auto_plan *plan, const heuristic_set *set, bool searched) {
    slide_partition partition;
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++)
        if (!PRESET_FILES[i].rank && PRESET_FILES[i].searched == searched && slide_preset(i, &partition))
            add_unranked(plan, partition, set);
}

/* The ranked presets or the goal's own colourings, then the kept partitions, then the other presets, of which
 * those that were searched for come first. */
void auto_plan_init(auto_plan *plan, const slide_store *store, const heuristic_set *set) {
    const slide_size size = set->base.size;
    const bool usual = rules_are_usual(&set->rules);
    slide_partition partition, colourings[MAX_AUTO_COLOURINGS], *kept = NULL;
    for (size_t i = 0; usual && preset_for_auto(size, set->base.home, i, &partition); i++)
        add_candidate(plan, &partition, false);
    size_t count = usual ? 0 : colourings_for_auto(size, set->base.home, &set->rules, colourings);
    for (size_t i = 0; i < count; i++) add_candidate(plan, &colourings[i], false);
    slide_store_list(store, &kept, &count,
                     NULL); /* a folder that cannot be listed only costs these candidates */
    for (size_t i = 0; i < count; i++)
        if (!auto_name_of(plan, &kept[i])) add_unranked(plan, kept[i], set);
    free(kept);
    add_unranked_presets(plan, set, true);
    add_unranked_presets(plan, set, false);
}

const char *auto_name_of(const auto_plan *plan, const slide_partition *partition) {
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const slide_partition turned = partition_turned(partition, symmetry);
        const candidate *c = auto_candidate(plan, &turned);
        if (c) return c->partition.name;
    }
    return NULL;
}

/* One call of auto_grow. */
typedef struct {
    auto_plan *plan;
    heuristic_set *set;
    store_call *tables;
    const slide_solver_options *options;
    effort effort;
    uint64_t memory_limit;
} growth;

/* Partitions share tables, so taking one changes the cost of others. */
static const opening_cost *cost_of(const growth *g, candidate *c) {
    if (c->costed_at != g->plan->taken + 1) c->cost = tables_cost(g->tables->store, &c->partition);
    c->costed_at = g->plan->taken + 1;
    return &c->cost;
}

static bool is_open_to(const growth *g, candidate *c) {
    const bool turns_round = g->set->tier_count && g->options->direction <= SLIDE_DIRECTION_AUTO;
    return !c->settled && (c->partition.coloured || c->partition.blank == g->set->base.home || turns_round) &&
           !(g->memory_limit <= c->refused_limit && machine_seconds() < c->retry_at) &&
           (g->effort.deadline <= 0 ||
            machine_seconds() + tables_seconds(g->tables, cost_of(g, c)) <= g->effort.deadline);
}

/* The best one whose tables exist, else the best one that may be built. */
static candidate *next_candidate(const growth *g) {
    const bool first = !g->set->tier_count, no_build = g->options->no_build;
    candidate *best = g->plan->candidates, *end = best + g->plan->count;
    while (best < end && !is_open_to(g, best)) best++;
    if (best == end) return NULL;
    const bool unranked_serve = !first || no_build || best->unranked;
    for (candidate *c = best; c < end; c++)
        if (is_open_to(g, c) && (unranked_serve || !c->unranked) && !cost_of(g, c)->missing_bytes) return c;
    /* Under no_build, the first table is asked for all the same, so that its absence is an error. */
    return first || !(no_build || best->unranked) ? best : NULL;
}

/* Any table is so much better than none that the first is built for the step to come, and so is a colouring,
 * which helps every board. A build that the call's timeout would cut short is wasted, unless the effort has
 * no other use for the time. */
static bool pays(const growth *g, const opening_cost *cost) {
    const bool first = !g->set->tier_count, for_all = first || !rules_are_usual(&g->set->rules);
    const double credit = g->plan->credit, expected = g->effort.expected;
    if (!cost->missing_bytes)
        return credit + expected >= (for_all ? OPENING_SHARE : FURTHER_OPENING_PRICE) * cost->open_seconds;
    return (credit + (for_all ? expected : 0)) / (first ? 1 : FURTHER_BUILD_PRICE) >=
               MAX(cost->build_seconds, LEAST_BUILD_SECONDS) &&
           (isinf(expected) || g->options->no_build ||
            tables_seconds(g->tables, cost) <= observer_seconds_left(&g->tables->observer));
}

static bool get_tables(const growth *g, const candidate *c, slide_error *error) {
    if (c->cost.missing_bytes &&
        (open_table_bytes(g->tables->store) + c->cost.missing_bytes > g->tables->table_ceiling ||
         c->cost.build_memory > MIN(g->memory_limit, platform_free_memory())))
        return fail(error, SLIDE_ERROR_MEMORY, "%s would not fit in the memory allowed", c->partition.name);
    const store_entry *entries[SLIDE_MAX_GROUPS];
    return g->set->tier_count && !c->partition.coloured
               ? open_or_build(g->tables, &c->partition, table_source_of(g->options), entries, error)
               : heuristic_set_take(g->set, g->tables, g->options, &c->partition, error);
}

static void note_tier(auto_plan *plan, const heuristic_set *set, const slide_partition *partition) {
    plan->credit = 0;
    plan->complete = !partition->coloured || colouring_is_exact(partition, &set->rules) ||
                     set->tier_count == MAX_TIERS || set->coloured_count + SYMMETRIES > SLIDE_MAX_VIEWS;
}

bool auto_may_grow(const auto_plan *plan, const heuristic_set *set, effort e) {
    return !plan->complete || (e.hard && rules_are_usual(&set->rules));
}

bool auto_grow(auto_plan *plan, heuristic_set *set, store_call *tables, const slide_solver_options *options,
               effort e, slide_error *error) {
    growth g = {plan, set, tables, options, e, options->memory_limit ? options->memory_limit : UINT64_MAX};
    tables->table_ceiling = MIN(g.memory_limit, MOST_TABLE_BYTES);
    plan->credit += e.spent;
    for (candidate *c; auto_may_grow(plan, set, e) && (c = next_candidate(&g)) && pays(&g, cost_of(&g, c));) {
        const unsigned tiers = set->tier_count;
        const bool first = !tiers, got = get_tables(&g, c, error);
        if (!got && error->status == SLIDE_ERROR_MEMORY) {
            if (first && !c->refused_limit) observer_warning(&tables->observer, error);
            c->refused_limit = g.memory_limit;
            c->retry_at = machine_seconds() + RETRY_SECONDS;
            continue;
        }
        plan->taken++;
        plan->credit = first ? 0
                             : plan->credit - FURTHER_BUILD_PRICE * c->cost.build_seconds -
                                   FURTHER_OPENING_PRICE * c->cost.open_seconds;
        /* A table is optional, unless no_build asks to be told that the default cannot be had. */
        if (!got && (error->status == SLIDE_ERROR_CANCELLED || (first && options->no_build))) return false;
        c->settled = true;
        if (set->tier_count > tiers) note_tier(plan, set, &c->partition);
        if (set->tier_count > tiers && isfinite(e.expected)) break; /* the effort was measured without it */
        if (got) continue;
        error_prepend(error, "going on without %s: ", c->partition.name);
        observer_warning(&tables->observer, error);
    }
    return true;
}
