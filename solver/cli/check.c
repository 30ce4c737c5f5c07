/* `ida check BOARD MOVES`: replaying someone's moves, and reviewing them. */
#include "base/file.h"
#include "base/text.h"
#include "input.h"
#include "overwrite_guard.h"
#include "playback.h"
#include "report.h"
#include "verdict.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool solves(const verdict *v, const slide_replay *replay) {
    return !replay->illegal[0] && slide_target_reached(&v->target, &replay->board);
}

/* Moves that go on past a partial goal are for the next stage. */
static void stop_at_goal(verdict *v) {
    slide_replay *replay = &v->replay;
    v->further_steps = replay->length;
    for (replay->board = v->entry.board, replay->length = 0;
         !slide_target_reached(&v->target, &replay->board); v->further_steps--)
        slide_board_move(&replay->board, (slide_move)v->steps[replay->length++]);
}

static bool find_optimum(slide_solver *solver, verdict *v, slide_error *error) {
    slide_result result;
    if (!slide_solve(solver, &v->entry.board, &v->entry.goal, &result, error)) return false;
    v->optimum = (slide_distance){result.lower_bound, (unsigned)MIN(result.length, v->length)};
    v->limit = result.limit;
    slide_result_free(&result);
    return true;
}

/* Past 4x4 one proof can take days, so a review that is given no limit shares a minute among its boards. */
static double review_limit(const settings *s, const verdict *v) {
    if (s->time_limit > 0 || s->node_limit || slide_cells(v->entry.board.size) <= 16) return 0;
    const double seconds = 60.0 / ((double)v->length + 1);
    inform("each board of the review gets %s; --time-limit gives it more", seconds_text(seconds).text);
    return seconds;
}

static bool review(const settings *s, slide_solver *solver, verdict *v, slide_error *error) {
    if (!(v->distances = calloc(v->length + 1, sizeof *v->distances))) return fail_memory(error);
    if (!slide_review(solver, &v->entry.board, &v->entry.goal, v->steps, v->replay.length,
                      &(slide_call_options){.time_limit = review_limit(s, v)}, v->distances, error))
        return false;
    v->optimum = v->distances[0];
    return true;
}

static bool search(const settings *s, verdict *v) {
    slide_solver *solver = open_solver(s);
    slide_error error;
    v->has_optimum =
        solver &&
        ((s->review ? review(s, solver, v, &error) : find_optimum(solver, v, &error)) || complain(&error));
    slide_solver_close(solver);
    const slide_distance *d = s->review ? v->distances : &v->optimum;
    for (size_t i = 0; v->has_optimum && i <= (s->review ? v->length : 0); i++)
        if (!is_exact(d[i])) exit_with_at_least(EXIT_STOPPED);
    return v->has_optimum;
}

static bool check(const settings *s, verdict *v, const char *moves, slide_notation notation) {
    const slide_board *board = &v->entry.board;
    slide_replay other;
    slide_error error;
    v->target = target_of(s, &v->entry);
    if (!slide_moves_parse(board, moves, notation, &v->replay, &v->steps, &error)) return complain(&error);
    if (v->target.partial && solves(v, &v->replay)) stop_at_goal(v);
    v->length = slide_moves_length(v->steps, v->replay.length, v->target.metric);
    v->solvable = slide_target_solvable(&v->target, board);
    v->solved = solves(v, &v->replay);
    v->solved_other_way = !v->solved &&
                          slide_moves_replay(board, moves, other_letters(v->replay.notation), &other, NULL) &&
                          solves(v, &other);
    if (!v->solved) exit_with_at_least(EXIT_UNSOLVABLE);
    print_replay(s, v);
    if ((s->review ? v->solvable : s->optimal && v->solved) && !search(s, v)) return false;
    output_begin();
    const bool ok =
        print_findings(s, v) &&
        playback(s, &(recording){board, &v->target, v->steps, v->replay.length, .distances = v->distances});
    return output_end() && ok;
}

