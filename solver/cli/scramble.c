/* `ida scramble`: random boards. */
#include "report.h"

#include <inttypes.h>
#include <sys/random.h>

static void print_board(const settings *s, uint64_t number, const slide_entry *entry) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (s->format == FORMAT_TEXT) puts(slide_board_format(&entry->board, text));
    snprintf(text, sizeof text, "%" PRIu64, number);
    for (row out = row_first((output_format)s->format, number == 1); s->format != FORMAT_TEXT;) {
        row_text(&out, "id", text);
        row_size(&out, "size", &entry->board);
        row_board(&out, "board", &entry->board);
        report_goal(s, &out, entry);
        if (s->length != UNSET) row_count(&out, "length", true, s->length);
        if (s->length != UNSET || s->common.rules.metric || s->common.alike.count) report_rules(s, &out);
        if (row_end(&out)) break;
    }
}

/* With these, ida solves the boards under the rules that they were made for, or says what it lacks. */
static void print_heading(const settings *s, const slide_entry *entry) {
    const slide_rules *rules = &s->common.rules;
    const slide_target target = target_of(s, entry);
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (rules->stage || entry->goal.kind != SLIDE_GOAL_LAST)
        printf("# goal: %s\n",
               rules->stage ? slide_target_format(&target, text) : slide_goal_format(&entry->goal, text));
    if (s->common.alike.count) printf("# alike: %s\n", slide_alike_format(rules, text));
    if (rules->metric) printf("# metric: %s\n", slide_metric_name(rules->metric));
}

/* `solver` is NULL without --length. */
static bool print_boards(const settings *s, slide_solver *solver, const slide_board *goal, uint64_t state) {
    slide_entry entry = {.goal = s->common.goal};
    slide_error error;
    for (uint64_t number = 1; number <= s->boards && !ferror(stdout); number++) {
        if (interrupted()) return complain_with(EXIT_STOPPED, "interrupted");
        if (solver && !slide_scramble_to_length(solver, &entry.goal, goal->size, (unsigned)s->length, NULL,
                                                &state, &entry.board, &error))
            return complain(&error);
        if (s->walk != UNSET)
            slide_scramble_walk_in(goal, s->common.rules.metric, s->walk, &state, &entry.board);
        else if (!solver)
            slide_scramble(goal, &state, &entry.board);
        if (solver) output_begin();
        if (number == 1 && s->format == FORMAT_TEXT) print_heading(s, &entry);
        print_board(s, number, &entry);
        if (solver && !output_end()) return false;
    }
    return true;
}

static bool check_settings(const settings *s) {
    if (s->length != UNSET) return s->walk == UNSET || complain_of_usage("--length cannot go with --walk");
    return !(s->heuristics.count || s->algorithms.count || s->time_limit > 0 || s->node_limit) ||
           complain_of_usage("the options of a search count only with --length");
}

static bool run_scramble(void *context, operands given) {
    const settings *s = context;
    if (given.count) return complain_of_usage("scramble takes only options, such as --size 4x4 -n 100");
    if (!check_settings(s)) return false;
    const slide_size size = size_given(&s->common).width ? size_given(&s->common) : (slide_size){4, 4};
    slide_target target;
    slide_error error;
    if (!slide_target_of(&s->common.goal, &s->common.rules, size, &target, &error)) return complain(&error);
    uint64_t state = s->seed;
    if (state == UNSET) {
        uint32_t seed = 0;
        if (getentropy(&seed, sizeof seed))
            return error_set_errno(&error, "cannot draw a seed"), complain(&error);
        state = seed;
    }
    if (s->seed == UNSET || s->common.verbose) inform("seed %" PRIu64, state);
    slide_solver *solver = s->length == UNSET ? NULL : open_solver(s);
    const bool ok = (solver || s->length == UNSET) && print_boards(s, solver, &target.board, state);
    slide_solver_close(solver);
    return ok;
}

static const option SCRAMBLE_OPTIONS[] = {
    {"boards", 'n', OPTION_COUNT, AT(boards), "N", "How many boards (default 1)", 1, 1e15},
    {"seed", 0, OPTION_COUNT, AT(seed), "N",
     "The same seed gives the same boards on every platform (default: a random one)", 0, 1e19},
    {"walk", 0, OPTION_COUNT, AT(walk), "N", "Make N random moves from the goal instead, for easy boards", 0,
     1e7},
    {"length", 0, OPTION_COUNT, AT(length), "N",
     "Only boards whose optimal solutions have N moves, which takes a search", 0, 1e4},
    {0}};

const command SCRAMBLE = {
    "scramble",
    "",
    "Prints random solvable boards, each as likely as any other. The default size is 4x4.",
    "ida scramble --size 4x4 -n 100 --seed 1\nida scramble --size 5x5 --walk 40 | ida -\nida scramble --size "
    "3x3 --length 20 -n 5\n",
    NULL,
    {SCRAMBLE_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, HEURISTIC_OPTIONS, SEARCH_OPTIONS, FORMAT_OPTIONS,
     STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_scramble};
