/* One board in the hands of the thread that solves it. */
#include "solve/job.h"

#include "base/machine.h"

#include <math.h>

static const double FAST_TABLE_SHARE = 1.0 / 3; /* of the time that is left */

/* Holds the end's heuristics and, given an effort, lets them grow. */
static bool get_tables(board_job *job, job_end *end, const effort *e, slide_error *error) {
    solver_call *call = job->call;
    const double start = machine_seconds();
    store_call tables = call_tables(call);
    if (!end->held)
        end->held = heuristic_cache_hold(&call->solver->heuristics, &tables, &call->options,
                                         end->root.problem, error);
    const bool ok = end->held && (!e || cached_set_grow(end->held, &tables, &call->options, *e, error));
    store_call_end(&tables);
    if (!ok && end->root.reversed && error->status == SLIDE_ERROR_STORED)
        error_prepend(
            error,
            "a search from the goal, unlike `direction` forward, needs tables for the start's blank cell: ");
    if (!(e && call->options.fast)) search_exclude_time(job->search, machine_seconds() - start);
    return ok;
}

bool check_direction(const slide_solver_options *options, const problem *p, slide_error *error) {
    const bool reversed = options->direction == SLIDE_REVERSE;
    return !p->rules.partial || !(reversed || options->algorithm == SLIDE_BIDIRECTIONAL) ||
           fail_input(error, "%s searches from the goal, and a partial goal is many boards",
                      reversed ? "`direction` reverse" : "`algorithm` bidirectional");
}

bool job_begin(board_job *job, solver_call *call, worker *w, search *s, bool reversed, slide_error *error) {
    job->call = call;
    job->worker = w;
    job->search = s;
    const problem *p = search_setup_of(s)->problem;
    const bool aside = call->options.no_scout && call->options.weight <= 1;
    job->improver =
        (improver){w, aside, .runner = {s, &call->solver->scores, &call->nodes, .uncounted = aside}};
    job->node_seconds = USUAL_NODE_SECONDS;
    job->lead = job->first_end = &job->ends[reversed];
    problem_turn_round(p, &job->turned_round);
    for (job_end *end = job->ends; end < job->ends + 2; end++) {
        end->root.search = s;
        end->root.reversed = end != job->ends;
        end->root.problem = end->root.reversed ? &job->turned_round : p;
        end->root.isa = call->solver->store->isa;
        end->root.heuristic.count = 0;
        end->held = NULL;
        end->selection = NULL;
    }
    return check_direction(&call->options, p, error) && get_tables(job, job->lead, NULL, error);
}

void job_finish(board_job *job) {
    improver_free(&job->improver);
    for (job_end *end = job->ends; end < job->ends + 2; end++) {
        heuristic_cache_release(&job->call->solver->heuristics, end->held);
        free(end->selection);
    }
}

bool job_offer_effort(board_job *job, job_end *end, effort e, slide_error *error) {
    if (end->held && !cached_set_may_grow(end->held, e)) return true;
    const double now = machine_seconds();
    if (job->call->options.fast) e.deadline = now + FAST_TABLE_SHARE * (job_deadline(job) - now);
    return get_tables(job, end, &e, error);
}

bool job_use_usual_heuristic(board_job *job, job_end *end, slide_error *error) {
    if (!end->held && !get_tables(job, end, NULL, error)) return false;
    end->root.heuristic = *heuristic_set_usual(cached_heuristics(end->held));
    if (!root_estimate(&end->root, error)) return false;
    if (end == job->lead) root_announce(&end->root);
    return true;
}

bool job_may_turn_round(const board_job *job) {
    const slide_direction direction = job->call->options.direction;
    const rules *r = &search_setup_of(job->search)->problem->rules;
    return direction == SLIDE_DIRECTION_AUTO ? !r->partial
                                             : direction == SLIDE_DIRECTION_DEFAULT &&
                                                   job->call->solver->names.automatic && rules_are_usual(r);
}

double job_deadline(const board_job *job) {
    return MIN(search_deadline(job->search), machine_seconds() + observer_seconds_left(&job->call->observer));
}
