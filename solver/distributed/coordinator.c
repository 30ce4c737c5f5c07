/* Rank 0's side of a batch over several ranks. */
#include "distributed/coordinator.h"

#include "batch/autosave.h"
#include "distributed/table_checksums.h"
#include "search/ida/schedule.h"

/* What a rank holds for each thread, so that it never waits for a message. */
enum { BOARDS_AHEAD = 16, RUNS_AHEAD = 2 };
static const double RUN_NODES = 2e6;

typedef struct assignment {
    struct assignment *next;
    uint64_t ticket;
    unsigned rank;
    bool recalled;
    batch_item *board;    /* a board, */
    iteration *iteration; /* or a run of this one's subtrees */
    subtree_run run;
} assignment;

typedef struct {
    size_t threads, boards, runs; /* no threads until it has said hello */
} rank_load;

/* The batch's lock is over all of this. */
struct coordinator {
    batch *batch;
    const slide_link *link;
    pthread_t thread;
    pthread_cond_t wake;
    bool dismissed, told_to_stop;
    size_t threads;          /* of all ranks */
    assignment *assignments; /* newest first */
    uint64_t tickets;
    table_checksums checksums;
    rank_load ranks[];
};

static bool check_tables(coordinator *c, cursor *table_list, unsigned rank, slide_error *error) {
    return checksums_compare(&c->checksums, c->batch->call.solver->store, table_list, rank, error);
}

static bool take_hello(coordinator *c, unsigned rank, cursor *in, slide_error *error) {
    const size_t threads = get_number(in, 4, SLIDE_MAX_THREADS);
    buffer own = {0};
    put_signature(&own, &c->batch->call.solver->options);
    const bool same = !own.failed && own.size == in->left && memcmp(own.bytes, in->at, own.size) == 0;
    free(own.bytes);
    if (same) c->threads += c->ranks[rank].threads = threads;
    return same || fail_input(error, "rank %u has another version or other options than rank 0", rank);
}

static void keep_state(batch_item *board, search_state *state) {
    search_state_free(&board->state);
    board->state = *state;
    *state = (search_state){0};
}

/* A board that came back unfinished, but for a limit of its own, is finished here. */
static void take_board(batch *b, batch_item *board, search_state *state, slide_limit limit) {
    keep_state(board, state);
    search_state_conclude(&board->state, &b->call.options, limit);
    if (board->state.finished || (limit != SLIDE_NO_LIMIT && limit != SLIDE_CANCELLED))
        batch_finish(b, board, ITEM_DONE);
    else
        batch_take_back(b, board);
}

static void take_run(const assignment *a, const search_state *state, slide_limit limit,
                     solution_list *found) {
    iteration *it = a->iteration;
    const slide_result *result = &state->result;
    it->generated += result->generated;
    search_add_work(it->root->search, (search_work){result->generated, result->expanded, result->seconds});
    if (result->moves) search_update_incumbent(it->root->search, result->moves, result->steps);
    if (!state->finished && !result->moves && !it->stop)
        search_halt(it->root->search, limit ? limit : SLIDE_CANCELLED);
    iteration_take_back(it, a->run.first, a->run.count, state->finished, found);
}

static void take_receipt(coordinator *c, assignment **link, search_state *state, cursor *in) {
    assignment *a = *link;
    *link = a->next;
    const slide_limit limit = (slide_limit)get_number(in, 1, SLIDE_OUT_OF_REACH);
    slide_error error;
    get_error(in, &error);
    solution_list found = get_solutions(in, !a->board && a->iteration->kind == PASS_COUNT);
    if (in->failed) error_set(&error, SLIDE_ERROR_IO, "its message cannot be read");
    if (error.status) error_prepend(&error, "rank %u: ", a->rank);
    /* A board that the heuristic does not suit is refused here in the same words. */
    const bool trusted = (!error.status || (a->board && error.status == SLIDE_ERROR_INPUT)) &&
                         check_tables(c, in, a->rank, &error);
    if (!trusted) {
        batch_fail(c->batch, &error);
        search_state_free(state);
    }
    if (a->board) {
        c->ranks[a->rank].boards--;
        if (trusted)
            take_board(c->batch, a->board, state, limit);
        else
            batch_finish(c->batch, a->board, ITEM_DROPPED);
    } else {
        c->ranks[a->rank].runs--;
        take_run(a, state, limit, &found);
    }
    solution_list_free(&found);
    free(a);
}

