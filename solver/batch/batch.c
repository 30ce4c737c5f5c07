/* A stream of boards on its way through the threads: read by one, solved by the others, reported in order. */
#include "batch/batch.h"

#include "base/error.h"
#include "batch/steward.h"

#include <inttypes.h>
#include <omp.h>

enum { WINDOW_PER_THREAD = 256, LARGEST_WINDOW = 1 << 16 };

bool batch_stopping(const batch *b) { return b->failed || monitor_cancelled(&b->solver->options.monitor); }

static void wake_all(batch *b) {
    pthread_cond_broadcast(&b->crew.wanted);
    pthread_cond_broadcast(&b->room);
}

void batch_fail(batch *b, const slide_error *error) {
    if (!b->failed) b->error = *error;
    b->failed = true;
    wake_all(b);
}

static void put_in_journal(void *context, const job *j, const standing *s) {
    batch *b = context;
    slide_error error;
    if ((j->attempt && !attempt_trusted(j->attempt, &error)) ||
        (j->number <= b->journal->count && !journal_put(b->journal, j->number, &j->entry, s, &error)))
        batch_fail(b, &error);
}

void batch_record(batch *b, job *j) {
    if (b->journal && !j->unsuited) job_inspect(j, put_in_journal, b);
}

static void report_next(batch *b) {
    job *j = job_at(b, b->reported);
    slide_error error = {SLIDE_OK, ""};
    pthread_mutex_unlock(&b->crew.lock);
    const bool ok = j->state == JOB_DROPPED || b->failed ||
                    (replay_result(&j->entry, &j->standing.result, &error) &&
                     b->io.done(b->io.context, &j->entry, &j->standing.result));
    pthread_mutex_lock(&b->crew.lock);
    if (!ok) batch_fail(b, &error);
    standing_free(&j->standing);
    if (b->admitted - ++b->reported == b->window_size / 2) pthread_cond_signal(&b->room);
}

void batch_finish(batch *b, job *j, job_state state) {
    j->state = state;
    if (state == JOB_DONE) batch_record(b, j);
    if (b->reporting) return;
    b->reporting = true;
    while (b->reported < b->admitted && job_at(b, b->reported)->state >= JOB_DONE) report_next(b);
    b->reporting = false;
    if (batch_ended(b)) wake_all(b);
}

static void run_next(batch *b, worker *w) {
    job *j = b->returned ? b->returned : job_at(b, b->started++);
    const bool begun = j->standing.finished || j->standing.result.generated;
    b->returned = j->next_returned;
    if (batch_stopping(b) && !begun) {
        batch_finish(b, j, JOB_DROPPED);
        return;
    }
    j->state = JOB_RUNNING;
    b->running++;
    slide_error error;
    const bool ok = job_solve(b->solver, w, j, &b->failed, &error);
    b->running--;
    if (!ok && error.status == SLIDE_ERROR_INPUT) { /* the heuristic does not suit this board */
        batch_record(b, j);
        snprintf(j->entry.problem, sizeof j->entry.problem, "%.*s", SLIDE_PROBLEM_BYTES - 1, error.message);
        j->standing.result.outcome = SLIDE_INVALID;
        j->unsuited = true;
    } else if (!ok) {
        batch_fail(b, &error);
    }
    batch_finish(b, j, ok || j->unsuited ? JOB_DONE : JOB_DROPPED); /* what failed keeps its last record */
}

static bool read_entry(batch *b, slide_entry *entry) {
    if (!b->read_ahead.left) return b->io.next(b->io.context, entry);
    get_entry(&b->read_ahead, entry);
    return true;
}

