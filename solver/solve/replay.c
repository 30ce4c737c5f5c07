/* The last check of a result. */
#include "solve/replay.h"

#include "base/error.h"

static bool solves(const slide_entry *entry, const slide_target *target, const uint8_t *moves, unsigned steps,
                   unsigned length) {
    slide_board board = entry->board;
    for (unsigned i = 0; i < steps; i++)
        if (!slide_board_move(&board, (slide_move)moves[i])) return false;
    return slide_target_reached(target, &board) && slide_moves_length(moves, steps, target->metric) == length;
}

bool replay_result(const slide_entry *entry, const slide_rules *given, const slide_result *result,
                   slide_error *error) {
    slide_target target;
    bool ok = result->moves ? slide_target_of(&entry->goal, given, entry->board.size, &target, NULL) &&
                                  solves(entry, &target, result->moves, result->steps, result->length)
                            : result->outcome != SLIDE_SOLVED && !result->listed;
    for (uint64_t i = 0; ok && i < result->listed; i++) {
        unsigned steps;
        const uint8_t *moves = slide_result_solution(result, i, &steps);
        ok = solves(entry, &target, moves, steps, result->length);
    }
    if (!ok) return fail(error, SLIDE_ERROR_INTERNAL, "board %s: a solution failed its replay", entry->id);
    return !result->moves || result->length >= result->lower_bound ||
           fail_wrong_table(error,
                            "board %s: a solution is shorter than the proven bound, so a table is wrong",
                            entry->id);
}
