/* Cutting text into tokens. Nothing here depends on the locale. */
#include "text/tokens/tokens.h"

#include "base/bytes.h"
#include "base/text.h"

#include <sys/param.h>

enum { SHORTEST_PACKED = 6, LONGEST_PACKED = 16, LONGEST_SLIP = 4 };

typedef struct {
    token_line *line;
    unsigned joint; /* of the token to come */
    bool field_used;
} scanner;

static void emit(scanner *s, token t) {
    token_line *line = s->line;
    t.joint = (uint16_t)(s->joint ? s->joint : JOINT_SPACE);
    if (line->count == MAX_TOKENS)
        line->overflowed = true;
    else
        line->tokens[line->count++] = t;
    s->joint = 0;
    s->field_used = true;
}

bool token_is(const token *t, const char *word) { return ascii_equal(t->text, t->length, word); }

/* Reads digits, and moves `at` past them. */
static uint32_t read_digits(const char **at, const char *end) {
    uint64_t value = 0;
    for (; *at < end && ascii_digit(**at); ++*at)
        value = MIN(value * 10 + (unsigned)(**at - '0'), UINT32_MAX);
    return (uint32_t)value;
}

/* Spreadsheets and NumPy write 15 as 15.0, 15. or 1.5E+01. */
static bool read_whole_number(const char *at, const char *end, uint32_t *value) {
    if (!ascii_digit(*at)) return false;
    *value = read_digits(&at, end);
    if (at == end || *at != '.') return at == end;
    const char *fraction = ++at;
    read_digits(&at, end);
    const char *fraction_end = at;
    uint32_t exponent = 0;
    if (end - at > 2 && ascii_lower(*at) == 'e' && at[1] == '+') at += 2, exponent = read_digits(&at, end);
    for (; exponent && *value && *value <= SLIDE_MAX_CELLS; exponent--)
        *value = *value * 10 + (fraction < fraction_end ? (unsigned)(*fraction++ - '0') : 0);
    while (fraction < fraction_end && *fraction == '0') fraction++;
    return at == end && fraction == fraction_end && *value <= SLIDE_MAX_CELLS;
}

static bool is_size(const char *at, const char *end) {
    const uint32_t width = read_digits(&at, end);
    const size_t times = end - at > 2 && memcmp(at, "×", 2) == 0 ? 2 : at < end && ascii_lower(*at) == 'x';
    at += times;
    return times && width > 1 && width < 100 * SLIDE_MAX_CELLS && end - at <= 3 &&
           read_digits(&at, end) > 1 && at == end;
}

static token token_of(const char *text, size_t length) {
    static const char *const blanks[] = {"_", "__", "x",    "xx",   ".",   "..",    "-",    "--",
                                         "*", "-1", "null", "none", "nan", "blank", "empty"};
    token t = {.kind = TOKEN_NUMBER, .text = text, .length = (uint32_t)length};
    if (read_whole_number(text, text + length, &t.value)) return t;
    t.value = 0;
    t.kind = TOKEN_BLANK;
    for (size_t i = 0; i < COUNT_OF(blanks); i++)
        if (token_is(&t, blanks[i])) return t;
    bool has_digit = false;
    for (size_t i = 0; i < length; i++) has_digit |= ascii_digit(text[i]);
    if (length == 1 && ascii_letter(*text)) {
        t.kind = TOKEN_LETTER;
        t.value = (uint32_t)(ascii_lower(*text) - 'a' + 10);
    } else if (is_size(text, text + length)) {
        t.kind = TOKEN_SIZE;
    } else { /* a spreadsheet's #REF! is a damaged cell too */
        t.kind = length <= (has_digit ? LONGEST_SLIP : 2) || *text == '#' ? TOKEN_SLIP : TOKEN_WORD;
    }
    return t;
}

static void emit_word(scanner *s, const char *text, const char *end) {
    const size_t length = (size_t)(end - text);
    const char *inner = length > 5 && memcmp(text, "np.", 3) == 0 ? memchr(text, '(', length - 2) : NULL;
    size_t dashes = 0, digits = 0;
    for (const char *c = text; c < end; c++) dashes += *c == '-', digits += ascii_digit(*c);
    /* "8." is NumPy's number, and at the start of a line an item's. */
    const bool numbers_item = length > 1 && end[-1] == '.' && digits && !s->line->count && !s->joint;
    if (inner) { /* np.int64(8) */
        emit(s, token_of(inner + 1, (size_t)(end - inner) - 2));
    } else if (dashes >= 3 && ascii_digit(*text) && dashes + digits == length) { /* 1-2-3-0 */
        for (const char *at = text, *start = text; at < end; start = ++at)
            if (read_digits(&at, end), at > start) emit(s, token_of(start, (size_t)(at - start)));
    } else if (numbers_item || (length > 1 && (end[-1] == ':' || end[-1] == '='))) {
        const token_kind kind = is_size(text, end - 1) ? TOKEN_SIZE : TOKEN_WORD;
        emit(s, (token){.kind = kind, .is_key = true, .text = text, .length = (uint32_t)length - 1});
    } else {
        emit(s, token_of(text, length));
    }
}

