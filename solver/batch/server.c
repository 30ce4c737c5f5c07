/* A rank that serves rank 0's batch: it solves the boards and searches the parcels that it is sent. */
#include "arsenal.h"
#include "base/error.h"
#include "base/machine.h"
#include "batch/batch.h"
#include "batch/protocol.h"

#include <errno.h>
#include <math.h>
#include <omp.h>

typedef struct order {
    struct order *next;
    uint64_t ticket;
    message_kind kind;
    slide_message message;
    cursor rest; /* of the message, after the standing */
    job job;
    _Atomic bool recalled;
    double report_interval, next_report;
    slide_error error;
    buffer inventory;
} order;

typedef struct {
    slide_solver *solver;
    const slide_link *link;
    crew crew;            /* its lock is over all of this */
    order *orders;        /* oldest first */
    pthread_cond_t never; /* only a way to sleep without the lock */
    bool dismissed;
    slide_error error;
} server;

static bool search_parcel(slide_solver *solver, worker *w, order *o, attempt *a, bool *complete) {
    parcel p = {.bound = a->standing.result.lower_bound,
                .depth = (unsigned)get_number(&o->rest, 1, MAX_UNIT_DEPTH)};
    p.first = (uint32_t)get_number(&o->rest, 4, MAX_UNITS);
    p.count = (uint32_t)get_number(&o->rest, 4, MAX_UNITS);
    slide_partition partitions[SLIDE_MAX_VIEWS];
    const unsigned count = get_views(&o->rest, &a->start, partitions);
    if (o->rest.failed) return fail(&o->error, SLIDE_ERROR_IO, "a message cannot be read");
    heuristic h;
    estimate start;
    iteration it;
    if (!arsenal_assemble(solver, &a->start, partitions, count, &h, &o->error) ||
        !estimate_start(&h, &a->start, &start, &o->error))
        return false;
    const bool ok =
        (iteration_init(&it, a, &h, &start, solver->kernel, ITERATION_PARCEL, p.bound, HUGE_VAL) &&
         iteration_restrict(&it, p.depth, p.first, p.count)) ||
        fail_memory(&o->error);
    if (ok) {
        crew_open(w->crew, &it);
        *complete = crew_finish(w, &it);
    }
    iteration_free(&it);
    return ok;
}

/* Needs the lock. The standing comes to say what was found, and whether the parcel is finished. */
static bool run_parcel(slide_solver *solver, worker *w, order *o) {
    position start;
    if (settle_without_search(&o->job.entry, &o->job.standing, &start))
        return fail(&o->error, SLIDE_ERROR_IO, "a message cannot be read");
    attempt a;
    attempt_init(&a, &solver->options, solver->store, o->job.entry.id, &start, &o->job.standing);
    a.abandoned = &o->recalled;
    bool complete = false;
    pthread_mutex_unlock(&w->crew->lock);
    struct arsenal *held = arsenal_hold(solver, &start, &o->error);
    const bool searched = held && search_parcel(solver, w, o, &a, &complete),
               ok = attempt_trusted(&a, &o->error) && searched;
    arsenal_release(solver, held);
    pthread_mutex_lock(&w->crew->lock);
    a.standing.finished = complete;
    a.standing.result.limit = a.halt;
    attempt_end(&a, &o->job.standing);
    return ok;
}

static order *waiting_order(const server *s) {
    order *o = s->orders;
    while (o && o->job.state != JOB_QUEUED) o = o->next;
    return o;
}

static bool has_order_or_dismissed(void *context) {
    const server *s = context;
    return s->dismissed || waiting_order(s);
}

static void work(server *s) {
    worker w = {.crew = &s->crew};
    pthread_mutex_lock(&s->crew.lock);
    while (crew_help_until(&w, has_order_or_dismissed, s), !s->dismissed) {
        order *o = waiting_order(s);
        o->job.state = JOB_RUNNING;
        if (o->kind == MESSAGE_BOARD ? job_solve(s->solver, &w, &o->job, &o->recalled, &o->error)
                                     : run_parcel(s->solver, &w, o))
            o->error.status = SLIDE_OK;
        pthread_mutex_unlock(&s->crew.lock);
        put_inventory(&o->inventory, s->solver->store, true);
        pthread_mutex_lock(&s->crew.lock);
        o->job.state = JOB_DONE;
    }
    pthread_mutex_unlock(&s->crew.lock);
    worker_free(&w);
}

