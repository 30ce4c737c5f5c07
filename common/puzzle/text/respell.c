/* Other ways to read a line's tokens. */
#include "puzzle/text/respell.h"

#include "base/bytes.h"
#include "puzzle/text/columns.h"

#include <ctype.h>
#include <strings.h>

enum { SHORTEST_PACKED = 6, LONGEST_PACKED = 16 };

static unsigned digit_value(char c) {
    if (!isxdigit((unsigned char)c)) return 0;
    return (unsigned)(isdigit((unsigned char)c) ? c - '0' : tolower((unsigned char)c) - 'a' + 10);
}

/* Replaces token `at` by one for each of its characters past `prefix`. */
static void unpack(record *r, size_t at, size_t prefix) {
    const token packed = r->tokens[at];
    const size_t cells = packed.length - prefix;
    if (r->count + cells > MAX_TOKENS) return;
    memmove(r->tokens + at + cells, r->tokens + at + 1, (r->count - at - 1) * sizeof packed);
    r->count += cells - 1;
    for (size_t i = 0; i < cells; i++) {
        const char *digit = packed.text + prefix + i;
        const bool readable = isxdigit((unsigned char)*digit) || strchr("_xX.*", *digit);
        r->tokens[at + i] = (token){readable ? TOKEN_NUMBER : TOKEN_WORD,
                                    !i && packed.starts_row,
                                    !i && !packed.starts_row,
                                    !i && packed.starts_field,
                                    packed.field,
                                    digit_value(*digit),
                                    digit,
                                    1};
    }
}

/* 0x and hexadecimal digits, or digits that are nearly all different. A board with a slip in it counts. */
static bool is_packed(const token *t, size_t *prefix) {
    *prefix = t->length > 10 && strncasecmp(t->text, "0x", 2) == 0 ? 2 : 0;
    const size_t cells = t->length - *prefix;
    if (cells < SHORTEST_PACKED || cells > LONGEST_PACKED + 1) return false;
    uint32_t seen = 0;
    for (size_t i = *prefix; i < t->length; i++) {
        if (strchr("-:", t->text[i])) return false;
        if (isxdigit((unsigned char)t->text[i]) && digit_value(t->text[i]) <= cells + 1)
            seen |= bit(digit_value(t->text[i]));
    }
    return *prefix || bit_count(seen) + (cells > SHORTEST_PACKED + 2 ? 2 : 1) >= cells;
}

/* "867/254/301" */
static bool is_packed_rows(const record *r) {
    for (size_t i = 0; i < r->count; i++)
        if (r->tokens[i].length != r->tokens[0].length || r->tokens[i].starts_row != (i > 0)) return false;
    return r->count > 1 && r->tokens[0].length > 1 && r->count * r->tokens[0].length <= LONGEST_PACKED;
}

static void unpack_board(record *r) {
    if (is_packed_rows(r)) {
        for (size_t i = r->count; i--;) unpack(r, i, 0);
        return;
    }
    size_t longest = r->count, prefix = 0;
    for (size_t i = 0; i < r->count; i++)
        if (is_packed(&r->tokens[i], &prefix) &&
            (longest == r->count || r->tokens[i].length > r->tokens[longest].length))
            longest = i;
    if (longest < r->count && is_packed(&r->tokens[longest], &prefix)) unpack(r, longest, prefix);
}

/* Tabs leave an empty cell only where the line needs one blank. */
static void drop_alignment(record *r) {
    size_t blanks = 0, kept = 0, last = r->count;
    while (last && r->tokens[last - 1].kind == TOKEN_EMPTY) last--;
    while (kept < last && r->tokens[kept].kind == TOKEN_EMPTY) kept++;
    for (size_t i = kept; i < last; i++) blanks += r->tokens[i].kind != TOKEN_WORD && !r->tokens[i].value;
    if (blanks < 2) return;
    for (size_t i = kept; i < r->count; i++)
        if (r->tokens[i].kind != TOKEN_EMPTY) r->tokens[kept++] = r->tokens[i];
    r->count = kept;
}

/* Fields of equal length, with several tiles each, are rows. */
static void fields_as_rows(record *r) {
    size_t width = 1;
    while (width < r->count && !r->tokens[width].starts_field) width++;
    if (width < 2 || width == r->count || r->count % width || !is_permutation(r->tokens, r->count)) return;
    for (size_t i = 1; i < r->count; i++)
        if (r->tokens[i].starts_field != (i % width == 0)) return;
    for (size_t i = width; i < r->count; i += width) r->tokens[i].starts_row = true;
}

void respell(record *r) {
    fields_as_rows(r);
    size_t first = 0, small = 0, empty = 0;
    const size_t run = longest_run(r, &first);
    for (size_t i = first; i < first + run; i++) {
        small += r->tokens[i].kind != TOKEN_EMPTY && token_is_cell(&r->tokens[i]);
        empty += r->tokens[i].kind == TOKEN_EMPTY;
    }
    if (small < SHORTEST_PACKED) unpack_board(r);
    if (r->tabs_only && empty && !columns_vote(NULL, r, 0)) drop_alignment(r);
}
