/* The heuristics that a solver has ready for each board size and goal, and how `auto` adds to them. */
#include "arsenal.h"

#include "base/bytes.h"
#include "base/machine.h"
#include "base/text.h"
#include "pdb/presets.h"
#include "provide.h"

enum { MAX_CANDIDATES = SLIDE_MAX_VIEWS / 2, MAX_IDLE_GOALS = 32 };
static const uint64_t AUTO_TABLE_BYTES = 2000000000;
static const double LEAST_BUILD_SECONDS = 0.1, OPENING_SHARE = 0.2;

typedef struct {
    slide_partition partition;
    provision_cost cost;
    bool spare; /* unranked, and perhaps weak: it comes first only if no ranked preset can */
} candidate;

typedef struct arsenal {
    struct arsenal *next;
    unsigned holders;
    slide_board goal;
    armament ready;
    candidate candidates[MAX_CANDIDATES]; /* what `auto` may still take, best first */
    size_t candidate_count;
    double credit; /* core-seconds of search that no table has yet been set against */
} arsenal;

static unsigned view_place(const heuristic *h, const slide_partition *partition) {
    unsigned place = 0;
    while (place < h->view_count && !partition_equal(&h->views[place]->partition, partition)) place++;
    return place;
}

static provision provision_of(const slide_solver *solver) {
    return solver->options.textbook   ? PROVIDE_CLASSIC
           : solver->options.no_build ? PROVIDE_EXISTING
                                      : PROVIDE_BUILDING;
}

static bool add_view(slide_solver *solver, heuristic *h, const slide_partition *partition, bool reflected,
                     provision how, slide_error *error) {
    if (view_place(h, partition) < h->view_count) return true;
    const store_entry *entries[SLIDE_MAX_GROUPS];
    if (!provide(solver->store, partition, how, entries, error)) return false;
    view *v = malloc(sizeof *v);
    if (!v) return fail_memory(error);
    view_init(v, solver->store, partition, entries, how == PROVIDE_CLASSIC);
    v->reflected = reflected;
    if (heuristic_add_view(h, v)) return true;
    free(v);
    return fail_input(error, "partitions and their reflections are limited to %d, with %d groups in all",
                      SLIDE_MAX_VIEWS, MAX_TERMS);
}

static bool add_partition(slide_solver *solver, armament *arms, const slide_partition *partition,
                          slide_error *error) {
    const slide_solver_options *o = &solver->options;
    if (o->textbook && o->no_build)
        return fail(error, SLIDE_ERROR_STORED,
                    "--textbook builds its tables in memory, which --no-build forbids");
    const provision how = provision_of(solver);
    slide_partition reflection;
    const bool ok = add_view(solver, &arms->all, partition, false, how, error) &&
                    (o->no_reflect || !view_reflection(partition, &reflection) ||
                     add_view(solver, &arms->all, &reflection, true, how, error));
    if (!arms->first_views) arms->first_views = arms->all.view_count;
    return ok;
}

static bool arm_as_named(slide_solver *solver, const position *p, armament *arms, slide_error *error) {
    const heuristic_spec *spec = &solver->spec;
    const slide_goal goal = {SLIDE_GOAL_CUSTOM, p->goal};
    slide_partition partitions[MAX_PARTITIONS];
    for (size_t i = 0; i < spec->partition_count; i++)
        if (!slide_partition_find(solver->store, spec->partitions[i], p->size, &goal, &partitions[i], error))
            return false;
    heuristic_init(&arms->all, p->size, p->home, spec->base);
    text_copy_clean(arms->all.name, sizeof arms->all.name, solver->options.heuristic,
                    strlen(solver->options.heuristic));
    if (spec->walking && !(arms->all.walking = walking_new(p->size, p->home, error))) return false;
    for (size_t i = 0; i < spec->partition_count; i++)
        if (!add_partition(solver, arms, &partitions[i], error)) return false;
    return true;
}

static void add_candidate(slide_solver *solver, arsenal *a, slide_partition partition, bool spare) {
    slide_error unused;
    if (a->candidate_count == MAX_CANDIDATES ||
        !partition_fit(&partition, a->ready.all.size, a->ready.all.home, &unused))
        return;
    for (size_t i = 0; i < a->candidate_count; i++)
        if (partition_equal(&a->candidates[i].partition, &partition)) return;
    a->candidates[a->candidate_count++] =
        (candidate){partition, provide_cost(solver->store, &partition), spare};
}

