/* One board being solved: what has been proven and found, and the limits on going on. */
#include "search/attempt.h"

#include "base/error.h"
#include "base/machine.h"
#include "pdb/store.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { REPORT_NODES = 1 << 14 };
static const double PROGRESS_SECONDS = 0.05;

void slide_result_free(slide_result *result) {
    free(result->moves);
    free(result->solutions);
    result->moves = result->solutions = NULL;
}

void standing_free(standing *s) {
    slide_result_free(&s->result);
    free(s->ledger.done);
    *s = (standing){0};
}

void attempt_init(attempt *a, const slide_solver_options *options, slide_store *store, const char *id,
                  const position *start, standing *from) {
    const double now = machine_seconds();
    *a = (attempt){.options = options,
                   .store = store,
                   .id = id,
                   .start = *start,
                   .generated = from->result.generated,
                   .expanded = from->result.expanded,
                   .started = now - from->result.seconds,
                   .deadline = HUGE_VAL,
                   .next_progress = now + PROGRESS_SECONDS,
                   .last_node = UINT64_MAX,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .standing = *from};
    *from = (standing){0};
}

void attempt_limit(attempt *a) {
    const uint64_t earlier_nodes = a->standing.earlier_nodes;
    const slide_solver_options *o = a->options;
    if (o->time_limit > 0) a->deadline = a->started + a->standing.earlier_seconds + o->time_limit;
    if (o->node_limit) a->last_node = earlier_nodes + MIN(o->node_limit, UINT64_MAX - earlier_nodes);
}

void attempt_settle(attempt *a) {
    slide_result *result = &a->standing.result;
    result->generated = a->generated;
    result->expanded = a->expanded;
    result->seconds = machine_seconds() - a->started;
}

void attempt_end(attempt *a, standing *to) {
    attempt_settle(a);
    *to = a->standing;
    pthread_mutex_destroy(&a->lock);
}

void attempt_excuse(attempt *a, double seconds) {
    a->started = a->started + seconds;
    a->deadline = a->deadline + seconds;
}

void attempt_halt(attempt *a, slide_limit why) {
    slide_limit running = SLIDE_NO_LIMIT;
    atomic_compare_exchange_strong(&a->halt, &running, why);
}

static uint64_t allowance(const attempt *a, uint64_t generated) {
    return generated < a->last_node && !attempt_halted(a) ? MIN(REPORT_NODES, a->last_node - generated) : 0;
}

tally attempt_tally(const attempt *a) {
    return (tally){.allowance = allowance(a, a->generated), .since = machine_seconds()};
}

static void tell_progress(attempt *a, double now) {
    pthread_mutex_lock(&a->lock);
    const slide_result *result = &a->standing.result;
    const ledger *units = &a->standing.ledger;
    slide_search_progress progress = {a->id,
                                      MAX(units->bound, result->lower_bound),
                                      result->lower_bound,
                                      result->moves ? result->length : 0,
                                      a->generated,
                                      now - a->started,
                                      -1,
                                      -1};
    if (units->done) progress.share = (double)units->done_count / units->count;
    if (units->done && units->done_count > a->done_at_start)
        progress.seconds_left = (now - a->iteration_started) * (units->count - units->done_count) /
                                (units->done_count - a->done_at_start);
    pthread_mutex_unlock(&a->lock);
    a->options->monitor.searching(a->options->monitor.context, &progress);
}

void attempt_add(attempt *a, uint64_t generated, uint64_t expanded, double busy_seconds) {
    a->generated += generated;
    a->expanded += expanded;
    a->busy_microseconds += (uint64_t)(1e6 * busy_seconds);
}

bool attempt_trusted(const attempt *a, slide_error *error) {
    return store_unchanged(a->store, error) &&
           (!a->overran || fail(error, SLIDE_ERROR_STORED,
                                "board %s: a search went past its bound, so a table is wrong; find it with "
                                "pdbgen verify --deep",
                                a->id));
}

