/* The search of one board: what has been proven and found, and the limits on going on. */
#include "search/search.h"

#include "base/bytes.h"
#include "base/machine.h"
#include "pdb/store.h"

#include <math.h>
#include <sys/param.h>

enum { REPORT_NODES = 1 << 14, TELLING_SUBTREES = 2000 };
static const double PROGRESS_SECONDS = 0.05;

struct search {
    search_setup setup;
    uint64_t last_node; /* the count of generated nodes at which to stop */
    _Atomic uint64_t generated, expanded, busy_microseconds;
    _Atomic slide_limit halt;
    _Atomic bool overran;
    _Atomic double started, deadline, next_progress;

    mutex lock;           /* over the rest */
    search_state state;   /* but for its nodes and seconds, which are above */
    bool in_iteration;    /* the last of the result's, */
    uint64_t other_nodes; /* and the nodes that are not its own */
    unsigned proof_length;
    double proof_nodes;
    double iteration_started;
    uint32_t done_at_start; /* subtrees, when this process began on the iteration */
};

search *search_begin(const search_setup *setup, search_state *from) {
    search *s = malloc(sizeof *s);
    if (!s) return NULL;
    const slide_solver_options *o = setup->options;
    const double now = machine_seconds(), started = now - from->result.seconds;
    const bool timed = !setup->unlimited && o->time_limit > 0, counted = !setup->unlimited && o->node_limit;
    *s = (search){.setup = *setup,
                  .last_node =
                      counted ? from->earlier_nodes + MIN(o->node_limit, UINT64_MAX - from->earlier_nodes)
                              : UINT64_MAX,
                  .generated = from->result.generated,
                  .expanded = from->result.expanded,
                  .started = started,
                  .deadline = timed ? started + from->earlier_seconds + o->time_limit : HUGE_VAL,
                  .next_progress = now + PROGRESS_SECONDS,
                  .iteration_started = now,
                  .done_at_start = from->subtrees.done_count,
                  .state = *from};
    mutex_init(&s->lock);
    *from = (search_state){0};
    return s;
}

static void update_nodes(search *s) {
    slide_result *result = &s->state.result;
    result->generated = s->generated;
    if (s->in_iteration)
        result->iterations[result->iteration_count - 1].nodes = (double)(result->generated - s->other_nodes);
}

static void update_totals(search *s) {
    update_nodes(s);
    s->state.result.expanded = s->expanded;
    s->state.result.seconds = machine_seconds() - s->started;
}

void search_end(search *s, search_state *to) {
    update_totals(s);
    *to = s->state;
    mutex_destroy(&s->lock);
    free(s);
}

const search_setup *search_setup_of(const search *s) { return &s->setup; }

void search_inspect(search *s, void (*use)(void *context, const search_state *state), void *context) {
    mutex_lock(&s->lock);
    update_totals(s);
    use(context, &s->state);
    mutex_unlock(&s->lock);
}

void search_halt(search *s, slide_limit why) {
    assert(why != SLIDE_NO_LIMIT);
    slide_limit running = SLIDE_NO_LIMIT;
    atomic_compare_exchange_strong(&s->halt, &running, why);
}

slide_limit search_halted(const search *s) { return atomic_load_explicit(&s->halt, memory_order_relaxed); }
bool search_abandoned(const search *s) { return s->setup.abandoned && *s->setup.abandoned; }
double search_deadline(const search *s) { return s->deadline; }

double search_nodes_left(const search *s) {
    const uint64_t generated = s->generated;
    return s->last_node == UINT64_MAX ? HUGE_VAL : (double)(s->last_node - MIN(generated, s->last_node));
}

void search_exclude_time(search *s, double seconds) {
    s->started = s->started + seconds;
    s->deadline = s->deadline + seconds;
}

static bool is_satisfied(const search *s) {
    assert(mutex_held(&s->lock));
    const slide_result *result = &s->state.result;
    return result->moves && result->length <= s->setup.options->weight * result->lower_bound;
}

/* Early in the last pass its few finished subtrees say less than the sampler does. */
static void forecast_proof(const search *s, slide_search_progress *progress) {
    const subtrees_done *record = &s->state.subtrees;
    const bool last_pass = record->done && record->pass.kind == PASS_PROOF &&
                           record->pass.bound + bound_step(s->setup.problem) == s->proof_length;
    const double rate = (double)progress->generated / progress->seconds;
    const double left = last_pass && record->done_count >= s->done_at_start + TELLING_SUBTREES
                            ? progress->seconds_left
                            : s->proof_nodes * (last_pass ? 1 - progress->share : 1) / rate;
    progress->proof_seconds_left = left;
    progress->proof_share = progress->seconds / (progress->seconds + left);
}

