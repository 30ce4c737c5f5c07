/* Moves as text, in the four notations. */
#include "base/arguments.h"
#include "base/text.h"
#include "puzzle/geometry.h"

#include <slide/text.h>

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

static const char LETTERS[MOVES + 1] = "ULRD";
static const char *const DIRECTIONS[MOVES] = {"up", "left", "right", "down"};

static bool are_legal(slide_board board, const uint8_t *moves, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!moves || !slide_board_move(&board, (slide_move)moves[i])) return false;
    return true;
}

char *slide_moves_format(const slide_board *board, const uint8_t *moves, size_t length,
                         slide_notation notation) {
    if (!board || notation > SLIDE_NOTATION_NUMBERS || !are_legal(*board, moves, length)) return NULL;
    char *text = malloc(4 * length + 1), *at = text;
    if (!text) return NULL;
    slide_board now = *board;
    for (size_t i = 0, run; i < length; i += run) {
        for (run = 1; notation == SLIDE_NOTATION_SLIDY && i + run < length && moves[i + run] == moves[i];)
            run++;
        if (notation == SLIDE_NOTATION_NUMBERS) {
            const unsigned blank = board_blank(&now);
            slide_board_move(&now, (slide_move)moves[i]);
            at += sprintf(at, "%s%u", i ? " " : "", now.tiles[blank]);
            continue;
        }
        *at++ = LETTERS[notation == SLIDE_NOTATION_BLANK ? moves[i] : move_opposite(moves[i])];
        if (run > 1) at += sprintf(at, "%zu", run);
    }
    *at = 0;
    return text;
}

/* Written moves, a byte for each step: a tile, or a letter's place in LETTERS. */
typedef struct {
    slide_notation notation;
    uint8_t *steps;
    size_t count, capacity;
    bool has_counts;
    unsigned long unknown_tile; /* if not 0, the last step is of this tile, which no board has */
} written_moves;

/* MOVES if the tile is not beside the blank. */
static unsigned step_of_tile(const slide_board *board, unsigned tile) {
    const unsigned blank = board_blank(board);
    unsigned move = 0;
    while (move < MOVES && !(legal_moves(board->size, blank) >> move & 1 &&
                             board->tiles[cell_after(board->size, blank, move)] == tile))
        move++;
    return move;
}

static unsigned step_of(const written_moves *w, size_t index, const slide_board *board) {
    const unsigned written = w->steps[index];
    return w->notation == SLIDE_NOTATION_NUMBERS ? step_of_tile(board, written)
           : w->notation == SLIDE_NOTATION_BLANK ? written
                                                 : move_opposite(written);
}

static void say_why_illegal(const written_moves *w, size_t index, char why[SLIDE_PROBLEM_BYTES]) {
    const unsigned long written = w->steps[index];
    if (w->notation == SLIDE_NOTATION_NUMBERS)
        text_append(why, SLIDE_PROBLEM_BYTES, "tile %lu is not beside the blank",
                    index + 1 == w->count && w->unknown_tile ? w->unknown_tile : written);
    else
        text_append(why, SLIDE_PROBLEM_BYTES, "%s go %s",
                    w->notation == SLIDE_NOTATION_BLANK ? "the blank cannot" : "no tile can",
                    DIRECTIONS[written]);
}

static int excerpt(const char *text) { return (int)MIN(strcspn(text, "\r\n"), 12); }

/* Passes over separators, comments after # or //, and a label of the moves. */
static const char *next_move(const char *text, const char *separators) {
    static const char *const labels[] = {"solution:", "moves:", "reconstruction:"};
    for (const char *before = NULL; before != text;) {
        before = text += strspn(text, separators);
        if (*text == '#' || strncmp(text, "//", 2) == 0) text += strcspn(text, "\r\n");
        for (size_t i = 0; i < COUNT_OF(labels); i++)
            if (strncasecmp(text, labels[i], strlen(labels[i])) == 0) text += strlen(labels[i]);
    }
    return text;
}

/* No board has room for a longer run, so the step after that is illegal however many follow. */
static bool add_steps(written_moves *w, unsigned step, unsigned long count, slide_error *error) {
    count = w->unknown_tile ? 0 : MIN(count, SLIDE_MAX_CELLS);
    if (w->count + count > SLIDE_MAX_MOVES)
        return fail_input(error, "the limit is %d moves", SLIDE_MAX_MOVES);
    if (w->count + count > w->capacity) {
        uint8_t *larger = realloc(w->steps, w->capacity *= 2);
        if (!larger) return fail_memory(error);
        w->steps = larger;
    }
    memset(w->steps + w->count, (int)step, count);
    w->count += count;
    return true;
}

static unsigned long read_number(const char **text) {
    const unsigned long number = strtoul(*text, NULL, 10);
    *text += strspn(*text, "0123456789");
    return number;
}

