/* Threads, and locks that know their holder so that code can assert that it has them. */
#pragma once

#include "base/observer.h"

#include <pthread.h>
#include <stdatomic.h>

/* Address space that a thread may need, for its stack and for its part of a search. */
enum { THREAD_STACK_BYTES = 4 << 20, THREAD_BYTES = 16 << 20 };

/* Runs `run` on a new thread. False, with errno set, if no more can be made. */
bool thread_start(pthread_t *thread, void (*run)(void *context), void *context);

typedef struct {
    pthread_mutex_t handle;
    _Atomic uintptr_t holder; /* kept only while assertions are on */
} mutex;

void mutex_init(mutex *m);
void mutex_destroy(mutex *m);
/* For a lock that is held for long. False only if the observer cancels the wait. */
bool mutex_lock_patiently(mutex *m, const observer *o, slide_error *error);

static inline bool mutex_held(const mutex *m) { return m->holder == (uintptr_t)pthread_self(); }

static inline void mutex_note_holder(mutex *m, bool held) {
#ifndef NDEBUG
    assert(mutex_held(m) != held);
    m->holder = held ? (uintptr_t)pthread_self() : 0;
#endif
    (void)m, (void)held;
}

static inline void mutex_lock(mutex *m) {
    assert(!mutex_held(m));
    pthread_mutex_lock(&m->handle);
    mutex_note_holder(m, true);
}

static inline bool mutex_try_lock(mutex *m) {
    assert(!mutex_held(m));
    if (pthread_mutex_trylock(&m->handle)) return false;
    mutex_note_holder(m, true);
    return true;
}

static inline void mutex_unlock(mutex *m) {
    mutex_note_holder(m, false);
    pthread_mutex_unlock(&m->handle);
}

/* Its timed waits go by the monotonic clock. */
void condition_init(pthread_cond_t *condition);
void condition_wait(pthread_cond_t *condition, mutex *m);
void condition_wait_at_most(pthread_cond_t *condition, mutex *m, double seconds);
