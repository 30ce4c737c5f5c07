/* The input as records, in whichever of the three syntaxes each one has. */
#include "text/records/records.h"

#include "base/text.h"
#include "text/records/lines.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char PDDL[] = "(define";

void records_open(records *in, FILE *file) {
    window_open(&in->window, file);
    in->cursor.at = (place){&in->window, 0, 1};
    in->taken = &in->buffers[0];
    in->next = &in->buffers[1];
    in->scratch = &in->buffers[2];
}

void records_close(records *in) {
    window_close(&in->window);
    for (size_t i = 0; i < COUNT_OF(in->buffers); i++) free(in->buffers[i].text.bytes);
}

void records_fail(records *in, unsigned long line, const char *format, ...) {
    slide_error *failure = &in->window.failure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure->status = SLIDE_ERROR_INPUT;
    in->cursor.at.line = line;
    in->has_next = false;
}

/* Skips spaces, and a byte order mark, which joined files have on any line. */
static void skip_indent(place *at) {
    static const char mark[] = "\uFEFF";
    const uint64_t held = window_hold(at->window, at->offset);
    size_t same = 0;
    while (mark[same] && window_byte(at->window, at->offset + same) == (unsigned char)mark[same]) same++;
    if (!mark[same]) at->offset += same;
    at->window->held = held;
    while (place_peek(at) == ' ') place_take(at);
}

/* A header has no tiles, and is more than "Start, Goal" over two boards side by side. */
static bool may_be_header(const record *r) {
    if (r->kind == RECORD_NOTE) return !r->tokens.comment && r->numbers >= SMALLEST_NUMBERED_HEADER;
    if (r->kind == RECORD_LINE) return !r->numbers;
    return r->kind == RECORD_TITLE &&
           (!label_is_pair(r->label) ||
            phrase_meaning(r->text.bytes, r->text.length) & ~(unsigned)SAYS_START_AND_GOAL);
}

/* `started` is whether the record has the start of the line already, a value in brackets. */
static void read_line(record_cursor *c, record *r, bool started) {
    window *w = c->at.window;
    const bool cut_short = started && r->text.bytes[r->text.length - 1] == ' ';
    if (!cut_short) record_append_line(r, &r->text, &c->at);
    if (!r->text.length) r->kind = RECORD_GAP;
    if (!r->text.length || r->problem[0] || w->failure.status) return;
    if (c->header.delimiter && csv_read_row(&c->header, r, &c->at)) {
        if (r->kind == RECORD_LINE) line_classify(r);
        return;
    }
    if (r->text.length > strlen(PDDL) && ascii_equal(r->text.bytes, strlen(PDDL), PDDL))
        error_set(&w->failure, SLIDE_ERROR_INPUT,
                  "this is PDDL, which is not read; list the tiles row by row");
    if (started || !csv_read_quoted(r, &c->at)) tokens_read(&r->tokens, r->text.bytes, r->text.length);
    line_classify(r);
    if (may_be_header(r) && !line_is_shuffled_header(r) && csv_read_header(&c->header, r, w)) {
        r->kind = RECORD_NOTE;
        r->label = LABEL_NONE;
    }
}

/* In a table, a bracket may start an id. */
static bool is_bracketed(const record_cursor *c) {
    window *w = c->at.window;
    const int first = place_peek(&c->at);
    if (!c->header.delimiter || first != '{') return (first == '[' || first == '{') && !c->header.delimiter;
    const uint64_t held = window_hold(w, c->at.offset);
    const bool is_object = window_byte(w, c->at.offset + 1) == '"';
    w->held = held;
    return is_object;
}

static bool read_record(record_cursor *c, record *r) {
    window *w = c->at.window;
    const bool in_list = c->lists.depth || c->lists.wrapped;
    skip_indent(&c->at);
    record_clear(r, &c->at);
    if ((place_peek(&c->at) == EOF && !in_list) || w->failure.status) return false;
    if (!(in_list || is_bracketed(c)) || !json_read(&c->lists, r, &c->at)) read_line(c, r, r->text.length);
    if (r->tokens.overflowed)
        record_refuse(r, "more than %d columns, and a board is limited to %d cells", MAX_TOKENS,
                      SLIDE_MAX_CELLS);
    if (r->problem[0] && r->kind != RECORD_NOTE) r->kind = RECORD_BOARD;
    if (w->failure.status) c->at.line = r->line;
    return !w->failure.status;
}

record *records_peek(records *in, bool wait) {
    if (!in->has_next && !wait && (in->cursor.lists.depth || in->cursor.lists.wrapped)) return NULL;
    while (!in->has_next && (wait || window_has_line(&in->window, in->cursor.at.offset, &(double){0})) &&
           read_record(&in->cursor, in->next)) {
        in->has_next = in->next->kind != RECORD_GAP;
        in->after_gap |= !in->has_next;
    }
    return in->has_next ? in->next : NULL;
}

record *records_take(records *in) {
    record *taken = in->next;
    in->next = in->taken;
    in->has_next = in->after_gap = false;
    return in->taken = taken;
}

record *records_look_ahead(records *in, record_cursor *ahead, double *patience) {
    window *w = &in->window;
    const slide_status before = w->failure.status;
    w->held = in->cursor.at.offset;
    const bool found =
        (!patience || window_has_line(w, ahead->at.offset, patience)) && read_record(ahead, in->scratch);
    w->held = NOTHING_HELD;
    /* What is wrong with the text is found again in its turn. */
    if (!before && w->failure.status == SLIDE_ERROR_INPUT) w->failure.status = SLIDE_OK;
    return found ? in->scratch : NULL;
}
