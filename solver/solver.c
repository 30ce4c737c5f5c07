/* Opening a solver, and taking one board from its entry to its checked result. */
#include "arsenal.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/machine.h"
#include "pdb/catalog.h"
#include "search/best_first.h"

#include <limits.h>
#include <math.h>

static const double MAX_WEIGHT = 100, FREE_MEMORY_SHARE = 0.6, LAST_CHANCE_SECONDS = 0.5, GREEDY_WEIGHT = 6;
/* Without a table, `auto` gives a best-first search this many nodes before it asks for one. */
enum { TABLE_FREE_NODES = 1 << 18 };

static bool check_options(const slide_solver_options *o, const heuristic_spec *spec, slide_error *error) {
    const bool counting = o->wanted != SLIDE_ONE_SOLUTION;
    if (!(o->weight >= 1 && o->weight <= MAX_WEIGHT))
        return fail_input(error, "the weight must be from 1 to %.0f", MAX_WEIGHT);
    if (!(o->time_limit >= 0)) return fail_input(error, "the time limit is negative");
    if (o->algorithm != SLIDE_IDA && o->textbook)
        return fail_input(
            error, "--textbook is IDA* alone%s",
            o->algorithm == SLIDE_BIDIRECTIONAL
                ? ": its classic tables are not consistent, as the bidirectional stopping rule needs"
                : "");
    if (o->algorithm != SLIDE_IDA && counting) return fail_input(error, "--all and --count need -a ida");
    if (o->weight > 1 && (counting || o->textbook))
        return fail_input(error, "--weight cannot go with --all, --count or --textbook, which are exact");
    if (o->textbook && spec->automatic)
        return fail_input(error, "--textbook needs a heuristic by name, such as -H manhattan or -H 7-8");
    return true;
}

static bool check_names(const slide_solver *solver, slide_error *error) {
    for (size_t i = 0; i < solver->spec.partition_count; i++)
        if (!catalog_knows(solver->store, solver->spec.partitions[i], error)) return false;
    return true;
}

slide_solver *slide_solver_open(slide_store *store, const slide_solver_options *options, slide_error *error) {
    slide_solver *solver = malloc(sizeof *solver);
    if (!solver) return (void)fail_memory(error), NULL;
    *solver = (slide_solver){.store = store,
                             .options = options ? *options : (slide_solver_options){0},
                             .kernel = kernel_for(store->isa),
                             .memory_turn = PTHREAD_RWLOCK_INITIALIZER,
                             .lock = PTHREAD_MUTEX_INITIALIZER};
    slide_solver_options *o = &solver->options;
    o->heuristic = strdup(o->heuristic ? o->heuristic : "auto");
    o->threads = o->textbook ? 1 : o->threads ? machine_threads(o->threads) : store->search_threads;
    o->no_prune |= o->textbook;
    o->no_scout |= o->textbook;
    if (fpclassify(o->weight) == FP_ZERO) o->weight = 1;
    if (!o->max_solutions) o->max_solutions = SLIDE_DEFAULT_MAX_SOLUTIONS;
    const uint64_t safe =
        (uint64_t)(FREE_MEMORY_SHARE * (double)machine_free_memory() / MAX(o->processes, 1));
    /* A limit above what is free would end in the kernel killing the process. */
    solver->node_memory = o->memory_limit ? MIN(o->memory_limit, safe + safe / 2) : safe;
    if ((o->heuristic || fail_memory(error)) && spec_parse(o->heuristic, &solver->spec, error) &&
        check_options(o, &solver->spec, error) && check_names(solver, error))
        return solver;
    slide_solver_close(solver);
    return NULL;
}

void slide_solver_close(slide_solver *solver) {
    if (!solver) return;
    arsenals_free(solver);
    free(solver->spec.text);
    free((void *)solver->options.heuristic);
    pthread_mutex_destroy(&solver->lock);
    pthread_rwlock_destroy(&solver->memory_turn);
    free(solver);
}

