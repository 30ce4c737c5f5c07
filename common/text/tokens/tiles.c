/* From the tokens of a board, and what was said of its size, to the board. */
#include "text/tokens/tiles.h"

#include "base/text.h"
#include "puzzle/geometry.h"

#include <string.h>
#include <sys/param.h>

enum { NO_TILE = SLIDE_MAX_CELLS, LETTER_B = 11 };

/* How a board writes its tiles, which shows only in all of them together. */
typedef struct {
    bool letters;   /* A is 10, since no number is */
    bool from_zero; /* -1 is the blank, and 0 the first tile */
    size_t blanks;  /* with none, the number of cells is the blank */
} spelling;

static spelling spelling_of(const token *tokens, size_t count) {
    spelling s = {.letters = count > 10};
    size_t zeros = 0;
    for (const token *t = tokens; t < tokens + count; t++) {
        s.letters &= t->kind != TOKEN_NUMBER || t->value < 10;
        zeros += t->kind == TOKEN_NUMBER && !t->value;
        s.blanks += t->kind == TOKEN_BLANK || t->kind == TOKEN_EMPTY;
        s.from_zero |= t->kind == TOKEN_BLANK && token_is(t, "-1");
    }
    s.from_zero &= zeros > 0;
    s.blanks += s.from_zero ? 0 : zeros;
    return s;
}

static unsigned tile_of(const token *t, spelling s, size_t cells) {
    if (t->kind == TOKEN_LETTER && !s.letters) return t->value == LETTER_B ? 0 : NO_TILE;
    if (t->kind > TOKEN_LETTER) return NO_TILE;
    const uint64_t tile = (uint64_t)t->value + (s.from_zero && t->kind == TOKEN_NUMBER);
    return tile < cells                                            ? (unsigned)tile
           : tile == cells && !s.blanks && t->kind == TOKEN_NUMBER ? 0
                                                                   : NO_TILE;
}

bool is_permutation(const token *tokens, size_t count) {
    if (count < 4 || count > SLIDE_MAX_CELLS) return false;
    const spelling s = spelling_of(tokens, count);
    bool seen[NO_TILE + 1] = {[NO_TILE] = true};
    for (size_t i = 0; i < count; i++) {
        const unsigned tile = tile_of(&tokens[i], s, count);
        if (seen[tile]) return false;
        seen[tile] = true;
    }
    return true;
}

size_t count_repeats(const token *tokens, size_t count) {
    bool seen[SLIDE_MAX_CELLS + 1] = {false};
    size_t repeats = 0;
    for (const token *t = tokens; t < tokens + count; t++) {
        if (t->kind > TOKEN_LETTER || t->kind == TOKEN_EMPTY || t->value > SLIDE_MAX_CELLS) continue;
        const size_t tile = token_is(t, "-1") ? SLIDE_MAX_CELLS : t->value;
        repeats += seen[tile];
        seen[tile] = true;
    }
    return repeats;
}

size_t square_root(size_t n) {
    size_t root = 0;
    while ((root + 1) * (root + 1) <= n) root++;
    return root;
}

bool has_shape(size_t cells) {
    for (size_t width = 2; width * width <= cells; width++)
        if (cells % width == 0) return true;
    return false;
}

/* The length of the pieces that this joint cuts the tokens into. Fails at the first that has another. */
static bool pieces_of(const token *tokens, size_t count, unsigned joint, size_t *width, size_t *culprit,
                      slide_error *error) {
    *width = 0;
    for (size_t start = 0, end = 1, row = 1; end <= count; end++) {
        if (end < count && !(tokens[end].joint & joint)) continue;
        if (start && end - start != *width) {
            *culprit = start;
            return fail_input(error, "row %zu has %zu tiles and the first has %zu", row, end - start, *width);
        }
        *width = end - start;
        start = end;
        row++;
    }
    return true;
}

