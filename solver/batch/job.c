/* One board of a batch, in the hands of the thread that owns it. */
#include "batch/batch.h"

bool job_solve(slide_solver *solver, worker *w, job *j, const _Atomic bool *abandoned, slide_error *error) {
    position start;
    if (settle_without_search(&j->entry, &j->standing, &start)) return true;
    attempt a;
    attempt_init(&a, &solver->options, solver->store, j->entry.id, &start, &j->standing);
    attempt_limit(&a);
    a.abandoned = abandoned;
    a.owner = j;
    j->attempt = &a;
    pthread_mutex_unlock(&w->crew->lock);
    const bool ok = solve_attempt(solver, w, &a, error);
    pthread_mutex_lock(&w->crew->lock);
    j->attempt = NULL;
    attempt_end(&a, &j->standing);
    return ok;
}

void job_inspect(job *j, void (*use)(void *context, const job *j, const standing *s), void *context) {
    attempt *a = j->attempt;
    if (a) {
        pthread_mutex_lock(&a->lock);
        attempt_settle(a);
    }
    use(context, j, a ? &a->standing : &j->standing);
    if (a) pthread_mutex_unlock(&a->lock);
}
