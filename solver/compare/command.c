/* `ida compare`: every row on the same boards. */
#include "cli/advice.h"
#include "cli/length_check.h"
#include "cli/overwrite_guard.h"
#include "cli/report.h"
#include "compare/summary.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    comparison comparison;
    report report;
    length_check lengths;
    size_t row, given, taken;
} session;

/* A name may later stand for other groups, so the summary has those too. */
static void note_partitions(comparison *c, configuration *config, const slide_entry *first,
                            const slide_estimation *e) {
    const slide_target target = target_of(c->given, first);
    for (const slide_view_value *view = e->views; view < e->views + e->view_count; view++) {
        char groups[SLIDE_NAME_BYTES];
        if (view->reflected) continue;
        if (config->options.direction != SLIDE_REVERSE) /* whose goal is each board */
            text_append(config->partitions, sizeof config->partitions, "%s%s = %s",
                        config->partitions[0] ? "; " : "", view->partition.name,
                        slide_partition_format(&view->partition, &target.board, groups));
        bool known = c->partition_count == MOST_DRAWINGS;
        for (const slide_partition *p = c->partitions; p < c->partitions + c->partition_count; p++)
            known |= strcmp(p->name, view->partition.name) == 0 &&
                     memcmp(p->groups, view->partition.groups, sizeof p->groups) == 0;
        if (!known) c->partitions[c->partition_count++] = view->partition;
    }
}

/* Opens the row's solver and its tables, so that a mistake in the last row shows before the first is run. */
static bool prepare(comparison *c, configuration *config, slide_solver **prepared) {
    slide_error error;
    slide_estimation e;
    slide_solver *solver =
        slide_solver_open(config->store ? config->store : c->given->common.store, &config->options, &error);
    const slide_entry first = entry_of(c->boards[0]);
    if (solver && slide_estimate(solver, &first.board, &first.goal, &e, &error)) {
        config->table_bytes = e.table_bytes;
        config->build_seconds = e.build_seconds;
        note_partitions(c, config, &first, &e);
        *prepared = solver;
        return true;
    }
    slide_solver_close(solver);
    /* The ladder goes on without a rung that does not fit. */
    if (c->given->heuristics.count || c->given->rows.count || error.status != SLIDE_ERROR_MEMORY)
        return complain(&error);
    inform("%s; that row is not run", error.message);
    return true;
}

static bool next_board(void *context, slide_entry *entry) {
    session *run = context;
    if (run->given == run->comparison.board_count) return false;
    *entry = entry_of(run->comparison.boards[run->given++]);
    return true;
}

static void check_agreement(const comparison *c, const configuration *config, size_t board) {
    for (const configuration *other = c->configurations; other < config; other++) {
        const configuration *shorter = other->runs[board].lower_bound < config->runs[board].lower_bound
                                           ? other
                                           : config,
                            *longer = shorter == config ? other : config;
        const board_run *found = &shorter->runs[board], *proven = &longer->runs[board];
        if (found->state != RUN_SOLVED || proven->lower_bound <= found->length) continue;
        complain_with(EXIT_UNSOLVABLE,
                      "LENGTHS DISAGREE on board %s: %s gives %u and %s gives %s%u; check the tables with "
                      "pdbgen verify --deep",
                      entry_of(c->boards[board]).id, shorter->label, found->length, longer->label,
                      proven->length == proven->lower_bound ? "" : "at least ", proven->lower_bound);
        return;
    }
}

static bool print_record(session *run, const configuration *config, const slide_entry *entry,
                         slide_result result) {
    memcpy(result.heuristic, config->heuristic, sizeof result.heuristic);
    output_begin();
    row out = row_first((output_format)run->comparison.given->format, !run->report.printed++);
    do {
        report_fields(&run->report, &out, entry, &result);
        row_text(&out, "row", config->label);
        row_text(&out, "settings", config->settings);
    } while (!row_end(&out));
    return output_end();
}

static bool take_result(void *context, const slide_entry *entry, const slide_result *result) {
    session *run = context;
    comparison *c = &run->comparison;
    const configuration *config = &c->configurations[run->row];
    const size_t board = run->taken++;
    if (result->outcome == SLIDE_INVALID)
        return complain_of_usage("board %s: %s", entry->id, with_flags(entry->problem).text), true;
    const bool solved = result->outcome == SLIDE_SOLVED;
    config->runs[board] = (board_run){solved ? RUN_SOLVED : RUN_STOPPED,
                                      result->limit,
                                      solved ? result->length : 0,
                                      result->lower_bound,
                                      result->h0,
                                      result->generated,
                                      result->seconds};
    if (solved && result->optimal) c->lengths[board] = result->length;
    check_agreement(c, config, board);
    if (c->given->check_lengths) length_check_add(&run->lengths, entry, result, config->label);
    show_progress("row %zu of %zu, %s: %zu of %zu boards", run->row + 1, c->configuration_count,
                  config->label, run->taken, c->board_count);
    return c->given->format == FORMAT_TEXT || print_record(run, config, entry, *result);
}

