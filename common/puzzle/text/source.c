/* Cuts a stream into records: lines, or the elements of a bracketed list, one at a time. */
#include "puzzle/text/source.h"

#include "base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The next character, with every kind of line end as '\n'. It never reads ahead, which a pipe could not bear.
 */
static int get(source *s) {
    int c = getc_unlocked(s->file);
    if (c == '\n' && s->after_return) c = getc_unlocked(s->file);
    s->after_return = c == '\r';
    if (c != '\r' && c != '\n') return c;
    s->line++;
    return '\n';
}

static bool append(record *r, int c, slide_error *error) {
    if (!c) return fail_input(error, "this is not text, or not in UTF-8");
    if (r->length == SLIDE_MAX_LINE_BYTES)
        return fail_input(error, "a line or JSON record is limited to %d bytes", SLIDE_MAX_LINE_BYTES);
    if (r->length + 1 >= r->capacity) {
        char *larger = realloc(r->text, 2 * r->capacity + 256);
        if (!larger) return fail_memory(error);
        r->text = larger;
        r->capacity = 2 * r->capacity + 256;
    }
    r->text[r->length++] = (char)c;
    r->text[r->length] = 0;
    return true;
}

static bool too_deep(slide_error *error) {
    return fail_input(error, "brackets are limited to %d levels", SLIDE_MAX_NESTING);
}

/* Whether `c`, at the start of a line, begins a new record although the last one is still open: that one was
 * cut short, and must not swallow the rest. */
static bool starts_afresh(const record *r, int c) {
    size_t end = r->length;
    while (end > 1 && isspace((unsigned char)r->text[end - 1])) end--;
    const char last = r->text[end - 1];
    if (c == '{') return last != '[' && !(last == ',' && r->text[end - 2] == '}');
    return !isspace(c) && !strchr("]}", c) && (!strchr(",[{:", last) || (c == '[' && r->text[0] == '['));
}

/* Reads on from `c` until the brackets and quotes that are open, `depth` and those to come, have closed. */
static bool read_element(source *s, record *r, int c, unsigned depth, slide_error *error) {
    bool quoted = false, escaped = false;
    for (int previous = 0; c != EOF; previous = c, c = get(s)) {
        if (!s->depth && previous == '\n' && starts_afresh(r, c)) return ungetc(c, s->file) != EOF;
        if (!append(r, c, error)) return false;
        if (!quoted && strchr("[{(", c) && s->depth + ++depth > SLIDE_MAX_NESTING) return too_deep(error);
        if (!quoted && strchr("]})", c)) depth--;
        quoted = c != '\n' && quoted != (c == '"' && !escaped);
        escaped = c == '\\' && !escaped;
        if (!depth && !quoted) break;
    }
    return true;
}

/* Reads to the end of the line, or up to one of `stops`. */
static bool read_line(source *s, record *r, int c, const char *stops, slide_error *error) {
    for (; c != EOF && c != '\n'; c = get(s)) {
        if (c == '#') stops = "";
        if (c && r->length && strchr(stops, c)) return ungetc(c, s->file) != EOF;
        if (!append(r, c, error)) return false;
    }
    return true;
}

static json_t *member(const json_t *object, const char *const *names) {
    for (; *names; names++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach((json_t *)object, key, value) {
            if (strcasecmp(key, *names) == 0) return value;
        }
    }
    return NULL;
}

static void add_cell(record *r, const json_t *cell) {
    const double number = json_number_value(cell);
    if (json_is_string(cell) && json_string_length(cell))
        tokenize(r, json_string_value(cell), strlen(json_string_value(cell)));
    else if (json_is_null(cell) || json_is_string(cell) ||
             (json_is_integer(cell) && json_integer_value(cell) == -1))
        token_add(r, TOKEN_BLANK, 0);
    else if (json_is_number(cell) && number >= 0 && number <= UINT32_MAX && !(number > (uint32_t)number))
        token_add(r, TOKEN_NUMBER, (uint32_t)number);
    else
        snprintf(r->problem, sizeof r->problem, "cell %zu is not a tile", r->count + 1);
}

/* A board is a string, a list of cells, or a list of rows. */
static void add_board(record *r, const json_t *board) {
    if (!json_is_array(board)) add_cell(r, board);
    for (size_t i = 0; i < json_array_size(board); i++) {
        const json_t *item = json_array_get(board, i);
        const size_t first = r->count;
        if (!json_is_array(item)) add_cell(r, item);
        for (size_t j = 0; j < json_array_size(item); j++) add_cell(r, json_array_get(item, j));
        if (i && r->count > first + 1) r->tokens[first].starts_row = true;
    }
}

