/* One board in the hands of the thread that solves it. */
#include "solve/job.h"

#include "base/machine.h"

/* Holds the heuristics or, given an effort, lets them grow. */
static bool get_tables(board_job *job, const effort *e, slide_error *error) {
    solver_call *call = job->call;
    const double start = machine_seconds();
    store_call tables = call_tables(call);
    if (!e)
        job->held = heuristic_cache_hold(&call->solver->heuristics, &tables, &call->options,
                                         &job->root.problem->goal, error);
    const bool ok = job->held && (!e || cached_set_grow(job->held, &tables, &call->options, *e, error));
    store_call_end(&tables);
    search_exclude_time(job->search, machine_seconds() - start);
    return ok;
}

bool job_begin(board_job *job, solver_call *call, worker *w, search *s, slide_error *error) {
    job->call = call;
    job->worker = w;
    job->search = s;
    root_init(&job->root, s, call->solver->store->isa);
    if (!get_tables(job, NULL, error)) return false;
    job->heuristics = cached_heuristics(job->held);
    return true;
}

void job_end(board_job *job) { heuristic_cache_release(&job->call->solver->heuristics, job->held); }

bool job_offer_effort(board_job *job, effort e, slide_error *error) {
    return !cached_set_may_grow(job->held, e) || get_tables(job, &e, error);
}

bool job_use_heuristic(board_job *job, pdb_choice choice, slide_error *error) {
    heuristic_set_choose(job->heuristics, choice, &job->root.heuristic);
    return root_adopt_heuristic(&job->root, error);
}