static bool run_rows(session *run) {
    comparison *c = &run->comparison;
    slide_solver *solvers[MAX_REPEATS * (MAX_REPEATS + 1)] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < c->configuration_count; i++)
        ok = prepare(c, &c->configurations[i], &solvers[i]);
    for (; ok && run->row < c->configuration_count && !interrupted() && !ferror(stdout); run->row++) {
        slide_error error;
        run->given = run->taken = 0;
        ok = !solvers[run->row] ||
             slide_solve_batch(solvers[run->row],
                               &(slide_batch){.context = run, .next = next_board, .done = take_result},
                               &error) ||
             complain(&error);
    }
    for (size_t i = 0; i < c->configuration_count; i++) slide_solver_close(solvers[i]);
    return ok || run->row;
}

/* One output that fails does not cost the others. */
static void write_outputs(const comparison *c) {
    const settings *s = c->given;
    slide_error error;
    output_begin();
    if (s->format == FORMAT_TEXT) print_summary(c);
    output_end();
    for (const char *const *file = s->summaries.items; file < s->summaries.items + s->summaries.count; file++)
        if (!write_text(*file, summary_writer(*file), c, &error)) complain(&error);
    if (s->html && !write_text(s->html, write_page, c, &error)) complain(&error);
}

static void comparison_free(comparison *c) {
    for (size_t i = 0; i < c->configuration_count; i++) {
        slide_store_close(c->configurations[i].store);
        free(c->configurations[i].spec);
        free(c->configurations[i].runs);
    }
    free(c->configurations);
    free(c->lengths);
    for (size_t b = 0; b < c->board_count; b++) free(c->boards[b]);
    free(c->boards);
}

static bool run_compare(void *context, operands given) {
    const settings *s = context;
    for (size_t i = 0; i < s->summaries.count; i++)
        if (!summary_writer(s->summaries.items[i]))
            return complain_of_usage("--summary takes a file that ends in .csv, .md or .tex, not %s",
                                     s->summaries.items[i]);
    session run = {.comparison.given = s, .report = {.settings = s, .untimed_limits = true}};
    comparison *c = &run.comparison;
    bool ok = check_outputs(s, given) && read_boards(c, given) && plan_rows(c, given);
    if (ok && s->format != FORMAT_TEXT) inform("%s", c->description);
    ok = ok && run_rows(&run);
    if (ok && s->check_lengths) {
        inform("lengths against the input's: %s", length_check_text(&run.lengths).text);
        text_append(c->description, sizeof c->description, " Lengths against the input's, over all rows: %s.",
                    length_check_text(&run.lengths).text);
    }
    if (ok) summarise(c);
    if (interrupted()) {
        text_append(c->description, sizeof c->description,
                    " Interrupted: the means are over the boards that were begun.");
        complain_with(EXIT_STOPPED, "interrupted");
    }
    if (ok) write_outputs(c);
    comparison_free(c);
    return ok;
}

static const option COMPARE_OPTIONS[] = {
    {"row", 0, OPTION_TEXTS, AT(rows), "OPTIONS",
     .help = "One more row, with search options of its own, such as \"-H 7-8 --no-reflect\""},
    {"baseline", 0, OPTION_COUNT, AT(baseline), "N",
     "Gains are over row N, from 1 (default: the first with lc, else row 1)", 1, 1e6},
    {"summary", 0, OPTION_TEXTS, AT(summaries), "FILE",
     .help = "Also write the table as .csv, .md or .tex; may be repeated"},
    {"html", 0, OPTION_TEXT, AT(html), "FILE",
     .help = "Also write one self-contained page with the table, the partitions and three charts"},
    {0}};

const command COMPARE = {
    "compare",
    "BOARD|FILE|-...",
    "Runs every combination of the repeated -H and -a on the same boards, and compares them.",
    "ida compare boards.txt\n"
    "ida compare boards.txt -H manhattan -H lc -H 6-6-3 -H 7-8 --html report.html\n"
    "ida compare boards.txt --textbook -H 7-8 --row \"-H 7-8 --no-reflect\" --summary table.tex\n"
    "ida compare boards.txt -H lc -a ida -a astar -a bidirectional --time-limit 10 --format csv\n",
    "Without -H or --row it runs the ladder for the size (on 4x4: hamming, manhattan, lc, 6-6-3, 7-8 and "
    "7-8,lc) and, "
    "unless a limit is given, allows "
    "each row 100 s, divided among the boards, and at most 10 s a board. csv and jsonl give a row for each "
    "board and configuration.",
    {COMPARE_OPTIONS, LENGTH_OPTIONS, HEURISTIC_OPTIONS, SEARCH_OPTIONS, IDA_OPTIONS, INEXACT_OPTIONS,
     SHARING_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, INPUT_OPTIONS, FORMAT_OPTIONS, STORE_OPTIONS,
     MACHINE_OPTIONS, VOICE_OPTIONS},
    run_compare};
