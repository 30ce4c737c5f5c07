/* Iterated local search for a partition.
 *
 * It takes any swap of two tiles that lowers the geometric mean of the nodes, until none does. Then it
 * perturbs the best partition so far, and descends again. Two partitions are compared in a *race*: on the
 * same boards, and on ever more of them until the difference is clear. */
#include "base/arguments.h"
#include "base/machine.h"
#include "partition_search/scorer.h"
#include "partition_search/swaps.h"
#include "pdb/lookup.h"

#include <math.h>
#include <search.h>
#include <slide/partition_search.h>

static const double USUAL_SECONDS = 60, BOARD_TIME_SHARE = 0.25;
static const double LOSING_ERRORS = 2, WINNING_ERRORS = 4; /* standard errors that end a race */
enum { FIRST_RACE_BOARDS = 32, UNSEEN_SHARE = 3, MOST_TRIALS = 20000, MOST_FRUITLESS_DESCENTS = 200 };

/* A partition, with its scores on the first tuning boards. */
typedef struct {
    slide_partition partition;
    size_t count;
    board_score *scores;
} trial;

typedef struct {
    const slide_partition_search_options *options;
    slide_partition_findings *findings;
    scorer scorer;
    uint64_t random;
    double started;
    void *trials; /* a tree of tsearch */
    size_t trial_count;
    board_score *unseen;       /* of the partition that was last scored on those boards, */
    board_score *start_unseen; /* and of the start */
} local_search;

static int compare_trials(const void *a, const void *b) {
    const slide_partition *first = &((const trial *)a)->partition, *second = &((const trial *)b)->partition;
    return memcmp(first->groups, second->groups, first->group_count * sizeof *first->groups);
}

static void free_trial(void *t) {
    free(((trial *)t)->scores);
    free(t);
}

static void forget_trials(local_search *s) {
    tdestroy(s->trials, free_trial);
    s->trials = NULL;
    s->trial_count = 0;
}

/* With reflected look-ups, a partition and its mirror image are one heuristic. NULL if memory fails. */
static trial *trial_of(local_search *s, const slide_partition *partition) {
    trial key = {.partition = *partition}, mirror = {0};
    partition_sort(&key.partition);
    trial **known = tfind(&key, &s->trials, compare_trials);
    if (!known && !s->options->no_reflect && partition_reflection(partition, &mirror.partition)) {
        partition_sort(&mirror.partition);
        known = tfind(&mirror, &s->trials, compare_trials);
    }
    if (known) return *known;
    partition_name_by_content(&key.partition);
    trial *t = malloc(sizeof *t);
    if (t) *t = key;
    if (!t || !tsearch(t, &s->trials, compare_trials)) return free(t), NULL;
    s->trial_count++;
    return t;
}

static bool extend(local_search *s, trial *t, size_t count, slide_error *error) {
    if (t->count >= count) return true;
    board_score *scores = reallocarray(t->scores, count, sizeof *scores);
    if (!scores) return fail_memory(error);
    t->scores = scores;
    if (!scorer_run(&s->scorer, &t->partition, t->count, count - t->count, scores + t->count, error))
        return false;
    s->findings->tried += !t->count;
    t->count = count;
    return true;
}

/* The standard error of a sum of so many terms. */
static double error_of_sum(double sum, double squares, size_t count) {
    return sqrt(fmax(squares - sum * sum / (double)count, 0));
}

/* A `thorough` race ends early only if the challenger loses. The best of many wins by luck too, so there it
 * must also be ahead by a standard error. */
static bool race(local_search *s, const slide_partition *holder, const slide_partition *challenger,
                 bool thorough, bool *wins, slide_error *error) {
    trial *old = trial_of(s, holder), *new = trial_of(s, challenger);
    if (!old || !new) return fail_memory(error);
    const size_t all = s->findings->tuning_boards;
    double sum = 0, squares = 0, spread = 0;
    for (size_t count = 0; count < all && old != new;) {
        const size_t wanted = MIN(MAX(2 * count, FIRST_RACE_BOARDS), all);
        if (!extend(s, old, wanted, error) || !extend(s, new, wanted, error)) return false;
        for (; count < wanted; count++) {
            const double difference = new->scores[count].log_nodes - old->scores[count].log_nodes;
            sum += difference;
            squares += difference * difference;
        }
        spread = error_of_sum(sum, squares, count);
        if (sum > LOSING_ERRORS * spread || (!thorough && sum < -WINNING_ERRORS * spread)) break;
    }
    *wins = sum < (thorough ? -spread : 0);
    return true;
}

static bool score_unseen(local_search *s, const slide_partition *partition, board_score *scores,
                         slide_partition_score *out, slide_error *error) {
    const unsigned count = s->findings->unseen_boards;
    if (!scorer_run(&s->scorer, partition, s->findings->tuning_boards, count, scores, error)) return false;
    double estimates = 0, nodes = 0, start_nodes = 0, log_ratios = 0, squares = 0;
    for (unsigned i = 0; i < count; i++) {
        const double own = scores[i].log_nodes, start = s->start_unseen[i].log_nodes;
        estimates += scores[i].estimate;
        nodes += exp(own);
        start_nodes += exp(start);
        log_ratios += own - start;
        squares += (own - start) * (own - start);
    }
    const double typical = exp(log_ratios / count);
    *out =
        (slide_partition_score){*partition, estimates / count, nodes / start_nodes, typical,
                                .typical_error = typical * error_of_sum(log_ratios, squares, count) / count};
    return true;
}