/* Adds "U", "up" or "U3", and moves `text` past it. */
static bool read_letter(const char **text, written_moves *w, slide_error *error) {
    const char *found = strchr(LETTERS, toupper((unsigned char)**text));
    if (!found)
        return fail_input(error,
                          "cannot read the moves at '%.*s': write U, D, L and R, or the tiles' numbers",
                          excerpt(*text), *text);
    const unsigned letter = (unsigned)(found - LETTERS);
    const size_t word = strlen(DIRECTIONS[letter]);
    *text += strncasecmp(*text, DIRECTIONS[letter], word) == 0 ? word : 1;
    const bool counted = isdigit((unsigned char)**text);
    const unsigned long count = counted ? read_number(text) : 1;
    w->has_counts |= counted;
    return count ? add_steps(w, letter, count, error) : fail_input(error, "a move cannot be made 0 times");
}

static bool read_tile(const char **text, written_moves *w, slide_error *error) {
    if (!isdigit((unsigned char)**text))
        return fail_input(error, "cannot read the tiles moved at '%.*s'", excerpt(*text), *text);
    const unsigned long tile = read_number(text);
    if (!add_steps(w, tile < SLIDE_MAX_CELLS ? (unsigned)tile : 0, 1, error)) return false;
    if (tile >= SLIDE_MAX_CELLS && !w->unknown_tile) w->unknown_tile = tile;
    return true;
}

/* The caller frees the steps, whether or not this succeeds. */
static bool read_moves(const char *text, slide_notation notation, written_moves *w, slide_error *error) {
    *w = (written_moves){.steps = malloc(SLIDE_MAX_CELLS), .capacity = SLIDE_MAX_CELLS};
    if (!w->steps) return fail_memory(error);
    if (notation > SLIDE_NOTATION_NUMBERS)
        return fail_input(error, "there is no notation number %u", notation);
    if (strncmp(text, "\uFEFF", 3) == 0) text += 3;
    /* An apostrophe quotes a list's items. Elsewhere it is a cuber's prime, which must not pass unread. */
    const char *separators = strchr(text, '[') ? " \t\r\n,;[]()\"'" : " \t\r\n,;()\"";
    text = next_move(text, separators);
    const bool numbers = isdigit((unsigned char)*text);
    if (!numbers && notation == SLIDE_NOTATION_NUMBERS && *text)
        return fail_input(error, "the moves are not the numbers of tiles");
    w->notation = numbers ? SLIDE_NOTATION_NUMBERS : notation;
    while (*(text = next_move(text, separators)))
        if (!(numbers ? read_tile : read_letter)(&text, w, error)) return false;
    return true;
}

bool slide_moves_parse(const slide_board *board, const char *text, slide_notation notation,
                       slide_replay *replay, uint8_t **steps, slide_error *error) {
    REQUIRE_ARGUMENTS(false, board, text, replay, steps);
    written_moves w = {0};
    *steps = NULL;
    if (!slide_board_check(board, error) || !read_moves(text, notation, &w, error))
        return free(w.steps), false;
    *replay = (slide_replay){.notation = w.notation, .board = *board};
    for (; replay->length < w.count; replay->length++) {
        const unsigned step = step_of(&w, replay->length, &replay->board);
        if (!slide_board_move(&replay->board, (slide_move)step)) break;
        w.steps[replay->length] = (uint8_t)step;
    }
    if (replay->length < w.count) say_why_illegal(&w, replay->length, replay->illegal);
    *steps = w.steps;
    return true;
}

bool slide_moves_replay(const slide_board *board, const char *text, slide_notation notation,
                        slide_replay *replay, slide_error *error) {
    uint8_t *steps = NULL;
    const bool ok = slide_moves_parse(board, text, notation, replay, &steps, error);
    free(steps);
    return ok;
}

/* A tile that has been moved is still beside the blank, and moving it again undoes that. */
bool slide_moves_origin(const slide_board *goal, const char *text, slide_notation notation,
                        slide_board *board, slide_error *error) {
    REQUIRE_ARGUMENTS(false, goal, text, board);
    written_moves w = {0};
    bool ok = slide_board_check(goal, error) && read_moves(text, notation, &w, error);
    slide_board now = *goal;
    for (size_t i = w.count; ok && i--;) {
        const unsigned step = step_of(&w, i, &now);
        ok = slide_board_move(
                 &now, (slide_move)(w.notation == SLIDE_NOTATION_NUMBERS ? step : move_opposite(step))) ||
             fail_input(error,
                        "no %ux%u board is solved by these moves: going back from the goal, move %zu cannot "
                        "be undone",
                        now.size.width, now.size.height, i + 1);
    }
    if (ok) *board = now;
    free(w.steps);
    return ok;
}

slide_notation slide_moves_notation(const char *text) {
    written_moves w = {0};
    if (text) read_moves(text, SLIDE_NOTATION_BLANK, &w, &(slide_error){0});
    free(w.steps);
    return w.has_counts ? SLIDE_NOTATION_SLIDY : w.notation;
}
