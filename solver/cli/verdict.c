/* What `ida check` has found of someone's moves. */
#include "verdict.h"

#include "report.h"
#include "unsolvable.h"

#include <stdlib.h>

static size_t count_in(const verdict *v, slide_metric metric) {
    return slide_moves_length(v->steps, v->replay.length, metric);
}

static void print_failure(const settings *s, const verdict *v) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    const slide_replay *replay = &v->replay;
    if (replay->illegal[0])
        printf("not solved: %s %zu is illegal: %s in %s\n",
               v->target.metric == SLIDE_MULTI_TILE ? "step" : "move", replay->length + 1, replay->illegal,
               slide_board_format(&replay->board, text));
    else
        printf("not solved: the moves end at %s\n", slide_board_format(&replay->board, text));
    if (!v->solvable) {
        const diagnosis d = diagnose(&s->common.rules, &v->entry);
        printf("the board is %s\n", d.verdict);
        print_diagnosis(&d);
    }
    const slide_notation other = other_letters(replay->notation);
    if (v->solved_other_way)
        printf("they do solve it if U, D, L and R say %s: use --notation %s\n", notation_meaning(other),
               word_of(NOTATION_WORDS, other).text);
}

void print_replay(const settings *s, const verdict *v) {
    if (s->format != FORMAT_TEXT) return;
    char text[SLIDE_BOARD_TEXT_BYTES];
    const goal_text goal = describe_goal(s, &v->entry.goal);
    report_heading(&goal, v->replay.notation);
    if (v->deduced) printf("the board is %s\n", slide_board_format(&v->entry.board, text));
    if (v->solved)
        printf("solved in %zu move%s\n", v->length, v->length == 1 ? "" : "s");
    else
        print_failure(s, v);
    if (v->further_steps)
        printf("steps after the goal was first reached, which are left out: %zu\n", v->further_steps);
    if (s->review || v->target.metric == SLIDE_MULTI_TILE)
        printf("counted in single tiles: %zu; in multi-tile moves: %zu\n", count_in(v, SLIDE_SINGLE_TILE),
               count_in(v, SLIDE_MULTI_TILE));
    fflush(stdout);
}

static void print_excess(const verdict *v) {
    const slide_distance optimum = v->optimum;
    if (v->length == optimum.lower_bound) {
        puts("that is optimal");
    } else if (is_exact(optimum)) {
        printf("that is %zu more than the optimum of %u\n", v->length - optimum.length, optimum.length);
    } else {
        printf("%s: that is ", v->limit ? limit_text(v->limit) : "not every distance is proven");
        if (optimum.length < v->length)
            printf("from %zu to ", v->length - optimum.length);
        else
            printf("at most ");
        printf("%zu more than the optimum\n", v->length - optimum.lower_bound);
    }
}

/* A line for each move, as it was written. */
static bool print_review(const verdict *v) {
    const recording r = {&v->entry.board, &v->target, v->steps, .count = v->replay.length};
    size_t wasted = 0, lost = 0;
    bool proven = is_exact(v->distances[0]);
    printf("%6s  %-10s %s\n%6s  %-10s %s\n", "move", "", "to go", "", "start",
           distance_text(v->distances[0]).text);
    for (cursor c = cursor_at_start(&r); c.made < c.length;) {
        const slide_board before = c.board;
        cursor_advance(&c, 1);
        char *move =
            slide_moves_format(&before, v->steps + c.step - c.moved_count, c.moved_count, v->replay.notation);
        if (!move) return complain_of_memory();
        const unsigned loss = moves_lost(v->distances, c.made);
        printf(loss ? "%6zu  %-10s %-5s wasted: +%u\n" : "%6zu  %-10s %s\n", c.made, move,
               distance_text(v->distances[c.made]).text, loss);
        free(move);
        wasted += loss > 0;
        lost += loss;
        proven &= is_exact(v->distances[c.made]);
    }
    printf(proven ? "wasted moves: %zu, which cost %zu\n"
                  : "wasted moves: at least %zu, which cost at least %zu\n",
           wasted, lost);
    if (!v->solved) printf("moves left: %s\n", distance_text(v->distances[v->length]).text);
    return true;
}

static void review_fields(const verdict *v, row *out) {
    const size_t count = v->distances ? v->length + 1 : 0;
    const slide_distance *d = v->distances;
    row_list_begin(out, "distances");
    for (size_t i = 0; i < count; i++) row_list_count(out, i, is_exact(d[i]), d[i].length);
    row_list_end(out);
    for (unsigned upper = 0; upper < 2; upper++) {
        row_list_begin(out, upper ? "upper_bounds" : "lower_bounds");
        for (size_t i = 0; i < count; i++)
            row_list_count(out, i, true, upper ? d[i].length : d[i].lower_bound);
        row_list_end(out);
    }
    row_list_begin(out, "wasted");
    for (size_t move = 1, listed = 0; move < count; move++)
        if (moves_lost(d, move)) row_list_count(out, listed++, true, move);
    row_list_end(out);
    row_count(out, "left", count && is_exact(d[v->length]), count ? d[v->length].length : 0);
}

static void print_fields(const settings *s, const verdict *v, const char *moves, row *out) {
    row_size(out, "size", &v->entry.board);
    row_board(out, "board", &v->entry.board);
    report_goal(s, out, &v->entry);
    row_text(out, "status",
             v->solved              ? "solved"
             : !v->solvable         ? "unsolvable"
             : v->replay.illegal[0] ? "illegal"
                                    : "unfinished");
    row_count(out, "length", true, v->length);
    row_text(out, "moves", moves);
    row_text(out, "notation", word_of(NOTATION_WORDS, v->replay.notation).text);
    report_rules(s, out);
    row_count(out, "single_tile_moves", true, count_in(v, SLIDE_SINGLE_TILE));
    row_count(out, "multi_tile_moves", true, count_in(v, SLIDE_MULTI_TILE));
    row_count(out, "further_steps", true, v->further_steps);
    row_board(out, "end", &v->replay.board);
    row_text(out, "illegal", v->replay.illegal[0] ? v->replay.illegal : NULL);
    if (s->optimal || s->review) {
        row_count(out, "optimum", v->has_optimum && is_exact(v->optimum), v->optimum.length);
        row_count(out, "lower_bound", v->has_optimum, v->optimum.lower_bound);
    }
    if (s->review) review_fields(v, out);
}

bool print_findings(const settings *s, const verdict *v) {
    if (s->format == FORMAT_TEXT) {
        if (v->distances && !print_review(v)) return false;
        if (v->solved && v->has_optimum) print_excess(v);
        return true;
    }
    char *moves = slide_moves_format(&v->entry.board, v->steps, v->replay.length, v->replay.notation);
    if (!moves) return complain_of_memory();
    row out = row_first((output_format)s->format, true);
    do print_fields(s, v, moves, &out);
    while (!row_end(&out));
    free(moves);
    return true;
}
