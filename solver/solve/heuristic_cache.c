/* A solver's heuristic sets, shared by its threads and calls. */
#include "solve/heuristic_cache.h"

#include "base/bytes.h"
#include "pdb/partition.h"

enum { MAX_IDLE_GOALS = 32 };
/* A step of search that is shorter than this goes ahead while another thread gets a table. */
static const double SECONDS_WORTH_WAITING = 0.01;

struct cached_set {
    cached_set *next;
    unsigned holders;
    slide_board goal;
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

static bool serves(const heuristic_cache *cache, const cached_set *entry, const slide_board *goal) {
    return cache->by_whole_goal
               ? slide_board_equal(&entry->goal, goal)
               : size_equal(entry->goal.size, goal->size) && board_blank(&entry->goal) == board_blank(goal);
}

static cached_set *find_or_add(heuristic_cache *cache, const slide_board *goal) {
    mutex_lock(&cache->lock);
    cached_set *entry = cache->sets;
    while (entry && !serves(cache, entry, goal)) entry = entry->next;
    if (!entry && (entry = calloc(1, sizeof *entry))) {
        entry->next = cache->sets;
        entry->goal = *goal;
        entry->automatic = cache->names->automatic;
        mutex_init(&entry->growth);
        cache->sets = entry;
    }
    if (entry) entry->holders++;
    mutex_unlock(&cache->lock);
    return entry;
}

cached_set *heuristic_cache_hold(heuristic_cache *cache, store_call *tables,
                                 const slide_solver_options *options, const slide_board *goal,
                                 slide_error *error) {
    cached_set *entry = find_or_add(cache, goal);
    if (!entry) return (void)fail_memory(error), NULL;
    if (entry->ready) return entry;
    bool ok = mutex_lock_patiently(&entry->growth, &tables->observer, error);
    if (ok) {
        if (!entry->ready && entry->automatic)
            auto_plan_init(&entry->plan, tables->store, goal->size, board_blank(goal));
        entry->ready = ok =
            entry->ready || heuristic_set_init(&entry->set, tables, options, cache->names, goal, error);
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
    for (cached_set **link = &cache->sets; cache->by_whole_goal && *link;) {
        if (!(*link)->holders && ++idle > MAX_IDLE_GOALS)
            drop(link);
        else
            link = &(*link)->next;
    }
    mutex_unlock(&cache->lock);
}

const heuristic_set *cached_heuristics(const cached_set *held) { return &held->set; }

bool cached_set_may_grow(const cached_set *held, effort e) {
    return held->automatic && (e.hard || !held->set.first);
}

bool cached_set_grow(cached_set *held, store_call *tables, const slide_solver_options *options, effort e,
                     slide_error *error) {
    if (!cached_set_may_grow(held, e)) return true;
    if (!mutex_try_lock(&held->growth)) {
        if (e.expected < SECONDS_WORTH_WAITING) return true;
        if (!mutex_lock_patiently(&held->growth, &tables->observer, error)) return false;
    }
    const bool ok = auto_grow(&held->plan, &held->set, tables, options, e, error);
    mutex_unlock(&held->growth);
    return ok;
}

bool cached_set_match(cached_set *held, store_call *tables, const slide_solver_options *options,
                      const slide_partition *partitions, unsigned count, heuristic *h, slide_error *error) {
    heuristic_set *set = &held->set;
    slide_solver_options as_sent = *options;
    as_sent.no_reflect = true;
    if (!mutex_lock_patiently(&held->growth, &tables->observer, error)) return false;
    bool ok = true;
    pdb_choice choice = 0;
    for (unsigned i = 0; ok && i < count; i++) {
        ok = (!held->automatic || heuristic_set_add(set, tables, &as_sent, &partitions[i], error)) &&
             (heuristic_set_find(set, &partitions[i]) < set->pdb_count ||
              fail(error, SLIDE_ERROR_STORED, "%s has other groups here than on rank 0", partitions[i].name));
        if (ok && held->automatic) choice |= bit(heuristic_set_find(set, &partitions[i]));
    }
    if (ok && !set->first) set->first = choice;
    mutex_unlock(&held->growth);
    if (ok) heuristic_set_choose(set, choice, h);
    return ok;
}
