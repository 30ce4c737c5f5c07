/* CSV through libcsv: headers, the rows under them, and lines with quoted fields. */
#include "text/records/csv.h"

#include "base/text.h"
#include "text/records/lines.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <xxhash.h>

static const char DELIMITERS[] = ",;\t|";

/* The fields of one row, each followed by the delimiter. */
typedef struct {
    record *record;
    window *window;
    char delimiter;
    bool complete;
    text_buffer text;
    size_t count, starts[MAX_TOKENS + 1];
} fields;

static const char *field_text(const fields *f, size_t i) { return f->text.bytes + f->starts[i]; }
static size_t field_length(const fields *f, size_t i) { return f->starts[i + 1] - f->starts[i] - 1; }

static void on_field(void *bytes, size_t size, void *context) {
    fields *f = context;
    if (f->count == MAX_TOKENS) f->record->tokens.overflowed = true;
    if (f->count == MAX_TOKENS || f->text.length + size >= SLIDE_MAX_LINE_BYTES) return;
    for (size_t i = 0; i < size; i++)
        record_append(f->record, &f->text, f->window, ((unsigned char *)bytes)[i]);
    record_append(f->record, &f->text, f->window, f->delimiter);
    if (!f->window->failure.status) f->starts[++f->count] = f->text.length;
}

static void on_row(int ending, void *context) {
    (void)ending;
    ((fields *)context)->complete = true;
}

static int is_padding(unsigned char c) { return c == ' '; }

/* Parses the record's line and, with `at`, as many more as its quotes need. */
static bool parse(fields *f, place *at, unsigned char options) {
    struct csv_parser parser;
    csv_init(&parser, options);
    csv_set_delim(&parser, (unsigned char)f->delimiter);
    csv_set_space_func(&parser, is_padding);
    f->count = f->text.length = f->starts[0] = 0;
    f->complete = false;
    const text_buffer *line = &f->record->text;
    bool ok = csv_parse(&parser, line->bytes, line->length, on_field, on_row, f) == line->length;
    for (int c = '\n', fed = 0; ok && c != EOF && c && fed < SLIDE_MAX_LINE_BYTES;
         c = place_take(at), fed++) {
        ok = csv_parse(&parser, &(char){(char)c}, 1, on_field, on_row, f) == 1;
        if (f->complete || !at) break;
    }
    if (ok && at && !f->complete && place_peek(at) == EOF) csv_fini(&parser, on_field, on_row, f);
    csv_free(&parser);
    return f->complete && f->count;
}

/* A quote that is never closed must not swallow the rows below, so a row that breaks the rules gets only its
 * own line, in which a stray quote is text. */
static bool split(fields *f, record *r, window *w, char delimiter, place *at) {
    f->record = r;
    f->window = w;
    f->delimiter = delimiter;
    f->text = (text_buffer){0};
    if (at) {
        place ahead = *at;
        const uint64_t held = window_hold(w, at->offset);
        const bool ok = parse(f, &ahead, CSV_STRICT | CSV_STRICT_FINI);
        w->held = held;
        if (ok) return *at = ahead, true;
    }
    return parse(f, NULL, 0);
}

static void keep_text(record *r, fields *f) {
    free(r->text.bytes);
    r->text = f->text;
    r->text.bytes[--r->text.length] = 0;
}

/* A field that starts with a word is one word, whatever numbers it holds. */
static void add_field(token_line *line, const fields *f, size_t i, bool as_word) {
    const size_t first = line->count;
    const unsigned joint = i ? delimiter_joint(f->delimiter) : 0;
    const char *comment = line->comment;
    if (!as_word) tokens_scan(line, field_text(f, i), field_length(f, i), joint);
    token *t = line->tokens + first;
    if (line->count == first || line->comment != comment ||
        (line->count > first + 1 &&
         (t->kind > TOKEN_LETTER || (t->kind == TOKEN_LETTER && line->count < first + 4)))) {
        line->count = first;
        line->comment = comment;
        tokens_add_word(line, field_text(f, i), field_length(f, i), joint | (as_word ? 0 : JOINT_OPEN));
    } else if (line->count > first + 1) {
        t->joint |= JOINT_OPEN;
    }
}

