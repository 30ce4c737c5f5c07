/* One call of a solver, which has its own limits and threads. */
#include "solve/call.h"

#include "base/machine.h"

static const double LAST_CHANCE_SECONDS = 0.5;

void call_begin(solver_call *call, slide_solver *solver, const slide_call_options *given, unsigned threads) {
    *call = (solver_call){.solver = solver,
                          .given = given,
                          .options = solver->options,
                          .observer = observer_of_call(given, &solver->observer)};
    call->observer.stop = &call->failed;
    slide_solver_options *o = &call->options;
    if (given && given->time_limit > 0) o->time_limit = given->time_limit;
    if (given && given->node_limit) o->node_limit = given->node_limit;
    if (given && given->memory_limit) o->memory_limit = given->memory_limit;
    /* A limit above what is free would end in the system killing the process. */
    call->node_memory =
        o->memory_limit ? MIN(o->memory_limit, solver->safe_memory / 2 * 3) : solver->safe_memory;
    pool_init(&call->pool, threads, &solver->scratch);
}

void call_end(solver_call *call) { pool_close(&call->pool); }

store_call call_tables(const solver_call *call) {
    store_call tables = store_call_begin(call->solver->store, call->given);
    tables.observer.cancelled_by = &call->observer;
    return tables;
}

search_setup call_search_setup(const solver_call *call, const char *id, const problem *p) {
    return (search_setup){&call->options,    call->solver->store, &call->observer, &call->failed, id, p,
                          .unlimited = false};
}

static bool timed_out(const solver_call *call) {
    return call->observer.deadline > 0 && machine_seconds() >= call->observer.deadline;
}

slide_limit call_limit(const solver_call *call, const search *s) {
    return search_halted(s) == SLIDE_CANCELLED && timed_out(call) ? SLIDE_TIME_LIMIT : search_halted(s);
}

double call_last_chance(solver_call *call, const search *s) {
    const slide_limit why = search_halted(s);
    if (call->options.no_scout || search_abandoned(s) || (why != SLIDE_TIME_LIMIT && why != SLIDE_CANCELLED))
        return 0;
    const double now = machine_seconds();
    if (why == SLIDE_TIME_LIMIT)
        return search_deadline(s) + MIN(LAST_CHANCE_SECONDS, call->options.time_limit / 4) - now;
    if (timed_out(call))
        return call->observer.deadline + MIN(LAST_CHANCE_SECONDS, call->given->timeout / 4) - now;
    double never = 0;
    atomic_compare_exchange_strong(&call->cancelled_at, &never, now);
    return call->cancelled_at + LAST_CHANCE_SECONDS - now; /* for all boards together */
}
