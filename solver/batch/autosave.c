/* The thread that saves a batch's checkpoint while the others search. */
#include "batch/autosave.h"

#include "base/machine.h"

static const double USUAL_INTERVAL = 60, STOP_POLL_SECONDS = 0.05;

double autosave_interval(const batch *b) {
    return b->io.checkpoint_every > 0 ? b->io.checkpoint_every : USUAL_INTERVAL;
}

/* A failure ends no search, since a later save may succeed. Only that of the `last` one is an error. */
static void save(batch *b, bool last) {
    for (uint64_t number = b->reported; number < b->admitted; number++)
        if (item_at(b, number)->stage < ITEM_DONE) batch_record(b, item_at(b, number));
    if (!b->checkpoint.count) return;
    const buffer image = checkpoint_image(&b->checkpoint);
    slide_error error;
    mutex_unlock(batch_lock(b));
    const bool ok = checkpoint_save(&b->checkpoint, image, &error);
    mutex_lock(batch_lock(b));
    if (!ok && last) batch_fail(b, &error);
    if (!ok && !last) observer_notice(&b->call.observer, "%s; trying again at the next save", error.message);
}

static void keep_saving(void *context) {
    autosave *a = context;
    batch *b = a->batch;
    bool was_stopping = false;
    mutex_lock(batch_lock(b));
    for (double due = machine_seconds() + autosave_interval(b); !a->dismissed;) {
        const bool stopping = batch_stopping(b);
        const double now = machine_seconds();
        /* A signal may be followed by a kill, so its save does not wait for the searches to wind up. */
        if (now >= due || stopping != was_stopping) {
            due = now + autosave_interval(b);
            save(b, false);
        }
        was_stopping = stopping;
        if (!a->dismissed) condition_wait_at_most(&a->wake, batch_lock(b), MIN(due - now, STOP_POLL_SECONDS));
    }
    if (!batch_stopping(b)) checkpoint_end_pass(&b->checkpoint);
    save(b, true);
    mutex_unlock(batch_lock(b));
}

bool autosave_start(autosave *a, batch *b, slide_error *error) {
    *a = (autosave){.batch = b};
    if (!b->io.checkpoint) return true;
    condition_init(&a->wake);
    a->running = thread_start(&a->thread, keep_saving, a);
    return a->running || fail_errno(error, "cannot start a thread to save the checkpoint");
}

void autosave_stop(autosave *a) {
    if (!a->running) return;
    mutex_lock(batch_lock(a->batch));
    a->dismissed = true;
    pthread_cond_signal(&a->wake);
    mutex_unlock(batch_lock(a->batch));
    pthread_join(a->thread, NULL);
    pthread_cond_destroy(&a->wake);
}