/* The width of the rows as they are written, or 0 for a flat list. "1 2 3; 4 5 0" has rows too. */
static bool written_width(const token *tokens, size_t count, size_t *width, size_t *culprit,
                          slide_error *error) {
    if (!pieces_of(tokens, count, JOINT_ROW, width, culprit, error)) return false;
    unsigned joints = 0;
    for (size_t i = 2; i < count; i++) joints |= tokens[i].joint & ~tokens[1].joint;
    for (unsigned joint = JOINT_SPACE; *width == count && joint <= JOINT_BAR; joint *= 2)
        if (joints & joint && !pieces_of(tokens, count, joint, width, &(size_t){0}, error)) *width = count;
    if (*width == count) *width = 0;
    return true;
}

static bool refuse_flat(const token *tokens, size_t count, slide_error *error) {
    const size_t side = square_root(count), nearest = MAX(2, side + (count - side * side > side));
    if (count < 4) return fail_input(error, "too few tiles for a board");
    if (has_shape(count) && is_permutation(tokens, count))
        return fail_input(error, "the shape of these %zu tiles is unknown; name it with `size`", count);
    return fail_input(error,
                      "%zu tiles, but a %zux%zu board has %zu (for another shape, name `size`; for extra "
                      "columns, `first_column`)",
                      count, nearest, nearest, nearest * nearest);
}

static bool flat_width(const token *tokens, size_t count, const stated_size *s, size_t *width,
                       slide_error *error) {
    const size_t side = square_root(count), cells = stated_cells(s);
    if (cells && cells != count)
        return fail_input(error, "%zu tiles, but a %ux%u board has %zu", count,
                          s->width ? s->width : s->sides[0], s->height ? s->height : s->sides[1], cells);
    if ((s->width && count % s->width) || (s->height && count % s->height))
        return fail_input(error, "%zu tiles do not fit a %s of %u", count, s->width ? "width" : "height",
                          s->width ? s->width : s->height);
    if (!s->width && !s->height && s->sides[0] != s->sides[1])
        return fail_input(error, "the size %u, %u does not say which is the width; write WxH, or name `size`",
                          s->sides[0], s->sides[1]);
    const bool as_mentioned = !size_is_stated(s) && (size_t)s->mentioned[0] * s->mentioned[1] == count;
    *width = s->width ? s->width : s->height ? count / s->height : as_mentioned ? s->mentioned[0] : side;
    return s->width || s->height || as_mentioned || (side > 1 && side * side == count) ||
           refuse_flat(tokens, count, error);
}

static bool check_stated(slide_size size, const stated_size *s, slide_error *error) {
    const unsigned width = size.width, height = size.height, cells = width * height;
    char stated[64] = "";
    if ((s->width && s->width != width) || (s->height && s->height != height))
        text_append(stated, sizeof stated,
                    s->width && s->height ? "%ux%u"
                    : s->width            ? "%u wide"
                                          : "%u high",
                    s->width ? s->width : s->height, s->height);
    else if (s->sides[0] && (stated_cells(s) != cells || (s->sides[0] != width && s->sides[0] != height) ||
                             (s->sides[1] != width && s->sides[1] != height)))
        text_append(stated, sizeof stated, "%u by %u as stated", s->sides[0], s->sides[1]);
    else if (s->number && s->number != cells && s->number + 1 != cells &&
             (s->number != width || width != height))
        text_append(stated, sizeof stated, "one of size %u as stated", s->number);
    else if (!size_is_stated(s) && s->mentioned[0] == width && height < MIN(width, s->mentioned[1]))
        text_append(stated, sizeof stated, "%ux%u as its title says", width, s->mentioned[1]);
    return !stated[0] || fail_input(error, "the tiles make a %ux%u board, not %s", width, height, stated);
}

static bool refuse_token(const token *t, slide_size size, slide_error *error) {
    if (t->kind == TOKEN_NUMBER)
        return fail_input(error, "a %ux%u board has no tile %u", size.width, size.height, t->value);
    if (token_is(t, "?"))
        return fail_input(
            error, "'?' is not a tile; a goal that has it needs `goal`, '# goal:' or a field of its own");
    return fail_input(error, "'%.*s' is not a tile", (int)MIN(t->length, 40), t->text);
}

