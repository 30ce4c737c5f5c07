/* `ida BOARD...`: solving boards. */
#include "base/machine.h"
#include "base/text.h"
#include "cli/advice.h"
#include "input.h"
#include "length_check.h"
#include "overwrite_guard.h"
#include "playback.h"
#include "report.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const settings *settings;
    input input;
    report report;
    length_check lengths;
    slide_entry only; /* the board that was read ahead, for --svg */
    uint64_t given, outcomes[SLIDE_INVALID + 1], generated;
    bool out_of_reach;
} session;

static bool next_board(void *context, slide_entry *entry) {
    session *run = context;
    if (!run->settings->svg) return input_next(&run->input, entry);
    *entry = run->only;
    return !run->given++;
}

static bool play_back(const settings *s, const slide_entry *entry, const slide_result *result) {
    if (!s->show && !s->play && !s->svg) return true;
    const slide_target target = target_of(s, entry);
    return playback(
        s, &(recording){&entry->board, &target, result->moves, result->steps, .optimal = result->optimal});
}

static bool take_result(void *context, const slide_entry *entry, const slide_result *result) {
    static const exit_code codes[] = {EXIT_DONE, EXIT_UNSOLVABLE, EXIT_STOPPED, EXIT_USAGE};
    session *run = context;
    exit_with_at_least(codes[result->outcome]);
    if (result->outcome == SLIDE_INVALID) complain_of_usage("%s", with_flags(entry->problem).text);
    if (run->settings->svg && !result->moves)
        inform("there is no solution to draw, so %s is not written", run->settings->svg);
    if (run->settings->check_lengths && result->outcome != SLIDE_INVALID && length_is_given(entry))
        length_check_add(&run->lengths, entry, result, "the search");
    run->outcomes[result->outcome]++;
    run->out_of_reach |= result->limit == SLIDE_OUT_OF_REACH;
    run->generated += result->generated;
    output_begin();
    report_result(&run->report, entry, result);
    const bool shown = !result->moves || play_back(run->settings, entry, result);
    return output_end() && shown && (!run->report.failed || complain_of_memory());
}

static void summarise(const session *run, double seconds) {
    static const char *const names[] = {"solved", "unsolvable", "stopped", "invalid"};
    char counts[160] = "";
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (run->outcomes[i])
            text_append(counts, sizeof counts, "%" PRIu64 " %s, ", run->outcomes[i], names[i]);
    inform("%s%s nodes in %s", counts, count_text((double)run->generated).text, seconds_text(seconds).text);
}

static void advise_on_reach(const settings *s) {
    inform("proving a solution optimal would take over a year%s%s",
           s->heuristics.count ? " with this heuristic" : "",
           s->all || s->count || s->next
               ? ""
               : "; for a shorter one, give it more time, as with --fast --time-limit 60");
}

static bool check_settings(const settings *s) {
    if (!check_playback(s)) return false;
    if (s->next && (s->all || s->count)) return complain_of_usage("--next cannot go with --all or --count");
    if (s->max_solutions && !s->all) return complain_of_usage("--max-solutions needs --all");
    if (s->checkpoint_every > 0 && !s->checkpoint)
        return complain_of_usage("--checkpoint-every needs --checkpoint");
    return true;
}

static bool solve_all(session *run, slide_solver *solver) {
    const settings *s = run->settings;
    const double start = machine_seconds();
    const slide_batch batch = {.context = run,
                               .next = next_board,
                               .done = take_result,
                               .checkpoint = s->checkpoint,
                               .checkpoint_every = s->checkpoint_every,
                               .link = s->link};
    slide_error error;
    if (!slide_solve_batch(solver, &batch, &error)) return complain(&error);
    if (run->report.printed > 1 && !ferror(stdout) && run->settings->format == FORMAT_TEXT)
        summarise(run, machine_seconds() - start);
    if (s->check_lengths) inform("lengths against the input's: %s", length_check_text(&run->lengths).text);
    if (run->out_of_reach) advise_on_reach(s);
    return !interrupted() || complain_with(EXIT_STOPPED, "interrupted");
}

static bool run_solve(void *context, operands given) {
    const settings *s = context;
    session run = {.settings = s, .report = {.settings = s}};
    slide_solver *solver =
        check_settings(s) && (is_worker_rank(s) || check_outputs(s, given)) ? open_solver(s) : NULL;
    if (!solver) return false;
    slide_error error;
    const bool ok = is_worker_rank(s)
                        ? slide_serve(solver, s->link, &error) || complain(&error)
                        : (s->svg ? input_single(s, given, &run.only) : input_open(&run.input, s, given)) &&
                              solve_all(&run, solver);
    input_close(&run.input);
    slide_solver_close(solver);
    return ok;
}

static const option SOLVE_OPTIONS[] = {
    {"all", 0, OPTION_FLAG, AT(all), .help = "List every optimal solution, in a fixed order"},
    {"count", 0, OPTION_FLAG, AT(count), .help = "Count the optimal solutions"},
    {"next", 0, OPTION_FLAG, AT(next), .help = "List every first move that begins an optimal solution"},
    {"max-solutions", 0, OPTION_COUNT, AT(max_solutions), "N",
     "List at most this many (default 100000); all are still counted", 1, 1e12},
    {"checkpoint", 0, OPTION_TEXT, AT(checkpoint), "FILE",
     .help = "Save progress there, and resume from it if it exists"},
    {"checkpoint-every", 0, OPTION_REAL, AT(checkpoint_every), "S", "Seconds between saves (default 60)",
     0.01, 1e9},
    {0}};

const command SOLVE = {NULL,
                       "BOARD|FILE|-...",
                       "Solves each board in the fewest moves. `ida solve` is the same.",
                       "ida \"0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\"\n"
                       "ida \"8 6 7/2 5 4/3 0 1\" --notation slidy --show\n"
                       "ida \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\" --metric multi --stage fringe\n"
                       "ida scramble --size 10x10 | ida - --fast\n"
                       "ida boards.txt --goal first -H 7-8,lc --format jsonl\n"
                       "ida hard.txt --time-limit 3600 --checkpoint hard.ckpt\n",
                       "A board lists the tile in each cell, row by row, with 0 for the blank: on one line "
                       "(with / between rows unless it is square), as a "
                       "grid, or as JSON or CSV. A board labelled Goal is the goal of the one above it. A "
                       "line may have an id before the tiles and results after "
                       "them. A file may say \"# goal: first\" and "
                       "\"# size: 4x3\". Boards have up to 256 cells, and tables serve up to 32.",
                       {BOARD_OPTIONS, RULE_OPTIONS, INPUT_OPTIONS, HEURISTIC_OPTIONS, SEARCH_OPTIONS,
                        IDA_OPTIONS, INEXACT_OPTIONS, SOLVE_OPTIONS, LENGTH_OPTIONS, PLAYBACK_OPTIONS,
                        NOTATION_OPTIONS, FORMAT_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
                       run_solve};
