/* The threads of one call, which run the tasks of any group that is added to the pool.
 *
 * A thread is made only when there is a task for it, so an easy board costs none, and if no more can be made
 * the pool goes on with those that it has. All end with the call, so none is missed after a fork. */
#pragma once

#include "search/scratch.h"

typedef struct thread_pool thread_pool;

/* A thread as tasks see it. The thread that owns the pool makes one of its own, {pool}, to run tasks too. */
typedef struct {
    thread_pool *pool;
    scratch scratch;
} worker;

/* A source of tasks, as the first member of whatever holds them. The pool's lock guards that too: both
 * functions are called with it, and run_task lets go of it while it works. */
typedef struct task_group {
    bool (*has_task)(struct task_group *group);
    void (*run_task)(struct task_group *group, worker *w);
    struct task_group *next;
} task_group;

struct thread_pool {
    mutex lock;
    task_group *groups; /* oldest first, which is the order in which threads serve them */
    scratch_cache *scratch;
    pthread_t *threads;
    unsigned started, most;
    unsigned sleeping, woken; /* waiting threads, and how many more have been told to stop waiting */
    _Atomic unsigned idle;    /* those asleep or not yet started */
    pthread_cond_t wake;
    bool closing;
};

/* The pool makes up to `most` threads. */
void pool_init(thread_pool *pool, unsigned most, scratch_cache *cache);
/* Without the lock. It waits for the tasks that are running. */
void pool_close(thread_pool *pool);

/* These need the lock. */

void pool_add(thread_pool *pool, task_group *group);
void pool_remove(thread_pool *pool, task_group *group);
/* Says that there are this many new tasks. */
void pool_wake(thread_pool *pool, size_t tasks);

/* Calls `body` for each index below `count`, on this thread and on any that are idle. Without the lock. */
void pool_for(worker *w, size_t count, void (*body)(void *context, size_t index, worker *w), void *context);

static inline bool pool_has_idle_thread(const thread_pool *pool) {
    return atomic_load_explicit(&pool->idle, memory_order_relaxed);
}

/* At least `bytes`, which are the worker's until it asks again; or NULL. */
static inline void *worker_memory(worker *w, size_t bytes) {
    return scratch_reserve(&w->scratch, w->pool->scratch, bytes);
}
static inline void worker_end(worker *w) { scratch_return(&w->scratch, w->pool->scratch); }