static size_t filled_fields(const fields *f) {
    size_t filled = 0;
    for (size_t i = 0; i < f->count; i++) filled += field_length(f, i) != 0;
    return filled;
}

/* The first delimiter outside quotes, if some field starts with a quote. */
static char quoting_delimiter(const char *text) {
    char delimiter = 0;
    bool inside = false, starts_field = *text == '"';
    for (const char *c = text; *c && (inside || *c != '#'); c++) {
        inside ^= *c == '"';
        if (!inside && !delimiter && strchr(DELIMITERS, *c)) delimiter = *c;
        starts_field |= !inside && *c == delimiter && c[1 + strspn(c + 1, " ")] == '"';
    }
    return (char)(!starts_field ? 0 : delimiter ? delimiter : ',');
}

bool csv_read_quoted(record *r, place *at) {
    const char delimiter =
        (char)(memchr(r->text.bytes, '"', r->text.length) ? quoting_delimiter(r->text.bytes) : 0);
    fields f;
    if (!delimiter) return false;
    if (!split(&f, r, at->window, delimiter, at)) return free(f.text.bytes), false;
    keep_text(r, &f);
    /* A spreadsheet quotes a title or a comment that has a comma in it. */
    if (filled_fields(&f) == 1 && field_length(&f, 0))
        tokens_scan(&r->tokens, field_text(&f, 0), field_length(&f, 0), 0);
    else
        for (size_t i = 0; i < f.count; i++) add_field(&r->tokens, &f, i, false);
    tokens_unpack(&r->tokens);
    return true;
}

bool csv_read_header(csv_header *header, record *r, window *w) {
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        fields f;
        if (!strchr(r->text.bytes, *delimiter)) continue;
        csv_header found = {.delimiter = *delimiter,
                            .count = split(&f, r, w, *delimiter, NULL) ? f.count : 0};
        found.hash = XXH3_64bits(f.text.bytes, f.text.length);
        bool has_board = false;
        for (size_t i = 0; i < found.count; i++) {
            const field_role role = field_role_of(field_text(&f, i), field_length(&f, i));
            found.roles[i] = (uint8_t)role;
            found.has_id |= role == FIELD_ID;
            found.has_length |= role == FIELD_LENGTH;
            has_board |= role == FIELD_BOARD;
            if (role == FIELD_GOAL || (role >= FIELD_SIZE && role <= FIELD_HEIGHT)) found.needed = i + 1;
        }
        free(f.text.bytes);
        /* Without a column of boards, each tile has its own. */
        if (has_board ? found.count > 1
                      : found.count > 4 && (found.has_id || found.has_length || found.needed))
            return *header = found, true;
    }
    return false;
}

static field_role role_at(const csv_header *header, size_t i) {
    return i < header->count ? (field_role)header->roles[i] : FIELD_OTHER;
}

/* The column that holds the board or, if none does, the count of the fields. */
static size_t board_column(const csv_header *header, const fields *f) {
    size_t i = 0;
    while (i < f->count &&
           !(role_at(header, i) == FIELD_BOARD && holds_tiles(field_text(f, i), field_length(f, i))))
        i++;
    return i;
}

static void read_id(record *r, const fields *f, size_t column) {
    const char *text = field_text(f, column);
    const size_t length = field_length(f, column),
                 guard = *text == '\'' && text_is_formula(text + 1, length - 1);
    text_copy_clean(r->id, sizeof r->id, text + guard, length - guard);
}

