/* One board of a stream. */
#include "batch/item.h"

bool item_solve(batch_item *item, solver_call *call, worker *w, const _Atomic bool *abandoned,
                slide_error *error) {
    problem p;
    if (!board_needs_search(&item->entry, call->options.rules, &item->state, &p)) return true;
    search_setup setup = call_search_setup(call, &item->entry, &p);
    setup.abandoned = abandoned;
    search *s = item->search = search_begin(&setup, &item->state);
    if (!s) return fail_memory(error);
    mutex_unlock(&call->pool.lock);
    const bool ok = board_solve(call, w, s, error);
    mutex_lock(&call->pool.lock);
    item->search = NULL;
    search_end(s, &item->state);
    return ok;
}

void item_inspect(batch_item *item, void (*use)(void *context, const search_state *state), void *context) {
    if (item->search)
        search_inspect(item->search, use, context);
    else
        use(context, &item->state);
}
