/* A rank that works for the coordinator. Its pool runs the assignments, while the calling thread deals with
 * the messages. */
#include "base/arguments.h"
#include "base/machine.h"
#include "batch/item.h"
#include "distributed/protocol.h"
#include "pdb/partition.h"
#include "search/ida/schedule.h"
#include "solve/job.h"

#include <math.h>

#define fail_unreadable(error) fail(error, SLIDE_ERROR_IO, "a message cannot be read")

typedef struct received_work {
    struct received_work *next;
    uint64_t ticket;
    message_kind kind;
    slide_message message;
    cursor rest; /* of the message, after the state */
    batch_item item;
    _Atomic bool recalled;
    double report_interval, next_report;
    slide_error error;
} received_work;

/* The pool's lock is over all of this. */
typedef struct {
    task_group tasks;
    solver_call call;
    const slide_link *link;
    received_work *assignments; /* oldest first */
    bool has_limits, dismissed;
    slide_error error;
} worker_rank;

static bool add_table(board_job *job, store_call *tables, const slide_partition *partition, unsigned index,
                      slide_error *error) {
    pdb_selection *own = job->lead->selection;
    heuristic *h = &job->lead->root.heuristic;
    if (partition->coloured) {
        if (!partition_serves(partition, h->home, h->rules)) return fail_unreadable(error);
        return coloured_pdb_open(tables, &job->call->options, partition, &own->coloured[index], error) &&
               heuristic_add(h, component_of(&COLOURED_PDB, &own->coloured[index]));
    }
    if (index >= MAX_CHOSEN || !rules_are_usual(h->rules)) return fail_unreadable(error);
    return pdb_open(tables, table_source_of(&job->call->options), partition, own->pdbs, index, error) &&
           heuristic_add(h, additive_pdb_component(&own->pdbs[index]));
}

/* The heuristic that rank 0 searches with: the one that was named, or under `auto` the maximum of these
 * partitions. */
static bool match_heuristic(board_job *job, const slide_partition *partitions, unsigned count,
                            slide_error *error) {
    job_end *end = job->lead;
    const heuristic_set *set = cached_heuristics(end->held);
    heuristic *h = &end->root.heuristic;
    *h = set->base;
    if (!job->call->solver->names.automatic) {
        const unsigned own = set->pdb_count + set->coloured_count;
        for (unsigned i = 0; i < count; i++)
            if (i >= own ||
                !partition_equal(partition_of_component(&h->components[h->count - own + i]), &partitions[i]))
                return fail(error, SLIDE_ERROR_STORED, "%s has other groups here than on rank 0",
                            partitions[i].name);
        return true;
    }
    if (!(end->selection = malloc(sizeof *end->selection))) return fail_memory(error);
    if (count) heuristic_set_begin_tier(set, partitions, h);
    store_call tables = call_tables(job->call);
    bool ok = true;
    for (unsigned i = 0; ok && i < count; i++) ok = add_table(job, &tables, &partitions[i], i, error);
    store_call_end(&tables);
    return ok;
}

static bool search_run(board_job *job, received_work *a, pass p, bool *complete) {
    search_root *root = &job->lead->root;
    const subtree_run run = get_run(&a->rest);
    slide_partition partitions[SLIDE_MAX_VIEWS];
    const unsigned count = get_partitions(&a->rest, &root->problem->start, partitions);
    beam_cut cuts[LANE_PATH_MOVES + 1];
    for (unsigned depth = 0; p.kind == PASS_BEAM && depth <= MIN(p.bound, LANE_PATH_MOVES); depth++)
        cuts[depth] = (beam_cut)get_number(&a->rest, sizeof *cuts, UINT32_MAX);
    if (a->rest.failed || p.kind == PASS_OPENING) return fail_unreadable(&a->error);
    if (!match_heuristic(job, partitions, count, &a->error) ||
        !estimate_start(&root->heuristic, &root->problem->start, &root->estimate, &a->error))
        return false;
    iteration it;
    const bool ok = (iteration_init(&it, root,
                                    (iteration_request){p.kind, p.bound, HUGE_VAL,
                                                        .cuts = p.kind == PASS_BEAM ? cuts : NULL}) &&
                     iteration_restrict(&it, run.depth, run.first, run.count) &&
                     search_begin_pass(job->search, p, 0, 1)) ||
                    fail_memory(&a->error);
    if (ok) {
        iteration_open(&it, job->worker->pool);
        *complete = iteration_finish(&it, job->worker);
    }
    iteration_free(&it);
    return ok;
}

/* The state comes to say what was found, and whether the subtrees are finished. */
static bool run_subtrees(solver_call *call, worker *w, received_work *a) {
    problem p;
    if (!board_needs_search(&a->item.entry, call->options.rules, &a->item.state, &p))
        return fail_unreadable(&a->error);
    search_setup setup = call_search_setup(call, &a->item.entry, &p);
    setup.abandoned = &a->recalled;
    setup.unlimited = true;
    search *s = search_begin(&setup, &a->item.state);
    if (!s) return fail_memory(&a->error);
    mutex_unlock(&call->pool.lock);
    const pass assigned = get_pass(&a->rest);
    board_job job;
    bool complete = false;
    const bool searched =
        job_begin(&job, call, w, s, assigned.reversed, &a->error) && search_run(&job, a, assigned, &complete);
    const bool ok = search_trusted(s, &a->error) && (searched || a->error.status == SLIDE_ERROR_CANCELLED);
    job_finish(&job);
    mutex_lock(&call->pool.lock);
    const slide_limit limit = search_halted(s);
    search_end(s, &a->item.state);
    a->item.state.finished = complete;
    a->item.state.halt = limit;
    return ok;
}

