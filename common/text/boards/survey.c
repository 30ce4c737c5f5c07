/* A look over the first part of the input before any board is given. */
#include "text/boards/survey.h"

#include "text/records/lines.h"

#include <string.h>

enum { REACH_BYTES = 1 << 20 };
/* All the waiting that a board on a pipe bears, once, for the lines below it. */
static const double PATIENCE_SECONDS = 0.1;

column_votes *survey_votes(survey *s, const record *r) {
    return &s->votes[r->lead && (line_has_key(r) || label_has_role(r->label))];
}

static void vote(survey *s, const record *r, size_t cells) {
    if (stated_cells(&r->own.size)) cells = stated_cells(&r->own.size);
    if (r->kind == RECORD_LINE && r->tokens.count >= 4) columns_vote(survey_votes(s, r), &r->tokens, cells);
}

static bool has_tiles(const record *r) { return r->kind == RECORD_LINE || r->kind == RECORD_BOARD; }

static void note_goal(survey *s, const record *r) {
    s->goal_closes_input &= !has_tiles(r) && !r->onward.goal[0];
    if (s->goal_line || (!r->onward.goal[0] && r->label != LABEL_GOAL)) return;
    s->goal_line = r->line;
    s->goal_closes_input = r->onward.goal[0] && !has_tiles(r);
    memcpy(s->goal, r->onward.goal, sizeof s->goal);
}

void survey_opening(survey *s, records *in, const stated_size *size) {
    stated_size current = *size;
    double patience = PATIENCE_SECONDS;
    const uint64_t end = in->next->offset + REACH_BYTES;
    s->cursor = in->cursor;
    for (const record *r = in->next; r; r = records_look_ahead(in, &s->cursor, &patience)) {
        size_update(&current, &r->onward.size);
        if (!size_is_stated(&s->size) || !s->size.width != !s->size.height) s->size = current;
        note_goal(s, r);
        vote(s, r, stated_cells(&current));
        if (r->offset < end) continue;
        s->goal_closes_input = false;
        break;
    }
}

void survey_line(survey *s, const record *r, size_t cells) {
    if (r->offset >= s->cursor.at.offset) vote(s, r, cells);
}

bool survey_further(survey *s, records *in, const record *r, size_t cells) {
    const record *further = NULL;
    if (s->cursor.at.offset < in->cursor.at.offset) {
        if (in->has_next && in->next->offset >= s->cursor.at.offset) further = in->next;
        s->cursor = in->cursor;
    }
    if (!further && s->cursor.at.offset < r->offset + REACH_BYTES)
        further = records_look_ahead(in, &s->cursor, NULL);
    if (further) vote(s, further, cells);
    return further;
}