static void tell_progress(search *s, double now) {
    mutex_lock(&s->lock);
    const slide_result *result = &s->state.result;
    const subtrees_done *record = &s->state.subtrees;
    slide_search_progress progress = {
        .id = s->setup.entry->id,
        .bound = MAX(record->pass.kind == PASS_BEAM ? 0 : record->pass.bound, result->lower_bound),
        .lower_bound = result->lower_bound,
        .best = result->moves ? result->length : 0,
        .generated = s->generated,
        .seconds = now - s->started,
        .share = -1,
        .seconds_left = -1,
        .proof_share = -1,
        .proof_seconds_left = -1};
    if (record->done && record->pass.kind != PASS_BEAM)
        progress.share = (double)record->done_count / record->count;
    if (progress.share >= 0 && record->done_count > s->done_at_start)
        progress.seconds_left = (now - s->iteration_started) * (record->count - record->done_count) /
                                (record->done_count - s->done_at_start);
    if (result->moves && result->length == s->proof_length && !is_satisfied(s)) forecast_proof(s, &progress);
    mutex_unlock(&s->lock);
    observer_searching(s->setup.observer, &progress);
}

static bool watch_at(search *s, double now) {
    if (search_abandoned(s) || observer_cancelled(s->setup.observer)) search_halt(s, SLIDE_CANCELLED);
    if (s->generated >= s->last_node) search_halt(s, SLIDE_NODE_LIMIT);
    if (now >= s->deadline) search_halt(s, SLIDE_TIME_LIMIT);
    double due = s->next_progress;
    if (now >= due && atomic_compare_exchange_strong(&s->next_progress, &due, now + PROGRESS_SECONDS)) {
        if (search_trusted(s, &(slide_error){0}))
            tell_progress(s, now);
        else
            search_halt(s, SLIDE_CANCELLED);
    }
    return !search_halted(s);
}

bool search_watch(search *s) { return watch_at(s, machine_seconds()); }

static node_tally tally_at(const search *s, double now) {
    const uint64_t generated = s->generated;
    const bool running = generated < s->last_node && !search_halted(s);
    return (node_tally){.allowance = running ? MIN(REPORT_NODES, s->last_node - generated) : 0, .since = now};
}

node_tally search_tally(const search *s) { return tally_at(s, machine_seconds()); }

bool search_report(search *s, node_tally *tally) {
    const double now = machine_seconds();
    search_add_work(s, (search_work){tally->generated, tally->expanded, now - tally->since});
    *tally = tally_at(s, now);
    return watch_at(s, now);
}

void search_add_work(search *s, search_work work) {
    s->generated += work.generated;
    s->expanded += work.expanded;
    s->busy_microseconds += (uint64_t)(1e6 * work.busy_seconds);
}

search_work search_work_done(const search *s) {
    return (search_work){s->generated, s->expanded, 1e-6 * (double)s->busy_microseconds};
}

void search_rewind(search *s, search_work work) {
    s->generated = work.generated;
    s->expanded = work.expanded;
}

void search_raise_lower_bound(search *s, unsigned bound) {
    bound = possible_length(s->setup.problem, bound);
    mutex_lock(&s->lock);
    s->state.result.lower_bound = MAX(s->state.result.lower_bound, bound);
    if (bound > s->state.subtrees.pass.bound) subtrees_done_free(&s->state.subtrees);
    mutex_unlock(&s->lock);
}

unsigned search_lower_bound(search *s) {
    mutex_lock(&s->lock);
    const unsigned bound = s->state.result.lower_bound;
    mutex_unlock(&s->lock);
    return bound;
}

void search_update_incumbent(search *s, const uint8_t *moves, unsigned steps) {
    const unsigned length = (unsigned)slide_moves_length(moves, steps, s->setup.problem->rules.metric);
    assert(length == possible_length(s->setup.problem, length));
    slide_result *result = &s->state.result;
    mutex_lock(&s->lock);
    if (!result->moves || length < result->length) {
        uint8_t *copy = malloc(steps + 1);
        if (copy) {
            free(result->moves);
            result->moves = memcpy(copy, moves, steps);
            result->steps = steps;
            result->length = length;
        } else {
            search_halt(s, SLIDE_MEMORY_LIMIT);
        }
    }
    mutex_unlock(&s->lock);
}