static received_work *first_queued(const worker_rank *r) {
    received_work *a = r->assignments;
    while (a && a->item.stage != ITEM_QUEUED) a = a->next;
    return a;
}

static bool has_assignment(task_group *tasks) {
    const worker_rank *r = (worker_rank *)tasks;
    return !r->dismissed && first_queued(r);
}

static void run_assignment(task_group *tasks, worker *w) {
    worker_rank *r = (worker_rank *)tasks;
    received_work *a = first_queued(r);
    a->item.stage = ITEM_RUNNING;
    if (a->kind == MESSAGE_BOARD ? item_solve(&a->item, &r->call, w, &a->recalled, &a->error)
                                 : run_subtrees(&r->call, w, a))
        a->error.status = SLIDE_OK;
    a->item.stage = ITEM_DONE;
}

static void work_free(received_work *a) {
    search_state_free(&a->item.state);
    free(a->message.bytes);
    free(a);
}

/* All work of a batch has the same limits, so the first sets them before any search reads them. */
static void take_limits(worker_rank *r, cursor *in) {
    const slide_call_options limits = get_limits(in);
    if (!r->has_limits) call_set_limits(&r->call, &limits);
    r->has_limits = true;
}

static bool take_message(worker_rank *r, slide_message m) {
    cursor in = {m.bytes, m.size, false};
    const message_kind kind = (message_kind)get_number(&in, 1, MESSAGE_RECEIPT);
    const uint64_t ticket = get_number(&in, 8, UINT64_MAX);
    received_work **link = &r->assignments;
    while (*link && (*link)->ticket != ticket) link = &(*link)->next;
    if (!m.size || kind == MESSAGE_RECALL) {
        if (get_number(&in, 1, 1)) r->call.failed = true; /* which stops any table build too */
        free(m.bytes);
        r->dismissed = !m.size;
        if (*link) (*link)->recalled = true;
        if (*link && (*link)->item.stage == ITEM_QUEUED) (*link)->item.stage = ITEM_DONE;
        return true;
    }
    received_work *a = *link = calloc(1, sizeof *a);
    if (!a) return free(m.bytes), fail_memory(&r->error);
    a->ticket = ticket;
    a->kind = kind;
    a->message = m;
    get_entry(&in, &a->item.entry);
    get_state(&in, ENCODING_VERSION, &a->item.state);
    a->report_interval = kind == MESSAGE_BOARD ? get_real(&in) : HUGE_VAL;
    take_limits(r, &in);
    a->next_report = machine_seconds() + a->report_interval;
    a->rest = in;
    pool_wake(&r->call.pool, 1);
    return !in.failed || fail_unreadable(&r->error);
}

static void add_state(void *message, const search_state *state) { put_state(message, state); }

static bool send_news(worker_rank *r) {
    const double now = machine_seconds();
    for (received_work **link = &r->assignments, *a; (a = *link);) {
        const bool done = a->item.stage == ITEM_DONE;
        if (!done && !(a->item.search && now >= a->next_report)) {
            link = &a->next;
            continue;
        }
        a->next_report = now + a->report_interval;
        buffer message = message_begin(done ? MESSAGE_RECEIPT : MESSAGE_PROGRESS, a->ticket);
        item_inspect(&a->item, add_state, &message);
        if (done) {
            put_number(&message, 1, a->item.state.halt);
            put_error(&message, &a->error);
            const subtrees_done *record = &a->item.state.subtrees;
            put_solutions(&message, a->kind == MESSAGE_SUBTREES ? &record->found : &(solution_list){0});
            *link = a->next;
            work_free(a);
        } else if (!search_trusted(a->item.search, &(slide_error){0})) {
            free(message.bytes); /* a table has changed, which the receipt will say */
            continue;
        }
        put_checksums(&message, r->call.solver->store);
        if (!message_send(r->link, 0, message, &r->error)) return false;
    }
    return true;
}

static void exchange_messages(worker_rank *r) {
    thread_pool *pool = &r->call.pool;
    worker w = {.pool = pool};
    pthread_cond_t never; /* only a way to sleep without the lock */
    condition_init(&never);
    buffer hello = message_begin(MESSAGE_HELLO, 0);
    put_number(&hello, 4, r->call.options.threads);
    put_signature(&hello, &r->call.options);
    for (bool ok = message_send(r->link, 0, hello, &r->error); ok && !r->dismissed;) {
        for (slide_message m; ok && !r->dismissed && r->link->receive(r->link->context, &m);)
            ok = take_message(r, m);
        if (ok && !pool->started && has_assignment(&r->tasks))
            run_assignment(&r->tasks, &w); /* no thread could be made */
        ok = ok && send_news(r);
        condition_wait_at_most(&never, &pool->lock, LINK_POLL_SECONDS);
    }
    pthread_cond_destroy(&never);
    worker_end(&w);
}

bool slide_serve(slide_solver *solver, const slide_link *link, slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, link);
    if (!check_link(link, false, error)) return false;
    worker_rank r = {.tasks = {.has_task = has_assignment, .run_task = run_assignment}, .link = link};
    call_begin(&r.call, solver, NULL, solver->options.threads);
    mutex_lock(&r.call.pool.lock);
    pool_add(&r.call.pool, &r.tasks);
    exchange_messages(&r);
    r.dismissed = true;
    r.call.failed = true;
    for (received_work *a = r.assignments; a; a = a->next) a->recalled = true;
    mutex_unlock(&r.call.pool.lock);
    call_end(&r.call);
    for (received_work *a; (a = r.assignments); work_free(a)) r.assignments = a->next;
    *error = r.error;
    return !error->status;
}