bool adopt_heuristic(attempt *a, const heuristic *h, estimate *start, slide_error *error) {
    if (!estimate_start(h, &a->start, start, error)) return false;
    const unsigned value = estimate_value(h, start);
    pthread_mutex_lock(&a->lock);
    memcpy(a->standing.result.heuristic, h->name, sizeof h->name);
    a->standing.result.h0 = value;
    pthread_mutex_unlock(&a->lock);
    attempt_prove(a, value);
    if (!start->manhattan) attempt_offer(a, (const uint8_t *)"", 0);
    return true;
}

double last_chance(slide_solver *solver, const attempt *a) {
    const slide_solver_options *o = a->options;
    const double now = machine_seconds();
    if (o->no_scout || attempt_abandoned(a)) return 0;
    if (a->halt == SLIDE_TIME_LIMIT) return a->deadline + MIN(LAST_CHANCE_SECONDS, o->time_limit / 4) - now;
    if (a->halt != SLIDE_CANCELLED) return 0;
    double never = 0;
    atomic_compare_exchange_strong(&solver->cancelled_at, &never, now);
    return solver->cancelled_at + LAST_CHANCE_SECONDS - now; /* for all boards together */
}

/* Where no beam has found any solution, heavily weighted A* usually does. */
static void search_greedily(slide_solver *solver, attempt *a) {
    const double seconds = last_chance(solver, a);
    if (seconds <= 0 || attempt_best(a) != UINT_MAX) return;
    heuristic h;
    estimate start;
    heuristic_init(&h, a->start.size, a->start.home, BASE_CONFLICTS);
    estimate_table_free(&h, &a->start, &start);
    astar_search(&(best_first_request){a, &h, &start, node_pool(solver), 0, GREEDY_WEIGHT,
                                       machine_seconds() + seconds});
}

/* Searches that run at once share the memory. One that runs out beside others starts again alone,
 * and its first try is not counted. */
static bool search_in_turn(slide_solver *solver, const best_first_request *request) {
    attempt *a = request->attempt;
    bool (*search)(const best_first_request *) =
        a->standing.result.algorithm == SLIDE_ASTAR ? astar_search : bidirectional_search;
    const double start = machine_seconds();
    const uint64_t generated = a->generated, expanded = a->expanded;
    pthread_rwlock_rdlock(&solver->memory_turn);
    attempt_excuse(a, machine_seconds() - start);
    const double begun = machine_seconds();
    const bool had_room = search(request);
    pthread_rwlock_unlock(&solver->memory_turn);
    if (had_room || request->node_cap || a->options->threads == 1 ||
        a->standing.result.stored_bytes > request->pool.limit / 4 * 3)
        return had_room;
    pthread_rwlock_wrlock(&solver->memory_turn);
    attempt_excuse(a, machine_seconds() - begun);
    a->generated = generated;
    a->expanded = expanded;
    const bool had_room_alone = search(request);
    pthread_rwlock_unlock(&solver->memory_turn);
    return had_room_alone;
}

bool solve_best_first(slide_solver *solver, attempt *a, slide_error *error) {
    for (bool first = true;; first = false) {
        armament arms;
        heuristic h;
        estimate start;
        const double started = machine_seconds();
        const bool armed =
            arsenal_get(solver, &a->start, &(effort){.expected = first ? 0 : HUGE_VAL}, &arms, error);
        attempt_excuse(a, machine_seconds() - started);
        if (!armed) return false;
        armament_subset(&arms, solver->spec.automatic ? bit(arms.first_views) - 1 : 0, &h);
        if (!adopt_heuristic(a, &h, &start, error)) return false;
        const bool may_rearm =
            first && solver->spec.automatic && !h.view_count && slide_cells(h.size) <= SLIDE_MAX_TABLE_CELLS;
        const best_first_request request = {
            a, &h, &start, node_pool(solver), may_rearm ? TABLE_FREE_NODES : 0, a->options->weight, 0};
        if (attempt_satisfied(a) || search_in_turn(solver, &request)) return true;
        if (may_rearm) continue;
        attempt_halt(a, SLIDE_MEMORY_LIMIT);
        return true;
    }
}

