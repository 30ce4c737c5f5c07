/* `ida scramble`: random boards. */
#include "row.h"

#include <inttypes.h>
#include <sys/random.h>

static void print_board(const settings *s, uint64_t number, const slide_board *board,
                        const slide_board *goal) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (s->format == FORMAT_TEXT) puts(slide_board_format(board, text));
    snprintf(text, sizeof text, "%" PRIu64, number);
    for (row out = row_first((output_format)s->format, number == 1); s->format != FORMAT_TEXT;) {
        row_text(&out, "id", text);
        row_size(&out, "size", board);
        row_board(&out, "board", board);
        row_board(&out, "goal", goal);
        if (row_end(&out)) break;
    }
}

static bool run_scramble(void *context, operands given) {
    const settings *s = context;
    if (given.count) return complain_of_usage("scramble takes only options, such as --size 4x4 -n 100");
    const slide_goal *wanted = &s->common.goal;
    const slide_size size = s->common.size_text                 ? s->common.size
                            : wanted->kind == SLIDE_GOAL_CUSTOM ? wanted->custom.size
                                                                : (slide_size){4, 4};
    slide_board goal, board;
    slide_error error;
    if (!slide_goal_board(wanted, size, &goal, &error)) return complain(&error);
    uint64_t state = s->seed;
    if (state == UNSET) {
        uint32_t seed = 0;
        if (getentropy(&seed, sizeof seed))
            return error_set_errno(&error, "cannot draw a seed"), complain(&error);
        state = seed;
    }
    if (s->seed == UNSET || s->common.verbose) inform("seed %" PRIu64, state);
    char text[SLIDE_BOARD_TEXT_BYTES];
    /* With this, ida solves the boards for the goal that they were made for. */
    if (s->format == FORMAT_TEXT && wanted->kind != SLIDE_GOAL_LAST)
        printf("# goal: %s\n", slide_goal_format(wanted, text));
    for (uint64_t number = 1; number <= s->boards && !ferror(stdout); number++) {
        if (interrupted()) return complain_with(EXIT_STOPPED, "interrupted");
        if (s->walk == UNSET)
            slide_scramble(&goal, &state, &board);
        else
            slide_scramble_walk(&goal, s->walk, &state, &board);
        print_board(s, number, &board, &goal);
    }
    return true;
}

static const option SCRAMBLE_OPTIONS[] = {
    {"boards", 'n', OPTION_COUNT, AT(boards), "N", "How many boards (default 1)", 1, 1e15},
    {"seed", 0, OPTION_COUNT, AT(seed), "N",
     "The same seed gives the same boards on every platform (default: a random one)", 0, 1e19},
    {"walk", 0, OPTION_COUNT, AT(walk), "N", "Make N random moves from the goal instead, for easy boards", 0,
     1e7},
    {0}};

const command SCRAMBLE = {
    "scramble",
    "",
    "Prints random solvable boards, each as likely as any other. The default size is 4x4.",
    "ida scramble --size 4x4 -n 100 --seed 1\nida scramble --size 5x5 --walk 40 | ida -\n",
    NULL,
    {SCRAMBLE_OPTIONS, BOARD_OPTIONS, FORMAT_OPTIONS, VOICE_OPTIONS},
    run_scramble};
