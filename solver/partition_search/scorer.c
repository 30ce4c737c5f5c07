/* Scoring partitions by the nodes that IDA* would need with them on random boards. */
#include "partition_search/scorer.h"

#include "base/machine.h"
#include "base/platform.h"
#include "heuristic/kinds/manhattan.h"
#include "search/kernel/plan.h"
#include "search/sampler.h"

#include <math.h>

enum { BOARDS_AT_ONCE = 48, MOST_BOARDS = 128 * BOARDS_AT_ONCE, SAMPLE_SIZE = 64 };
/* By nodes, so that a busy machine does not leave a board with a long solution, whose proof would outweigh
 * all. */
enum { BOARD_NODES = 1000000, BOARD_SECONDS = 60 };
static const uint64_t MOST_TABLE_BYTES = 2000000000;

static bool is_cancelled(void *context) { return observer_cancelled(&((scorer *)context)->caller->observer); }

void scorer_init(scorer *s, const store_call *caller, const slide_board *goal, bool no_reflect) {
    const uint64_t memory = caller->memory_limit ? caller->memory_limit : platform_free_memory();
    *s = (scorer){caller,
                  *goal,
                  {.no_reflect = no_reflect},
                  {.memory_limit = caller->memory_limit, .monitor = {s, .cancelled = is_cancelled}},
                  .table_budget = MIN(memory / 4, MOST_TABLE_BYTES),
                  .worker.pool = &s->pool};
    scratch_cache_init(&s->scratch);
    pool_init(&s->pool, caller->store->threads - 1, &s->scratch);
}

void scorer_free(scorer *s) {
    worker_end(&s->worker);
    pool_close(&s->pool);
    scratch_cache_free(&s->scratch);
    slide_store_close(s->store);
    free(s->boards);
}

/* Has the partition's tables in `set`. A swap leaves most groups as they were, so their tables are kept. */
static bool get_tables(scorer *s, const slide_partition *partition, heuristic_set *set, slide_error *error) {
    if (!s->store ||
        (open_table_bytes(s->store) > s->table_budget && !tables_are_open(s->store, partition))) {
        slide_store_close(s->store);
        if (!(s->store = store_open_in_memory(s->caller->store, error))) return false;
    }
    store_call tables = store_call_begin(s->store, &s->call);
    const problem p = problem_of(&s->goal, &s->goal, SLIDE_SINGLE_TILE, NULL);
    const bool ok =
        heuristic_set_init(set, &tables, &s->options, &(heuristic_names){.automatic = true}, &p, error) &&
        (heuristic_set_take(set, &tables, &s->options, partition, error) || (heuristic_set_free(set), false));
    store_call_end(&tables);
    return ok;
}

typedef struct {
    scorer *scorer;
    uint64_t *random;
    unsigned left;
} drawing;

static bool draw_board(void *context, slide_entry *entry) {
    drawing *d = context;
    if (!d->left) return false;
    d->left--;
    entry->goal = (slide_goal){SLIDE_GOAL_CUSTOM, .custom = d->scorer->goal};
    slide_scramble(&d->scorer->goal, d->random, &entry->board);
    return true;
}

static bool keep_board(void *context, const slide_entry *entry, const slide_result *result) {
    scorer *s = ((drawing *)context)->scorer;
    s->boards[s->board_count++] = (scored_board){entry->board, result->length};
    return true;
}

bool scorer_draw_boards(scorer *s, const slide_partition *partition, double seconds, uint64_t *random,
                        slide_error *error) {
    heuristic_set set;
    if (!(s->boards = calloc(MOST_BOARDS, sizeof *s->boards))) return fail_memory(error);
    if (!get_tables(s, partition, &set, error)) return false;
    heuristic_set_free(&set);
    char groups[SLIDE_NAME_BYTES];
    const slide_solver_options options = {slide_partition_format(partition, &s->goal, groups),
                                          .one_thread_a_board = true, .time_limit = BOARD_SECONDS,
                                          .node_limit = BOARD_NODES, .fast = true};
    slide_solver *solver = slide_solver_open(s->store, &options, error);
    const double deadline = machine_seconds() + seconds;
    bool ok = solver;
    while (ok && s->board_count < MOST_BOARDS && (!s->board_count || machine_seconds() < deadline)) {
        drawing d = {s, random, BOARDS_AT_ONCE};
        ok = slide_solve_batch(solver, &(slide_batch){&d, draw_board, keep_board, .call = &s->call}, error) &&
             (!is_cancelled(s) || fail_cancelled(error));
    }
    slide_solver_close(solver);
    return ok;
}

typedef struct {
    scorer *scorer;
    const heuristic *heuristic;
    size_t first;
    board_score *scores;
    _Atomic bool failed;
} scoring;

/* The bound must be the same for every partition, so it keeps within the slack that the weakest leaves. */
static unsigned proof_bound(const search_root *root, unsigned length) {
    const heuristic *h = &root->heuristic;
    const unsigned step = bound_step(root->problem),
                   loosest =
                       manhattan_under(h->lines, h->rules, &root->problem->start) + MAX_SLACK / step * step;
    return MIN(MAX(length, step) - step, loosest);
}

static void score_board(void *context, size_t index, worker *w) {
    scoring *run = context;
    scorer *s = run->scorer;
    if (is_cancelled(s)) return;
    const scored_board *b = &s->boards[run->first + index];
    const problem p = problem_of(&b->board, &s->goal, SLIDE_SINGLE_TILE, NULL);
    search_root root = {.problem = &p, .isa = s->store->isa, .heuristic = *run->heuristic};
    sample counted;
    if (estimate_start(&root.heuristic, &p.start, &root.estimate, &(slide_error){0}) &&
        sample_iteration(
            w,
            &(sample_request){&root, proof_bound(&root, b->length), SAMPLE_SIZE, .seed = run->first + index},
            &counted))
        run->scores[index] = (board_score){log(counted.generated + b->length + 1),
                                           estimate_value(&root.heuristic, &root.estimate)};
    else
        run->failed = true;
}

bool scorer_run(scorer *s, const slide_partition *partition, size_t first, size_t count, board_score *scores,
                slide_error *error) {
    heuristic_set set;
    if (!get_tables(s, partition, &set, error)) return false;
    scoring run = {s, heuristic_set_usual(&set), first, scores, false};
    pool_for(&s->worker, count, score_board, &run);
    heuristic_set_free(&set);
    return is_cancelled(s) ? fail_cancelled(error) : !run.failed || fail_memory(error);
}
