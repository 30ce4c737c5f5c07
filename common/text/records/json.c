/* Brackets: finding where values end, and reading objects' members. Jansson checks an object and decodes its
 * strings; its numbers are read as they are written, so that an id keeps every digit. */
#include "text/records/json.h"

#include "base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const char SPACES[] = " \t\n";

static bool among(int c, const char *characters) { return c > 0 && strchr(characters, c); }

/* Follows brackets and quotes through a text. A string ends with its line at the latest. */
typedef struct {
    unsigned depth;
    bool quoted, escaped;
} nesting;

static void follow(nesting *n, int c) {
    if (!n->quoted && among(c, "[{(")) n->depth++;
    if (!n->quoted && among(c, "]})") && n->depth) n->depth--;
    n->quoted = c != '\n' && n->quoted != (c == '"' && !n->escaped);
    n->escaped = c == '\\' && !n->escaped;
}

/* Whether `c`, at the start of a line, begins a new record although the last one is still open: that one was
 * cut short, and must not swallow the rest. */
static bool starts_afresh(const text_buffer *text, int c) {
    size_t end = text->length;
    while (end > 1 && among(text->bytes[end - 1], SPACES)) end--;
    const char last = text->bytes[end - 1];
    if (c == '{') return last != '[' && !(last == ',' && text->bytes[end - 2] == '}');
    return !among(c, " \t\n]}") && (!among(last, ",[{:") || (c == '[' && text->bytes[0] == '['));
}

static bool ends_with_key_of_list(const text_buffer *text) {
    static const char *const keys[] = {"\"boards\"", "\"puzzles\"", "\"instances\"", "\"data\""};
    size_t end = text->length;
    while (end && among(text->bytes[end - 1], " :")) end--;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (end >= strlen(keys[i]) &&
            ascii_equal(text->bytes + end - strlen(keys[i]), strlen(keys[i]), keys[i]))
            return true;
    return false;
}

/* Moves past the list at `at`, and keeps the window from forgetting it. */
static void skip_list(place *at) {
    window_hold(at->window, at->offset);
    nesting n = {0};
    do follow(&n, place_take(at));
    while (n.depth && place_peek(at) != EOF);
}

/* Copies the value at `at`, with spaces for line breaks. If `list` is given, a list of boards within an
 * object is left where it is, and that place noted. */
static void copy_value(const json_lists *lists, record *r, place *at, place *list) {
    nesting n = {0};
    const bool plain = !among(place_peek(at), "[{(\"");
    for (int c, previous = 0; (c = place_peek(at)) != EOF && !at->window->failure.status; previous = c) {
        if (plain ? previous && among(c, ",]\n")
                  : !lists->depth && previous == '\n' && starts_afresh(&r->text, c))
            break;
        if (c == '[' && list && !list->window && n.depth == 1 && !n.quoted &&
            ends_with_key_of_list(&r->text)) {
            *list = *at;
            skip_list(at);
            record_append(r, &r->text, at->window, '0');
            continue;
        }
        follow(&n, place_take(at));
        if (c == '#' && !n.quoted && place_peek(at) == ' ') { /* a comment, as Python has them */
            while (place_peek(at) != '\n' && place_take(at) != EOF) continue;
            continue;
        }
        record_append(r, &r->text, at->window, c == '\n' || c == '\t' ? ' ' : c);
        if (lists->depth + n.depth > SLIDE_MAX_NESTING)
            error_set(&at->window->failure, SLIDE_ERROR_INPUT, "brackets are limited to %d levels",
                      SLIDE_MAX_NESTING);
        if (!plain && !n.depth && !n.quoted) break;
    }
}

typedef struct {
    char *text;
    size_t length;
} piece;

