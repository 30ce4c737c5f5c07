/* A* and the bidirectional search for one board: their heuristic, and their turn at the memory. */
#include "search/best_first/best_first.h"

#include "base/machine.h"
#include "solve/algorithm.h"

#include <math.h>

/* Without a table, `auto` gives a best-first search this many nodes before it asks for one. */
enum { TABLE_FREE_NODES = 1 << 18 };

/* A call's searches that run at once share its memory. One that runs out beside others starts again alone,
 * and its first try is not counted. */
static bool search_in_turn(board_job *job, best_first_search *run, const best_first_request *request) {
    pthread_rwlock_t *turn = &job->call->memory_lock;
    const double start = machine_seconds();
    const search_work before = search_work_done(job->search);
    pthread_rwlock_rdlock(turn);
    const double begun = machine_seconds();
    search_exclude_time(job->search, begun - start);
    uint64_t peak_bytes = 0;
    const bool had_room = run(request, &peak_bytes);
    pthread_rwlock_unlock(turn);
    if (had_room || request->node_cap || job->call->options.threads == 1 ||
        peak_bytes > request->pool->limit / 4 * 3)
        return had_room;
    pthread_rwlock_wrlock(turn);
    search_exclude_time(job->search, machine_seconds() - begun);
    search_rewind(job->search, before);
    const bool had_room_alone = run(request, &peak_bytes);
    pthread_rwlock_unlock(turn);
    return had_room_alone;
}

/* Asked to choose the direction, it takes the end with the higher estimate. */
static bool choose_end(board_job *job, effort e, slide_error *error) {
    if (!job_offer_effort(job, job->lead, e, error) || !job_use_usual_heuristic(job, job->lead, error))
        return false;
    if (job->call->options.direction != SLIDE_DIRECTION_AUTO || !job_may_turn_round(job)) return true;
    job_end *other = job_other_end(job);
    if (!job_offer_effort(job, other, e, error) || !job_use_usual_heuristic(job, other, error)) return false;
    if (estimate_value(&other->root.heuristic, &other->root.estimate) >
        estimate_value(&job->lead->root.heuristic, &job->lead->root.estimate))
        job->lead = other;
    root_announce(&job->lead->root);
    return true;
}

static bool solve(board_job *job, best_first_search *run, slide_error *error) {
    for (bool first_try = true;; first_try = false) {
        if (!choose_end(job, (effort){.expected = first_try ? 0 : HUGE_VAL}, error)) return false;
        const search_root *root = &job->lead->root;
        const bool may_get_table = first_try && job->call->solver->names.automatic &&
                                   !heuristic_has_tables(&root->heuristic) &&
                                   slide_cells(root->heuristic.size) <= SLIDE_MAX_TABLE_CELLS;
        const best_first_request request = {root, &job->call->nodes, may_get_table ? TABLE_FREE_NODES : 0,
                                            job->call->options.weight};
        if (search_satisfied(job->search) || search_in_turn(job, run, &request)) return true;
        if (may_get_table) continue;
        search_halt(job->search, SLIDE_MEMORY_LIMIT);
        return true;
    }
}

static bool run_astar(board_job *job, slide_error *error) { return solve(job, astar_search, error); }
static bool run_bidirectional(board_job *job, slide_error *error) {
    return solve(job, bidirectional_search, error);
}

const algorithm A_STAR = {.name = "astar", .run = run_astar};
const algorithm BIDIRECTIONAL = {
    .name = "bidirectional", .run = run_bidirectional, .needs_consistency = true};