/* The board that the moves solve as a whole, even if only a stage of it is asked about. */
static bool deduce_board(const settings *s, const char *moves, slide_notation notation, slide_entry *entry) {
    slide_target target;
    slide_error error;
    *entry = (slide_entry){.goal = s->common.goal};
    if (!slide_target_of(&entry->goal, &s->common.rules, size_given(&s->common), &target, &error))
        return complain(&error);
    if (entry->goal.kind == SLIDE_GOAL_PARTIAL)
        return complain_of_usage(
            "moves alone do not tell the board where the goal leaves tiles unnamed; give the board too");
    if (!moves[strspn(moves, " \t\r\n")])
        return complain_of_usage("there are no moves to tell the board from");
    if (slide_moves_origin(&target.board, moves, notation, &entry->board, &error)) return true;
    const slide_notation other = other_letters(notation);
    if (slide_moves_origin(&target.board, moves, other, &entry->board, NULL))
        error_append(&error, "; they do solve one if U, D, L and R say %s: use --notation %s",
                     notation_meaning(other), word_of(NOTATION_WORDS, other).text);
    return complain(&error);
}

/* The operands joined, or the file that a single one names. NULL after complaining. */
static char *read_moves(operands given) {
    const char *first = given.items[0];
    char *moves = NULL;
    slide_error error;
    if (given.count == 1 && (strcmp(first, "-") == 0 || file_is_meant(first))) {
        if (!(moves = read_text(first, 8 * (size_t)SLIDE_MAX_MOVES, &error))) complain(&error);
        return moves;
    }
    size_t size = 0;
    FILE *joined = open_memstream(&moves, &size);
    for (int i = 0; joined && i < given.count; i++) fprintf(joined, "%s ", given.items[i]);
    if (joined && !fclose(joined)) return moves;
    free(moves);
    return (void)complain_of_memory(), NULL;
}

/* Moves may be typed as several arguments, and no board is written in their letters alone. */
static bool has_board(operands given) {
    if (given.count < 2) return false;
    const char *first = given.items[0];
    return file_exists(first) || !*first || !strchr("UDLRudlr", *first) ||
           first[strspn(first, "UDLRudlr0123456789,")];
}

static bool run_check(void *context, operands given) {
    const settings *s = context;
    verdict v = {.deduced = !has_board(given)};
    if (!given.count || (v.deduced && !size_given(&s->common).width))
        return complain_of_usage("check takes a board, in quotes, and its moves, or --size and the moves "
                                 "alone; see ida check --help");
    if (!s->optimal && !s->review &&
        (s->heuristics.count || s->algorithms.count || s->time_limit > 0 || s->node_limit))
        inform(
            "nothing is searched without --optimal or --review, so the options of the search are not used");
    if (!check_playback(s) || !check_outputs(s, given) ||
        !(v.deduced || input_single(s, (operands){1, given.items}, &v.entry)))
        return false;
    char *moves = read_moves(v.deduced ? given : (operands){given.count - 1, given.items + 1});
    if (!moves) return false;
    const slide_notation notation =
        s->notation == NO_NOTATION ? slide_moves_notation(moves) : (slide_notation)s->notation;
    const bool ok =
        (!v.deduced || deduce_board(s, moves, notation, &v.entry)) && check(s, &v, moves, notation);
    free(v.steps);
    free(v.distances);
    free(moves);
    return ok;
}

static const option CHECK_OPTIONS[] = {
    {"optimal", 0, OPTION_FLAG, AT(optimal),
     .help = "Also solve the board, and say by how much the moves exceed the optimum"},
    {"review", 0, OPTION_FLAG, AT(review),
     .help = "Give the optimal distance after each move, and mark the wasted moves"},
    {0}};

const command CHECK = {"check",
                       "[BOARD] MOVES",
                       "Replays moves and says whether they solve the board.",
                       "ida check \"1 2 3/4 5 6/0 7 8\" RR\n"
                       "ida check \"1 2 3/4 5 6/0 7 8\" L2 --optimal\n"
                       "ida check \"1 2 3/4 5 6/0 7 8\" \"7 8\"\n"
                       "ida check --size 4x4 solve.txt --review --svg review.svg\n",
                       "MOVES may be a file, or - for standard input. With --size and no board, the board is "
                       "the one that they solve. Without --notation, numbers are the "
                       "tiles moved, letters with counts are slidy "
                       "notation, and plain letters say where the blank goes.",
                       {CHECK_OPTIONS, PLAYBACK_OPTIONS, NOTATION_OPTIONS, FORMAT_OPTIONS, BOARD_OPTIONS,
                        RULE_OPTIONS, INPUT_OPTIONS, HEURISTIC_OPTIONS, SEARCH_OPTIONS, IDA_OPTIONS,
                        STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
                       run_check};
