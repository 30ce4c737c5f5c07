/* One call of a solver, which has its own limits and threads. */
#include "solve/call.h"

#include "base/machine.h"

static const double LAST_CHANCE_SECONDS = 0.5;

/* A fast search has used all of its time on the solution already. */
static double last_chance_within(const solver_call *call, double seconds) {
    return call->options.fast ? 0 : MIN(LAST_CHANCE_SECONDS, seconds);
}

/* A timeout stops the searches this much early, so that their last chance falls within it. */
static double last_chance_of_timeout(const solver_call *call) {
    return call->options.no_scout ? 0 : last_chance_within(call, call->given->timeout / 5);
}

void call_begin(solver_call *call, slide_solver *solver, const slide_call_options *given, unsigned threads) {
    *call = (solver_call){.solver = solver,
                          .given = given,
                          .processes = 1,
                          .options = solver->options,
                          .observer = observer_of_call(given, &solver->observer)};
    call->observer.stop = &call->failed;
    if (given && given->timeout > 0) call->observer.deadline -= last_chance_of_timeout(call);
    call->nodes.within = &solver->nodes;
    call_set_limits(call, given ? given : &(slide_call_options){0});
    pthread_rwlock_init(&call->memory_lock, NULL);
    pool_init(&call->pool, threads, &solver->scratch);
}

void call_set_limits(solver_call *call, const slide_call_options *limits) {
    slide_solver_options *o = &call->options;
    if (limits->time_limit > 0) o->time_limit = limits->time_limit;
    if (limits->node_limit) o->node_limit = limits->node_limit;
    if (limits->memory_limit) o->memory_limit = limits->memory_limit;
    call->nodes.limit =
        o->memory_limit ? MIN(o->memory_limit, call->solver->nodes.limit) : call->solver->safe_memory;
}

void call_end(solver_call *call) {
    pool_close(&call->pool);
    pthread_rwlock_destroy(&call->memory_lock);
}

store_call call_tables(const solver_call *call) {
    store_call tables = store_call_begin(call->solver->store, call->given);
    tables.observer.cancelled_by = &call->observer;
    return tables;
}

search_setup call_search_setup(const solver_call *call, const slide_entry *entry, const problem *p) {
    return (search_setup){&call->options,    call->solver->store, &call->observer, &call->failed, entry, p,
                          .unlimited = false};
}

bool call_timed_out(const solver_call *call) {
    return call->observer.deadline > 0 && machine_seconds() >= call->observer.deadline;
}

slide_limit call_limit(const solver_call *call, const search *s) {
    return search_halted(s) == SLIDE_CANCELLED && call_timed_out(call) ? SLIDE_TIME_LIMIT : search_halted(s);
}

double call_last_chance(solver_call *call, const search *s) {
    const slide_limit why = search_halted(s);
    if (why != SLIDE_TIME_LIMIT && why != SLIDE_CANCELLED) return 0;
    const double now = machine_seconds();
    if (why == SLIDE_TIME_LIMIT)
        return search_deadline(s) + last_chance_within(call, call->options.time_limit / 4) - now;
    if (call_timed_out(call)) return call->observer.deadline + last_chance_of_timeout(call) - now;
    double never = 0;
    atomic_compare_exchange_strong(&call->cancelled_at, &never, now);
    return call->cancelled_at + LAST_CHANCE_SECONDS - now; /* for all boards together */
}