unsigned search_incumbent(search *s) {
    mutex_lock(&s->lock);
    const unsigned length = s->state.result.moves ? s->state.result.length : NO_SOLUTION;
    mutex_unlock(&s->lock);
    return length;
}

void search_copy_incumbent(search *s, move_list *moves) {
    mutex_lock(&s->lock);
    move_list_append(moves, s->state.result.moves, s->state.result.steps);
    mutex_unlock(&s->lock);
}

bool search_satisfied(search *s) {
    mutex_lock(&s->lock);
    const bool satisfied = is_satisfied(s);
    mutex_unlock(&s->lock);
    return satisfied;
}

list_shape search_list_shape(const search *s, unsigned length) {
    const slide_solver_options *o = s->setup.options;
    return (list_shape){most_steps(s->setup.problem, length),
                        o->wanted == SLIDE_ALL_SOLUTIONS ? o->max_solutions
                        : o->wanted == SLIDE_NEXT_MOVES  ? SLIDE_MAX_CELLS
                                                         : 1};
}

/* Puts the list in order, and makes its first solution the incumbent. */
static bool put_in_order(search *s, solution_list *list) {
    slide_result *result = &s->state.result;
    solution_list_trim(list, search_list_shape(s, result->length));
    uint8_t *first = realloc(result->moves, list->stride + 1);
    if (!first) return search_halt(s, SLIDE_MEMORY_LIMIT), false;
    result->moves = memcpy(first, list->moves, list->stride);
    slide_result_solution(&(slide_result){.solutions = first, .stride = list->stride}, 0, &result->steps);
    return true;
}

/* Takes the list's solutions, if they are wanted. */
static void end_with_list(search *s, solution_list *list) {
    slide_result *result = &s->state.result;
    assert(is_satisfied(s));
    if (!list->count) search_note_overrun(s); /* the incumbent itself was pruned */
    if (!list->count || !put_in_order(s, list)) return;
    result->count = list->count;
    if (s->setup.options->wanted != SLIDE_COUNT_SOLUTIONS) {
        result->solutions = list->moves;
        result->listed = list->listed;
        result->stride = list->stride;
        list->moves = NULL;
    }
    solution_list_free(list);
    s->state.finished = true; /* for a save before the search concludes */
}

void search_settle_opening(search *s, const uint8_t *moves, unsigned steps) {
    search_state *state = &s->state;
    mutex_lock(&s->lock);
    if (moves &&
        !solution_list_add(&state->openings, search_list_shape(s, state->result.length), moves, steps))
        search_halt(s, SLIDE_MEMORY_LIMIT);
    else
        state->openings_settled++;
    subtrees_done_free(&state->subtrees);
    mutex_unlock(&s->lock);
}

void search_end_openings(search *s) {
    mutex_lock(&s->lock);
    if (s->state.result.length)
        end_with_list(s, &s->state.openings);
    else
        s->state.finished = true; /* a solved board has no next move */
    mutex_unlock(&s->lock);
}

void search_end_count(search *s) {
    mutex_lock(&s->lock);
    assert(s->state.subtrees.pass.kind == PASS_COUNT);
    end_with_list(s, &s->state.subtrees.found);
    subtrees_done_free(&s->state.subtrees);
    mutex_unlock(&s->lock);
}

void search_note_overrun(search *s) {
    s->overran = true;
    search_halt(s, SLIDE_CANCELLED);
}

bool search_trusted(const search *s, slide_error *error) {
    return store_unchanged(s->setup.store, error) &&
           (!s->overran ||
            fail_wrong_table(error, "board %s: a search went past its bound, so a table is wrong",
                             s->setup.entry->id));
}

void search_note_algorithm(search *s, slide_algorithm algorithm) {
    mutex_lock(&s->lock);
    s->state.result.algorithm = algorithm;
    mutex_unlock(&s->lock);
}

void search_note_heuristic(search *s, const char name[SLIDE_HEURISTIC_BYTES], unsigned start_value,
                           bool reversed) {
    mutex_lock(&s->lock);
    memcpy(s->state.result.heuristic, name, SLIDE_HEURISTIC_BYTES);
    s->state.result.h0 = start_value;
    s->state.result.direction = reversed ? SLIDE_REVERSE : SLIDE_FORWARD;
    mutex_unlock(&s->lock);
}