/* A new best is scored on the unseen boards at once, so that the search can end at any moment. */
static bool offer(local_search *s, const slide_partition *partition, slide_error *error) {
    slide_partition_score *best = &s->findings->best;
    bool wins;
    if (!race(s, &best->partition, partition, true, &wins, error)) return false;
    if (!wins) return true;
    slide_partition named = *partition;
    partition_sort(&named);
    partition_name_by_content(&named);
    return score_unseen(s, &named, s->unseen, best, error);
}

static bool report(local_search *s, slide_error *error) {
    s->findings->seconds = machine_seconds() - s->started;
    if (s->options->progress) s->options->progress(s->options->context, s->findings);
    return !observer_cancelled(&s->scorer.caller->observer) || fail_cancelled(error);
}

/* A race that ends early can be wrong, so a descent could go round in a circle. It stops after as many swaps
 * as there are cells. */
static bool descend(local_search *s, slide_partition current, slide_error *error) {
    bool wins = true;
    for (unsigned swaps = 0; wins && swaps < slide_cells(current.size); swaps++) {
        if (!offer(s, &current, error)) return false;
        slide_partition neighbours[MOST_NEIGHBOURS];
        const size_t count = partition_neighbours(&current, &s->random, neighbours);
        wins = false;
        for (size_t i = 0; i < count && !wins; i++) {
            if (!race(s, &current, &neighbours[i], false, &wins, error) || !report(s, error)) return false;
            if (wins) current = neighbours[i];
        }
    }
    return !wins || offer(s, &current, error);
}

static bool score_start(local_search *s, double seconds, slide_error *error) {
    slide_partition_findings *f = s->findings;
    if (!report(s, error) ||
        !scorer_draw_boards(&s->scorer, &f->start.partition, BOARD_TIME_SHARE * seconds, &s->random, error))
        return false;
    f->unseen_boards = (unsigned)s->scorer.board_count / UNSEEN_SHARE;
    f->tuning_boards = (unsigned)s->scorer.board_count - f->unseen_boards;
    s->unseen = calloc(2 * (size_t)f->unseen_boards, sizeof *s->unseen);
    trial *first = trial_of(s, &f->start.partition);
    if (!s->unseen || !first) return fail_memory(error);
    s->start_unseen = s->unseen + f->unseen_boards;
    if (!score_unseen(s, &f->start.partition, s->start_unseen, &f->start, error)) return false;
    f->best = f->start;
    return extend(s, first, f->tuning_boards, error);
}

static bool iterate(local_search *s, slide_error *error) {
    slide_partition_findings *f = s->findings;
    slide_partition from = f->start.partition;
    for (unsigned fruitless = 0; fruitless < MOST_FRUITLESS_DESCENTS;) {
        const uint64_t tried = f->tried;
        if (!descend(s, from, error)) return false;
        fruitless = f->tried == tried ? fruitless + 1 : 0;
        if (s->trial_count > MOST_TRIALS) forget_trials(s);
        from = f->best.partition;
        partition_perturb(&from, fruitless, &s->random);
    }
    return f->exhausted = true;
}

/* Sizes that are also a partition's name stand for that, if it is for this board. */
static bool find_start(const slide_store *store, const char *spec, slide_size size, const slide_goal *goal,
                       slide_partition *start, slide_board *target, slide_error *error) {
    if (goal->kind == SLIDE_GOAL_PARTIAL)
        return fail_input(error, "groups add only towards a whole goal, and this one has a '?'");
    const bool sizes = is_group_sizes(spec);
    if (!(sizes && partition_is_typed(spec)) && slide_partition_find(store, spec, size, goal, start, error))
        return start->coloured ? fail_input(error, "%s is a colouring, whose groups do not add", start->name)
                               : slide_goal_board(goal, start->size, target, error);
    if (!sizes) return false;
    if (!size.width && goal->kind == SLIDE_GOAL_CUSTOM) size = goal->custom.size;
    if (!size.width)
        return fail_input(error, "'%.200s' does not tell the board's size; name it with `size`", spec);
    return slide_goal_board(goal, size, target, error) && partition_size_check(size, error) &&
           partition_of_sizes(spec, size, board_blank(target), start, error);
}

bool slide_partition_search(slide_store *store, const char *spec, slide_size size, const slide_goal *goal,
                            const slide_partition_search_options *options, slide_partition_findings *findings,
                            slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, spec, findings);
    const slide_partition_search_options given = options ? *options : (slide_partition_search_options){0};
    if (!check_reserved(&given, error) || !check_call_options(given.call, error)) return false;
    if (!(given.time_limit >= 0)) return fail_input(error, "the time limit is negative");
    *findings = (slide_partition_findings){0};
    slide_board target;
    if (!find_start(store, spec, size, goal ? goal : &(slide_goal){0}, &findings->start.partition, &target,
                    error))
        return false;
    findings->best = findings->start;
    store_call call = store_call_begin(store, given.call);
    local_search s = {&given, findings, .random = given.seed, .started = machine_seconds()};
    const double seconds =
        fmin(given.time_limit > 0 ? given.time_limit : USUAL_SECONDS, observer_seconds_left(&call.observer));
    call.observer.deadline = s.started + seconds;
    scorer_init(&s.scorer, &call, &target, given.no_reflect);
    const bool ok =
        (score_start(&s, seconds, error) && iterate(&s, error)) || error->status == SLIDE_ERROR_CANCELLED;
    findings->seconds = machine_seconds() - s.started;
    forget_trials(&s);
    free(s.unseen);
    scorer_free(&s.scorer);
    store_call_end(&call);
    return ok;
}