static void take_message(coordinator *c, unsigned rank, cursor in) {
    const message_kind kind = (message_kind)get_number(&in, 1, MESSAGE_RECEIPT);
    const uint64_t ticket = get_number(&in, 8, UINT64_MAX);
    slide_error error;
    if (kind == MESSAGE_HELLO && !take_hello(c, rank, &in, &error)) batch_fail(c->batch, &error);
    assignment **link = &c->assignments;
    while (*link && (*link)->ticket != ticket) link = &(*link)->next;
    if (kind == MESSAGE_HELLO || !*link) return;
    search_state state;
    get_state(&in, ENCODING_VERSION, &state);
    if (kind == MESSAGE_RECEIPT)
        take_receipt(c, link, &state, &in);
    else if (!check_tables(c, &in, rank, &error))
        batch_fail(c->batch, &error);
    else if (!in.failed && (*link)->board)
        keep_state((*link)->board, &state);
    search_state_free(&state);
}

/* Sends the work, and records it. If that fails the batch does too, and the caller keeps the work. */
static bool assign(coordinator *c, assignment terms, buffer message) {
    slide_error error;
    assignment *a = malloc(sizeof *a);
    message.failed |= !a;
    if (!message_send(c->link, terms.rank, message, &error) || !a) {
        free(a);
        return batch_fail(c->batch, &error), false;
    }
    *a = terms;
    a->next = c->assignments;
    a->ticket = c->tickets++;
    c->assignments = a;
    return true;
}

static size_t free_threads(const batch *b) {
    size_t taken = b->running;
    for (const batch_item *item = b->returned; item; item = item->next_returned) taken++;
    return b->call.options.threads - MIN(taken, b->call.options.threads);
}

static bool lend_board(coordinator *c, unsigned rank) {
    batch *b = c->batch;
    if (b->admitted - b->started <= free_threads(b) ||
        c->ranks[rank].boards >= BOARDS_AHEAD * c->ranks[rank].threads)
        return false;
    batch_item *board = item_at(b, b->started++);
    problem unused;
    if (!board_needs_search(&board->entry, b->call.options.rules, &board->state, &unused))
        return batch_finish(b, board, ITEM_DONE), true;
    buffer message = message_begin(MESSAGE_BOARD, c->tickets);
    put_entry(&message, &board->entry);
    put_state(&message, &board->state);
    put_real(&message, b->io.checkpoint ? autosave_interval(b) / 8 : 1e9);
    put_limits(&message, &b->call.options);
    if (!assign(c, (assignment){.rank = rank, .board = board}, message))
        return batch_finish(b, board, ITEM_DROPPED), true;
    board->stage = ITEM_LENT;
    c->ranks[rank].boards++;
    return true;
}

static bool lend_run(coordinator *c, unsigned rank, iteration *it) {
    /* Runs shrink towards the end of the iteration, so that all ranks finish together. */
    const double usual = RUN_NODES * it->subtrees.count / MAX(it->expected, 1);
    const double fair = (double)(it->end_subtree - it->next_subtree) / (double)(4 * c->threads);
    subtree_run run = {.depth = it->subtrees.depth};
    run.count = iteration_lend(it, (uint32_t)MAX(MIN(usual, fair), 1), &run.first);
    if (!run.count) return false;
    buffer message = message_begin(MESSAGE_SUBTREES, c->tickets);
    put_entry(&message, search_setup_of(it->root->search)->entry);
    put_state(&message, &(search_state){0});
    put_limits(&message, &c->batch->call.options);
    put_pass(&message, (pass){it->kind, it->root->reversed, it->bound});
    put_run(&message, run);
    put_partitions(&message, &it->root->heuristic);
    if (it->cuts) put_bytes(&message, it->cuts, (it->bound + 1) * sizeof *it->cuts);
    if (assign(c, (assignment){.rank = rank, .iteration = it, .run = run}, message))
        c->ranks[rank].runs++;
    else
        iteration_take_back(it, run.first, run.count, false, NULL);
    return true;
}

