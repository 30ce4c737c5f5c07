/* An input's lines that have content, with one of look-ahead, and what the input says about itself. */
#include "puzzle/text/lines.h"

#include "base/error.h"
#include "puzzle/text/respell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Borders such as +---+ have none. */
static bool has_content(const record *r) {
    for (size_t i = 0; i < r->count; i++) {
        const token *t = &r->tokens[i];
        if (t->kind == TOKEN_NUMBER) return true;
        for (size_t c = 0; t->kind == TOKEN_WORD && c < t->length; c++)
            if (isalnum((unsigned char)t->text[c])) return true;
    }
    return r->problem[0] || r->is_object || r->is_element;
}

/* "4x3" alone on a line. */
static bool read_size_line(const record *r, directives *d) {
    char text[16] = "";
    size_t used = 0;
    for (size_t i = 0; i < r->count; i++) used += r->tokens[i].kind != TOKEN_EMPTY;
    if (used != 1 || r->is_object || r->tokens->kind != TOKEN_WORD) return false;
    copy_tokens(r, 0, 0, text, sizeof text);
    return slide_size_parse(text, &d->size, &(slide_error){0});
}

bool lines_peek(lines *in, bool stop_at_gap) {
    if (!in->has_next) in->after_gap = false;
    while (!in->has_next && !in->ended && !(stop_at_gap && in->after_gap)) {
        record *r = in->next;
        in->ended = !source_next(&in->source, r, &in->failure);
        in->failed_line = r->line;
        if (in->ended) break;
        const bool directive = directive_read(r, &in->pending, &in->failure) == DIRECTIVE_LINE ||
                               read_size_line(r, &in->pending);
        in->ended = in->failure.status;
        in->has_next = !in->ended && !directive && has_content(r);
        in->after_gap |= !r->length && !r->is_object;
        if (!in->has_next) continue;
        header_apply(&in->header, r);
        respell(r);
        if (!r->is_object && is_title(r, false)) header_read(r, &in->header);
    }
    return in->has_next;
}

const record *lines_take(lines *in) {
    record *taken = in->next;
    in->next = in->taken;
    in->has_next = false;
    in->said = in->pending;
    return in->taken = taken;
}

void lines_fail(lines *in, const slide_error *error) {
    in->failure = *error;
    in->has_next = false;
    in->ended = true;
}

void lines_refuse_late_goal(lines *in) {
    lines_fail(in,
               &(slide_error){SLIDE_ERROR_INPUT,
                              "a goal must stand above the boards that it is for, or be given with --goal"});
}

static void start(lines *in, FILE *file, directives said) {
    source_free(&in->source);
    in->source = (source){.file = file, .line = 1};
    in->has_next = in->ended = false;
    in->header = (named_columns){0};
    in->said = in->pending = said;
}

bool lines_open(lines *in, FILE *file, slide_size size, bool has_goal) {
    in->next = &in->buffers[0];
    in->taken = &in->buffers[1];
    start(in, file, (directives){0});
    const long origin = ftell(file);
    in->rewindable = origin >= 0;
    if (!in->rewindable) return true;
    directives first = {0};
    bool numbers_before_goal = false, several_goals = false;
    for (bool more = true; more;) {
        more = lines_peek(in, false);
        if (!first.size.width) first.size = in->pending.size;
        if (!first.goal[0]) memcpy(first.goal, in->pending.goal, sizeof first.goal);
        several_goals |= strcmp(first.goal, in->pending.goal) != 0;
        const record *r = more ? lines_take(in) : NULL;
        if (!r || r->is_object) continue;
        numbers_before_goal |= !first.goal[0] && r->count > 2 && !is_title(r, true);
        const size_t cells = slide_cells(size.width ? size : in->said.size);
        if (cells || r->count >= SMALLEST_FLAT_LINE) columns_vote(&in->votes, r, cells);
    }
    start(in, file, first);
    if (numbers_before_goal && several_goals && !has_goal) lines_refuse_late_goal(in);
    clearerr(file);
    return fseek(file, origin, SEEK_SET) == 0;
}

void lines_close(lines *in) {
    source_free(&in->source);
    for (size_t i = 0; i < COUNT_OF(in->buffers); i++) record_free(&in->buffers[i]);
}
