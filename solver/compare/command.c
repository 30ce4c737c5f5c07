/* `ida compare`: every combination of heuristic and algorithm on the same boards. */
#include "cli/advice.h"
#include "cli/input.h"
#include "cli/overwrite_guard.h"
#include "cli/report.h"
#include "compare/comparison.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_BOARDS = 1000000 };
/* The ladder's default limit gives a row this long in all, and no board more than the second figure. */
static const double ROW_SECONDS = 100, BOARD_SECONDS = 10;

typedef struct {
    const settings *settings;
    comparison comparison;
    slide_solver_options options; /* but for the heuristic and algorithm */
    report report;
    size_t row, given, taken;
} session;

static size_t goal_cells(const kept_board *b) {
    return b->goal >= SLIDE_GOAL_CUSTOM ? slide_cells(b->size) : 0;
}
static size_t unnamed_bytes(const kept_board *b) {
    return b->goal == SLIDE_GOAL_PARTIAL ? howmany(slide_cells(b->size), 8) : 0;
}

static bool keep_board(comparison *c, const slide_entry *entry) {
    if (c->board_count == MAX_BOARDS) return complain_of_usage("compare is limited to %d boards", MAX_BOARDS);
    if (!(c->board_count & (c->board_count - 1))) {
        kept_board **larger = reallocarray(c->boards, 2 * c->board_count + 1, sizeof(kept_board *));
        if (!larger) return complain_of_memory();
        c->boards = larger;
    }
    const kept_board head = {entry->board.size, entry->goal.kind};
    kept_board *b = malloc(sizeof *b + slide_cells(head.size) + goal_cells(&head) + unnamed_bytes(&head) +
                           strlen(entry->id) + 1);
    if (!b) return complain_of_memory();
    *b = head;
    uint8_t *at = mempcpy(b->bytes, entry->board.tiles, slide_cells(b->size));
    at = mempcpy(at, entry->goal.custom.tiles, goal_cells(b));
    memcpy(mempcpy(at, entry->goal.unnamed, unnamed_bytes(b)), entry->id, strlen(entry->id) + 1);
    c->boards[c->board_count++] = b;
    return true;
}

static slide_entry entry_of(const kept_board *b) {
    slide_entry entry = {.board.size = b->size, .goal = {b->goal, .custom.size = b->size}};
    const uint8_t *goal = b->bytes + slide_cells(b->size), *unnamed = goal + goal_cells(b);
    memcpy(entry.board.tiles, b->bytes, slide_cells(b->size));
    memcpy(entry.goal.custom.tiles, goal, goal_cells(b));
    memcpy(entry.goal.unnamed, unnamed, unnamed_bytes(b));
    snprintf(entry.id, sizeof entry.id, "%s", (const char *)unnamed + unnamed_bytes(b));
    return entry;
}

static bool read_boards(session *run, operands given) {
    input in;
    slide_entry entry;
    bool ok = input_open(&in, run->settings, given);
    while (ok && input_next_solvable(&in, &entry)) ok = keep_board(&run->comparison, &entry);
    input_close(&in);
    return ok && run->comparison.board_count;
}

static text_list ladder_for(const settings *s, const comparison *c) {
    if (s->common.rules.metric == SLIDE_MULTI_TILE)
        return (text_list){s->textbook ? 2 : 3, {"zero", "crossings", "auto"}};
    text_list ladder = {3, {"hamming", "manhattan", "lc"}};
    bool partial = s->common.rules.stage || s->common.alike.count;
    for (size_t b = 0; b < c->board_count; b++) partial |= c->boards[b]->goal == SLIDE_GOAL_PARTIAL;
    if (partial) {
        if (!s->textbook) ladder.items[ladder.count++] = "auto";
        return ladder;
    }
    bool fifteen = true, twenty_four = true;
    for (size_t b = 0; b < c->board_count; b++) {
        const slide_size size = c->boards[b]->size;
        if (slide_cells(size) > SLIDE_MAX_TABLE_CELLS) return ladder;
        fifteen &= size.width == 4 && size.height == 4;
        twenty_four &= size.width == 5 && size.height == 5;
    }
    if (fifteen || twenty_four) ladder.items[ladder.count++] = fifteen ? "6-6-3" : "6-6-6-6";
    ladder.items[ladder.count++] = fifteen ? "7-8" : "default";
    ladder.items[ladder.count++] = fifteen ? "7-8,lc" : "default,lc";
    return ladder;
}

