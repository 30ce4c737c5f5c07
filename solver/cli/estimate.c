/* `ida estimate`: each heuristic's value for a board, without solving it. */
#include "input.h"
#include "overwrite_guard.h"
#include "report.h"

static void print_pdb(const slide_view_value *pdb, const slide_board *goal) {
    printf("    %s%s: %u\n", pdb->partition.name, pdb->reflected ? ", reflected" : "", pdb->value);
    for (unsigned g = 0; g < pdb->partition.group_count; g++) {
        slide_partition alone = {.group_count = 1, .groups = {pdb->partition.groups[g]}};
        char tiles[SLIDE_NAME_BYTES];
        printf("      tiles %s: %u\n", slide_partition_format(&alone, goal, tiles), pdb->group_values[g]);
    }
    if (pdb->uncovered) printf("      the other tiles: %u\n", pdb->uncovered);
}

static void print_conflict(const slide_conflict *c, const slide_board *board, const slide_board *goal) {
    const unsigned width = board->size.width, step = c->is_row ? 1 : width,
                   first = c->is_row ? c->index * width : c->index;
    const unsigned end = c->is_row ? first + width : slide_cells(board->size);
    printf("    %s %u: +%u, as %u of the tiles", c->is_row ? "row" : "column", c->index + 1U, 2U * c->removed,
           c->removed);
    for (unsigned cell = first; cell < end; cell += step)
        for (unsigned home = first; home < end; home += step)
            if (board->tiles[cell] && board->tiles[cell] == goal->tiles[home])
                printf(" %u", board->tiles[cell]);
    puts(" must leave it");
}

static void print_parts(const slide_entry *entry, const slide_estimation *e) {
    slide_board goal;
    slide_error unused;
    slide_goal_board(&entry->goal, entry->board.size, &goal, &unused);
    if (e->value > e->manhattan) printf("    Manhattan distance: %u\n", e->manhattan);
    for (unsigned i = 0; i < e->conflict_count; i++) print_conflict(&e->conflicts[i], &entry->board, &goal);
    if (e->walking_rows + e->walking_columns)
        printf("    walking distance: %u vertical and %u horizontal moves\n", e->walking_rows,
               e->walking_columns);
    for (unsigned i = 0; i < e->view_count; i++) print_pdb(&e->views[i], &goal);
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
    if (s->format == FORMAT_TEXT && s->common.verbose) print_parts(entry, e);
    for (row out = row_first((output_format)s->format, !run->rows++); s->format != FORMAT_TEXT;) {
        row_text(&out, "id", entry->id);
        row_size(&out, "size", &entry->board);
        row_board(&out, "board", &entry->board);
        row_text(&out, "heuristic", e->heuristic);
        row_count(&out, "h0", true, e->value);
        if (row_end(&out)) break;
    }
}

static bool estimate_board(estimator *run, const slide_entry *entry) {
    slide_error error;
    char text[SLIDE_BOARD_TEXT_BYTES], name[SLIDE_BOARD_TEXT_BYTES];
    for (size_t i = 0; i < run->count; i++) {
        slide_estimation e;
        if (!slide_estimate(run->solvers[i], &entry->board, &entry->goal, &e, &error))
            return complain(&error);
        output_begin();
        if (!i && run->settings->format == FORMAT_TEXT)
            printf("%s: %s, goal %s\n", entry->id, slide_board_format(&entry->board, text),
                   slide_goal_format(&entry->goal, name));
        print_value(run, entry, &e);
        if (!output_end()) return false;
    }
    return true;
}

static bool run_estimate(void *context, operands given) {
    const settings *s = context;
    const text_list names =
        s->heuristics.count ? s->heuristics : (text_list){4, {"hamming", "manhattan", "lc", "auto"}};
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
    while (ok && input_next_solvable(&in, &entry)) ok = estimate_board(&run, &entry);
    input_close(&in);
    for (size_t i = 0; i < run.count; i++) slide_solver_close(run.solvers[i]);
    return ok;
}

const command ESTIMATE = {"estimate",
                          "BOARD|FILE|-...",
                          "Prints each heuristic's value for a board, without solving it.",
                          "ida estimate \"0 8 7/6 5 4/3 2 1\" -H manhattan -H lc -v\nida estimate boards.txt "
                          "-H lc -H 7-8 --format csv\n",
                          "Each -H is one heuristic; the default is hamming, manhattan, lc and the size's "
                          "default partition. -v shows the conflicts and the groups' values.",
                          {HEURISTIC_OPTIONS, BOARD_OPTIONS, INPUT_OPTIONS, FORMAT_OPTIONS, STORE_OPTIONS,
                           MACHINE_OPTIONS, VOICE_OPTIONS},
                          run_estimate};
