/* Dividing an iteration loses and repeats no node, the scout claims nothing false, and threads can share a
 * solver. */
#include "rig.h"
#include "search/beam/beam.h"

static const char BOARD[] = "0 4 2 1/10 3 9 14/7 13 6 5/11 8 15 12";
enum { OPTIMUM = 54 };

/* The nodes of one iteration that holds no solution. `expected` decides whether it is divided into subtrees.
 */
static uint64_t count_nodes(slide_solver *solver, bool plain, double expected, unsigned helpers) {
    const slide_board board = board_of(BOARD);
    rig r;
    rig_init(&r, solver, &board, helpers);
    const uint64_t nodes =
        rig_exhaust(&r, (iteration_request){PASS_PROOF, OPTIMUM - 2, expected, .subtree_nodes = 2e5}, plain);
    assert_int_equal(r.call.pool.started > 0, helpers > 0);
    rig_free(&r);
    return nodes;
}

static void every_division_and_engine_makes_the_same_nodes(void **state) {
    slide_solver *solver =
        solver_with(*state, (slide_solver_options){.heuristic = "1,2,3,4/5,6,7/9,10,13,lc"});
    const uint64_t whole = count_nodes(solver, false, 1, 0);
    assert_true(whole > 500000);
    for (unsigned choice = 1; choice < 8; choice++)
        assert_int_equal(count_nodes(solver, choice & 1, choice & 2 ? 1e8 : 1, choice & 4 ? 7 : 0), whole);
    slide_solver_close(solver);
}

static void a_wide_beam_finds_exactly_the_optimum(void **state) {
    const slide_board goal = goal_board("last", size_of("3x3"));
    oracle o = oracle_puzzle(3, 3, goal.tiles);
    slide_solver *solver = solver_with(*state, (slide_solver_options){.heuristic = "manhattan"});
    for (size_t rank = 1; rank < o.count; rank += 499 * thinning()) {
        const unsigned optimum = o.distances[rank];
        if (optimum == ORACLE_UNREACHED || optimum < 2) continue;
        const slide_board board = oracle_board(&o, rank);
        rig r;
        lane_plan plan;
        rig_init(&r, solver, &board, 0);
        lane_plan_init(&plan, &r.root->heuristic, r.root->isa);
        beam_request request = {r.root, &plan, optimum - 2, 3000, NULL};
        if (search_lower_bound(r.job.search) < optimum)
            assert_int_equal(beam_search(&r.worker, &request), BEAM_EXHAUSTED);
        request.bound = optimum;
        assert_int_equal(beam_search(&r.worker, &request), BEAM_FOUND);
        assert_int_equal(search_incumbent(r.job.search), optimum);
        rig_free(&r);
    }
    slide_solver_close(solver);
    oracle_free(&o);
}

typedef struct {
    slide_solver *solver;
    const char *board;
    slide_result result;
    bool ok;
} caller;

static void *call(void *context) {
    caller *c = context;
    slide_board board;
    slide_error error;
    c->ok =
        slide_board_parse(c->board, (slide_size){0}, &board, &error) &&
        slide_solve_with(c->solver, &board, NULL, &(slide_call_options){.timeout = 200}, &c->result, &error);
    return NULL;
}

static void threads_can_share_a_solver(void **state) {
    slide_solver *solver =
        solver_with(*state, (slide_solver_options){.heuristic = "1,2,3,4/5,6,9,10/7,8,11,12/13,14,15"});
    caller callers[4];
    pthread_t threads[COUNT_OF(callers)];
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        callers[i] = (caller){solver, BOARD};
        assert_int_equal(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        pthread_join(threads[i], NULL);
        assert_true(callers[i].ok && callers[i].result.optimal);
        assert_int_equal(callers[i].result.length, OPTIMUM);
        slide_result_free(&callers[i].result);
    }
    slide_solver_close(solver);
}

/* Told that a table is about to be built, it holds that up until another thread has solved a board. */
static void solve_meanwhile(void *context, const char *notice) {
    caller *c = context;
    pthread_t thread;
    if (!c->solver || c->ok || !strstr(notice, "building")) return;
    assert_int_equal(pthread_create(&thread, NULL, call, c), 0);
    pthread_join(thread, NULL);
}

static void a_hard_board_does_not_wait_for_a_further_table(void **state) {
    caller other = {.board = "8 6 7/2 5 4/3 0 1"};
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    slide_solver *solver = solver_with(store, (slide_solver_options){0});
    solver->tuning.hard_nodes = 0;
    const slide_board board = board_of(other.board);
    rig r;
    rig_init(&r, solver, &board, 0);
    must(job_offer_effort, &r.job, r.job.lead, (effort){.spent = 1});
    other.solver = solver;
    store->observer.monitor = (slide_monitor){&other, .notice = solve_meanwhile};
    must(job_offer_effort, &r.job, r.job.lead, ((effort){.spent = 1, .hard = true}));
    assert_true(other.ok && other.result.optimal);
    slide_result_free(&other.result);
    rig_free(&r);
    slide_solver_close(solver);
    slide_store_close(store);
}

