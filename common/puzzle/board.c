/* Boards and goals. */
#include "base/arguments.h"
#include "base/text.h"
#include "puzzle/geometry.h"

#include <ctype.h>
#include <string.h>

bool size_check(unsigned long width, unsigned long height, slide_size *size, slide_error *error) {
    if (width < 2 || height < 2)
        return fail_input(error, "a board is at least 2x2, not %lux%lu", width, height);
    if (width > SLIDE_MAX_CELLS / height)
        return fail_input(error, "%lux%lu is past the limit of %d cells", width, height, SLIDE_MAX_CELLS);
    *size = (slide_size){(uint8_t)width, (uint8_t)height};
    return true;
}

bool slide_size_parse(const char *text, slide_size *size, slide_error *error) {
    REQUIRE_ARGUMENTS(false, text, size);
    char *end = NULL;
    const unsigned long width = strtoul(text, &end, 10);
    if (isdigit((unsigned char)*text) && tolower((unsigned char)*end) == 'x' &&
        isdigit((unsigned char)end[1])) {
        const unsigned long height = strtoul(end + 1, &end, 10);
        if (!*end) return size_check(width, height, size, error);
    }
    return fail_input(error, "'%.40s' is not a size; write width x height, such as 4x3", text);
}

bool slide_board_check(const slide_board *board, slide_error *error) {
    REQUIRE_ARGUMENTS(false, board);
    slide_size size;
    if (!size_check(board->size.width, board->size.height, &size, error)) return false;
    const unsigned cells = slide_cells(size);
    uint16_t seen[SLIDE_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < cells; cell++) {
        if (board->tiles[cell] >= cells)
            return fail_input(error, "a %ux%u board has no tile %u", size.width, size.height,
                              board->tiles[cell]);
        seen[board->tiles[cell]]++;
    }
    unsigned repeated = 0, missing = 0;
    while (missing < cells && seen[missing]) missing++;
    if (missing == cells) return true;
    while (seen[repeated] < 2) repeated++;
    if (seen[repeated] == 2)
        return fail_input(error, "%u appears twice and %u is missing", repeated, missing);
    return fail_input(error, "%u appears %u times and %u is missing", repeated, seen[repeated], missing);
}

bool slide_board_equal(const slide_board *a, const slide_board *b) {
    return a && b && size_valid(a->size) && size_equal(a->size, b->size) &&
           memcmp(a->tiles, b->tiles, slide_cells(a->size)) == 0;
}

const char *board_format(const slide_board *board, const bool *unnamed, char text[SLIDE_BOARD_TEXT_BYTES]) {
    if (!text) return "";
    char *at = text;
    for (unsigned cell = 0; board && size_valid(board->size) && cell < slide_cells(board->size); cell++) {
        const unsigned tile = board->tiles[cell];
        if (cell) *at++ = cell % board->size.width ? ' ' : '/';
        if (unnamed && unnamed[cell]) {
            *at++ = '?';
            continue;
        }
        if (tile >= 100) *at++ = (char)('0' + tile / 100);
        if (tile >= 10) *at++ = (char)('0' + tile / 10 % 10);
        *at++ = (char)('0' + tile % 10);
    }
    *at = 0;
    return text;
}

const char *slide_board_format(const slide_board *board, char text[SLIDE_BOARD_TEXT_BYTES]) {
    return board_format(board, NULL, text);
}

unsigned board_blank(const slide_board *board) {
    return (unsigned)strnlen((const char *)board->tiles, sizeof board->tiles);
}

bool slide_board_move(slide_board *board, slide_move move) {
    if (!board || !size_valid(board->size) || move > SLIDE_DOWN) return false;
    const unsigned blank = board_blank(board);
    if (blank >= slide_cells(board->size) || !(legal_moves(board->size, blank) >> move & 1)) return false;
    const unsigned target = cell_after(board->size, blank, move);
    board->tiles[blank] = board->tiles[target];
    board->tiles[target] = 0;
    return true;
}

/* A move is one swap and one step of the blank, so the two parities stay equal. */
bool board_solvable(const slide_board *board, const slide_board *goal) {
    const unsigned cells = slide_cells(board->size);
    uint8_t home[SLIDE_MAX_CELLS] = {0};
    for (unsigned cell = 0; cell < cells; cell++) home[goal->tiles[cell]] = (uint8_t)cell;
    bool visited[SLIDE_MAX_CELLS] = {false};
    unsigned cycles = 0;
    for (unsigned start = 0; start < cells; start++) {
        cycles += !visited[start];
        for (unsigned cell = start; !visited[cell]; cell = home[board->tiles[cell]]) visited[cell] = true;
    }
    return (cells - cycles) % 2 == cell_distance(board->size, board_blank(board), home[0]) % 2;
}

bool slide_board_solvable(const slide_board *board, const slide_board *goal) {
    return slide_board_check(board, NULL) && slide_board_check(goal, NULL) &&
           size_equal(board->size, goal->size) && board_solvable(board, goal);
}

static void fill_spiral(slide_board *board) {
    static const uint8_t clockwise[MOVES] = {SLIDE_RIGHT, SLIDE_DOWN, SLIDE_LEFT, SLIDE_UP};
    for (unsigned tile = 1, cell = 0, turns = 0; tile < slide_cells(board->size); tile++) {
        board->tiles[cell] = (uint8_t)tile;
        const unsigned ahead = clockwise[turns % MOVES];
        if (!(legal_moves(board->size, cell) >> ahead & 1) ||
            board->tiles[cell_after(board->size, cell, ahead)])
            turns++;
        cell = cell_after(board->size, cell, clockwise[turns % MOVES]);
    }
}

bool slide_goal_board(const slide_goal *goal, slide_size size, slide_board *board, slide_error *error) {
    REQUIRE_ARGUMENTS(false, goal, board);
    if (goal->kind > SLIDE_GOAL_PARTIAL) return fail_input(error, "there is no goal of kind %u", goal->kind);
    *board = (slide_board){0};
    if (!size_check(size.width, size.height, &board->size, error)) return false;
    const unsigned cells = slide_cells(size);
    if (goal->kind >= SLIDE_GOAL_CUSTOM) {
        if (!size_equal(goal->custom.size, size))
            return fail_input(error, "the board is %ux%u but the goal is %ux%u", size.width, size.height,
                              goal->custom.size.width, goal->custom.size.height);
        memcpy(board->tiles, goal->custom.tiles, cells);
        return slide_board_check(board, error);
    }
    if (goal->kind == SLIDE_GOAL_SPIRAL)
        fill_spiral(board);
    else
        for (unsigned cell = 0; cell < cells; cell++)
            board->tiles[cell] = (uint8_t)((cell + (goal->kind == SLIDE_GOAL_LAST)) % cells);
    return true;
}

const char *slide_goal_format(const slide_goal *goal, char text[SLIDE_BOARD_TEXT_BYTES]) {
    static const char *const names[] = {"last", "first", "spiral"};
    if (!goal || goal->kind > SLIDE_GOAL_PARTIAL) return "";
    if (goal->kind < SLIDE_GOAL_CUSTOM) return names[goal->kind];
    bool unnamed[SLIDE_MAX_CELLS];
    for (unsigned cell = 0; cell < SLIDE_MAX_CELLS; cell++) unnamed[cell] = goal_leaves_unnamed(goal, cell);
    return board_format(&goal->custom, unnamed, text);
}
