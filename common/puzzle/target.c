/* Goals under other rules: the colours of their cells, and which boards can reach them. */
#include "puzzle/target.h"

#include "base/arguments.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

const char *slide_metric_name(slide_metric metric) {
    return metric == SLIDE_SINGLE_TILE ? "single" : metric == SLIDE_MULTI_TILE ? "multi" : NULL;
}

bool rules_check(const slide_rules *rules, slide_error *error) {
    if (rules->metric > SLIDE_MULTI_TILE) return fail_input(error, "`metric` has no value %u", rules->metric);
    if (rules->stage > SLIDE_STAGE_FRINGE) return fail_input(error, "`stage` has no value %u", rules->stage);
    return (!rules->alike[0] || fail_input(error, "0 is the blank, which is like no tile")) &&
           check_reserved(rules, error);
}

/* The first or the last line of an axis: the one further from the blank, or if that has no place, the one
 * with more tiles that have. */
static unsigned stage_line(const slide_target *target, const board_lines *lines, unsigned axis) {
    const unsigned last = line_count(target->board.size, axis) - 1, blank = board_blank(&target->board);
    if (!target->unnamed[blank]) return 2U * lines->of[axis][blank] >= last ? 0 : last;
    int more_in_first = 0;
    for (unsigned cell = 0; cell < slide_cells(target->board.size); cell++)
        if (!target->unnamed[cell])
            more_in_first += (lines->of[axis][cell] == 0) - (lines->of[axis][cell] == last);
    return more_in_first >= 0 ? 0 : last;
}

static bool leave_all_but_stage(slide_target *target, slide_stage stage, slide_error *error) {
    const board_lines lines = board_lines_of(target->board.size);
    const unsigned row = stage_line(target, &lines, AXIS_ROWS),
                   column = stage_line(target, &lines, AXIS_COLUMNS);
    bool any_named = false;
    for (unsigned cell = 0; cell < slide_cells(target->board.size); cell++) {
        target->unnamed[cell] |= !(stage != SLIDE_STAGE_COLUMN && lines.of[AXIS_ROWS][cell] == row) &&
                                 !(stage != SLIDE_STAGE_ROW && lines.of[AXIS_COLUMNS][cell] == column);
        any_named |= !target->unnamed[cell];
    }
    return any_named || fail_input(error, "the goal names no tile of that `stage`");
}

static bool colour_cells(slide_target *target, const uint8_t *alike, slide_error *error) {
    const uint8_t *tiles = target->board.tiles;
    for (unsigned cell = 0; cell < slide_cells(target->board.size); cell++) {
        const uint8_t group = alike[tiles[cell]];
        unsigned first = group ? 0 : cell;
        while (alike[tiles[first]] != group) first++;
        if (target->unnamed[first] != target->unnamed[cell])
            return fail_input(error, "tiles %u and %u are `alike`, but the goal places only one of them",
                              tiles[first], tiles[cell]);
        if (target->unnamed[cell])
            first = (unsigned)((const bool *)memchr(target->unnamed, true, cell + 1) - target->unnamed);
        target->colours[cell] = (uint8_t)first;
        target->partial |= first != cell;
    }
    return true;
}

bool slide_target_of(const slide_goal *goal, const slide_rules *rules, slide_size size, slide_target *target,
                     slide_error *error) {
    static const slide_goal usual_goal;
    static const slide_rules usual_rules;
    REQUIRE_ARGUMENTS(false, target);
    if (!goal) goal = &usual_goal;
    if (!rules) rules = &usual_rules;
    *target = (slide_target){.metric = rules->metric};
    if (!rules_check(rules, error) || !slide_goal_board(goal, size, &target->board, error)) return false;
    const bool any_alike = memcmp(rules->alike, usual_rules.alike, sizeof rules->alike) != 0;
    for (unsigned tile = slide_cells(size); any_alike && tile < SLIDE_MAX_CELLS; tile++)
        if (rules->alike[tile])
            return fail_input(error, "a %ux%u board has no tile %u, which `alike` names", size.width,
                              size.height, tile);
    for (unsigned cell = 0; cell < slide_cells(size); cell++)
        target->unnamed[cell] = goal_leaves_unnamed(goal, cell);
    return (!rules->stage || leave_all_but_stage(target, rules->stage, error)) &&
           colour_cells(target, rules->alike, error);
}

const char *slide_target_format(const slide_target *target, char text[SLIDE_BOARD_TEXT_BYTES]) {
    return board_format(target ? &target->board : NULL, target ? target->unnamed : NULL, text);
}

static bool are_of_one_size(const slide_target *target, const slide_board *board) {
    return target && slide_board_check(&target->board, NULL) && slide_board_check(board, NULL) &&
           size_equal(board->size, target->board.size);
}

static void list_homes(const slide_target *target, uint8_t home[SLIDE_MAX_CELLS]) {
    for (unsigned cell = 0; cell < slide_cells(target->board.size); cell++)
        home[target->board.tiles[cell]] = (uint8_t)cell;
}

bool slide_target_reached(const slide_target *target, const slide_board *board) {
    if (!are_of_one_size(target, board)) return false;
    uint8_t home[SLIDE_MAX_CELLS] = {0};
    list_homes(target, home);
    for (unsigned cell = 0; cell < slide_cells(board->size); cell++)
        if (target->colours[home[board->tiles[cell]]] != target->colours[cell]) return false;
    return true;
}

/* Exchanging two tiles of one colour always changes the parity. Exchanging the blank with one does so only
 * over an even distance, which matters when those two are all that is alike. */
bool target_reachable_board(const slide_target *target, const slide_board *board, slide_board *goal) {
    *goal = target->board;
    if (board_solvable(board, goal)) return true;
    for (unsigned a = slide_cells(board->size); target->partial && a--;)
        for (unsigned b = a; b-- > target->colours[a];) {
            if (target->colours[a] != target->colours[b]) continue;
            board_exchange(goal, a, b);
            if (board_solvable(board, goal)) return true;
            board_exchange(goal, a, b);
        }
    return false;
}

bool slide_target_solvable(const slide_target *target, const slide_board *board) {
    return are_of_one_size(target, board) && target_reachable_board(target, board, &(slide_board){0});
}

bool slide_target_why_unsolvable(const slide_target *target, const slide_board *board, slide_parity *why) {
    if (!why || !are_of_one_size(target, board) || slide_target_solvable(target, board)) return false;
    const slide_size size = board->size;
    const uint8_t *tiles = board->tiles;
    uint8_t home[SLIDE_MAX_CELLS] = {0};
    list_homes(target, home);
    *why = (slide_parity){.blank_row = board_blank(board) / size.width, .goal_row = home[0] / size.width};
    int best_gain = INT_MIN;
    for (unsigned a = 0; a < slide_cells(size); a++)
        for (unsigned b = a + 1; tiles[a] && b < slide_cells(size); b++) {
            if (!tiles[b]) continue;
            why->inversions += home[tiles[a]] > home[tiles[b]];
            const int gain =
                (int)(cell_distance(size, a, home[tiles[a]]) + cell_distance(size, b, home[tiles[b]])) -
                (int)(cell_distance(size, b, home[tiles[a]]) + cell_distance(size, a, home[tiles[b]]));
            if (gain < best_gain) continue;
            best_gain = gain;
            why->swap[0] = MIN(tiles[a], tiles[b]);
            why->swap[1] = MAX(tiles[a], tiles[b]);
        }
    return true;
}
