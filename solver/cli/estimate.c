/* `ida estimate`: each heuristic's value for a board, without solving it. */
#include "input.h"
#include "overwrite_guard.h"
#include "report.h"

static void print_pdb(const slide_view_value *pdb, const slide_board *goal) {
    printf("    %s%s: %u\n", pdb->partition.name, pdb->reflected ? ", reflected" : "", pdb->value);
    for (unsigned g = 0; g < pdb->partition.group_count && !pdb->partition.coloured; g++) {
        slide_partition alone = {.group_count = 1, .groups = {pdb->partition.groups[g]}};
        char tiles[SLIDE_NAME_BYTES];
        printf("      tiles %s: %u\n", slide_partition_format(&alone, goal, tiles), pdb->group_values[g]);
    }
    if (pdb->uncovered) printf("      the other tiles: %u\n", pdb->uncovered);
}

static bool is_like_no_other(const slide_target *target, unsigned home) {
    unsigned alike = 0;
    for (unsigned cell = 0; cell < slide_cells(target->board.size); cell++)
        alike += target->colours[cell] == target->colours[home];
    return alike == 1;
}

static void print_conflict(const slide_conflict *c, const slide_board *board, const slide_target *target) {
    const slide_board *goal = &target->board;
    const unsigned width = board->size.width, step = c->is_row ? 1 : width,
                   first = c->is_row ? c->index * width : c->index;
    const unsigned end = c->is_row ? first + width : slide_cells(board->size);
    printf("    %s %u: +%u, as %u of the tiles", c->is_row ? "row" : "column", c->index + 1U, 2U * c->removed,
           c->removed);
    for (unsigned cell = first; cell < end; cell += step)
        for (unsigned home = first; home < end; home += step)
            if (board->tiles[cell] && board->tiles[cell] == goal->tiles[home] &&
                is_like_no_other(target, home))
                printf(" %u", board->tiles[cell]);
    puts(" must leave it");
}

static void print_parts(const settings *s, const slide_entry *entry, const slide_estimation *e) {
    const slide_target target = target_of(s, entry);
    if (e->value > e->manhattan && target.metric == SLIDE_SINGLE_TILE)
        printf("    Manhattan distance: %u\n", e->manhattan);
    for (unsigned i = 0; i < e->conflict_count; i++) print_conflict(&e->conflicts[i], &entry->board, &target);
    if (e->walking_rows + e->walking_columns)
        printf("    walking distance: %u vertical and %u horizontal moves\n", e->walking_rows,
               e->walking_columns);
    for (unsigned i = 0; i < e->view_count; i++) print_pdb(&e->views[i], &target.board);
}

typedef struct {
    const settings *settings;
    size_t count;
    slide_solver *solvers[MAX_REPEATS];
    uint64_t rows;
} estimator;

static void print_value(estimator *run, const slide_entry *entry, const slide_estimation *e) {
    const settings *s = run->settings;
    if (s->format == FORMAT_TEXT) printf("  %-12s %u\n", e->heuristic, e->value);
    if (s->format == FORMAT_TEXT && s->common.verbose) print_parts(s, entry, e);
    for (row out = row_first((output_format)s->format, !run->rows++); s->format != FORMAT_TEXT;) {
        row_text(&out, "id", entry->id);
        row_size(&out, "size", &entry->board);
        row_board(&out, "board", &entry->board);
        row_text(&out, "heuristic", e->heuristic);
        row_count(&out, "h0", true, e->value);
        report_rules(s, &out);
        if (row_end(&out)) break;
    }
}

/* Tables have no value for an unsolvable board, so the library refuses those heuristics. */
static bool estimate_board(estimator *run, const slide_entry *entry, bool solvable) {
    slide_error error;
    char text[SLIDE_BOARD_TEXT_BYTES];
    for (size_t i = 0, printed = 0; i < run->count; i++) {
        slide_estimation e;
        const bool known = slide_estimate(run->solvers[i], &entry->board, &entry->goal, &e, &error);
        if (!known && (solvable || error.status != SLIDE_ERROR_INPUT)) return complain(&error);
        if (!known) continue;
        output_begin();
        if (!printed++ && run->settings->format == FORMAT_TEXT)
            printf("%s: %s, goal %s\n", entry->id, slide_board_format(&entry->board, text),
                   describe_goal(run->settings, &entry->goal).text);
        print_value(run, entry, &e);
        if (!output_end()) return false;
    }
    return true;
}

static bool run_estimate(void *context, operands given) {
    const settings *s = context;
    const text_list names = s->heuristics.count ? s->heuristics
                            : s->common.rules.metric == SLIDE_MULTI_TILE
                                ? (text_list){2, {"crossings", "auto"}}
                                : (text_list){4, {"hamming", "manhattan", "lc", "auto"}};
    estimator run = {.settings = s};
    slide_error error;
    bool ok = true;
    for (; ok && run.count < names.count; run.count++) {
        const slide_solver_options options = solver_options(s, names.items[run.count], SLIDE_IDA);
        ok = (run.solvers[run.count] = slide_solver_open(s->common.store, &options, &error)) ||
             complain(&error);
    }
    input in = {0};
    slide_entry entry;
    ok = ok && check_outputs(s, given) && input_open(&in, s, given);
    for (bool solvable; ok && input_next_valid(&in, &entry, &solvable);)
        ok = estimate_board(&run, &entry, solvable);
    input_close(&in);
    for (size_t i = 0; i < run.count; i++) slide_solver_close(run.solvers[i]);
    return ok;
}

const command ESTIMATE = {
    "estimate",
    "BOARD|FILE|-...",
    "Prints each heuristic's value for a board, without solving it.",
    "ida estimate \"0 8 7/6 5 4/3 2 1\" -H manhattan -H lc -v\nida estimate boards.txt "
    "-H lc -H 7-8 --format csv\n",
    "Each -H is one heuristic; the default is hamming, manhattan, lc and the size's "
    "default partition, or under --metric multi crossings and auto. An unsolvable board gets the values that "
    "need no table. -v shows the conflicts and the groups' values.",
    {HEURISTIC_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, INPUT_OPTIONS, FORMAT_OPTIONS, STORE_OPTIONS,
     MACHINE_OPTIONS, VOICE_OPTIONS},
    run_estimate};
