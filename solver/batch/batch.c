/* A stream of boards on its way through the threads. */
#include "batch/batch.h"

#include "solve/replay.h"

#include <inttypes.h>

enum { WINDOW_PER_THREAD = 256, LARGEST_WINDOW = 1 << 16 };
static const double POLL_SECONDS = 0.05;

void batch_fail(batch *b, const slide_error *error) {
    assert(mutex_held(batch_lock(b)));
    if (!b->call.failed) b->error = *error;
    b->call.failed = true;
    pthread_cond_signal(&b->changed);
}

typedef struct {
    checkpoint *file;
    const batch_item *item;
    slide_error *error;
    bool ok;
} recording;

static void put_record(void *context, const search_state *state) {
    recording *r = context;
    const batch_item *item = r->item;
    /* The tables are checked after the state is taken, and before it can change again. */
    r->ok = (!item->search || search_trusted(item->search, r->error)) &&
            (item->number > r->file->count ||
             checkpoint_put(r->file, item->number, &item->entry, state, r->error));
}

void batch_record(batch *b, batch_item *item) {
    assert(mutex_held(batch_lock(b)));
    if (!b->io.checkpoint || item->unsuited) return;
    slide_error error;
    recording r = {&b->checkpoint, item, &error, false};
    item_inspect(item, put_record, &r);
    if (!r.ok) batch_fail(b, &error);
}

static bool has_ended(const batch *b) { return b->input_ended && b->reported == b->admitted; }
static bool is_half_empty(const batch *b) {
    return b->admitted - b->reported <= b->window_size / 2 || b->call.failed;
}

static void report_next(batch *b) {
    batch_item *item = item_at(b, b->reported);
    slide_error error;
    error.status = SLIDE_OK; /* for a `done` that only asks to stop */
    mutex_unlock(batch_lock(b));
    const bool ok = item->stage == ITEM_DROPPED || b->call.failed ||
                    (replay_result(&item->entry, b->call.options.rules, &item->state.result, &error) &&
                     b->io.done(b->io.context, &item->entry, &item->state.result));
    search_state_free(&item->state);
    mutex_lock(batch_lock(b));
    if (!ok) batch_fail(b, error.status ? &error : &(slide_error){0});
    if (b->admitted - ++b->reported == b->window_size / 2 || has_ended(b)) pthread_cond_signal(&b->changed);
}

void batch_finish(batch *b, batch_item *item, item_stage stage) {
    assert(mutex_held(batch_lock(b)) && item->stage < ITEM_DONE && stage >= ITEM_DONE);
    item->stage = stage;
    b->left_out |= stage == ITEM_DROPPED;
    if (stage == ITEM_DONE) batch_record(b, item);
    if (b->reporting) return;
    b->reporting = true;
    while (b->reported < b->admitted && item_at(b, b->reported)->stage >= ITEM_DONE) report_next(b);
    b->reporting = false;
}

void batch_take_back(batch *b, batch_item *item) {
    assert(item->stage == ITEM_LENT);
    item->stage = ITEM_QUEUED;
    item->next_returned = b->returned;
    b->returned = item;
    pool_wake(&b->call.pool, 1);
    pthread_cond_signal(&b->changed);
}

static bool has_board(task_group *boards) {
    const batch *b = (batch *)boards;
    return b->returned || b->started < b->admitted;
}

static void run_board(task_group *boards, worker *w) {
    batch *b = (batch *)boards;
    batch_item *item = b->returned ? b->returned : item_at(b, b->started++);
    const bool begun = item->state.finished || item->state.result.generated;
    b->returned = item->next_returned;
    if (batch_stopping(b) && !begun) {
        batch_finish(b, item, ITEM_DROPPED);
        return;
    }
    item->stage = ITEM_RUNNING;
    b->running++;
    slide_error error;
    const bool ok = item_solve(item, &b->call, w, &b->call.failed, &error);
    b->running--;
    if (!ok && error.status == SLIDE_ERROR_INPUT) { /* the heuristic does not suit this board */
        batch_record(b, item);
        snprintf(item->entry.problem, sizeof item->entry.problem, "%.*s", SLIDE_PROBLEM_BYTES - 1,
                 error.message);
        item->state.result.outcome = SLIDE_INVALID;
        item->unsuited = true;
    } else if (!ok) {
        batch_fail(b, &error);
    }
    batch_finish(b, item,
                 ok || item->unsuited ? ITEM_DONE : ITEM_DROPPED); /* what failed keeps its last record */
}

/* Where the pool has no thread, the reader solves the boards itself. */
static bool stand_in_for_pool(batch *b, worker *w) {
    if (b->call.pool.started || !has_board(&b->boards)) return false;
    run_board(&b->boards, w);
    return true;
}