/* For a table that has a column for each tile. Its named columns become words, which no board takes in. */
static bool read_tile_columns(const csv_header *header, record *r, const fields *f) {
    for (size_t i = 0; i < f->count; i++) {
        const field_role role = role_at(header, i);
        const size_t first = r->tokens.count;
        add_field(&r->tokens, f, i, role == FIELD_ID || role == FIELD_LENGTH || field_states(role));
        if (r->tokens.count <= first + 1 || (!header->needed && !header->has_id)) continue;
        r->tokens.count = first;
        add_field(&r->tokens, f, i, true);
    }
    if (!header->needed && !header->has_id) tokens_unpack(&r->tokens); /* one column may hold them all */
    return count_up_to(r->tokens.tokens, r->tokens.count, TOKEN_BLANK) >= 4;
}

static void read_fields(const csv_header *header, record *r, const fields *f, size_t board) {
    size_t used = f->count, id = 0;
    while (used > header->count && !field_length(f, used - 1)) used--;
    if (used < header->needed || used > header->count)
        record_refuse(r, "the row has %zu fields and the header has %zu", used, header->count);
    while (id < f->count && role_at(header, id) != FIELD_ID) id++;
    if (id < f->count || (board && board < f->count && role_at(header, 0) < FIELD_ID))
        read_id(r, f, id < f->count ? id : 0);
    if (id == f->count && r->id[0]) r->label = label_of_note(r->id, strlen(r->id));
    for (size_t i = 0; i < f->count; i++)
        record_state(r, &r->own, role_at(header, i), field_text(f, i), field_length(f, i));
    if (board + 1 < f->count && !header->has_length && !role_at(header, board + 1))
        record_state(r, &r->own, FIELD_LENGTH, field_text(f, board + 1), field_length(f, board + 1));
    if (board == f->count && read_tile_columns(header, r, f)) {
        r->kind = RECORD_LINE;
        return;
    }
    tokens_clear(&r->tokens);
    for (size_t i = 0; i < f->count && !r->tokens.count; i++)
        if (board < f->count ? i == board : role_at(header, i) == FIELD_BOARD)
            tokens_read(&r->tokens, field_text(f, i), field_length(f, i));
    if (!r->tokens.count) record_refuse(r, "the row has no board");
}

/* A further header names a column where a row would have its tiles, or is the same one again. */
static bool is_header(const csv_header *header, const fields *f) {
    if (XXH3_64bits(f->text.bytes, f->text.length) == header->hash) return true;
    for (size_t i = 0; i < f->count; i++)
        if (role_at(header, i) == FIELD_BOARD && field_role_of(field_text(f, i), field_length(f, i)))
            return true;
    return false;
}

/* Comments and titles have no board, and not the header's fields. Nor has a line under what only seemed to be
 * a header, such as "Puzzle, week 3". */
static bool is_row(const csv_header *header, const fields *f, size_t board) {
    const bool states = header->needed, is_comment = *f->text.bytes == '#';
    if (board < f->count) return f->count > 1 ? f->count <= header->count || states : states && !is_comment;
    if (filled_fields(f) < 2 ||
        (!states && (!(header->has_id || header->has_length) || f->count > header->count)) ||
        is_header(header, f))
        return false;
    return f->count >= header->count || (!is_comment && holds_tiles(f->text.bytes, f->text.length));
}

bool csv_read_row(const csv_header *header, record *r, place *at) {
    fields f;
    place after = *at;
    const uint64_t held = window_hold(at->window, at->offset);
    const bool parsed = split(&f, r, at->window, header->delimiter, &after);
    at->window->held = held;
    const size_t board = parsed ? board_column(header, &f) : 0;
    if (!parsed || !is_row(header, &f, board)) {
        free(f.text.bytes);
        const bool broken = !parsed && strchr(r->text.bytes, '"') && *r->text.bytes != '#';
        if (broken) record_refuse(r, "a quote is not closed");
        return broken;
    }
    *at = after;
    read_fields(header, r, &f, board);
    keep_text(r, &f);
    return true;
}