unsigned delimiter_joint(char c) {
    return c == ','    ? JOINT_COMMA
           : c == ';'  ? JOINT_SEMICOLON
           : c == '\t' ? JOINT_TAB
           : c == '|'  ? JOINT_BAR
                       : 0;
}

static bool starts_with(const char *at, const char *end, const char *bytes) {
    return (size_t)(end - at) >= strlen(bytes) && memcmp(at, bytes, strlen(bytes)) == 0;
}

/* The bytes of the space or delimiter at `at`, or 0, and the joint that it makes. */
static size_t separator_at(const char *at, const char *end, unsigned *joint) {
    *joint = delimiter_joint(*at);
    if (*joint || *at == ' ' || (*at >= '\n' && *at <= '\r') || *at == '\x1a') return 1;
    if ((unsigned char)*at < 0x80) return 0;
    if (starts_with(at, end, "│") || starts_with(at, end, "┃") || starts_with(at, end, "║"))
        *joint = JOINT_BAR;
    const bool drawn =
        end - at >= 3 && (starts_with(at, end, "\xE2\x94") || starts_with(at, end, "\xE2\x95"));
    return drawn || starts_with(at, end, "\uFEFF") ? 3 : starts_with(at, end, "\u00A0") ? 2 : 0;
}

/* Takes a bracket, a quote or a slash, and returns false for anything else. */
static bool punctuate(scanner *s, const char *at) {
    token_line *line = s->line;
    if (strchr("[({", *at)) {
        s->joint |= JOINT_OPEN | (s->joint & JOINT_CLOSE ? JOINT_ROW : 0);
    } else if (strchr("])}", *at)) {
        s->joint |= s->joint & JOINT_CLOSE ? JOINT_CLOSE_TWICE : JOINT_CLOSE;
        s->field_used = true;
    } else if (*at == '/') {
        s->joint |= JOINT_ROW;
    } else if (*at == '"' || *at == '\'') {
        s->joint |= s->field_used ? 0 : JOINT_OPEN;
    } else if ((*at == ':' || *at == '=') && line->count && s->field_used && at[strspn(at, "=")] != '>') {
        token *last = &line->tokens[line->count - 1];
        last->is_key = true;
        last->kind = MAX(last->kind, TOKEN_WORD);
        last->value = 0;
    } else {
        return false;
    }
    return true;
}

/* A word takes in brackets that close within it, as in run(3). It ends at the colon of "goal:1" or "4x3:1",
 * but not at that of "12:30". */
static const char *word_end(const char *start, const char *end) {
    const char *at = start, *bracket = NULL;
    bool only_letters = true;
    for (unsigned unused; at < end; only_letters &= ascii_letter(*at) || *at == '_', at++) {
        if (ascii_digit(*at) || ascii_letter(*at)) continue;
        if (*at == '"' || (*at == '/' && *start != '#') || separator_at(at, end, &unused)) break;
        if ((*at == ':' || *at == '=') &&
            ((only_letters && (at - start > 2 || (at - start == 1 && strchr("wWhH", *start)))) ||
             is_size(start, at)))
            return bracket ? bracket : at + 1;
        if (at > start && (starts_with(at, end, "->") || starts_with(at, end, "→")) && ascii_digit(at[-1]))
            break;
        if (at > start && ascii_digit(at[1]) &&
            (*at == '>' || starts_with(at - 2 < start ? at : at - 2, end, "→")))
            return at + 1;
        if (!strchr("[({])}", *at)) continue;
        const bool opens = strchr("[({", *at);
        if (opens == (bracket != NULL) || ascii_digit(*start)) break;
        bracket = opens ? at : NULL;
    }
    return bracket ? bracket : at;
}

