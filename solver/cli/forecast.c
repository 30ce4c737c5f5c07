/* `ida forecast`: what a proof would cost, without making it. */
#include "base/text.h"
#include "input.h"
#include "overwrite_guard.h"
#include "report.h"

/* A thousand years. Samples of larger searches are too rough to quote. */
static const double TELLING_SECONDS = 3e10;

static void print_outlook(const slide_entry *entry, const slide_proof_cost *cost) {
    printf("%s: %u to %u moves; proving %u would take about %s (%s nodes)", entry->id, cost->lower_bound,
           cost->length, cost->length, rough_time_text(cost->seconds).text, count_text(cost->nodes).text);
    const slide_iteration *last = &cost->iterations[cost->iteration_count - 1];
    if (cost->iteration_count > 1 && cost->iteration_count < SLIDE_MAX_ITERATIONS)
        printf(", or %s if %u turn out to be enough",
               rough_time_text(cost->seconds * (1 - last->nodes / cost->nodes)).text, last->bound);
    putchar('\n');
}

static void print_text(const slide_entry *entry, const slide_proof_cost *cost, bool verbose) {
    if (cost->optimal || !cost->iteration_count)
        printf("%s: %u move%s, proven optimal already\n", entry->id, cost->length,
               cost->length == 1 ? "" : "s");
    else if (cost->seconds > TELLING_SECONDS)
        printf("%s: %u to %u moves; a proof is out of reach\n", entry->id, cost->lower_bound, cost->length);
    else
        print_outlook(entry, cost);
    if (!verbose) return;
    printf("    ida with %s%s\n", cost->heuristic, cost->direction == SLIDE_REVERSE ? ", from the goal" : "");
    for (unsigned i = 0; i < cost->iteration_count; i++)
        printf("    bound %u: %s nodes\n", cost->iterations[i].bound,
               count_text(cost->iterations[i].nodes).text);
}

static void print_fields(const settings *s, row *out, const slide_entry *entry,
                         const slide_proof_cost *cost) {
    row_text(out, "id", entry->id);
    row_size(out, "size", &entry->board);
    row_board(out, "board", &entry->board);
    report_goal(s, out, entry);
    row_count(out, "lower_bound", true, cost->lower_bound);
    row_count(out, "length", true, cost->length);
    row_flag(out, "optimal", cost->optimal);
    row_estimate(out, "nodes", cost->nodes);
    row_real(out, "seconds", true, cost->seconds);
    row_text(out, "heuristic", cost->heuristic);
    row_text(out, "direction", direction_name(cost->direction));
    row_iterations(out, "iterations", cost->iterations, cost->iteration_count);
    report_rules(s, out);
}

static bool run_forecast(void *context, operands given) {
    const settings *s = context;
    slide_solver *solver = check_outputs(s, given) ? open_solver(s) : NULL;
    input in = {0};
    slide_entry entry;
    bool ok = solver && input_open(&in, s, given);
    for (bool first = true; ok && input_next_solvable(&in, &entry); first = false) {
        slide_proof_cost cost;
        slide_error error;
        if (!(ok =
                  slide_forecast(solver, &entry.board, &entry.goal, NULL, &cost, &error) || complain(&error)))
            break;
        output_begin();
        row out = row_first((output_format)s->format, first);
        if (out.format == FORMAT_TEXT)
            print_text(&entry, &cost, s->common.verbose);
        else
            do print_fields(s, &out, &entry, &cost);
            while (!row_end(&out));
        ok = output_end();
    }
    input_close(&in);
    slide_solver_close(solver);
    return ok;
}

static const option FORECAST_OPTIONS[] = {{"time-limit", 0, OPTION_REAL, AT(time_limit), "S",
                                           "Seconds for finding the solution to prove (default 2)", 1e-6,
                                           1e9},
                                          {0}};

const command FORECAST = {
    "forecast",
    "BOARD|FILE|-...",
    "Says in a few seconds what proving a board optimal would cost.",
    "ida scramble --size 5x5 | ida forecast -\nida forecast hard.txt -v\n",
    "It looks briefly for a solution, and estimates the iterations below its length from samples. The time "
    "is for these threads on this machine. -v lists the iterations.",
    {FORECAST_OPTIONS, HEURISTIC_OPTIONS, IDA_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, INPUT_OPTIONS,
     FORMAT_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_forecast};
