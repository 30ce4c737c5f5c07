/* Rank 0's side of a batch over several ranks. */
#include "batch/lender.h"

#include "base/error.h"

/* What a rank holds for each thread, so that it never waits for a message. */
enum { BOARDS_AHEAD = 16, PARCELS_AHEAD = 2 };
static const double PARCEL_NODES = 2e6;

bool lender_init(lender *l, batch *b, double save_interval) {
    *l = (lender){.batch = b, .save_interval = save_interval, .threads = b->solver->options.threads};
    return !b->io.link || (l->ranks = calloc(b->io.link->ranks, sizeof *l->ranks));
}

void lender_free(lender *l) {
    free(l->ranks);
    free(l->tables);
}

/* Takes another rank's word for its tables, or this one's, and compares it with what is known. */
static bool check_tables(lender *l, cursor *inventory, unsigned rank, slide_error *error) {
    while (inventory->left && !inventory->failed) {
        known_table told = {.rank = rank};
        get_text(inventory, told.name.text, sizeof told.name.text);
        told.fingerprint = get_number(inventory, 8, UINT64_MAX);
        size_t i = 0;
        while (i < l->table_count && strcmp(l->tables[i].name.text, told.name.text) != 0) i++;
        if (i < l->table_count && l->tables[i].fingerprint != told.fingerprint)
            return fail(error, SLIDE_ERROR_STORED,
                        "ranks %u and %u have different copies of the table %s; find the wrong one with "
                        "pdbgen verify --deep",
                        l->tables[i].rank, rank, told.name.text);
        if (i < l->table_count) continue;
        known_table *larger = reallocarray(l->tables, i + 1, sizeof *larger);
        if (!larger) return fail_memory(error);
        l->tables = larger;
        l->tables[l->table_count++] = told;
    }
    return true;
}

static bool check_own_tables(lender *l, slide_error *error) {
    buffer own = {0};
    put_inventory(&own, l->batch->solver->store, false);
    const bool ok = check_tables(l, &(cursor){own.bytes, own.size, own.failed}, 0, error);
    free(own.bytes);
    return ok;
}

static bool take_hello(lender *l, unsigned rank, cursor *c, slide_error *error) {
    const size_t threads = get_number(c, 4, SLIDE_MAX_THREADS);
    buffer own = {0};
    put_signature(&own, &l->batch->solver->options);
    const bool same = !own.failed && own.size == c->left && memcmp(own.bytes, c->at, own.size) == 0;
    free(own.bytes);
    if (same) l->threads += l->ranks[rank].threads = threads;
    return same || fail_input(error, "rank %u has another version or other options than rank 0", rank);
}

static void keep_standing(job *j, standing *s) {
    standing_free(&j->standing);
    j->standing = *s;
    *s = (standing){0};
}

/* A board that came back unfinished, but for a limit of its own, is finished here. */
static void settle_board(batch *b, job *j, standing *s, slide_limit limit) {
    keep_standing(j, s);
    j->standing.result.limit = limit;
    if (j->standing.finished || (limit != SLIDE_NO_LIMIT && limit != SLIDE_CANCELLED)) {
        batch_finish(b, j, JOB_DONE);
        return;
    }
    j->state = JOB_QUEUED;
    j->next_returned = b->returned;
    b->returned = j;
    pthread_cond_signal(&b->crew.wanted);
}

static void settle_parcel(const loan *lent, const standing *s, slide_limit limit) {
    iteration *it = lent->iteration;
    it->generated += s->result.generated;
    attempt_add(it->attempt, s->result.generated, s->result.expanded, s->result.seconds);
    if (s->result.moves) attempt_offer(it->attempt, s->result.moves, s->result.length);
    if (!s->finished && !s->result.moves && !it->stop)
        attempt_halt(it->attempt, limit ? limit : SLIDE_CANCELLED);
    crew_take_back(it, lent->parcel.first, lent->parcel.count, s->finished);
}

static void take_receipt(lender *l, loan **link, standing *s, cursor *c) {
    loan *lent = *link;
    *link = lent->next;
    const slide_limit limit = (slide_limit)get_number(c, 1, SLIDE_CANCELLED);
    slide_error error = {.status = (slide_status)get_number(c, 1, SLIDE_ERROR_INTERNAL)};
    get_text(c, error.message, sizeof error.message);
    if (c->failed) error_set(&error, SLIDE_ERROR_IO, "its message cannot be read");
    if (error.status) error_prepend(&error, "rank %u: ", lent->rank);
    /* A board that the heuristic does not suit is refused here in the same words. */
    const bool trusted = (!error.status || (lent->job && error.status == SLIDE_ERROR_INPUT)) &&
                         check_own_tables(l, &error) && check_tables(l, c, lent->rank, &error);
    if (!trusted) {
        batch_fail(l->batch, &error);
        standing_free(s);
    }
    if (lent->job) {
        l->ranks[lent->rank].boards--;
        if (trusted)
            settle_board(l->batch, lent->job, s, limit);
        else
            batch_finish(l->batch, lent->job, JOB_DROPPED);
    } else {
        l->ranks[lent->rank].parcels--;
        settle_parcel(lent, s, limit);
    }
    free(lent);
}

