/* What stands between boards: directives, titles and labels. */
#include "text/boards/source.h"

#include "base/text.h"
#include "text/records/lines.h"

#include <string.h>

static void take_directives(board_source *s, const record *r) {
    const stated_size *size = &r->onward.size;
    if (r->problem[0] && r->kind == RECORD_NOTE) records_fail(&s->in, r->line, "%s", r->problem);
    if (s->guessed_cells && s->guessed_cells == stated_cells(size) && size->width != size->height &&
        !size_is_stated(&s->directives.size))
        records_fail(&s->in, r->line, "this size comes too late for the boards above; state it first");
    size_update(&s->directives.size, size);
    s->directives.rules |= r->onward.rules;
    if (!r->onward.goal[0]) return;
    memcpy(s->directives.goal, r->onward.goal, strlen(r->onward.goal) + 1);
    s->directive_line = r->line;
}

record *source_take(board_source *s) {
    record *r = records_take(&s->in);
    take_directives(s, r);
    return r;
}

/* Of several labels, the last counts that names a start or a goal. What follows "Solution:" may be moves. */
label source_label(const board_source *s, const record *r) {
    const bool holds = label_has_role(s->heading.label) && s->heading.label != LABEL_OUTCOME;
    return label_has_role(r->label) || (r->label && !holds) ? r->label : s->heading.label;
}

void source_add_title(board_source *s, const record *r) {
    heading *h = &s->heading;
    take_directives(s, r);
    const label said = source_label(s, r);
    const char *comment = r->tokens.count ? NULL : r->tokens.comment;
    if (h->label == LABEL_GOAL && said != LABEL_GOAL)
        records_fail(&s->in, h->label_line, "no board follows the label of a goal");
    else if (h->label == LABEL_GOAL && comment && ascii_digit(comment[strspn(comment, " \t_[|")]))
        records_fail(&s->in, r->line, "a goal in a comment needs one line, such as # goal: 1 2/3 0");
    else if (r->kind == RECORD_TITLE && !s->columns.count && line_is_shuffled_header(r))
        records_fail(&s->in, r->line,
                     "the header has its tile columns out of order; sort them, or take them as they are with "
                     "`first_column`");
    if (said == r->label) h->label_line = r->line;
    h->label = said;
    h->by_position |= r->by_position;
    if (r->kind != RECORD_TITLE) return;
    rows_start(&s->title, false);
    rows_add(&s->title, r, 0);
}

record *source_reach_tiles(board_source *s, bool wait) {
    record *r = s->rest;
    while (!s->rest && (r = records_peek(&s->in, wait))) {
        if (s->heading.label == LABEL_OUTCOME && r->kind == RECORD_LINE && !r->numbers) line_make_title(r);
        if (r->kind > RECORD_TITLE) break;
        source_add_title(s, records_take(&s->in));
    }
    return r;
}

static bool says_nothing(const record *r) {
    return r->kind == RECORD_NOTE && !r->label && !r->problem[0] && !r->onward.goal[0] && !r->onward.rules &&
           !size_is_stated(&r->onward.size) && !r->onward.size.mentioned[0] && !r->onward.size.mentioned[1];
}

record *source_peek_row(board_source *s, bool wait) {
    record *r;
    while ((r = records_peek(&s->in, wait)) && says_nothing(r)) records_skip(&s->in);
    return r && (r->kind == RECORD_LINE || r->kind == RECORD_TITLE) && !label_has_role(r->label) ? r : NULL;
}

bool reading_board(reading *b, const token *tokens, size_t count, slide_board *board) {
    slide_board listed;
    if (!board_from_tokens(tokens, count, &b->size, &listed, &(size_t){0}, &b->error)) return false;
    if (!size_is_stated(&b->size) && !has_rows(tokens, count)) b->source->guessed_cells = count;
    *board = listed;
    for (unsigned tile = 0; b->source->heading.by_position && tile < count; tile++)
        board->tiles[listed.tiles[tile]] = (uint8_t)tile;
    return true;
}

void reading_id(reading *b, const record *r, size_t count) {
    const token *t = r->tokens.tokens, *end = t + count;
    while (t < end && (t->kind == TOKEN_EMPTY || t->kind == TOKEN_SIZE)) t++;
    size_t words = t < end;
    while (t + words < end && !(t[words].joint & JOINT_FIELD) && t[words].kind != TOKEN_SIZE) words++;
    char *id = b->out->entry.id;
    if (words && !id[0]) text_copy_clean(id, SLIDE_ID_BYTES, t->text, text_length(t, words));
}
