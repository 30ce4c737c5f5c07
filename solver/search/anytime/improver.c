/* An answer for any board at any time. */
#include "search/anytime/improver.h"

#include "base/machine.h"
#include "base/random.h"
#include "search/anytime/row_by_row.h"

#include <math.h>
#include <sys/param.h>

enum {
    FIRST_WIDTH = 100,
    USEFUL_WIDTH = 50,   /* the least with which a solution from a beam is likely to be beaten */
    MOST_STRETCHES = 256 /* in a round, on each thread */
};
static const double ROUND_GROWTH = 3, /* a round's nodes, over all before it */
    LAST_ROUND_GROWTH = 4,            /* and the most by which the last may exceed that */
    WHOLE_SHARE = 0.85,               /* of a round, for the beam over the whole board */
    SHORTEST_STRETCH = 30,            /* steps; a beam leaves nothing to gain in less */
    LONGEST_STRETCH = 0.8,            /* of the solution */
    SHARED_FROM_NODES = 1e5,          /* a smaller round is not worth waking a thread for */
    EARLIER_TIMINGS = 0.3;            /* how much they count in a round's estimate of its speed */

static const problem *problem_in(const improver *im) { return search_setup_of(im->runner.search)->problem; }

static unsigned length_of(const improver *im, const move_list *steps) {
    return (unsigned)slide_moves_length(steps->moves, steps->length, problem_in(im)->rules.metric);
}

static void offer(improver *im) {
    if (im->has_best)
        search_update_incumbent(im->runner.search, im->best.length ? im->best.moves : (const uint8_t *)"",
                                im->best.length);
}

/* Takes over the list if it is the shortest solution so far, or as short. */
static void keep_if_best(improver *im, move_list *solution) {
    if (solution->failed || (im->has_best && length_of(im, solution) > length_of(im, &im->best))) {
        move_list_free(solution);
        return;
    }
    move_list_free(&im->best);
    im->best = *solution;
    im->has_best = true;
    if (!im->aside) offer(im);
}

/* Takes the search's solution if that is better than its own, and one found row by row if neither has any.
 * Returns whether there is a solution that could be shorter. */
static bool take_up_best(improver *im) {
    search *s = im->runner.search;
    const unsigned incumbent = search_incumbent(s);
    if (!im->has_best || incumbent < length_of(im, &im->best)) {
        move_list solution = {0};
        if (incumbent == NO_SOLUTION)
            solve_row_by_row(problem_in(im), &solution);
        else
            search_copy_incumbent(s, &solution);
        keep_if_best(im, &solution);
    }
    return im->has_best && length_of(im, &im->best) > MAX(search_lower_bound(s), 1);
}

/* Returns whether it may go on. */
static bool shorten(improver *im, stretch s, allowance a) {
    const slide_direction direction = search_options(im->runner.search)->direction;
    s.reversed = direction == SLIDE_REVERSE || (direction != SLIDE_FORWARD && s.reversed);
    move_list solution = {0};
    const bool going = stretch_solve(&im->runner, &im->best, s, a, &solution);
    keep_if_best(im, &solution);
    return going;
}

/* Short ones are drawn as often as long ones. A beam's last moves are its weakest, so half reach to an end.
 */
static stretch draw_stretch(unsigned length, uint64_t *random) {
    const double count = floor(SHORTEST_STRETCH *
                               pow(LONGEST_STRETCH * length / SHORTEST_STRETCH, random_fraction(random))),
                 place = 2 * random_fraction(random) - 0.5;
    return (stretch){(unsigned)(MAX(0, MIN(place, 1)) * (length - count)), (unsigned)count,
                     random_next(random) % 2};
}

/* Each gets its part of the nodes, as if they were to cover the solution. */
static void shorten_stretches(improver *im, allowance a) {
    beam_runner *r = &im->runner;
    const double share = a.nodes, until = r->generated + share;
    for (unsigned tried = 0; tried < MOST_STRETCHES && take_up_best(im) && !search_satisfied(r->search);
         tried++) {
        if (LONGEST_STRETCH * im->best.length < SHORTEST_STRETCH) return;
        const stretch s = draw_stretch(im->best.length, &r->random);
        a.nodes = MIN(share * s.count / im->best.length, until - r->generated);
        if (runner_nodes_within(r, a) < beam_nodes(FIRST_WIDTH, problem_in(im),
                                                   s.count * length_of(im, &im->best) / im->best.length) ||
            !shorten(im, s, a))
            return;
    }
}

/* One thread's part of a round. */
static bool take_part(improver *im, bool reversed, allowance a) {
    const double until = im->runner.generated + a.nodes;
    a.nodes *= WHOLE_SHARE;
    if (!take_up_best(im) || !shorten(im, (stretch){0, im->best.length, reversed}, a)) return false;
    a.nodes = until - im->runner.generated;
    shorten_stretches(im, a);
    return true;
}

typedef struct {
    improver *owner;
    beam_runner runner; /* the owner's, as the round began */
    allowance each;
    bool going;
} shared_round;

/* Helpers exchange solutions through the search. The ends take turns, by thread and by round. */
static void run_part(void *context, size_t index, worker *w) {
    shared_round *round = context;
    const bool reversed = (round->owner->rounds + index) % 2;
    if (!index) {
        round->going = take_part(round->owner, reversed, round->each);
        return;
    }
    improver helper = {w, .runner = round->runner};
    helper.runner.random += index << 40;
    take_part(&helper, reversed, round->each);
    improver_free(&helper);
}

double improver_round_nodes(const improver *im) {
    return MAX(ROUND_GROWTH * im->runner.generated, beam_nodes(FIRST_WIDTH, problem_in(im), NO_SOLUTION));
}

bool improver_round(improver *im, allowance a) {
    beam_runner *r = &im->runner;
    const slide_solver_options *options = search_options(r->search);
    const double start = machine_seconds(), wanted = improver_round_nodes(im);
    if (!take_up_best(im)) return false;
    const bool alone = im->aside || options->one_thread_a_board || MIN(wanted, a.nodes) < SHARED_FROM_NODES;
    const unsigned idle = im->worker->pool->idle, threads = alone ? 1 : MIN(1 + idle, options->threads);
    a.nodes /= threads;
    const double left = runner_nodes_within(r, a);
    if (im->rounds && left < beam_nodes(USEFUL_WIDTH, problem_in(im), length_of(im, &im->best))) return false;
    a.nodes = left < (im->rounds ? LAST_ROUND_GROWTH : 1) * wanted ? left : wanted;
    r->timed_nodes *= EARLIER_TIMINGS;
    r->timed_seconds *= EARLIER_TIMINGS;
    r->random ^= search_work_done(r->search).generated; /* so that a resumed run tries other beams */
    shared_round round = {im, *r, .each = a};
    pool_for(im->worker, threads, run_part, &round);
    im->rounds++;
    im->seconds += machine_seconds() - start;
    return round.going;
}

void improver_run(improver *im, allowance a) {
    search *s = im->runner.search;
    for (const double until = (double)search_work_done(s).generated + a.nodes;
         improver_round(im, a) && !search_satisfied(s);)
        a.nodes = until - (double)search_work_done(s).generated;
}

void improver_hand_over(improver *im) {
    if (improver_length(im) == NO_SOLUTION) take_up_best(im);
    offer(im);
}

unsigned improver_length(const improver *im) {
    const unsigned incumbent = search_incumbent(im->runner.search);
    return im->has_best ? MIN(length_of(im, &im->best), incumbent) : incumbent;
}

void improver_free(improver *im) { move_list_free(&im->best); }