static void copy_member(char *to, size_t bytes, const json_t *object, const char *const *names) {
    const json_t *value = member(object, names);
    if (!value || json_is_null(value)) return;
    char *dumped = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
    const char *text = dumped ? dumped : json_string_value(value);
    if (text) copy_as_text(to, bytes, text, strlen(text));
    free(dumped);
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* "4x3", 4, [4, 3], or a width and a height. */
static void copy_size(record *r, const json_t *object) {
    const json_t *size = member(object, NAMES("size"));
    const json_t *width =
        json_is_array(size) ? json_array_get(size, 0) : member(object, NAMES("width", "cols", "columns"));
    const json_t *height =
        json_is_array(size) ? json_array_get(size, 1) : member(object, NAMES("height", "rows"));
    /* A pair does not say which of its numbers is the width, so it counts only for a square. */
    if (json_is_integer(width) && json_is_integer(height) &&
        (!json_is_array(size) || json_equal(width, height)))
        snprintf(r->size, sizeof r->size, "%dx%d", (int)json_integer_value(width),
                 (int)json_integer_value(height));
    else if (!json_is_array(size))
        copy_member(r->size, sizeof r->size, object, NAMES("size"));
}

static void add_object(record *r, const json_t *document, const json_t *item) {
    r->is_object = true;
    for (const json_t *from = document; from; from = from == item ? NULL : item) {
        copy_size(r, from);
        copy_member(r->goal, sizeof r->goal, from, GOAL_NAMES);
    }
    copy_member(r->id, sizeof r->id, item, ID_NAMES);
    const json_t *board = json_is_object(item) ? member(item, BOARD_NAMES) : item;
    if (board && !json_is_null(board))
        add_board(r, board);
    else
        snprintf(r->problem, sizeof r->problem, "the object has no \"board\"");
}

static void parse_element(source *s, record *r, size_t length) {
    json_error_t problem;
    s->document = json_loadb(r->text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &problem);
    s->boards = member(s->document, NAMES("boards", "puzzles", "instances", "data"));
    s->taken = 0;
    if (json_array_size(s->boards))
        add_object(r, s->document, json_array_get(s->boards, s->taken++));
    else if (json_is_object(s->document))
        add_object(r, s->document, s->document);
    else if (s->document)
        add_board(r, s->document);
    else if (r->text[0] != '{' || !memchr(r->text, ':', length))
        tokenize(r, r->text, length); /* as Python, NumPy or C write lists */
    else
        snprintf(r->problem, sizeof r->problem, "not valid JSON: %s", problem.text);
}

/* Skips what lies between records, and the brackets of lists of records. Returns the record's first
 * character; a '[' that turned out to be the record's own is already in its text. */
static int seek_record(source *s, record *r, slide_error *error) {
    bool opened = false;
    for (size_t skipped = 0;; skipped++) {
        if (!opened) r->line = s->line;
        const int c = get(s);
        if (c == 0xEF && r->line == 1 && !skipped) { /* a byte order mark */
            const int second = get(s), third = second == 0xBB ? get(s) : second;
            if (third != 0xBF) return third;
        } else if (c == ' ' || ((s->depth || opened) && (isspace(c) || c == ','))) {
            continue;
        } else if (opened) {
            if (c == EOF || !c || !strchr("[{(\"]", c)) return append(r, '[', error) ? c : EOF;
            s->depth++;
            opened = false;
            r->line = s->line;
            if (c != ']') return c;
            s->depth--;
        } else if (c == '[' && !s->depth) {
            opened = true;
        } else if (c == ']' && s->depth) {
            s->depth--;
        } else {
            return c;
        }
    }
}

static bool read_record(source *s, record *r, slide_error *error) {
    const int c = seek_record(s, r, error);
    if (c == EOF && !r->length)
        return s->depth && fail_input(error, "the list is not closed; the input may be cut short");
    const bool own_bracket = r->length, listed = s->depth && c && strchr("[{(\"", c);
    r->is_element = s->depth && c != '#';
    if (!own_bracket && !listed && c != '{') {
        if (!read_line(s, r, c, s->depth ? ",]" : "", error)) return false;
        if (r->length) tokenize(r, r->text, r->length);
        return true;
    }
    if (!read_element(s, r, c, own_bracket, error)) return false;
    const size_t element = r->length;
    if (own_bracket && r->text[element - 1] != '\n' && !read_line(s, r, get(s), "[", error)) return false;
    /* After a board, the rest of the line is results; after a tag such as [1], it is the board. */
    if (own_bracket && r->length > element && strcspn(r->text, " ,\n") >= element)
        tokenize(r, r->text, r->length);
    else
        parse_element(s, r, element);
    return true;
}

bool source_next(source *s, record *r, slide_error *error) {
    error->status = SLIDE_OK;
    r->count = r->length = 0;
    r->problem[0] = r->id[0] = r->size[0] = r->goal[0] = 0;
    r->is_object = r->is_element = r->tabs_only = false;
    bool ok = true;
    if (s->taken < json_array_size(s->boards)) {
        add_object(r, s->document, json_array_get(s->boards, s->taken++));
    } else {
        source_free(s);
        ok = read_record(s, r, error);
    }
    json_decref(r->document);
    r->document = json_incref(s->document);
    return ferror(s->file) ? fail_errno(error, "cannot read") : ok;
}

void source_free(source *s) {
    json_decref(s->document);
    s->document = s->boards = NULL;
}

void record_free(record *r) {
    free(r->text);
    json_decref(r->document);
}