static void describe_settings(session *run) {
    const slide_solver_options *o = &run->options;
    comparison *c = &run->comparison;
    char *text = c->settings, goal[SLIDE_BOARD_TEXT_BYTES];
    const size_t bytes = sizeof c->settings;
    const kept_board *first = c->boards[0];
    bool one_goal = true;
    for (size_t b = 0; b < c->board_count; b++)
        one_goal &= c->boards[b]->goal == first->goal && first->goal < SLIDE_GOAL_CUSTOM;
    char size[32] = "";
    text_append(size, sizeof size, "%ux%u", first->size.width, first->size.height);
    for (size_t b = 0; b < c->board_count; b++)
        if (memcmp(&c->boards[b]->size, &first->size, sizeof(slide_size)) != 0)
            snprintf(size, sizeof size, "mixed sizes");
    text_append(text, bytes, "%zu board%s (%s), goal %s%s; slide %s. Every row: ", c->board_count,
                c->board_count == 1 ? "" : "s", size,
                one_goal ? slide_goal_format(&(slide_goal){.kind = first->goal}, goal) : "as given",
                describe_rules(run->settings).text, slide_version());
    if (o->textbook)
        text_append(text, bytes, "textbook search on one thread");
    else
        text_append(text, bytes, "%s, %s, %s",
                    o->one_thread_a_board ? "one thread a board" : "threads share boards",
                    o->no_scout ? "no scout" : "the scout",
                    o->no_prune ? "no duplicate pruning" : "duplicate pruning in IDA*");
    text_append(text, bytes, ", %s", o->no_reflect ? "no reflected look-ups" : "reflected look-ups");
    if (o->direction != SLIDE_FORWARD)
        text_append(text, bytes, ", %s",
                    o->direction == SLIDE_REVERSE ? "from the goal" : "from the cheaper end");
    if (o->time_limit > 0) text_append(text, bytes, ", at most %.3g s a board", o->time_limit);
    if (o->node_limit) text_append(text, bytes, ", at most %" PRIu64 " nodes a board", o->node_limit);
    if (o->memory_limit)
        text_append(text, bytes, ", at most %s of memory, if that is free", bytes_text(o->memory_limit).text);
    text_append(text, bytes, ".");
    for (size_t i = 0; i < run->settings->algorithms.count; i++)
        if (run->settings->algorithms.items[i] == SLIDE_BIDIRECTIONAL && !strstr(text, "backward"))
            text_append(text, bytes, " The backward side of bidirectional uses %s.",
                        o->rules->metric == SLIDE_MULTI_TILE ? "crossings in place of tables"
                                                             : "lc in place of tables and wd");
}

static bool plan(session *run) {
    const settings *s = run->settings;
    comparison *c = &run->comparison;
    const text_list heuristics = s->heuristics.count ? s->heuristics : ladder_for(s, c);
    const size_t algorithms = MAX(s->algorithms.count, 1);
    run->options = solver_options(s, NULL, SLIDE_IDA);
    if (!run->options.direction) run->options.direction = SLIDE_FORWARD;
    run->options.no_scout = !s->scout;
    run->options.one_thread_a_board = !s->share;

    if (!s->heuristics.count && s->time_limit <= 0 && !s->node_limit)
        run->options.time_limit = MIN(BOARD_SECONDS, ROW_SECONDS / (double)c->board_count);
    describe_settings(run);
    c->baseline = s->common.rules.metric == SLIDE_MULTI_TILE ? "crossings" : "lc";
    c->heuristic_count = heuristics.count;
    c->lengths = reallocarray(NULL, c->board_count, sizeof *c->lengths);
    c->configurations = calloc(heuristics.count * algorithms, sizeof *c->configurations);
    if (!c->lengths || !c->configurations) return complain_of_memory();
    for (size_t b = 0; b < c->board_count; b++) c->lengths[b] = NO_LENGTH;
    for (size_t i = 0; i < heuristics.count * algorithms; i++) {
        configuration *config = &c->configurations[c->configuration_count++];
        *config = (configuration){.spec = heuristics.items[i % heuristics.count],
                                  .algorithm = (slide_algorithm)s->algorithms.items[i / heuristics.count],
                                  .runs = calloc(c->board_count + 1, sizeof *config->runs)};
        if (!config->runs) return complain_of_memory();
        text_copy_clean(config->heuristic, sizeof config->heuristic, config->spec, strlen(config->spec));
        text_append(config->label, sizeof config->label, "%s%s%s", config->heuristic,
                    algorithms > 1 ? ", " : "",
                    algorithms > 1 ? slide_algorithm_name(config->algorithm) : "");
    }
    return true;
}

/* Opens the row's solver and its tables, so that a mistake in the last row shows before the first is run. */
static bool prepare(session *run, configuration *config, slide_solver **prepared) {
    slide_solver_options options = run->options;
    options.heuristic = config->spec;
    options.algorithm = config->algorithm;
    slide_error error;
    slide_estimation e;
    slide_solver *solver = slide_solver_open(run->settings->common.store, &options, &error);
    const slide_entry first = entry_of(run->comparison.boards[0]);
    if (solver && slide_estimate(solver, &first.board, &first.goal, &e, &error)) {
        config->table_bytes = e.table_bytes;
        config->build_seconds = e.build_seconds;
        *prepared = solver;
        return true;
    }
    slide_solver_close(solver);
    /* The ladder goes on without a rung that does not fit. */
    if (run->settings->heuristics.count || error.status != SLIDE_ERROR_MEMORY) return complain(&error);
    inform("%s; that row is not run", error.message);
    return true;
}