static bool watch_at(attempt *a, double now) {
    if (attempt_abandoned(a) || monitor_cancelled(&a->options->monitor)) attempt_halt(a, SLIDE_CANCELLED);
    if (a->generated >= a->last_node) attempt_halt(a, SLIDE_NODE_LIMIT);
    if (now >= a->deadline) attempt_halt(a, SLIDE_TIME_LIMIT);
    double due = a->next_progress;
    if (now >= due && atomic_compare_exchange_strong(&a->next_progress, &due, now + PROGRESS_SECONDS)) {
        if (!attempt_trusted(a, &(slide_error){0}))
            attempt_halt(a, SLIDE_CANCELLED);
        else if (a->options->monitor.searching)
            tell_progress(a, now);
    }
    return !attempt_halted(a);
}

bool attempt_watch(attempt *a) { return watch_at(a, machine_seconds()); }

bool attempt_report(attempt *a, tally *t) {
    const double now = machine_seconds();
    attempt_add(a, t->generated, t->expanded, now - t->since);
    *t = (tally){.allowance = allowance(a, a->generated), .since = now};
    return watch_at(a, now);
}

void attempt_prove(attempt *a, unsigned bound) {
    bound += (bound + cell_distance(a->start.size, position_blank(&a->start), a->start.home)) % 2;
    pthread_mutex_lock(&a->lock);
    a->standing.result.lower_bound = MAX(a->standing.result.lower_bound, bound);
    if (bound > a->standing.ledger.bound) {
        free(a->standing.ledger.done);
        a->standing.ledger = (ledger){0};
    }
    pthread_mutex_unlock(&a->lock);
}

void attempt_offer(attempt *a, const uint8_t *moves, unsigned length) {
    slide_result *result = &a->standing.result;
    pthread_mutex_lock(&a->lock);
    if (!result->moves || length < result->length) {
        uint8_t *copy = malloc(length + 1);
        if (copy) {
            free(result->moves);
            result->moves = memcpy(copy, moves, length);
            result->length = length;
        } else {
            attempt_halt(a, SLIDE_MEMORY_LIMIT);
        }
    }
    pthread_mutex_unlock(&a->lock);
}

static int compare_solutions(const void *a, const void *b, void *length) {
    return memcmp(a, b, *(unsigned *)length);
}

void attempt_sort_solutions(attempt *a) {
    slide_result *result = &a->standing.result;
    if (result->listed > 1)
        qsort_r(result->solutions, result->listed, result->length, compare_solutions, &result->length);
    result->listed = MIN(result->listed, a->options->max_solutions);
}

static bool make_room_for_solution(attempt *a) {
    slide_result *result = &a->standing.result;
    if (result->listed / 2 >= a->options->max_solutions) attempt_sort_solutions(a);
    if (result->listed < a->solution_capacity) return true;
    const size_t capacity = 2 * a->solution_capacity + 64;
    uint8_t *larger = realloc(result->solutions, capacity * result->length + 1);
    if (!larger) return false;
    result->solutions = larger;
    a->solution_capacity = capacity;
    return true;
}

void attempt_collect(attempt *a, const uint8_t *moves) {
    slide_result *result = &a->standing.result;
    pthread_mutex_lock(&a->lock);
    result->count++;
    if (memcmp(moves, result->moves, result->length) < 0) memcpy(result->moves, moves, result->length);
    if (a->options->wanted == SLIDE_ALL_SOLUTIONS) {
        if (make_room_for_solution(a))
            memcpy(result->solutions + result->listed++ * result->length, moves, result->length);
        else
            attempt_halt(a, SLIDE_MEMORY_LIMIT);
    }
    pthread_mutex_unlock(&a->lock);
}

unsigned attempt_lower_bound(attempt *a) {
    pthread_mutex_lock(&a->lock);
    const unsigned bound = a->standing.result.lower_bound;
    pthread_mutex_unlock(&a->lock);
    return bound;
}

unsigned attempt_best(attempt *a) {
    pthread_mutex_lock(&a->lock);
    const unsigned best = a->standing.result.moves ? a->standing.result.length : UINT_MAX;
    pthread_mutex_unlock(&a->lock);
    return best;
}

bool attempt_satisfied(attempt *a) {
    const unsigned best = attempt_best(a);
    return best != UINT_MAX && best <= a->options->weight * attempt_lower_bound(a);
}
