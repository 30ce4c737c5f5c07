/* The last check of a result. */
#include "solve/replay.h"

#include "base/error.h"

static bool solves(const slide_entry *entry, const uint8_t *moves, unsigned length) {
    slide_board board = entry->board, goal;
    for (unsigned i = 0; i < length; i++)
        if (!slide_board_move(&board, (slide_move)moves[i])) return false;
    return slide_goal_board(&entry->goal, board.size, &goal, NULL) && slide_board_equal(&board, &goal);
}

bool replay_result(const slide_entry *entry, const slide_result *result, slide_error *error) {
    bool ok = result->moves ? solves(entry, result->moves, result->length) : result->outcome != SLIDE_SOLVED;
    for (uint64_t i = 0; ok && i < result->listed; i++)
        ok = solves(entry, result->solutions + i * result->length, result->length);
    if (!ok) return fail(error, SLIDE_ERROR_INTERNAL, "board %s: a solution failed its replay", entry->id);
    return !result->moves || result->length >= result->lower_bound ||
           fail_wrong_table(error,
                            "board %s: a solution is shorter than the proven bound, so a table is wrong",
                            entry->id);
}