bool board_from_tokens(const token *tokens, size_t count, const stated_size *size, slide_board *board,
                       size_t *culprit, slide_error *error) {
    *board = (slide_board){0};
    for (*culprit = 0; *culprit < count; ++*culprit)
        if (tokens[*culprit].kind > TOKEN_LETTER) return refuse_token(&tokens[*culprit], board->size, error);
    *culprit = 0;
    if (count > SLIDE_MAX_CELLS)
        return fail_input(error, "%zu tiles are past the limit of %d cells", count, SLIDE_MAX_CELLS);
    size_t width = 0;
    if (!written_width(tokens, count, &width, culprit, error) ||
        (!width && !flat_width(tokens, count, size, &width, error)) ||
        !size_check(width, count / MAX(width, 1), &board->size, error) ||
        !check_stated(board->size, size, error))
        return false;
    const spelling s = spelling_of(tokens, count);
    unsigned highest = 0;
    for (size_t i = 0; i < count; i++) {
        const unsigned tile = tile_of(&tokens[i], s, count);
        if (tile == NO_TILE) return refuse_token(&tokens[*culprit = i], board->size, error);
        board->tiles[i] = (uint8_t)tile;
        highest = MAX(highest, tile);
    }
    if (s.blanks > 1 && highest + s.blanks == count)
        return fail_input(error, "%zu cells are blank, and boards with several blanks are not supported",
                          s.blanks);
    return slide_board_check(board, error);
}

bool goal_named(const token *t, slide_goal *goal) {
    char unused[SLIDE_BOARD_TEXT_BYTES];
    for (goal->kind = SLIDE_GOAL_LAST; goal->kind < SLIDE_GOAL_CUSTOM; goal->kind++)
        if (token_is(t, slide_goal_format(goal, unused))) return true;
    return false;
}

static bool refuse_goal_name(const char *text, slide_error *error) {
    suggestion meant = suggestion_for(text);
    char unused[SLIDE_BOARD_TEXT_BYTES];
    for (slide_goal named = {0}; named.kind < SLIDE_GOAL_CUSTOM; named.kind++)
        suggestion_offer(&meant, slide_goal_format(&named, unused));
    error_set(error, SLIDE_ERROR_INPUT, "the goal '%.40s' is not last, first, spiral or a board", text);
    suggestion_append(&meant, "", error);
    return false;
}

/* Puts the tiles that the goal does not name in place of its "?", in ascending order with the blank last. */
static void fill_unnamed(token *tokens, size_t count, slide_goal *goal) {
    if (count > SLIDE_MAX_CELLS) return;
    const spelling s = spelling_of(tokens, count);
    bool named[NO_TILE + 1] = {false};
    for (size_t i = 0; i < count; i++) named[tile_of(&tokens[i], s, count)] = true;
    for (unsigned cell = 0, tile = 1; cell < count; cell++) {
        if (!token_is(&tokens[cell], "?")) continue;
        while (tile < count && named[tile]) tile++;
        const bool is_blank = tile >= count;
        tokens[cell].kind = is_blank ? TOKEN_BLANK : s.letters && tile >= 10 ? TOKEN_LETTER : TOKEN_NUMBER;
        tokens[cell].value = is_blank ? 0 : tile++ - s.from_zero;
        goal->kind = SLIDE_GOAL_PARTIAL;
        goal->unnamed[cell / 64] |= UINT64_C(1) << cell % 64;
    }
}

bool goal_from_tokens(token *tokens, size_t count, slide_size size, slide_goal *goal, slide_error *error) {
    *goal = (slide_goal){.kind = SLIDE_GOAL_CUSTOM};
    fill_unnamed(tokens, count, goal);
    const stated_size stated = stated_exactly(size);
    if (board_from_tokens(tokens, count, &stated, &goal->custom, &(size_t){0}, error)) return true;
    error_prepend(error, "in the goal: ");
    return false;
}

bool goal_from_text(const char *text, slide_size size, slide_goal *goal, slide_error *error) {
    token_line line;
    tokens_read(&line, text, strlen(text));
    *goal = (slide_goal){0};
    if (line.count == 1 && goal_named(line.tokens, goal)) return true;
    if (!count_up_to(line.tokens, line.count, TOKEN_NUMBER) && !strchr(text, '?'))
        return refuse_goal_name(text, error);
    return goal_from_tokens(line.tokens, line.count, size, goal, error);
}
