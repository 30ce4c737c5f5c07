/* The thread that saves a batch's checkpoint and deals with the other ranks, beside those that search. */
#include "batch/steward.h"

#include "base/error.h"
#include "base/machine.h"

#include <errno.h>

static const double USUAL_INTERVAL = 60, STOP_POLL_SECONDS = 0.05;

/* A failure ends no search, since a later save may succeed. Only that of the `last` one is an error. */
static void save(batch *b, bool last) {
    for (uint64_t number = b->reported; number < b->admitted; number++)
        if (job_at(b, number)->state < JOB_DONE) batch_record(b, job_at(b, number));
    if (!b->journal->count) return;
    const buffer image = journal_image(b->journal);
    slide_error error;
    pthread_mutex_unlock(&b->crew.lock);
    const bool ok = journal_save(b->journal, image, &error);
    pthread_mutex_lock(&b->crew.lock);
    if (!ok && last) batch_fail(b, &error);
    if (!ok && !last)
        monitor_notice(&b->solver->options.monitor, "%s; trying again at the next save", error.message);
}

static void *serve(void *context) {
    steward *s = context;
    batch *b = s->batch;
    const double interval = s->lender.save_interval;
    bool was_stopping = false;
    pthread_mutex_lock(&b->crew.lock);
    for (double due = machine_seconds() + interval; !s->dismissed;) {
        const bool busy = b->io.link && lender_step(&s->lender), stopping = batch_stopping(b);
        const double now = machine_seconds();
        /* A signal may be followed by a kill, so its save does not wait for the searches to wind up. */
        if (b->journal && (now >= due || stopping != was_stopping)) {
            due = now + interval;
            save(b, false);
        }
        was_stopping = stopping;
        if (!busy && !s->dismissed)
            machine_wait(&s->wake, &b->crew.lock,
                         b->io.link ? LINK_POLL_SECONDS : MIN(due - now, STOP_POLL_SECONDS));
    }
    if (b->io.link) lender_finish(&s->lender);
    if (b->journal && !batch_stopping(b)) journal_end_pass(b->journal);
    if (b->journal) save(b, true);
    pthread_mutex_unlock(&b->crew.lock);
    return NULL;
}

bool steward_start(steward *s, batch *b, slide_error *error) {
    *s = (steward){.batch = b, .wake = PTHREAD_COND_INITIALIZER};
    if (!b->journal && !b->io.link) return true;
    if (!lender_init(&s->lender, b, b->io.checkpoint_every > 0 ? b->io.checkpoint_every : USUAL_INTERVAL))
        return fail_memory(error);
    s->running = !(errno = pthread_create(&s->thread, NULL, serve, s));
    if (!s->running) lender_free(&s->lender);
    return s->running || fail_errno(error, "cannot start a thread");
}

void steward_stop(steward *s) {
    if (!s->running) return;
    pthread_mutex_lock(&s->batch->crew.lock);
    s->dismissed = true;
    pthread_cond_signal(&s->wake);
    pthread_mutex_unlock(&s->batch->crew.lock);
    pthread_join(s->thread, NULL);
    lender_free(&s->lender);
}
