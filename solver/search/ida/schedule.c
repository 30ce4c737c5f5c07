/* Running an iteration on the pool's threads, and lending parts of it to other processes. */
#include "search/ida/schedule.h"

#include "search/ida/engines.h"

static bool is_done(const iteration *it, uint32_t subtree) {
    return it->pending && search_subtree_done(it->root->search, subtree);
}

static bool has_work(iteration *it) {
    while (it->next_subtree < it->end_subtree && is_done(it, it->next_subtree)) it->next_subtree++;
    return !it->stop && (it->stolen || it->next_subtree < it->end_subtree);
}

static bool has_task_for_helper(task_group *group) {
    iteration *it = (iteration *)group;
    return !search_options(it->root->search)->one_thread_a_board && has_work(it);
}

static void end_task(iteration *it, bool complete) {
    assert(it->active);
    if (!complete) it->stop = true;
    if (!--it->active) pthread_cond_signal(&it->changed);
    if (it->stop || (!it->active && !has_work(it))) it->ended = true;
}

static bool search_subtree(task *t) {
    iteration *it = t->iteration;
    uint8_t moves[SLIDE_MAX_CELLS + MAX_SUBTREE_DEPTH];
    const unsigned opened = it->opening.steps;
    memset(moves, (int)it->opening.move, opened);
    const unsigned counted = opened + subtree_moves(&it->subtrees, t->subtree, moves + opened);
    tree_node node;
    if (!iteration_walk(it, moves, opened + it->subtrees.depth, counted, &t->tally, &node)) return true;
    if (position_is_goal(&node.position, it->root->heuristic.rules) && !task_solution(t, moves, node.depth))
        return false;
    return it->in_lanes ? lane_engine_search(t, &node, moves) : plain_engine_search(t, &node, moves);
}

/* A subtree's solutions count only together with the subtree, so that a resumed run neither loses nor repeats
 * any. */
static bool finish_task(task *t) {
    iteration *it = t->iteration;
    search *s = it->root->search;
    open_count **link = &it->open_counts;
    while (*link && (*link)->subtree != t->subtree) link = &(*link)->next;
    open_count *earlier = *link;
    if (earlier) {
        *link = earlier->next;
        const bool merged = solution_list_merge(&t->found, search_list_shape(s, it->bound), &earlier->found);
        free(earlier);
        if (!merged) return false;
    }
    if (!it->pending || !--it->pending[t->subtree]) {
        if (it->pending || t->found.count)
            search_finish_subtrees(s, t->subtree, it->pending != NULL, &t->found);
    } else if (t->found.count) {
        open_count *kept = malloc(sizeof *kept);
        if (!kept) return false;
        *kept = (open_count){it->open_counts, t->subtree, t->found};
        it->open_counts = kept;
        t->found = (solution_list){0};
    }
    return true;
}

static void run_task(task_group *group, worker *w) {
    iteration *it = (iteration *)group;
    assert(mutex_held(&w->pool->lock));
    stolen_work *work = it->stolen;
    task t = {w, it, work ? work->subtree : it->next_subtree++, .tally = search_tally(it->root->search)};
    assert(!it->pending || !it->pending[t.subtree] == !work);
    if (work)
        it->stolen = work->next;
    else if (it->pending)
        it->pending[t.subtree] = 1;
    it->active++;
    mutex_unlock(&w->pool->lock);
    bool complete = !work          ? search_subtree(&t)
                    : it->in_lanes ? lane_engine_resume(&t, work)
                                   : plain_engine_resume(&t, work);
    free(work);
    task_report(&t);
    mutex_lock(&w->pool->lock);
    if (complete && !(complete = finish_task(&t))) search_halt(it->root->search, SLIDE_MEMORY_LIMIT);
    solution_list_free(&t.found);
    end_task(it, complete);
}

void iteration_open(iteration *it, thread_pool *pool) {
    it->tasks = (task_group){.has_task = has_task_for_helper, .run_task = run_task};
    mutex_lock(&pool->lock);
    pool_add(pool, &it->tasks);
    const uint32_t tasks = it->end_subtree - it->next_subtree;
    if (tasks > 1 && has_task_for_helper(&it->tasks)) pool_wake(pool, tasks);
    mutex_unlock(&pool->lock);
}

bool iteration_finish(iteration *it, worker *w) {
    thread_pool *pool = w->pool;
    mutex_lock(&pool->lock);
    for (bool work; (work = has_work(it)) || it->active;) {
        it->owner_idle = !work;
        if (work)
            run_task(&it->tasks, w);
        else
            condition_wait(&it->changed, &pool->lock);
    }
    pool_remove(pool, &it->tasks);
    mutex_unlock(&pool->lock);
    const bool complete = !it->stop && search_halted(it->root->search) != SLIDE_MEMORY_LIMIT;
    /* The next lower bound rests on this. */
    assert(!complete || (!it->stolen && it->next_subtree == it->end_subtree));
    assert(!complete || !it->pending || search_ida_place(it->root->search).done_count == it->subtrees.count);
    for (stolen_work *work; (work = it->stolen); free(work)) it->stolen = work->next;
    return complete;
}

iteration *iteration_of(task_group *group) { return group->run_task == run_task ? (iteration *)group : NULL; }

uint32_t iteration_lend(iteration *it, uint32_t most, uint32_t *first) {
    if (!it->pending || it->kind == PASS_OPENING || !has_work(it)) return 0;
    *first = it->next_subtree;
    while (it->next_subtree < MIN(it->end_subtree, *first + most) && !is_done(it, it->next_subtree))
        it->next_subtree++;
    it->active += it->next_subtree > *first;
    return it->next_subtree - *first;
}

void iteration_take_back(iteration *it, uint32_t first, uint32_t count, bool complete, solution_list *found) {
    assert(first + count <= it->next_subtree);
    if (complete) search_finish_subtrees(it->root->search, first, count, found);
    end_task(it, complete);
}
