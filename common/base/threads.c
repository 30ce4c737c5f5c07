/* Threads, and locks that know their holder so that code can assert that it has them. */
#include "base/threads.h"

#include "base/platform.h"

#include <errno.h>
#include <omp.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 1000 };

typedef struct {
    void (*run)(void *context);
    void *context;
} thread_job;

/* Under OMP_PROC_BIND, OpenMP binds the program's first thread to one core, which new threads would inherit.
 */
static void allow_all_openmp_places(void) {
    if (omp_get_proc_bind() == omp_proc_bind_false) return;
    cpu_mask cpus = {0};
    int ids[SLIDE_MAX_THREADS];
    for (int place = 0; place < omp_get_num_places(); place++) {
        const int count = omp_get_place_num_procs(place);
        if (count > SLIDE_MAX_THREADS) return;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++)
            if (ids[i] < SLIDE_MAX_THREADS) cpus.words[ids[i] / 64] |= UINT64_C(1) << ids[i] % 64;
    }
    platform_set_affinity(&cpus);
}

static void *begin(void *allocated) {
    const thread_job job = *(thread_job *)allocated;
    free(allocated);
    allow_all_openmp_places();
    job.run(job.context);
    return NULL;
}

bool thread_start(pthread_t *thread, void (*run)(void *context), void *context) {
    thread_job *job = malloc(sizeof *job);
    if (!job) return false;
    *job = (thread_job){run, context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    const int code = pthread_create(thread, &attributes, begin, job);
    pthread_attr_destroy(&attributes);
    if (code) free(job);
    errno = code;
    return !code;
}

/* Easy boards take locks so often and so briefly that spinning beats sleeping. */
void mutex_init(mutex *m) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    platform_spin_briefly(&attributes);
    pthread_mutex_init(&m->handle, &attributes);
    pthread_mutexattr_destroy(&attributes);
    atomic_init(&m->holder, 0);
}

void mutex_destroy(mutex *m) {
    assert(!m->holder);
    pthread_mutex_destroy(&m->handle);
}

bool mutex_lock_patiently(mutex *m, const observer *o, slide_error *error) {
    while (!mutex_try_lock(m)) {
        if (observer_cancelled(o)) return fail_cancelled(error);
        usleep(POLL_MICROSECONDS);
    }
    return true;
}

void condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_wait(pthread_cond_t *condition, mutex *m) {
    mutex_note_holder(m, false);
    pthread_cond_wait(condition, &m->handle);
    mutex_note_holder(m, true);
}

void condition_wait_at_most(pthread_cond_t *condition, mutex *m, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    const long nanoseconds = until.tv_nsec + (long)(1e9 * MAX(seconds, 0));
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    mutex_note_holder(m, false);
    pthread_cond_timedwait(condition, &m->handle, &until);
    mutex_note_holder(m, true);
}