static bool next_board(void *context, slide_entry *entry) {
    session *run = context;
    if (run->given == run->comparison.board_count) return false;
    *entry = entry_of(run->comparison.boards[run->given++]);
    return true;
}

static void check_agreement(const session *run, size_t board) {
    const comparison *c = &run->comparison;
    const configuration *config = &c->configurations[run->row];
    for (const configuration *other = c->configurations; other < config; other++) {
        const board_run *a = &other->runs[board], *b = &config->runs[board];
        if ((a->state != RUN_SOLVED || b->lower_bound <= a->length) &&
            (b->state != RUN_SOLVED || a->lower_bound <= b->length))
            continue;
        complain_with(EXIT_UNSOLVABLE,
                      "LENGTHS DISAGREE on board %s: %s gives %s%u and %s gives %s%u; check the tables with "
                      "pdbgen verify --deep",
                      entry_of(c->boards[board]).id, other->label, a->state == RUN_SOLVED ? "" : "at least ",
                      a->lower_bound, config->label, b->state == RUN_SOLVED ? "" : "at least ",
                      b->lower_bound);
        return;
    }
}

static bool take_result(void *context, const slide_entry *entry, const slide_result *result) {
    session *run = context;
    comparison *c = &run->comparison;
    const size_t board = run->taken++;
    if (result->outcome == SLIDE_INVALID)
        return complain_of_usage("board %s: %s", entry->id, with_flags(entry->problem).text), true;

    const bool solved = result->outcome == SLIDE_SOLVED;
    c->configurations[run->row].runs[board] = (board_run){solved ? RUN_SOLVED : RUN_STOPPED,
                                                          result->limit,
                                                          solved ? result->length : 0,
                                                          result->lower_bound,
                                                          result->h0,
                                                          result->generated,
                                                          result->seconds};
    if (solved) c->lengths[board] = result->length;
    check_agreement(run, board);
    show_progress("row %zu of %zu, %s: %zu of %zu boards", run->row + 1, c->configuration_count,
                  c->configurations[run->row].label, run->taken, c->board_count);
    if (run->settings->format == FORMAT_TEXT) return true;
    slide_result named = *result;
    snprintf(named.heuristic, sizeof named.heuristic, "%s", c->configurations[run->row].heuristic);
    output_begin();
    report_result(&run->report, entry, &named);
    return output_end();
}

static bool run_rows(session *run) {
    const comparison *c = &run->comparison;
    slide_solver *solvers[MAX_REPEATS * MAX_REPEATS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < c->configuration_count; i++)
        ok = prepare(run, &c->configurations[i], &solvers[i]);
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

static bool run_compare(void *context, operands given) {
    const settings *s = context;
    if (s->scout && (s->no_scout || s->textbook))
        return complain_of_usage("--scout cannot go with --no-scout or --textbook");
    session run = {.settings = s, .report = {.settings = s, .untimed_limits = true}};
    comparison *c = &run.comparison;
    bool ok = check_outputs(s, given) && read_boards(&run, given) && plan(&run);
    if (ok && s->format != FORMAT_TEXT) inform("%s", c->settings);
    ok = ok && run_rows(&run);
    if (interrupted()) {
        text_append(c->settings, sizeof c->settings, " Interrupted before all runs were made.");
        complain_with(EXIT_STOPPED, "interrupted");
    }
    output_begin();
    if (ok && s->format == FORMAT_TEXT) print_summary(c);
    output_end();
    slide_error error;
    if (ok && s->html && !write_page(c, s->html, &error)) ok = complain(&error);
    for (size_t i = 0; i < c->configuration_count; i++) free(c->configurations[i].runs);
    free(c->configurations);
    free(c->lengths);
    for (size_t b = 0; b < c->board_count; b++) free(c->boards[b]);
    free(c->boards);
    return ok;
}

static const option COMPARE_OPTIONS[] = {
    {"html", 0, OPTION_TEXT, AT(html), "FILE",
     .help = "Also write one self-contained page with the table and three charts"},
    {"scout", 0, OPTION_FLAG, AT(scout), .help = "Use the scout, which compare leaves out by default"},
    {"share-boards", 0, OPTION_FLAG, AT(share),
     .help = "Let threads share a board; by default each has its own"},
    {0}};

const command COMPARE = {
    "compare",
    "BOARD|FILE|-...",
    "Runs every combination of the repeated -H and -a on the same boards, and compares them.",
    "ida compare boards.txt\n"
    "ida compare boards.txt -H manhattan -H lc -H 6-6-3 -H 7-8 --html report.html\n"
    "ida compare boards.txt -H lc -a ida -a astar -a bidirectional --time-limit 10 --format csv\n",
    "Without -H it runs the ladder for the size (on 4x4: hamming, manhattan, lc, 6-6-3, 7-8 and 7-8,lc) and, "
    "unless a limit is given, allows "
    "each row 100 s, divided among the boards, and at most 10 s a board. csv and jsonl give a row for each "
    "board and configuration.",
    {COMPARE_OPTIONS, HEURISTIC_OPTIONS, SEARCH_OPTIONS, IDA_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS,
     INPUT_OPTIONS, FORMAT_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_compare};