static bool admit_next(batch *b) {
    if (b->admitted - b->reported == b->window_size)
        while (b->admitted - b->reported > b->window_size / 2 && !b->failed)
            pthread_cond_wait(&b->room, &b->crew.lock);
    if (batch_stopping(b)) return false;
    job *j = job_at(b, b->admitted);
    *j = (job){.number = b->admitted};
    pthread_mutex_unlock(&b->crew.lock);
    const bool more = read_entry(b, &j->entry);
    if (!j->entry.id[0]) snprintf(j->entry.id, sizeof j->entry.id, "%" PRIu64, j->number + 1);
    pthread_mutex_lock(&b->crew.lock);
    if (!more) return false;
    slide_error error;
    if (b->journal && j->number < b->journal->count &&
        !journal_get(b->journal, j->number, &j->standing, &error)) {
        standing_free(&j->standing);
        return batch_fail(b, &error), false;
    }

    batch_record(b, j);
    b->admitted++;
    pthread_cond_signal(&b->crew.wanted);
    return true;
}

static bool has_board(const batch *b) { return b->returned || b->started < b->admitted; }
static bool has_board_or_ended(void *b) { return has_board(b) || batch_ended(b); }

static void play_part(batch *b, bool reads, bool solves) {
    worker w = {.crew = &b->crew};
    pthread_mutex_lock(&b->crew.lock);
    if (reads) {
        while (admit_next(b))
            while (solves && has_board(b)) run_next(b, &w);
        b->input_ended = true;
        wake_all(b);
    }
    while (solves && (crew_help_until(&w, has_board_or_ended, b), has_board(b))) run_next(b, &w);
    pthread_mutex_unlock(&b->crew.lock);
    worker_free(&w);
}

/* Reads as many boards as the journal has, so that a checkpoint for others is refused before any result. */
static bool check_input(batch *b, buffer *entries, slide_error *error) {
    journal *j = b->journal;
    journal_match match = {0};
    bool ok = true;
    while (ok && journal_expects_more(j, &match)) {
        slide_entry entry = {0};
        ok = b->io.next(b->io.context, &entry) ? journal_match_next(j, &match, &entry, error)
             : batch_stopping(b)               ? fail_cancelled(error)
                                               : fail(error, SLIDE_ERROR_STORED,
                                                      "the checkpoint %s is for %zu or more boards, and the input has %zu; "
                                                                    "it is left as it is",
                                                      j->name.text, j->count, match.matched.count);
        put_entry(entries, &entry);
    }
    journal_end_match(j, &match);
    if (!ok) return false;
    if (j->count) monitor_notice(&b->solver->options.monitor, "resuming from %s", j->name.text);
    b->read_ahead = (cursor){entries->bytes, entries->size, false};
    return !entries->failed || fail_memory(error);
}

/* With several threads or ranks, one more thread only reads, so that a silent pipe holds up no search. */
static unsigned team_size(const batch *b) {
    return b->solver->options.threads + (b->solver->options.threads > 1 || b->io.link);
}

static bool run(batch *b, slide_error *error) {
    steward s;
    if (!steward_start(&s, b, error)) return false;
#pragma omp parallel num_threads(team_size(b))
    {
        omp_set_max_active_levels(omp_get_active_level() +
                                  1); /* a thread that needs a table builds it with all */
        play_part(b, omp_get_thread_num() == 0, omp_get_thread_num() > 0 || omp_get_num_threads() == 1);
    }
    steward_stop(&s);
    *error = b->error;
    return !error->status;
}

bool slide_solve_batch(slide_solver *solver, const slide_batch *io, slide_error *error) {
    const size_t threads = (size_t)solver->options.threads * (io->link ? io->link->ranks : 1);
    batch b = {.solver = solver,
               .io = *io,
               .crew = CREW_INITIALIZER,
               .window_size = MIN(WINDOW_PER_THREAD * threads, LARGEST_WINDOW),
               .room = PTHREAD_COND_INITIALIZER};
    b.crew.solitary = solver->options.one_thread_a_board;
    b.window = reallocarray(NULL, b.window_size, sizeof *b.window);
    if (!b.window) return fail_memory(error);
    journal j;
    buffer entries = {0};
    if (io->checkpoint) b.journal = &j;
    const bool ok = (!b.journal || (journal_open(&j, io->checkpoint, &solver->options, error) &&
                                    check_input(&b, &entries, error))) &&
                    run(&b, error);
    if (b.journal) journal_close(&j);
    free(entries.bytes);
    free(b.window);
    return ok;
}