/* The ranked presets, then the kept partitions, then the other presets. */
static void list_candidates(slide_solver *solver, arsenal *a) {
    slide_partition partition, *kept = NULL;
    for (unsigned rank = 1; preset_ranked(a->ready.all.size, rank, &partition); rank++)
        add_candidate(solver, a, partition, false);
    size_t count = 0;
    slide_error unused; /* a folder that cannot be listed only costs these candidates */
    slide_store_list(solver->store, &kept, &count, &unused);
    for (size_t i = 0; i < count; i++) add_candidate(solver, a, kept[i], true);
    free(kept);
    for (size_t i = 0; slide_preset(i, &partition); i++) add_candidate(solver, a, partition, true);
}

/* The best one whose tables exist, else the best one that may be built. */
static candidate *next_candidate(const slide_solver *solver, arsenal *a) {
    if (!a->candidate_count) return NULL;
    const bool first = !a->ready.first_views, no_build = solver->options.no_build;
    const bool spares_serve = !first || no_build || a->candidates->spare;
    for (candidate *c = a->candidates; c < a->candidates + a->candidate_count; c++)
        if (!c->cost.missing_bytes && (spares_serve || !c->spare)) return c;
    /* Under --no-build, the first table is asked for all the same, so that its absence is an error. */
    return first || !(no_build || a->candidates->spare) ? a->candidates : NULL;
}

static bool within_budget(slide_solver *solver, provision_cost cost) {
    const uint64_t limit = solver->options.memory_limit;
    if (!cost.missing_bytes) return true;
    return provided_bytes(solver->store) + cost.missing_bytes <=
               MIN(limit ? limit : UINT64_MAX, AUTO_TABLE_BYTES) &&
           cost.build_memory <= MIN(limit ? limit : UINT64_MAX, machine_free_memory());
}

static bool pays(const arsenal *a, provision_cost cost, const effort *e) {
    if (!cost.missing_bytes)
        return a->credit + e->expected >= (a->ready.first_views ? 1 : OPENING_SHARE) * cost.open_seconds;
    /* Any table is so much better than none that the first is built for the step to come. */
    return a->credit + (a->ready.first_views ? 0 : e->expected) >=
           MAX(cost.build_seconds, LEAST_BUILD_SECONDS);
}

static bool grow(slide_solver *solver, arsenal *a, const effort *e, slide_error *error) {
    if (a->ready.first_views && !e->hard) return true;
    a->credit += e->spent;
    for (candidate *c;
         (e->hard || !a->ready.first_views) && (c = next_candidate(solver, a)) && pays(a, c->cost, e);) {
        const candidate taken = *c;
        memmove(c, c + 1, (size_t)(a->candidates + --a->candidate_count - c) * sizeof *c);
        const bool first = !a->ready.first_views;
        if (!within_budget(solver, taken.cost)) {
            if (first)
                monitor_notice(&solver->store->monitor, "%s would not fit in the memory allowed",
                               taken.partition.name);
            continue;
        }
        if (!add_partition(solver, &a->ready, &taken.partition, error)) {
            /* The table is optional, unless --no-build asks to be told that the default cannot be had. */
            if (error->status == SLIDE_ERROR_CANCELLED ||
                (first && solver->options.no_build && error->status != SLIDE_ERROR_MEMORY))
                return false;
            monitor_notice(&solver->store->monitor, "%s; going on without it", error->message);
        }
        a->credit = first ? 0 : MAX(0, a->credit - taken.cost.build_seconds);
        for (size_t i = 0; i < a->candidate_count; i++)
            a->candidates[i].cost = provide_cost(solver->store, &a->candidates[i].partition);
        if (first && a->ready.first_views) break; /* the effort was measured without it */
    }
    return true;
}

static void arsenal_free(arsenal *a) {
    for (unsigned i = 0; i < a->ready.all.view_count; i++) free((void *)a->ready.all.views[i]);
    free((void *)a->ready.all.walking);
    free(a);
}

/* Only typed groups, which name tiles, depend on more of the goal than the blank's cell. */
static bool depends_on_goal(const slide_solver *solver) {
    for (size_t i = 0; i < solver->spec.partition_count; i++)
        if (partition_is_typed(solver->spec.partitions[i])) return true;
    return false;
}