static bool lend_subtrees(coordinator *c, unsigned rank) {
    const rank_load *to = &c->ranks[rank];
    if (to->boards >= to->threads || to->runs >= RUNS_AHEAD * (to->threads - to->boards)) return false;
    for (task_group *group = c->batch->call.pool.groups; group; group = group->next)
        if (iteration_of(group) && lend_run(c, rank, iteration_of(group))) return true;
    return false;
}

static void recall(coordinator *c) {
    batch *b = c->batch;
    size_t wanted = b->started < b->admitted ? 0 : free_threads(b);
    for (const assignment *a = c->assignments; a; a = a->next) wanted -= wanted && a->board && a->recalled;
    const bool stopping = batch_stopping(b);
    for (assignment *a = c->assignments; a; a = a->next) {
        /* The owner of a board may be waiting for its subtrees, and not watching the limits. */
        if (a->iteration && !search_watch(a->iteration->root->search)) a->iteration->stop = true;
        if ((a->recalled && stopping == c->told_to_stop) ||
            !(stopping || (a->iteration ? a->iteration->stop : wanted)))
            continue;
        wanted -= wanted && a->board;
        a->recalled = true;
        slide_error error;
        buffer message = message_begin(MESSAGE_RECALL, a->ticket);
        put_number(&message, 1, stopping);
        if (!message_send(c->link, a->rank, message, &error)) batch_fail(b, &error);
    }
    c->told_to_stop = stopping;
}

/* Returns whether there was anything to do. */
static bool exchange_messages(coordinator *c) {
    bool busy = false;
    for (slide_message m; c->link->receive(c->link->context, &m); free(m.bytes)) {
        if (m.from && m.from < c->link->ranks) take_message(c, m.from, (cursor){m.bytes, m.size, false});
        busy = true;
    }
    /* A piece to each rank in turn. */
    for (bool lent = true; lent && !batch_stopping(c->batch); busy |= lent) {
        lent = false;
        for (unsigned rank = 1; rank < c->link->ranks; rank++)
            lent |= lend_board(c, rank) || lend_subtrees(c, rank);
    }
    recall(c);
    return busy;
}

static void coordinate(void *context) {
    coordinator *c = context;
    mutex *lock = batch_lock(c->batch);
    mutex_lock(lock);
    while (!c->dismissed) {
        const bool busy = exchange_messages(c);
        if (!c->dismissed) condition_wait_at_most(&c->wake, lock, busy ? 0 : LINK_POLL_SECONDS);
    }
    assert(!c->assignments);
    slide_error error;
    if (!check_tables(c, &(cursor){0}, 0, &error)) batch_fail(c->batch, &error);
    mutex_unlock(lock);
}

static void coordinator_free(coordinator *c) {
    pthread_cond_destroy(&c->wake);
    free(c->checksums.tables);
    free(c);
}

coordinator *coordinator_start(batch *b, slide_error *error) {
    coordinator *c = calloc(1, sizeof *c + b->io.link->ranks * sizeof *c->ranks);
    if (!c) return (void)fail_memory(error), NULL;
    c->batch = b;
    c->link = b->io.link;
    c->threads = b->call.options.threads;
    condition_init(&c->wake);
    if (thread_start(&c->thread, coordinate, c)) return c;
    error_set_errno(error, "cannot start a thread to deal with the other ranks");
    return coordinator_free(c), NULL;
}

void coordinator_stop(coordinator *c) {
    if (!c) return;
    mutex_lock(batch_lock(c->batch));
    c->dismissed = true;
    pthread_cond_signal(&c->wake);
    mutex_unlock(batch_lock(c->batch));
    pthread_join(c->thread, NULL);
    coordinator_free(c);
}
