/* A solver's heuristic sets, shared by its threads and calls. */
#include "solve/heuristic_cache.h"

#include "pdb/partition.h"

enum { MAX_IDLE_GOALS = 32 };
/* While another thread gets tables, a search goes on with what it has. It waits only for the first table, and
 * only with a step to come of this long. */
static const double SECONDS_WORTH_WAITING = 0.01;

struct cached_set {
    cached_set *next;
    unsigned holders;
    slide_board goal;
    rules rules;
    bool automatic;
    _Atomic bool ready;
    mutex growth; /* over changes to the rest; held for as long as tables take */
    heuristic_set set;
    auto_plan plan;
};

void heuristic_cache_init(heuristic_cache *cache, const heuristic_names *names) {
    *cache = (heuristic_cache){.names = names};
    for (size_t i = 0; i < names->partition_count; i++)
        cache->by_whole_goal |= partition_is_typed(names->partitions[i]);
    mutex_init(&cache->lock);
}

static void drop(cached_set **link) {
    cached_set *old = *link;
    assert(!old->holders);
    *link = old->next;
    if (old->ready) heuristic_set_free(&old->set);
    mutex_destroy(&old->growth);
    free(old);
}

void heuristic_cache_free(heuristic_cache *cache) {
    while (cache->sets) drop(&cache->sets);
    mutex_destroy(&cache->lock);
}

static bool serves(const heuristic_cache *cache, const cached_set *entry, const problem *p) {
    return (cache->by_whole_goal
                ? slide_board_equal(&entry->goal, &p->goal)
                : size_equal(entry->goal.size, p->goal.size) && board_blank(&entry->goal) == p->start.home) &&
           rules_equal(&entry->rules, &p->rules);
}

static cached_set *find_or_add(heuristic_cache *cache, const problem *p) {
    mutex_lock(&cache->lock);
    cached_set *entry = cache->sets;
    while (entry && !serves(cache, entry, p)) entry = entry->next;
    if (!entry && (entry = calloc(1, sizeof *entry))) {
        entry->next = cache->sets;
        entry->goal = p->goal;
        entry->rules = p->rules;
        entry->automatic = cache->names->automatic;
        mutex_init(&entry->growth);
        cache->sets = entry;
        cache->has_partial |= p->rules.partial;
    }
    if (entry) entry->holders++;
    mutex_unlock(&cache->lock);
    return entry;
}

cached_set *heuristic_cache_hold(heuristic_cache *cache, store_call *tables,
                                 const slide_solver_options *options, const problem *p, slide_error *error) {
    cached_set *entry = find_or_add(cache, p);
    if (!entry) return (void)fail_memory(error), NULL;
    if (entry->ready) return entry;
    bool ok = mutex_lock_patiently(&entry->growth, &tables->observer, error);
    if (ok) {
        ok = entry->ready || heuristic_set_init(&entry->set, tables, options, cache->names, p, error);
        if (ok && !entry->ready && entry->automatic) auto_plan_init(&entry->plan, tables->store, &entry->set);
        entry->ready = ok;
        mutex_unlock(&entry->growth);
    }
    if (!ok) heuristic_cache_release(cache, entry);
    return ok ? entry : NULL;
}

/* There is no end of goals, so only the latest are kept. */
void heuristic_cache_release(heuristic_cache *cache, cached_set *held) {
    if (!held) return;
    mutex_lock(&cache->lock);
    assert(held->holders);
    held->holders--;
    unsigned idle = 0;
    for (cached_set **link = &cache->sets; (cache->by_whole_goal || cache->has_partial) && *link;) {
        if (!(*link)->holders && ++idle > MAX_IDLE_GOALS)
            drop(link);
        else
            link = &(*link)->next;
    }
    mutex_unlock(&cache->lock);
}

const heuristic_set *cached_heuristics(const cached_set *held) { return &held->set; }

const auto_plan *cached_auto_plan(const cached_set *held) { return &held->plan; }

bool cached_set_may_grow(const cached_set *held, effort e) {
    return held->automatic && auto_may_grow(&held->plan, &held->set, e);
}

bool cached_set_grow(cached_set *held, store_call *tables, const slide_solver_options *options, effort e,
                     slide_error *error) {
    if (!cached_set_may_grow(held, e)) return true;
    if (!mutex_try_lock(&held->growth)) {
        if (held->set.tier_count || e.expected < SECONDS_WORTH_WAITING) return true;
        if (!mutex_lock_patiently(&held->growth, &tables->observer, error)) return false;
    }
    const bool ok = auto_grow(&held->plan, &held->set, tables, options, e, error);
    mutex_unlock(&held->growth);
    return ok;
}
