/* Opening and closing a solver. */
#include "base/arguments.h"
#include "base/machine.h"
#include "base/platform.h"
#include "puzzle/target.h"
#include "solve/algorithm.h"

#include <math.h>

static const double MAX_WEIGHT = 100, FREE_MEMORY_SHARE = 0.6, FAST_SECONDS = 1;
static const tuning USUAL_TUNING = {.hard_nodes = 5e6,
                                    .subtree_nodes = 2e5,
                                    .beam_share = 0.1,
                                    .first_beam_width = 1000,
                                    .selection_care = 160};

static bool check_options(const slide_solver_options *o, const heuristic_names *names, slide_error *error) {
    const bool counting = o->wanted != SLIDE_ONE_SOLUTION;
    if (!check_reserved(o, error) || !check_reserved(&o->monitor, error)) return false;
    if (!slide_algorithm_name(o->algorithm))
        return fail_input(error, "there is no algorithm number %u", o->algorithm);
    if (o->wanted > SLIDE_NEXT_MOVES) return fail_input(error, "`wanted` has no value %u", o->wanted);
    if (o->direction > SLIDE_REVERSE) return fail_input(error, "`direction` has no value %u", o->direction);
    if (!(o->weight >= 1 && o->weight <= MAX_WEIGHT))
        return fail_input(error, "the weight must be from 1 to %.0f", MAX_WEIGHT);
    if (!(o->time_limit >= 0)) return fail_input(error, "the time limit is negative");
    const algorithm *chosen = algorithm_of(o->algorithm);
    if (o->textbook && !chosen->has_textbook_form)
        return fail_input(
            error, "`textbook` is IDA* alone%s",
            chosen->needs_consistency
                ? ": its classic tables are not consistent, as this algorithm's stopping rule needs"
                : "");
    if (counting && !chosen->counts_solutions) return fail_input(error, "`wanted` needs `algorithm` ida");
    if (o->weight > 1 && (counting || o->textbook))
        return fail_input(error, "`weight` cannot go with %s, which is exact",
                          counting ? "`wanted`" : "`textbook`");
    if (o->fast && (counting || o->no_scout || o->algorithm != SLIDE_IDA))
        return fail_input(error, "`fast` cannot go with %s",
                          counting      ? "`wanted`, which needs a proof"
                          : o->textbook ? "`textbook`, which is exact"
                          : o->no_scout ? "`no_scout`, since it is a beam search"
                                        : "another `algorithm` than ida");
    if (o->textbook && names->automatic)
        return fail_input(
            error, "`textbook` needs a heuristic by name, such as `heuristic` manhattan or `heuristic` 7-8");
    return true;
}

static void fill_defaults(slide_solver_options *o, const slide_store *store, uint64_t free_memory) {
    const unsigned threads = o->threads ? machine_threads(o->threads) : store->search_threads;
    o->threads = (unsigned)MIN(threads, 1 + free_memory / 2 / THREAD_BYTES);
    o->one_thread_a_board |= o->textbook;
    o->no_prune |= o->textbook;
    o->no_scout |= o->textbook;
    if (fpclassify(o->weight) == FP_ZERO) o->weight = 1;
    if (o->fast && fpclassify(o->time_limit) == FP_ZERO) o->time_limit = FAST_SECONDS;
    if (!o->max_solutions) o->max_solutions = SLIDE_DEFAULT_MAX_SOLUTIONS;
}

static void free_options(slide_solver *solver) {
    free(solver->names.text);
    free((void *)solver->options.heuristic);
    free(solver);
}

slide_solver *slide_solver_open(slide_store *store, const slide_solver_options *options, slide_error *error) {
    REQUIRE_ARGUMENTS(NULL, store);
    slide_solver *solver = calloc(1, sizeof *solver);
    if (!solver) return (void)fail_memory(error), NULL;
    slide_solver_options *o = &solver->options;
    if (options) *o = *options;
    if (o->rules) solver->rules = *o->rules;
    o->rules = &solver->rules;
    const uint64_t free_memory = platform_free_memory() / MAX(o->processes, 1);
    fill_defaults(o, store, free_memory);
    o->heuristic = strdup(o->heuristic ? o->heuristic : "auto");
    if (!((o->heuristic || fail_memory(error)) && rules_check(o->rules, error) &&
          heuristic_names_parse(store, o->heuristic, o->rules->metric, &solver->names, error) &&
          check_options(o, &solver->names, error)))
        return free_options(solver), NULL;
    solver->store = store;
    solver->tuning = USUAL_TUNING;
    solver->observer.monitor = o->monitor;
    solver->safe_memory = (uint64_t)(FREE_MEMORY_SHARE * (double)free_memory);
    solver->nodes.limit = solver->safe_memory / 2 * 3; /* more would end in the system killing the process */
    heuristic_cache_init(&solver->heuristics, &solver->names);
    scratch_cache_init(&solver->scratch);
    return solver;
}

void slide_solver_close(slide_solver *solver) {
    if (!solver) return;
    heuristic_cache_free(&solver->heuristics);
    score_models_free(&solver->scores);
    scratch_cache_free(&solver->scratch);
    free_options(solver);
}
