/* Solving a batch, with its checkpoint and with any other processes that share it. */
#include "base/arguments.h"
#include "batch/autosave.h"
#include "distributed/coordinator.h"

static bool check_batch(const slide_batch *io, slide_error *error) {
    if (io->checkpoint && !*io->checkpoint) return fail_input(error, "the checkpoint's name is empty");
    if (!io->next || !io->done) return fail_input(error, "a batch needs both of its callbacks");
    return check_reserved(io, error) && check_call_options(io->call, error) &&
           (!io->link || check_link(io->link, true, error)) &&
           (io->checkpoint_every >= 0 || fail_input(error, "the time between saves is negative"));
}

static bool run(batch *b, slide_error *error) {
    autosave saver;
    if (!autosave_start(&saver, b, error)) return false;
    coordinator *others = b->io.link ? coordinator_start(b, error) : NULL;
    const bool started = others || !b->io.link;
    if (started) batch_run(b);
    coordinator_stop(others);
    autosave_stop(&saver);
    if (started) *error = b->error;
    if (!error->status && b->left_out && call_timed_out(&b->call))
        return fail(error, SLIDE_ERROR_CANCELLED, "the timeout came before the last board");
    return !error->status;
}

bool slide_solve_batch(slide_solver *solver, const slide_batch *boards, slide_error *error) {
    REQUIRE_ARGUMENTS(false, solver, boards);
    if (!check_batch(boards, error)) return false;
    batch b;
    const bool ok =
        batch_open(&b, solver, boards, boards->link ? boards->link->ranks : 1, error) && run(&b, error);
    batch_close(&b);
    return ok;
}