static void note_progress(void *reported, const slide_search_progress *progress) {
    *(_Atomic bool *)reported = progress->generated > 0;
}
static bool once_reported(void *reported) { return *(_Atomic bool *)reported; }

static void a_search_reports_progress_and_can_be_cancelled(void **state) {
    _Atomic bool reported = false;
    slide_solver *solver = solver_with(
        *state, (slide_solver_options){.heuristic = "hamming",
                                       .no_scout = true,
                                       .monitor = {&reported, once_reported, .searching = note_progress}});
    const slide_board board = board_of(BOARD);
    slide_result result;
    must(slide_solve, solver, &board, NULL, &result);
    assert_int_equal(result.outcome, SLIDE_LIMIT);
    assert_int_equal(result.limit, SLIDE_CANCELLED);
    assert_in_range(result.lower_bound, result.h0, OPTIMUM);
    slide_result_free(&result);
    slide_solver_close(solver);
}

typedef struct {
    task_group group;
    unsigned next, finished, sum;
    pthread_cond_t done;
} squares;

static bool has_square(task_group *group) { return ((squares *)group)->next < 100; }

static void run_square(task_group *group, worker *w) {
    squares *s = (squares *)group;
    const unsigned number = ++s->next;
    mutex_unlock(&w->pool->lock);
    const unsigned square = number * number;
    mutex_lock(&w->pool->lock);
    s->sum += square;
    if (++s->finished == 100) pthread_cond_signal(&s->done);
}

static void the_pool_runs_any_task_and_makes_threads_only_for_tasks(void **state) {
    scratch_cache cache;
    thread_pool pool;
    squares s = {{has_square, run_square}, .done = PTHREAD_COND_INITIALIZER};
    scratch_cache_init(&cache);
    pool_init(&pool, 8, &cache);
    mutex_lock(&pool.lock);
    pool_add(&pool, &s.group);
    assert_int_equal(pool.started, 0);
    pool_wake(&pool, 3);
    while (s.finished < 100) condition_wait(&s.done, &pool.lock);
    pool_remove(&pool, &s.group);
    assert_int_equal(pool.started, 3);
    mutex_unlock(&pool.lock);
    pool_close(&pool);
    scratch_cache_free(&cache);
    assert_int_equal(s.sum, 338350);
}

static void add_square(void *sum, size_t index, worker *w) {
    *(_Atomic size_t *)sum += (index + 1) * (index + 1);
}

static void a_loop_on_the_pool_runs_each_index_once(void **state) {
    scratch_cache cache;
    thread_pool pool;
    _Atomic size_t sum = 0;
    scratch_cache_init(&cache);
    pool_init(&pool, 3, &cache);
    pool_for(&(worker){.pool = &pool}, 100, add_square, &sum);
    assert_int_equal(sum, 338350);
    pool_close(&pool);
    scratch_cache_free(&cache);
}

static void note_trials(void *stop, const slide_partition_findings *so_far) {
    *(_Atomic bool *)stop = so_far->tried >= 4;
}
static bool has_tried_enough(void *stop) { return *(_Atomic bool *)stop; }

static void a_cancelled_partition_search_has_its_best_so_far(void **state) {
    _Atomic bool stop = false;
    const slide_call_options call = {.monitor = {&stop, has_tried_enough}};
    const slide_partition_search_options options = {
        .time_limit = 30, .progress = note_trials, .context = &stop, .call = &call};
    slide_partition_findings found;
    must(slide_partition_search, *state, "1,3,5/2,4", size_of("3x2"), NULL, &options, &found);
    assert_int_equal(found.tried, 4);
    assert_false(found.exhausted);
    assert_true(found.unseen_boards && found.start.nodes == 1 && found.best.nodes < 1);
    assert_int_equal(found.best.partition.groups[0] | found.best.partition.groups[1], 0x1F);
}

static int set_up(void **state) { return !(*state = scratch_store(SLIDE_ISA_AUTO, 3)); }
static int tear_down(void **state) { return slide_store_close(*state), 0; }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_division_and_engine_makes_the_same_nodes),
        cmocka_unit_test(a_wide_beam_finds_exactly_the_optimum),
        cmocka_unit_test(the_pool_runs_any_task_and_makes_threads_only_for_tasks),
        cmocka_unit_test(a_loop_on_the_pool_runs_each_index_once),
        cmocka_unit_test(a_cancelled_partition_search_has_its_best_so_far),
        cmocka_unit_test(threads_can_share_a_solver),
        cmocka_unit_test(a_hard_board_does_not_wait_for_a_further_table),
        cmocka_unit_test(a_search_reports_progress_and_can_be_cancelled)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
