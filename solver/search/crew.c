/* The threads of a batch, and how they share its open iterations. */
#include "search/crew.h"

#include "base/machine.h"
#include "search/engine.h"

enum { SPARE_BYTES = 4 << 20 }; /* so that the next bound seldom needs new pages */

void *worker_memory(worker *w, size_t bytes) {
    if (bytes <= w->bytes) return w->pages;
    worker_free(w);
    bytes += MIN(bytes / 2, SPARE_BYTES);
    w->pages = pages_alloc(bytes);
    w->bytes = w->pages ? bytes : 0;

    return w->pages;
}

void worker_free(worker *w) {
    pages_free(w->pages, w->bytes);
    *w = (worker){.crew = w->crew};
}

void *task_memory(const task *t, size_t bytes) {
    void *memory = worker_memory(t->worker, bytes);
    if (!memory) attempt_halt(t->iteration->attempt, SLIDE_MEMORY_LIMIT);
    return memory;
}

bool task_report(task *t) {
    iteration *it = t->iteration;
    const uint64_t generated = atomic_fetch_add(&it->generated, t->tally.generated) + t->tally.generated;
    if (!attempt_report(it->attempt, &t->tally) || (it->node_cap && generated > it->node_cap))
        it->stop = true;
    return !it->stop;
}

bool task_should_share(const task *t) {
    return !t->worker->crew->solitary && t->worker->crew->idle + t->iteration->appetite > 0;
}

void task_share(task *t, share *s) {
    crew *c = t->worker->crew;
    iteration *it = t->iteration;
    pthread_mutex_lock(&c->lock);
    s->unit = t->unit;
    s->next = it->shares;
    it->shares = s;
    it->appetite--;
    if (it->pending) it->pending[t->unit]++;
    pthread_cond_signal(&it->changed);
    pthread_cond_signal(&c->wanted);
    pthread_mutex_unlock(&c->lock);
}

static bool search_unit(task *t) {
    const iteration *it = t->iteration;
    uint8_t moves[MAX_UNIT_DEPTH];
    const unsigned counted = unit_moves(&it->units, t->unit, moves);
    origin o;
    if (!iteration_walk(it, moves, it->units.depth, counted, &t->tally, &o)) return true;
    if (!o.estimate.manhattan) return iteration_solution(t->iteration, moves, o.depth);
    return it->kernel ? lanes_search(t, &o, moves) : plain_search(t, &o, moves);
}

static bool has_task(iteration *it) {
    while (it->next_unit < it->end_unit && iteration_unit_done(it, it->next_unit)) it->next_unit++;
    return !it->stop && (it->shares || it->next_unit < it->end_unit);
}

static void release(iteration *it) {
    if (!--it->active) pthread_cond_signal(&it->changed);
    if (it->stop || (!it->active && !has_task(it))) it->settled = true;
}

/* Needs the lock, and lets go of it while it searches. */
static void run_task(worker *w, iteration *it) {
    share *s = it->shares;
    task t = {w, it, s ? s->unit : it->next_unit++, attempt_tally(it->attempt)};
    if (s) {
        it->shares = s->next;
        it->appetite++;
    } else if (it->pending) {
        it->pending[t.unit] = 1;
    }
    it->active++;
    pthread_mutex_unlock(&w->crew->lock);
    const bool complete = !s ? search_unit(&t) : it->kernel ? lanes_resume(&t, s) : plain_resume(&t, s);
    free(s);
    task_report(&t);
    pthread_mutex_lock(&w->crew->lock);
    if (!complete) it->stop = true;
    if (complete && it->pending && !--it->pending[t.unit]) iteration_finish_unit(it, t.unit);
    release(it);
}

void crew_open(crew *c, iteration *it) {
    pthread_mutex_lock(&c->lock);
    iteration **end = &c->open;
    while (*end) end = &(*end)->next;
    *end = it;
    if (it->end_unit - it->next_unit > 1) pthread_cond_broadcast(&c->wanted);
    pthread_mutex_unlock(&c->lock);
}

bool crew_finish(worker *w, iteration *it) {
    crew *c = w->crew;
    pthread_mutex_lock(&c->lock);
    for (bool work; (work = has_task(it)) || it->active;) {
        if (work) {
            run_task(w, it);
            continue;
        }
        it->appetite++;
        pthread_cond_wait(&it->changed, &c->lock);
        it->appetite--;
    }
    iteration **link = &c->open;
    while (*link != it) link = &(*link)->next;
    *link = it->next;
    pthread_mutex_unlock(&c->lock);
    for (share *s; (s = it->shares); free(s)) it->shares = s->next;
    return !it->stop;
}

void crew_help_until(worker *w, bool (*ready)(void *context), void *context) {
    crew *c = w->crew;
    while (!ready(context)) {
        iteration *it = c->solitary ? NULL : c->open;
        while (it && !has_task(it)) it = it->next;
        if (it) {
            run_task(w, it);
            continue;
        }
        c->idle++;
        pthread_cond_wait(&c->wanted, &c->lock);
        c->idle--;
    }
}

uint32_t crew_lend(iteration *it, uint32_t most, uint32_t *first) {
    if (!it->pending || !has_task(it)) return 0;
    *first = it->next_unit;
    while (it->next_unit < MIN(it->end_unit, *first + most) && !iteration_unit_done(it, it->next_unit))
        it->next_unit++;
    it->active += it->next_unit > *first;
    return it->next_unit - *first;
}

void crew_take_back(iteration *it, uint32_t first, uint32_t count, bool complete) {
    if (!complete) it->stop = true;
    for (uint32_t unit = first; complete && unit < first + count; unit++) iteration_finish_unit(it, unit);
    release(it);
}
