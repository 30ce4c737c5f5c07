/* Moves as text, in the four notations. */
#include "base/arguments.h"
#include "base/text.h"
#include "puzzle/geometry.h"

#include <slide/text.h>

#include <ctype.h>
#include <string.h>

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

static bool play_tile(slide_replay *replay, unsigned long tile) {
    const slide_board *board = &replay->board;
    const unsigned blank = board_blank(board);
    for (unsigned move = 0; move < MOVES; move++)
        if (legal_moves(board->size, blank) >> move & 1 &&
            board->tiles[cell_after(board->size, blank, move)] == tile)
            return slide_board_move(&replay->board, (slide_move)move);
    text_append(replay->illegal, sizeof replay->illegal, "tile %lu is not beside the blank", tile);
    return false;
}

static bool play_letter(slide_replay *replay, unsigned letter) {
    const bool blank = replay->notation == SLIDE_NOTATION_BLANK;
    if (slide_board_move(&replay->board, (slide_move)(blank ? letter : move_opposite(letter)))) return true;
    text_append(replay->illegal, sizeof replay->illegal, "%s go %s",
                blank ? "the blank cannot" : "no tile can", DIRECTIONS[letter]);
    return false;
}

/* Reads "U", "up" or "U3", and moves `text` past it. */
static bool read_letter(const char **text, unsigned *letter, unsigned long *count, slide_error *error) {
    const char *found = strchr(LETTERS, toupper((unsigned char)**text));
    if (!found)
        return fail_input(
            error, "cannot read the moves at '%.12s': write U, D, L and R, or the tiles' numbers", *text);
    *letter = (unsigned)(found - LETTERS);
    const size_t word = strlen(DIRECTIONS[*letter]);
    *text += strncasecmp(*text, DIRECTIONS[*letter], word) == 0 ? word : 1;
    *count = 1;
    if (isdigit((unsigned char)**text)) *count = strtoul(*text, (char **)text, 10);
    return *count || fail_input(error, "a move cannot be made 0 times");
}

bool slide_moves_replay(const slide_board *board, const char *text, slide_notation notation,
                        slide_replay *replay, slide_error *error) {
    REQUIRE_ARGUMENTS(false, board, text, replay);
    if (notation > SLIDE_NOTATION_NUMBERS)
        return fail_input(error, "there is no notation number %u", notation);
    if (!slide_board_check(board, error)) return false;
    if (strncmp(text, "\uFEFF", 3) == 0) text += 3;
    /* An apostrophe quotes a list's items. Elsewhere it is a cuber's prime, which must not pass unread. */
    const char *separators = strchr(text, '[') ? " \t\r\n,;[]()\"'" : " \t\r\n,;()\"";
    const bool numbers = isdigit((unsigned char)text[strspn(text, separators)]);
    if (!numbers && notation == SLIDE_NOTATION_NUMBERS && text[strspn(text, separators)])
        return fail_input(error, "the moves are not the numbers of tiles");
    *replay = (slide_replay){.notation = numbers ? SLIDE_NOTATION_NUMBERS : notation, .board = *board};
    while (*(text += strspn(text, separators))) {
        unsigned letter = 0;
        unsigned long count = 1, tile = 0;
        if (numbers && !isdigit((unsigned char)*text))
            return fail_input(error, "cannot read the tiles moved at '%.12s'", text);
        if (numbers) tile = strtoul(text, (char **)&text, 10);
        if (!numbers && !read_letter(&text, &letter, &count, error)) return false;
        while (count-- && !replay->illegal[0])
            replay->length += numbers ? play_tile(replay, tile) : play_letter(replay, letter);
        if (replay->length > SLIDE_MAX_MOVES)
            return fail_input(error, "the limit is %d moves", SLIDE_MAX_MOVES);
    }
    return true;
}