static void take_message(lender *l, unsigned rank, cursor c) {
    const message_kind kind = (message_kind)get_number(&c, 1, MESSAGE_RECEIPT);
    const uint64_t ticket = get_number(&c, 8, UINT64_MAX);
    slide_error error;
    if (kind == MESSAGE_HELLO && !take_hello(l, rank, &c, &error)) batch_fail(l->batch, &error);
    loan **link = &l->loans;
    while (*link && (*link)->ticket != ticket) link = &(*link)->next;
    if (kind == MESSAGE_HELLO || !*link) return;
    standing s;
    get_standing(&c, &s);
    if (kind == MESSAGE_RECEIPT)
        take_receipt(l, link, &s, &c);
    else if (!check_own_tables(l, &error) || !check_tables(l, &c, rank, &error))
        batch_fail(l->batch, &error);
    else if (!c.failed && (*link)->job)
        keep_standing((*link)->job, &s);
    standing_free(&s);
}

/* Sends the work, and records the loan. If that fails the batch does too, and the caller keeps the work. */
static bool send_loan(lender *l, loan terms, buffer message) {
    slide_error error;
    loan *lent = malloc(sizeof *lent);
    message.failed |= !lent;
    if (!message_send(l->batch->io.link, terms.rank, message, &error) || !lent) {
        free(lent);
        return batch_fail(l->batch, &error), false;
    }
    *lent = terms;
    lent->next = l->loans;
    lent->ticket = l->tickets++;
    l->loans = lent;
    return true;
}

static size_t free_threads(const batch *b) {
    size_t taken = b->running;
    for (const job *j = b->returned; j; j = j->next_returned) taken++;
    return b->solver->options.threads - MIN(taken, b->solver->options.threads);
}

static bool lend_board(lender *l, unsigned rank) {
    batch *b = l->batch;
    if (b->admitted - b->started <= free_threads(b) ||
        l->ranks[rank].boards >= BOARDS_AHEAD * l->ranks[rank].threads)
        return false;
    job *j = job_at(b, b->started++);
    position unused;
    if (settle_without_search(&j->entry, &j->standing, &unused)) return batch_finish(b, j, JOB_DONE), true;
    buffer message = message_begin(MESSAGE_BOARD, l->tickets);
    put_entry(&message, &j->entry);
    put_standing(&message, &j->standing);
    put_real(&message, b->journal ? l->save_interval / 8 : 1e9);
    if (!send_loan(l, (loan){.rank = rank, .job = j}, message)) return batch_finish(b, j, JOB_DROPPED), true;
    j->state = JOB_LENT;
    l->ranks[rank].boards++;
    return true;
}

static bool lend_parcel(lender *l, unsigned rank, const job *j, iteration *it) {
    /* Runs shrink towards the end of the iteration, so that all ranks finish together. */
    const double usual = PARCEL_NODES * it->units.count / MAX(it->expected, 1);
    const double fair = (double)(it->end_unit - it->next_unit) / (double)(4 * l->threads);
    parcel p = {it->bound, it->units.depth, 0, 0};
    p.count = crew_lend(it, (uint32_t)MAX(MIN(usual, fair), 1), &p.first);
    if (!p.count) return false;
    buffer message = message_begin(MESSAGE_UNITS, l->tickets);
    put_entry(&message, &j->entry);
    put_standing(&message, &(standing){.result.lower_bound = p.bound});
    put_number(&message, 1, p.depth);
    put_number(&message, 4, p.first);
    put_number(&message, 4, p.count);
    put_views(&message, it->heuristic);
    if (send_loan(l, (loan){.rank = rank, .iteration = it, .parcel = p}, message))
        l->ranks[rank].parcels++;
    else
        crew_take_back(it, p.first, p.count, false);
    return true;
}

static bool lend_units(lender *l, unsigned rank) {
    const borrower *to = &l->ranks[rank];
    if (to->boards >= to->threads || to->parcels >= PARCELS_AHEAD * (to->threads - to->boards)) return false;
    for (iteration *it = l->batch->crew.open; it; it = it->next)
        if (lend_parcel(l, rank, it->attempt->owner, it)) return true;
    return false;
}

static void recall(lender *l) {
    batch *b = l->batch;
    size_t wanted = b->started < b->admitted ? 0 : free_threads(b);
    for (const loan *lent = l->loans; lent; lent = lent->next)
        wanted -= wanted && lent->job && lent->recalled;
    const bool stopping = batch_stopping(b);
    for (loan *lent = l->loans; lent; lent = lent->next) {
        /* The owner of a board may be waiting for its parcels, and not watching the limits. */
        if (lent->iteration && !attempt_watch(lent->iteration->attempt)) lent->iteration->stop = true;
        if (lent->recalled || !(lent->iteration ? lent->iteration->stop : stopping || wanted)) continue;
        wanted -= wanted && lent->job;
        lent->recalled = true;
        slide_error error;
        if (!message_send(b->io.link, lent->rank, message_begin(MESSAGE_RECALL, lent->ticket), &error))
            batch_fail(b, &error);
    }
}

bool lender_step(lender *l) {
    const slide_link *link = l->batch->io.link;
    bool busy = false;
    for (slide_message m; link->receive(link->context, &m); free(m.bytes)) {
        take_message(l, m.from, (cursor){m.bytes, m.size, false});
        busy = true;
    }
    /* A piece to each rank in turn. */
    for (bool lent = true; lent && !batch_stopping(l->batch); busy |= lent) {
        lent = false;
        for (unsigned rank = 1; rank < link->ranks; rank++)
            lent |= lend_board(l, rank) || lend_units(l, rank);
    }
    recall(l);
    return busy;
}

void lender_finish(lender *l) {
    slide_error error;
    if (!check_own_tables(l, &error)) batch_fail(l->batch, &error);
}