static bool serves(const slide_solver *solver, const arsenal *a, const position *p) {
    return size_equal(a->goal.size, p->size) && a->ready.all.home == p->home &&
           (slide_board_equal(&a->goal, &p->goal) || !depends_on_goal(solver));
}

static arsenal *arsenal_for(slide_solver *solver, const position *p, slide_error *error) {
    arsenal *a = solver->arsenals;
    while (a && !serves(solver, a, p)) a = a->next;
    if (a) return a;
    a = calloc(1, sizeof *a);
    if (!a) return (void)fail_memory(error), NULL;
    a->goal = p->goal;
    if (solver->spec.automatic) {
        heuristic_init(&a->ready.all, p->size, p->home, BASE_CONFLICTS);
        text_append(a->ready.all.name, sizeof a->ready.all.name, "lc");
        list_candidates(solver, a);
    } else if (!arm_as_named(solver, p, &a->ready, error)) {
        arsenal_free(a);
        return NULL;
    }
    a->next = solver->arsenals;
    return solver->arsenals = a;
}

arsenal *arsenal_hold(slide_solver *solver, const position *p, slide_error *error) {
    pthread_mutex_lock(&solver->lock);
    arsenal *a = arsenal_for(solver, p, error);
    if (a) a->holders++;
    pthread_mutex_unlock(&solver->lock);
    return a;
}

/* There is no end of goals, so only the latest are kept. */
void arsenal_release(slide_solver *solver, arsenal *a) {
    if (!a) return;
    pthread_mutex_lock(&solver->lock);
    a->holders--;
    unsigned idle = 0;
    for (arsenal **link = &solver->arsenals, *old; depends_on_goal(solver) && (old = *link);) {
        const bool dropped = !old->holders && ++idle > MAX_IDLE_GOALS;
        if (dropped) *link = old->next;
        if (dropped)
            arsenal_free(old);
        else
            link = &old->next;
    }
    pthread_mutex_unlock(&solver->lock);
}

bool arsenal_get(slide_solver *solver, const position *p, const effort *e, armament *out,
                 slide_error *error) {
    pthread_mutex_lock(&solver->lock);
    arsenal *a = arsenal_for(solver, p, error);
    const bool ok = a && (!e || grow(solver, a, e, error));
    if (ok) *out = a->ready;
    pthread_mutex_unlock(&solver->lock);
    return ok;
}

bool arsenal_assemble(slide_solver *solver, const position *p, const slide_partition *views, unsigned count,
                      heuristic *h, slide_error *error) {
    pthread_mutex_lock(&solver->lock);
    arsenal *a = arsenal_for(solver, p, error);
    bool ok = a;
    uint32_t chosen = 0;
    for (unsigned i = 0; ok && i < count; i++) {
        if (solver->spec.automatic)
            ok = add_view(solver, &a->ready.all, &views[i], false, provision_of(solver), error);
        const unsigned place = view_place(&a->ready.all, &views[i]);
        ok =
            ok && (place < a->ready.all.view_count ||
                   fail(error, SLIDE_ERROR_STORED, "%s has other groups here than on rank 0", views[i].name));
        if (ok && solver->spec.automatic) chosen |= bit(place);
    }
    if (a && !a->ready.first_views) a->ready.first_views = a->ready.all.view_count;
    if (ok) armament_subset(&a->ready, chosen, h);
    pthread_mutex_unlock(&solver->lock);
    return ok;
}

void arsenals_free(slide_solver *solver) {
    for (arsenal *a; (a = solver->arsenals); arsenal_free(a)) solver->arsenals = a->next;
}

void armament_subset(const armament *from, uint32_t views, heuristic *h) {
    *h = from->all;
    if (!views) return;
    h->base = BASE_NONE;
    h->view_count = h->term_count = 0;
    h->name[0] = 0;
    for (const char *last = ""; views; views &= views - 1) {
        const view *v = from->all.views[lowest_bit(views)];
        heuristic_add_view(h, v);
        if (strcmp(last, v->partition.name) != 0)
            text_append(h->name, sizeof h->name, "%s%s", *last ? "," : "", v->partition.name);
        last = v->partition.name;
    }
}