/* The calling thread goes on polling `cancelled`, since in some hosts only that thread can learn of a signal.
 */
static void wait_until(batch *b, worker *w, bool (*holds)(const batch *b)) {
    while (!holds(b)) {
        if (stand_in_for_pool(b, w)) continue;
        condition_wait_at_most(&b->changed, batch_lock(b), POLL_SECONDS);
        if (holds(b)) break;
        mutex_unlock(batch_lock(b));
        observer_cancelled(&b->call.observer);
        mutex_lock(batch_lock(b));
    }
}

static bool read_entry(batch *b, slide_entry *entry) {
    if (!b->unread.left) return b->io.next(b->io.context, entry);
    get_entry(&b->unread, entry);
    return true;
}

static bool admit_next(batch *b) {
    if (batch_stopping(b)) return b->left_out = true, false;
    assert(b->admitted - b->reported < b->window_size);
    batch_item *item = item_at(b, b->admitted);
    const uint64_t number = b->admitted;
    mutex_unlock(batch_lock(b));
    *item = (batch_item){.number = number};
    const bool more = read_entry(b, &item->entry);
    item->entry.id[SLIDE_ID_BYTES - 1] = item->entry.problem[SLIDE_PROBLEM_BYTES - 1] = 0;
    if (!item->entry.id[0]) snprintf(item->entry.id, sizeof item->entry.id, "%" PRIu64, number + 1);
    mutex_lock(batch_lock(b));
    if (!more) return false;
    slide_error error;
    if (number < b->checkpoint.count && !checkpoint_get(&b->checkpoint, number, &item->state, &error)) {
        search_state_free(&item->state);
        return batch_fail(b, &error), false;
    }
    batch_record(b, item);
    b->admitted++;
    pool_wake(&b->call.pool, 1);
    return true;
}

void batch_run(batch *b) {
    worker w = {.pool = &b->call.pool};
    mutex_lock(batch_lock(b));
    pool_add(&b->call.pool, &b->boards);
    while (admit_next(b)) {
        while (stand_in_for_pool(b, &w)) continue;
        if (b->admitted - b->reported == b->window_size) wait_until(b, &w, is_half_empty);
    }
    b->input_ended = true;
    wait_until(b, &w, has_ended);
    pool_remove(&b->call.pool, &b->boards);
    mutex_unlock(batch_lock(b));
    worker_end(&w);
}

/* Reads as many boards as the checkpoint has, so that one for other boards is refused before any result. */
static bool check_input(batch *b, slide_error *error) {
    checkpoint *file = &b->checkpoint;
    checkpoint_match match = {0};
    bool ok = true;
    while (ok && checkpoint_expects_more(file, &match)) {
        slide_entry entry = {0};
        if (b->io.next(b->io.context, &entry))
            ok = checkpoint_match_next(file, &match, &entry, error);
        else if (batch_stopping(b))
            ok = fail_cancelled(error);
        else
            ok = fail(
                error, SLIDE_ERROR_STORED,
                "the checkpoint %s is for %zu or more boards, and the input has %zu; it is left as it is",
                file->name.text, file->count, match.matched.count);
        put_entry(&b->read_ahead, &entry);
    }
    checkpoint_end_match(file, &match);
    if (!ok) return false;
    if (file->count) observer_notice(&b->call.observer, "resuming from %s", file->name.text);
    b->unread = (cursor){b->read_ahead.bytes, b->read_ahead.size, false};
    return !b->read_ahead.failed || fail_memory(error);
}

bool batch_open(batch *b, slide_solver *solver, const slide_batch *io, unsigned processes,
                slide_error *error) {
    const unsigned threads = solver->options.threads;
    *b = (batch){.boards = {.has_task = has_board, .run_task = run_board},
                 .io = *io,
                 .window_size = MIN(WINDOW_PER_THREAD * (size_t)threads * processes, LARGEST_WINDOW)};
    condition_init(&b->changed);
    /* With several threads or processes the caller's only reads, so that a silent pipe holds up no search. */
    call_begin(&b->call, solver, io->call, threads * processes > 1 ? threads : 0);
    b->call.processes = processes;
    b->window = reallocarray(NULL, b->window_size, sizeof *b->window);
    return (b->window || fail_memory(error)) &&
           (!io->checkpoint || (checkpoint_open(&b->checkpoint, io->checkpoint, &solver->options, error) &&
                                check_input(b, error)));
}

void batch_close(batch *b) {
    call_end(&b->call);
    checkpoint_close(&b->checkpoint);
    pthread_cond_destroy(&b->changed);
    free(b->read_ahead.bytes);
    free(b->window);
}
