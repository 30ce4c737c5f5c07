/* A record of the input as a row of tokens. */
#include "puzzle/text/tokens.h"

#include "base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

typedef struct {
    record *record;
    token next;      /* the flags of the token to come */
    bool field_used; /* whether the current field has a token */
    bool list_closed, quoted;
    unsigned depth; /* of brackets */
} scanner;

const char *const ID_NAMES[] = {"id", "name", NULL};
const char *const BOARD_NAMES[] = {"board",   "tiles",       "state",         "puzzle", "start",
                                   "initial", "start_state", "initial_state", "grid",   NULL};
const char *const GOAL_NAMES[] = {"goal_state", "goal state", "goal", "target", NULL};

token *token_add(record *r, token_kind kind, uint32_t value) {
    if (r->count == MAX_TOKENS) {
        snprintf(r->problem, sizeof r->problem, "more than %d columns, and a board is limited to %d cells",
                 MAX_TOKENS, SLIDE_MAX_CELLS);
        return NULL;
    }
    r->tokens[r->count] = (token){.kind = kind, .value = value, .text = ""};
    return &r->tokens[r->count++];
}

static void emit(scanner *s, token_kind kind, uint32_t value, const char *text, size_t length) {
    token *t = token_add(s->record, kind, value);
    if (t)
        *t =
            (token){kind, s->next.starts_row, s->next.starts_list, s->next.starts_field, s->next.field, value,
                    text, (uint32_t)length};
    s->next = (token){.field = s->next.field};
    s->field_used = true;
    s->list_closed = false;
}

static size_t count_of(const char *text, size_t length, int (*is)(int)) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) count += is((unsigned char)text[i]) != 0;
    return count;
}