void search_begin_iteration(search *s, unsigned bound) {
    slide_result *result = &s->state.result;
    mutex_lock(&s->lock);
    s->in_iteration =
        (result->iteration_count && result->iterations[result->iteration_count - 1].bound == bound) ||
        result_add_iteration(result, (slide_iteration){bound, 0});
    if (s->in_iteration)
        s->other_nodes = s->generated - (uint64_t)result->iterations[result->iteration_count - 1].nodes;
    else
        search_halt(s, SLIDE_MEMORY_LIMIT);
    mutex_unlock(&s->lock);
}

void search_end_iteration(search *s) {
    mutex_lock(&s->lock);
    update_nodes(s);
    s->in_iteration = false;
    mutex_unlock(&s->lock);
}

void search_note_stored(search *s, uint64_t nodes, uint64_t bytes) {
    mutex_lock(&s->lock);
    s->state.result.stored_nodes = nodes;
    s->state.result.stored_bytes = bytes;
    mutex_unlock(&s->lock);
}

void search_conclude(search *s, slide_limit limit) {
    mutex_lock(&s->lock);
    s->state.finished |= is_satisfied(s) && s->setup.options->wanted == SLIDE_ONE_SOLUTION;
    search_state_conclude(&s->state, s->setup.options, limit);
    mutex_unlock(&s->lock);
}

ida_place search_ida_place(search *s) {
    mutex_lock(&s->lock);
    const subtrees_done *record = &s->state.subtrees;
    const ida_place place = {record->done,
                             record->pass,
                             record->depth,
                             record->done_count,
                             s->state.expected,
                             s->state.beams_missed,
                             s->state.openings_settled};
    mutex_unlock(&s->lock);
    return place;
}

void search_note_expected(search *s, double nodes) {
    mutex_lock(&s->lock);
    s->state.expected = nodes;
    mutex_unlock(&s->lock);
}

void search_note_proof(search *s, unsigned length, double nodes) {
    mutex_lock(&s->lock);
    s->proof_length = length;
    s->proof_nodes = nodes;
    mutex_unlock(&s->lock);
}

void search_note_beam_missed(search *s) {
    mutex_lock(&s->lock);
    s->state.beams_missed++;
    subtrees_done_free(&s->state.subtrees);
    mutex_unlock(&s->lock);
}

bool search_begin_pass(search *s, pass p, unsigned depth, uint32_t count) {
    subtrees_done *record = &s->state.subtrees;
    mutex_lock(&s->lock);
    assert(p.bound >= s->state.result.lower_bound && count);
    if (!record->done || record->spoilt || !pass_equal(record->pass, p) || record->depth != depth ||
        record->count != count) {
        subtrees_done_free(record);
        *record = (subtrees_done){p, depth, count, .done = count > 1 ? calloc(howmany(count, 8), 1) : NULL};
    }
    if (record->done) s->iteration_started = machine_seconds();
    s->done_at_start = record->done_count;
    const bool ok = count == 1 || record->done;
    mutex_unlock(&s->lock);
    return ok;
}

bool search_subtree_done(search *s, uint32_t subtree) {
    mutex_lock(&s->lock);
    assert(subtree < s->state.subtrees.count);
    const bool done = s->state.subtrees.done[subtree / 8] & bit(subtree % 8);
    mutex_unlock(&s->lock);
    return done;
}

void search_finish_subtrees(search *s, uint32_t first, uint32_t count, solution_list *found) {
    subtrees_done *record = &s->state.subtrees;
    mutex_lock(&s->lock);
    assert(!found->count || record->pass.kind == PASS_COUNT);
    for (uint32_t subtree = first; subtree < first + count; subtree++) {
        assert(subtree < record->count && !(record->done[subtree / 8] & bit(subtree % 8)));
        record->done[subtree / 8] |= (uint8_t)bit(subtree % 8);
    }
    record->done_count += count;
    if (found->count &&
        !solution_list_merge(&record->found, search_list_shape(s, record->pass.bound), found)) {
        record->spoilt = true;
        search_halt(s, SLIDE_MEMORY_LIMIT);
    }
    mutex_unlock(&s->lock);
}
