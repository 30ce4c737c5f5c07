/* One thread's piece of an iteration. */
#include "search/ida/task.h"

void *task_memory(const task *t, size_t bytes) {
    void *memory = worker_memory(t->worker, bytes);
    if (!memory) search_halt(t->iteration->root->search, SLIDE_MEMORY_LIMIT);
    return memory;
}

bool task_report(task *t) {
    iteration *it = t->iteration;
    const uint64_t generated = atomic_fetch_add(&it->generated, t->tally.generated) + t->tally.generated;
    if (!search_report(it->root->search, &t->tally) || (it->node_cap && generated > it->node_cap))
        it->stop = true;
    return !it->stop;
}

static bool list_solution(task *t, uint8_t *moves, unsigned steps) {
    iteration *it = t->iteration;
    search *s = it->root->search;
    if (slide_moves_length(moves, steps, it->root->problem->rules.metric) != it->bound)
        return search_note_overrun(s), false;
    root_orient(it->root, moves, steps);
    const list_shape shape = search_list_shape(s, it->bound);
    bool kept;
    if (it->kind == PASS_COUNT) {
        kept = solution_list_add(&t->found, shape, moves, steps);
    } else {
        mutex_lock(&t->worker->pool->lock);
        kept = solution_list_add(&it->found, shape, moves, steps);
        mutex_unlock(&t->worker->pool->lock);
    }
    if (!kept) search_halt(s, SLIDE_MEMORY_LIMIT);
    return kept && it->kind == PASS_COUNT;
}

bool task_solution(task *t, const uint8_t *moves, unsigned steps) {
    iteration *it = t->iteration;
    uint8_t *copy = malloc(steps + 1);
    bool goes_on = false;
    if (!copy)
        search_halt(it->root->search, SLIDE_MEMORY_LIMIT);
    else if (it->kind == PASS_COUNT || it->kind == PASS_OPENING)
        goes_on = list_solution(t, memcpy(copy, moves, steps), steps);
    else
        root_report_solution(it->root, memcpy(copy, moves, steps), steps);
    free(copy);
    if (!goes_on) it->stop = true;
    return goes_on;
}

bool task_has_thief(const task *t) {
    const iteration *it = t->iteration;
    return (it->owner_idle || pool_has_idle_thread(t->worker->pool)) &&
           !search_options(it->root->search)->one_thread_a_board;
}

void task_give(task *t, stolen_work *work) {
    thread_pool *pool = t->worker->pool;
    iteration *it = t->iteration;
    mutex_lock(&pool->lock);
    work->subtree = t->subtree;
    work->next = it->stolen;
    it->stolen = work;
    assert(!it->pending || (it->pending[t->subtree] && it->pending[t->subtree] < UINT16_MAX));
    if (it->pending) it->pending[t->subtree]++;
    if (atomic_exchange(&it->owner_idle, false))
        pthread_cond_signal(&it->changed);
    else
        pool_wake(pool, 1);
    mutex_unlock(&pool->lock);
}