/* Neither a spreadsheet's #N/A nor the number in "Puzzle #1" starts one. */
static bool starts_comment(const token_line *line, const char *at, const char *end) {
    static const char *const errors[] = {"#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
    if (*at != '#') return false;
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (starts_with(at, end, errors[i])) return false;
    return !(line->count && ascii_digit(at[1]) && !count_up_to(line->tokens, line->count, TOKEN_BLANK));
}

static void end_field(scanner *s, const char *at, unsigned joint) {
    if (!s->field_used) emit(s, (token){.kind = TOKEN_EMPTY, .text = at});
    s->field_used = false;
    s->joint |= joint;
}

void tokens_scan(token_line *line, const char *text, size_t length, unsigned joint) {
    scanner s = {line, joint, false};
    const char *at = text, *end = text + length;
    while (at < end && !line->overflowed) {
        const char *start = at;
        const size_t separator = separator_at(at, end, &joint);
        if (separator) {
            if (joint) end_field(&s, at, joint);
            if (*at == '\n' && at > text) s.joint |= JOINT_ROW;
            at += separator;
        } else if (starts_comment(line, at, end)) {
            if (!line->comment) line->comment = at + 1;
            while (at < end && *at != '\n') at++;
        } else if (punctuate(&s, at)) {
            at++;
        } else {
            at = word_end(at, end);
            /* A function's name, as in tuple(...), is no column. */
            if (ascii_digit(*start) || at == end || *at != '(' || at[-1] == '=')
                emit_word(&s, start, at - (at[-1] == '\''));
        }
    }
    if (s.joint & JOINT_FIELD) end_field(&s, at, 0);
}

void tokens_add_word(token_line *line, const char *text, size_t length, unsigned joint) {
    emit(&(scanner){line, joint, false},
         (token){.kind = length ? TOKEN_WORD : TOKEN_EMPTY, .text = text, .length = (uint32_t)length});
}

/* Replaces token `at` by one for each of its characters past `prefix`. */
static void unpack(token_line *line, size_t at, size_t prefix, unsigned joint) {
    const token packed = line->tokens[at];
    const size_t cells = packed.length - prefix;
    if (line->count + cells > MAX_TOKENS) return;
    memmove(line->tokens + at + cells, line->tokens + at + 1, (line->count - at - 1) * sizeof packed);
    line->count += cells - 1;
    line->unpacked = true;
    for (size_t i = 0; i < cells; i++) {
        line->tokens[at + i] = token_of(packed.text + prefix + i, 1);
        line->tokens[at + i].joint = (uint16_t)(i ? 0 : packed.joint | joint);
    }
}

static size_t hex_prefix(const token *t) { return t->length > 10 && ascii_equal(t->text, 2, "0x") ? 2 : 0; }

/* Whether the tokens' characters are nearly all different tiles. A board with a slip in it counts. */
static bool is_packed(const token *tokens, size_t count) {
    const size_t prefix = hex_prefix(tokens), cells = count * tokens->length - prefix;
    if (cells < SHORTEST_PACKED || cells > LONGEST_PACKED + 1) return false;
    uint64_t seen = 0;
    size_t unnamed = 0; /* as in a partial goal */
    for (const token *t = tokens; t < tokens + count; t++) {
        if (t->length != tokens->length || t->is_key) return false;
        for (size_t i = prefix; i < t->length; i++) {
            const token cell = token_of(t->text + i, 1);
            if (t->text[i] == '-' || t->text[i] == ':') return false;
            unnamed += t->text[i] == '?';
            if (cell.kind < TOKEN_SLIP && cell.value <= cells + 1) seen |= UINT64_C(1) << cell.value;
        }
    }
    return prefix || bit_count(seen) + (seen ? unnamed : 0) + (cells > SHORTEST_PACKED + 2 ? 2 : 1) >= cells;
}

/* "867/254/301"; without slashes only as a square, since "103 245" may be a row of a large board. */
static bool is_packed_rows(const token_line *line) {
    const token *t = line->tokens;
    return line->count > 1 && t->length > 1 &&
           (t[1].joint & JOINT_ROW || (line->count > 2 && line->count == t->length)) &&
           is_packed(t, line->count) && (t[1].joint & JOINT_ROW || line->count * t->length > 8);
}

void tokens_unpack(token_line *line) {
    if (is_packed_rows(line)) {
        for (size_t i = line->count; i--;) unpack(line, i, 0, i ? JOINT_ROW : 0);
        return;
    }
    size_t small = 0, longest = 0;
    for (const token *t = line->tokens; t < line->tokens + line->count; t++) {
        small += t->kind <= TOKEN_BLANK && t->length < SHORTEST_PACKED;
        if (t->length > longest && is_packed(t, 1)) longest = t->length;
    }
    /* Beside tiles that are spelt out, a long number is an id or a result. */
    for (size_t i = line->count; small < SHORTEST_PACKED && i--;)
        if (line->tokens[i].length == longest && is_packed(&line->tokens[i], 1))
            unpack(line, i, hex_prefix(&line->tokens[i]), JOINT_OPEN);
}

void tokens_read(token_line *line, const char *text, size_t length) {
    tokens_clear(line);
    tokens_scan(line, text, length, 0);
    tokens_unpack(line);
}

size_t count_up_to(const token *tokens, size_t count, token_kind last) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) found += tokens[i].kind <= last && tokens[i].kind != TOKEN_EMPTY;
    return found;
}

bool has_rows(const token *tokens, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (tokens[i].joint & JOINT_ROW) return true;
    return false;
}

span span_trimmed(const token *tokens, span s) {
    while (s.count && tokens[s.first].kind == TOKEN_EMPTY) s.first++, s.count--;
    while (s.count && tokens[s.first + s.count - 1].kind == TOKEN_EMPTY) s.count--;
    return s;
}

span longest_run(const token_line *line, token_kind last) {
    span best = {0, 0};
    for (size_t first = 0, end; first < line->count; first = end + 1) {
        for (end = first; end < line->count && line->tokens[end].kind <= last;) end++;
        const span run = span_trimmed(line->tokens, (span){first, end - first});
        if (run.count > best.count) best = run;
    }
    return best;
}

size_t text_length(const token *tokens, size_t count) {
    return count ? (size_t)(tokens[count - 1].text - tokens->text) + tokens[count - 1].length : 0;
}
