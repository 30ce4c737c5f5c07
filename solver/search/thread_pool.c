/* The threads of one call, which run the tasks of any group that is added to the pool. */
#include "search/thread_pool.h"

#include <stdlib.h>

void pool_init(thread_pool *pool, unsigned most, scratch_cache *cache) {
    *pool = (thread_pool){.scratch = cache, .most = most, .idle = most};
    mutex_init(&pool->lock);
    condition_init(&pool->wake);
}

void pool_close(thread_pool *pool) {
    mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->wake);
    mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->started; i++) pthread_join(pool->threads[i], NULL);
    free(pool->threads);
    pthread_cond_destroy(&pool->wake);
    mutex_destroy(&pool->lock);
}

void pool_add(thread_pool *pool, task_group *group) {
    assert(mutex_held(&pool->lock));
    task_group **end = &pool->groups;
    while (*end) end = &(*end)->next;
    group->next = NULL;
    *end = group;
}

void pool_remove(thread_pool *pool, task_group *group) {
    assert(mutex_held(&pool->lock));
    task_group **link = &pool->groups;
    while (*link != group) link = &(*link)->next;
    *link = group->next;
}

static void count_idle(thread_pool *pool) { pool->idle = pool->sleeping + pool->most - pool->started; }

static void sleep_until_woken(thread_pool *pool) {
    pool->sleeping++;
    count_idle(pool);
    while (!pool->woken && !pool->closing) condition_wait(&pool->wake, &pool->lock);
    pool->woken -= pool->woken > 0;
}

static void serve(void *context) {
    thread_pool *pool = context;
    worker w = {.pool = pool};
    mutex_lock(&pool->lock);
    while (!pool->closing) {
        task_group *group = pool->groups;
        while (group && !group->has_task(group)) group = group->next;
        if (group)
            group->run_task(group, &w);
        else
            sleep_until_woken(pool);
    }
    mutex_unlock(&pool->lock);
    worker_end(&w);
}

static void start_thread(thread_pool *pool) {
    if (!pool->threads) pool->threads = calloc(pool->most, sizeof *pool->threads);
    if (pool->threads && thread_start(&pool->threads[pool->started], serve, pool))
        pool->started++;
    else
        pool->most = pool->started;
}

void pool_wake(thread_pool *pool, size_t tasks) {
    assert(mutex_held(&pool->lock));
    for (; tasks && pool->idle && !pool->closing; tasks--) {
        if (pool->sleeping) {
            pool->sleeping--;
            pool->woken++;
            pthread_cond_signal(&pool->wake);
        } else {
            start_thread(pool);
        }
        count_idle(pool);
    }
}

typedef struct {
    task_group tasks;
    void (*body)(void *context, size_t index, worker *w);
    void *context;
    size_t count, begun, ended;
    pthread_cond_t all_ended;
} loop;

static bool loop_has_task(task_group *tasks) { return ((loop *)tasks)->begun < ((loop *)tasks)->count; }

static void loop_run_task(task_group *tasks, worker *w) {
    loop *l = (loop *)tasks;
    const size_t index = l->begun++;
    mutex_unlock(&w->pool->lock);
    l->body(l->context, index, w);
    mutex_lock(&w->pool->lock);
    if (++l->ended == l->count) pthread_cond_signal(&l->all_ended);
}

void pool_for(worker *w, size_t count, void (*body)(void *context, size_t index, worker *w), void *context) {
    loop l = {{loop_has_task, .run_task = loop_run_task},
              body,
              context,
              count,
              .all_ended = PTHREAD_COND_INITIALIZER};
    mutex_lock(&w->pool->lock);
    pool_add(w->pool, &l.tasks);
    if (count > 1) pool_wake(w->pool, count - 1);
    while (loop_has_task(&l.tasks)) loop_run_task(&l.tasks, w);
    while (l.ended < count) condition_wait(&l.all_ended, &w->pool->lock);
    pool_remove(w->pool, &l.tasks);
    mutex_unlock(&w->pool->lock);
    pthread_cond_destroy(&l.all_ended);
}