/* The next key or value of a valid object, from `*at` on. A string is decoded in place. */
static piece next_piece(char **at) {
    char *start = *at + strspn(*at, " ,:"), *end = start;
    for (nesting n = {0}; *end && (n.depth || n.quoted || !among(*end, " ,:}")); end++) follow(&n, *end);
    *at = end;
    piece p = {start, ascii_equal(start, (size_t)(end - start), "null") ? 0 : (size_t)(end - start)};
    json_t *string =
        *start == '"' ? json_loadb(start, p.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
    if (string) {
        memset(start, ' ', p.length);
        memcpy(start, json_string_value(string), p.length = json_string_length(string));
        for (char *nul; (nul = memchr(start, 0, p.length));) *nul = '?';
    }
    json_decref(string);
    return p;
}

typedef struct {
    piece value;
    unsigned rank; /* 3 for the key "board", 2 for another that holds tiles, 1 for one that does not */
} board_member;

/* An object under a key such as "config" or "puzzle" counts as part of the one around it. */
static void read_members(record *r, char *object, board_member *board) {
    for (char *at = object + 1; at[strspn(at, " ")] != '}';) {
        const piece key = next_piece(&at);
        const bool is_object = at[strspn(at, " :")] == '{';
        const piece value = next_piece(&at);
        const field_role role = field_role_of(key.text, key.length);
        if (is_object && role != FIELD_GOAL && role != FIELD_LIKELY_GOAL) {
            if (role == FIELD_BOARD || role == FIELD_SIZE ||
                !(phrase_meaning(key.text, key.length) & ~(unsigned)SAYS_LITTLE))
                read_members(r, value.text, board);
            continue;
        }
        if (role == FIELD_ID && value.length && (!r->id[0] || ascii_equal(key.text, key.length, "id")))
            text_copy_clean(r->id, sizeof r->id, value.text, value.length);
        /* A list under "columns" or "rows" is no count of them. */
        if (*value.text != '[' || role < FIELD_WIDTH)
            record_state(r, &r->own, role, value.text, value.length);
        if (role != FIELD_BOARD || !value.length) continue;
        const unsigned rank =
            ascii_equal(key.text, key.length, "board") ? 3 : 1U + holds_tiles(value.text, value.length);
        if (rank > board->rank) *board = (board_member){value, rank};
    }
}

/* Returns whether the object has a board. */
static bool read_board_object(record *r) {
    board_member board = {0};
    read_members(r, r->text.bytes, &board);
    if (board.rank) tokens_read(&r->tokens, board.value.text, board.value.length);
    return board.rank > 1 || r->tokens.count > 1;
}

static bool is_valid_json(record *r) {
    json_error_t problem;
    json_t *document =
        json_loadb(r->text.bytes, r->text.length,
                   JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &problem);
    json_decref(document);
    if (!document) record_refuse(r, "not valid JSON: %s", problem.text);
    return document;
}

static void read_object(json_lists *lists, record *r, place *at) {
    place list = {0};
    const uint64_t held = at->window->held;
    copy_value(lists, r, at, lists->wrapped ? NULL : &list);
    at->window->held = held;
    if (r->problem[0] || at->window->failure.status) return;
    if (!strchr(r->text.bytes, ':')) { /* an array as C writes it */
        tokens_read(&r->tokens, r->text.bytes, r->text.length);
        return;
    }
    if (!is_valid_json(r) || read_board_object(r) || r->problem[0]) return;
    if (!list.window) {
        record_refuse(r, "the object has no \"board\"");
        return;
    }
    *lists = (json_lists){0, true, lists->depth, *at, r->own};
    *at = list;
    r->kind = RECORD_NOTE;
}

/* Whether the list at `at` is a list of boards. It is one board if it holds cells, or rows of cells with
 * hardly a tile twice. */
static bool lists_boards(record *scratch, place at) {
    const uint64_t held = window_hold(at.window, at.offset);
    nesting n = {0};
    size_t numbers = 0;
    bool nested = false, large = false;
    for (int previous = 0, c; !large && (n.depth || !previous) && (c = place_take(&at)) != EOF;
         previous = c) {
        follow(&n, c);
        const bool first_element = scratch->text.length && !numbers && !nested;
        nested |= first_element && among(c, "[{(\"");
        numbers += ascii_digit((char)c) && !ascii_digit((char)previous);
        large = c == '{' || numbers > 2 * (size_t)SLIDE_MAX_CELLS ||
                scratch->text.length > SLIDE_MAX_LINE_BYTES / 16;
        if (numbers && !nested) break;
        record_append(scratch, &scratch->text, at.window, c == '\n' ? ' ' : c);
    }
    at.window->held = held;
    const token_line *line = &scratch->tokens;
    if (nested && !large && !n.depth)
        tokens_read(&scratch->tokens, scratch->text.bytes, scratch->text.length);
    size_t packed = 0; /* a string of one digit a tile is a whole board */
    for (size_t i = 0; i < line->count; i++) packed += line->unpacked && line->tokens[i].joint & JOINT_OPEN;
    const bool boards = (nested && (large || n.depth || packed > 1 || line->overflowed ||
                                    count_repeats(line->tokens, line->count) > MAX(1, line->count / 8))) ||
                        (!nested && !numbers && scratch->text.length < 3);
    scratch->text.length = 0;
    tokens_clear(&scratch->tokens);
    return boards;
}

/* Skips what lies between the elements of the open lists, and their closing brackets. */
static void skip_to_element(json_lists *lists, place *at) {
    for (int c; lists->depth && among(c = place_peek(at), " \t\n,]"); place_take(at))
        lists->depth -= c == ']';
}

bool json_read(json_lists *lists, record *r, place *at) {
    const bool was_inside = lists->depth;
    skip_to_element(lists, at);
    record_clear(r, at);
    const int c = place_peek(at);
    if (was_inside && !lists->depth) {
        r->kind = RECORD_NOTE;
    } else if (c == EOF) {
        error_set(&at->window->failure, SLIDE_ERROR_INPUT,
                  "the list is not closed; the input may be cut short");
    } else if (c == '#') {
        return false;
    } else if (c == '{') {
        read_object(lists, r, at);
        if (r->kind == RECORD_NOTE) return true;
    } else if (c == '[' && lists->depth < SLIDE_MAX_NESTING && lists_boards(r, *at)) {
        place_take(at);
        lists->depth++;
        r->kind = RECORD_NOTE;
    } else {
        copy_value(lists, r, at, NULL);
        if (!lists->depth && !lists->wrapped) return false; /* an id or results may stand beside it */
        tokens_read(&r->tokens, r->text.bytes, r->text.length);
    }
    if (!lists->wrapped) return true;
    r->own.rules |= lists->wrapper.rules;
    if (!r->own.goal[0]) memcpy(r->own.goal, lists->wrapper.goal, strlen(lists->wrapper.goal) + 1);
    if (!size_is_stated(&r->own.size) && !r->own.size.mentioned[1]) r->own.size = lists->wrapper.size;
    if (!lists->depth) {
        *at = lists->after_wrapper;
        lists->depth = lists->outer_depth;
        lists->wrapped = false;
    }
    return true;
}