static bool is_blank_mark(const char *text, size_t length) {
    static const char *const marks[] = {"_",  "__", "x",  "xx",   ".",    "..",  "-",
                                        "--", "*",  "-1", "null", "none", "nan", "blank"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (length == strlen(marks[i]) && strncasecmp(text, marks[i], length) == 0) return true;
    return false;
}

static int is_dash(int c) { return c == '-'; }

static void emit_number(scanner *s, const char *text, size_t length) {
    uint64_t value = 0;
    for (size_t i = 0; i < length; i++) value = MIN(value * 10 + (unsigned)(text[i] - '0'), UINT32_MAX);
    emit(s, TOKEN_NUMBER, (uint32_t)value, text, length);
}

static void emit_word(scanner *s, const char *text, size_t length) {
    const char *inner = length > 5 && strncmp(text, "np.", 3) == 0 ? memchr(text, '(', length - 2) : NULL;
    if (inner) { /* np.int64(8) */
        length -= (size_t)(inner - text) + 2;
        text = inner + 1;
    }
    size_t digits = 0, end = 0;
    while (digits < length && isdigit((unsigned char)text[digits])) digits++;
    char *real_end = NULL;
    const double real = digits && digits < length && text[digits] == '.' ? strtod(text, &real_end) : 0;
    /* "8." is NumPy's number, and at the start of a line an item's. */
    const bool item = text[length - 1] == '.' && !s->record->count && !s->next.starts_list;
    if (digits == length) {
        emit_number(s, text, length);
    } else if (real_end == text + length && !item && real <= SLIDE_MAX_CELLS && !(real > (uint32_t)real)) {
        emit(s, TOKEN_NUMBER, (uint32_t)real, text, length); /* spreadsheets write 15 as 15.0 or 1.5E+01 */
    } else if (is_blank_mark(text, length)) {
        emit(s, TOKEN_BLANK, 0, text, length);
    } else if (digits && count_of(text, length, is_dash) >= 3 &&
               count_of(text, length, is_dash) + count_of(text, length, isdigit) == length) { /* 1-2-3-0 */
        for (size_t start = 0; start < length; start = end + 1) {
            for (end = start; end < length && text[end] != '-';) end++;
            if (end > start) emit_number(s, text + start, end - start);
        }
    } else {
        emit(s, TOKEN_WORD, 0, text, length - (length > 1 && strchr(":.", text[length - 1])));
    }
}

static size_t space_at(const char *at, const char *end) {
    if (*at == ' ' || (*at != '\t' && isspace((unsigned char)*at)) || *at == '\x1a') return 1;
    if (end - at >= 2 && memcmp(at, "\xC2\xA0", 2) == 0) return 2;      /* a no-break space */
    return end - at >= 3 && memcmp(at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; /* a byte order mark */
}

/* Quoted text with letters and few numbers is one word, whatever it contains. Returns its end, else NULL. */
static const char *quoted_word(const char *at, const char *end) {
    const char *close = at + 1;
    while (close < end && (*close != *at || (close + 1 < end && close[1] == *at)))
        close += 1 + (*close == *at);
    if (close >= end) return NULL;
    size_t numbers = 0;
    for (const char *c = at + 1; c < close; c++)
        numbers += isdigit((unsigned char)*c) && !isdigit((unsigned char)c[-1]);
    const size_t length = (size_t)(close - at - 1);
    const bool one_word = count_of(at + 1, length, isalnum) == length; /* which needs no quotes */
    const bool prose = count_of(at + 1, length, isalpha) > 1 || at[1] == '#';
    return prose && numbers < 8 && !one_word ? close : NULL;
}

static void end_field(scanner *s, const char *at) {
    if (!s->field_used) emit(s, TOKEN_EMPTY, 0, at, 0);
    s->field_used = false;
    s->next.starts_field = true;
    if (!s->quoted && !s->depth) s->next.field++;
}

static size_t delimiter_at(const char *at, const char *end) {
    if (strchr(",;|\t", *at)) return 1;
    return end - at >= 3 && memcmp(at, "\xE2\x94\x82", 3) == 0 ? 3 : 0; /* a box's vertical line */
}

/* Takes the punctuation at `at`, and returns false if it is none. */
static bool punctuate(scanner *s, const char *at) {
    if (strchr("[({", *at)) {
        s->depth++;
        s->next.starts_row |= s->list_closed;
        s->next.starts_list = true;
    } else if (strchr("])}", *at)) {
        s->depth -= s->depth > 0;
        s->list_closed = s->field_used = true;
    } else if (*at == '/') {
        s->next.starts_row = true;
    } else if (*at == '"' || *at == '\'') {
        s->next.starts_list = !s->field_used;
        s->quoted ^= *at == '"';
    } else {
        return false;
    }
    return true;
}

/* A word takes in brackets that close within it, as in run(3). */
static const char *word_end(const char *start, const char *end) {
    const char *at = start, *bracket = NULL;
    for (; at < end && (isalnum((unsigned char)*at) || (*at != '"' && (*at != '/' || *start == '#') &&
                                                        !delimiter_at(at, end) && !space_at(at, end)));
         at++) {
        if (isalnum((unsigned char)*at) || !strchr("[({])}", *at)) continue;
        const bool opens = strchr("[({", *at);
        if (opens == (bracket != NULL) || isdigit((unsigned char)*start)) break;
        bracket = opens ? at : NULL;
    }
    return bracket ? bracket : at;
}

/* A spreadsheet's #N/A or #REF! is a damaged cell, and no comment. */
static bool starts_comment(const char *at) {
    static const char *const errors[] = {"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
    for (size_t i = 0; *at == '#' && i < COUNT_OF(errors); i++)
        if (strncmp(at, errors[i], strlen(errors[i])) == 0) return false;
    return *at == '#';
}

void tokenize(record *r, const char *text, size_t length) {
    scanner s = {.record = r};
    r->tabs_only = true;
    const char *at = text, *end = text + length;
    while (at < end && !starts_comment(at) && !r->problem[0]) {
        const char *start = at,
                   *close = *at == '"' && !s.field_used && !s.quoted ? quoted_word(at, end) : NULL;
        if (close) {
            emit(&s, TOKEN_WORD, 0, at + 1, (size_t)(close - at - 1));
            at = close + 1;
        } else if (space_at(at, end)) {
            at += space_at(at, end);
        } else if (delimiter_at(at, end)) {
            end_field(&s, at);
            r->tabs_only &= *at == '\t';
            at += delimiter_at(at, end);
        } else if (punctuate(&s, at)) {
            at++;
        } else {
            at = word_end(at, end);
            const size_t size = (size_t)(at - start) - (at[-1] == '\'' || at[-1] == '=');
            /* A function's name, as in tuple(...), is no column. */
            if (size && (isdigit((unsigned char)*start) || at == end || *at != '('))
                emit_word(&s, start, size);
        }
    }
    if (s.next.starts_field) end_field(&s, at);
}

size_t longest_run(const record *r, size_t *best_first) {
    size_t best = *best_first = 0;
    for (size_t first = 0, end = 0; first < r->count; first = end + 1) {
        while (first < r->count && r->tokens[first].kind == TOKEN_EMPTY) first++;
        for (end = first; end < r->count && r->tokens[end].kind != TOKEN_WORD;) end++;
        size_t last = end;
        while (last > first && r->tokens[last - 1].kind == TOKEN_EMPTY) last--;
        if (last - first <= best) continue;
        best = last - first;
        *best_first = first;
    }
    return best;
}

void copy_as_text(char *to, size_t bytes, const char *from, size_t length) {
    size_t kept = MIN(length, bytes - 1);
    while (kept && kept < length && (from[kept] & 0xC0) == 0x80) kept--;
    json_t *valid = json_stringn(from, kept);
    for (size_t i = 0; i < kept; i++) {
        const unsigned char c = (unsigned char)from[i];
        /* The controls U+0080 to U+009F are the bytes C2 80 to C2 9F. */
        const bool high_control = (c == 0xC2 && i + 1 < kept && (unsigned char)from[i + 1] < 0xA0) ||
                                  (i && (unsigned char)from[i - 1] == 0xC2 && c < 0xA0);
        to[i] = (char)(c < ' ' || c == 0x7F || (c > 0x7F && (!valid || high_control)) ? '?' : c);
    }
    to[kept] = 0;
    json_decref(valid);
}