static void dismiss(server *s) {
    s->dismissed = true;
    for (order *o = s->orders; o; o = o->next) o->recalled = true;
    pthread_cond_broadcast(&s->crew.wanted);
}

static void order_free(order *o) {
    standing_free(&o->job.standing);
    free(o->message.bytes);
    free(o->inventory.bytes);
    free(o);
}

static bool take_message(server *s, slide_message m) {
    cursor c = {m.bytes, m.size, false};
    const message_kind kind = (message_kind)get_number(&c, 1, MESSAGE_RECEIPT);
    const uint64_t ticket = get_number(&c, 8, UINT64_MAX);
    order **link = &s->orders;
    while (*link && (*link)->ticket != ticket) link = &(*link)->next;
    if (!m.size || kind == MESSAGE_RECALL) {
        free(m.bytes);
        if (!m.size) dismiss(s);
        if (*link) (*link)->recalled = true;
        if (*link && (*link)->job.state == JOB_QUEUED) (*link)->job.state = JOB_DONE;
        return true;
    }
    order *o = *link = calloc(1, sizeof *o);
    if (!o) return free(m.bytes), fail_memory(&s->error);
    o->ticket = ticket;
    o->kind = kind;
    o->message = m;
    get_entry(&c, &o->job.entry);
    get_standing(&c, &o->job.standing);

    o->report_interval = kind == MESSAGE_BOARD ? get_real(&c) : HUGE_VAL;
    o->next_report = machine_seconds() + o->report_interval;
    o->rest = c;
    pthread_cond_signal(&s->crew.wanted);
    return !c.failed || fail(&s->error, SLIDE_ERROR_IO, "a message cannot be read");
}

static void add_standing(void *message, const job *j, const standing *s) {
    (void)j;
    put_standing(message, s);
}

static bool send_news(server *s) {
    const double now = machine_seconds();
    for (order **link = &s->orders, *o; (o = *link);) {
        const bool done = o->job.state == JOB_DONE;
        if (!done && !(o->job.attempt && now >= o->next_report)) {
            link = &o->next;
            continue;
        }
        o->next_report = now + o->report_interval;
        buffer message = message_begin(done ? MESSAGE_RECEIPT : MESSAGE_PROGRESS, o->ticket);
        job_inspect(&o->job, add_standing, &message);
        if (done) {
            put_number(&message, 1, o->job.standing.result.limit);
            put_number(&message, 1, o->error.status);
            put_text(&message, o->error.status ? o->error.message : "");
            put_bytes(&message, o->inventory.bytes, o->inventory.size);
            *link = o->next;
            order_free(o);
        } else if (!attempt_trusted(o->job.attempt, &(slide_error){0}) ||
                   !put_inventory(&message, s->solver->store, false)) {
            free(message.bytes); /* a table has changed, which the receipt will say, or is being opened */
            continue;
        }
        if (!message_send(s->link, 0, message, &s->error)) return false;
    }
    return true;
}

static void *correspond(void *context) {
    server *s = context;
    buffer hello = message_begin(MESSAGE_HELLO, 0);
    put_number(&hello, 4, s->solver->options.threads);
    put_signature(&hello, &s->solver->options);
    pthread_mutex_lock(&s->crew.lock);
    bool ok = message_send(s->link, 0, hello, &s->error);
    while (ok && !s->dismissed) {
        for (slide_message m; ok && !s->dismissed && s->link->receive(s->link->context, &m);)
            ok = take_message(s, m);
        ok = ok && send_news(s);
        machine_wait(&s->never, &s->crew.lock, LINK_POLL_SECONDS);
    }
    dismiss(s);
    pthread_mutex_unlock(&s->crew.lock);
    return NULL;
}

bool slide_serve(slide_solver *solver, const slide_link *link, slide_error *error) {
    server s = {.solver = solver, .link = link, .crew = CREW_INITIALIZER, .never = PTHREAD_COND_INITIALIZER};
    pthread_t thread;
    if ((errno = pthread_create(&thread, NULL, correspond, &s)))
        return fail_errno(error, "cannot start a thread");
#pragma omp parallel num_threads(solver->options.threads)
    {
        omp_set_max_active_levels(omp_get_active_level() + 1);
        work(&s);
    }
    pthread_join(thread, NULL);
    for (order *o; (o = s.orders); order_free(o)) s.orders = o->next;
    *error = s.error;
    return !error->status;
}