bool settle_without_search(slide_entry *entry, standing *s, position *start) {
    slide_board goal = {0};
    slide_error error;
    if (!entry->problem[0] && !(slide_board_check(&entry->board, &error) &&
                                slide_goal_board(&entry->goal, entry->board.size, &goal, &error)))
        snprintf(entry->problem, sizeof entry->problem, "%.*s", SLIDE_PROBLEM_BYTES - 1, error.message);
    if (!entry->problem[0] && slide_board_solvable(&entry->board, &goal)) {
        *start = position_of(&entry->board, &goal);
        return s->finished;
    }
    standing_free(s);
    s->result.outcome = entry->problem[0] ? SLIDE_INVALID : SLIDE_UNSOLVABLE;
    return s->finished = true;
}

bool solve_attempt(slide_solver *solver, worker *w, attempt *a, slide_error *error) {
    const slide_solver_options *o = a->options;
    slide_result *result = &a->standing.result;
    /* The beam that serves a weight needs lanes, which larger boards do not fit. */
    const bool weighted_astar =
        o->algorithm == SLIDE_IDA && o->weight > 1 && slide_cells(a->start.size) > SLIDE_MAX_TABLE_CELLS;
    pthread_mutex_lock(&a->lock);
    result->algorithm = weighted_astar ? SLIDE_ASTAR : o->algorithm;
    result->count = result->listed = 0;
    pthread_mutex_unlock(&a->lock);
    const double opening = machine_seconds();
    struct arsenal *held = arsenal_hold(solver, &a->start, error);
    attempt_excuse(a, machine_seconds() - opening);
    const bool ok = held && (result->algorithm == SLIDE_IDA ? solve_by_ida(solver, w, a, error)
                                                            : solve_best_first(solver, a, error));
    arsenal_release(solver, held);
    if (!attempt_trusted(a, error)) return false;
    if (!ok) {
        if (error->status != SLIDE_ERROR_CANCELLED) return false;
        attempt_halt(a, SLIDE_CANCELLED);
    }
    search_greedily(solver, a);
    const bool satisfied = attempt_satisfied(a);
    pthread_mutex_lock(&a->lock);
    a->standing.finished = satisfied && (o->wanted == SLIDE_ONE_SOLUTION || result->count);
    result->outcome = a->standing.finished ? SLIDE_SOLVED : SLIDE_LIMIT;
    result->limit = a->standing.finished ? SLIDE_NO_LIMIT : a->halt;
    result->optimal = result->moves && result->length == result->lower_bound;
    pthread_mutex_unlock(&a->lock);
    return true;
}

static bool solves(const slide_entry *entry, const uint8_t *moves, unsigned length) {
    slide_board board = entry->board, goal;
    slide_error unused;
    for (unsigned i = 0; i < length; i++)
        if (!slide_board_move(&board, (slide_move)moves[i])) return false;
    return slide_goal_board(&entry->goal, board.size, &goal, &unused) && slide_board_equal(&board, &goal);
}

bool replay_result(const slide_entry *entry, const slide_result *result, slide_error *error) {
    bool ok = result->moves ? solves(entry, result->moves, result->length) : result->outcome != SLIDE_SOLVED;
    for (uint64_t i = 0; ok && i < result->listed; i++)
        ok = solves(entry, result->solutions + i * result->length, result->length);
    if (!ok) return fail(error, SLIDE_ERROR_INTERNAL, "board %s: a solution failed its replay", entry->id);
    return !result->moves || result->length >= result->lower_bound ||
           fail(error, SLIDE_ERROR_STORED,
                "board %s: a solution is shorter than the proven bound, so a table is wrong; find it with "
                "pdbgen verify --deep",
                entry->id);
}
