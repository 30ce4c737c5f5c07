/* Moves to be shown, and a board on its way through them. */
#include "recording.h"

#include <string.h>
#include <sys/param.h>

static const double USUAL_DELAY = 0.25, LONGEST_SECONDS = 60;

unsigned cell_of(const slide_board *board, unsigned tile) {
    return (unsigned)((const uint8_t *)memchr(board->tiles, (int)tile, sizeof board->tiles) - board->tiles);
}

cursor cursor_at_start(const recording *r) {
    return (cursor){r, *r->start, .length = slide_moves_length(r->steps, r->count, r->target->metric)};
}

double recording_delay(const recording *r) {
    const size_t moves = cursor_at_start(r).length;
    return r->delay > 0 ? r->delay : MIN(USUAL_DELAY, LONGEST_SECONDS / (double)MAX(moves, 1));
}

void cursor_advance(cursor *c, size_t moves) {
    const recording *r = c->recording;
    for (; moves && c->made < c->length; moves--, c->made++) {
        c->moved_count =
            (unsigned)slide_move_steps(r->steps + c->step, r->count - c->step, r->target->metric);
        for (unsigned i = 0; i < c->moved_count; i++) {
            c->cells[i] = (uint8_t)cell_of(&c->board, 0);
            slide_board_move(&c->board, (slide_move)r->steps[c->step++]);
            c->moved[i] = c->board.tiles[c->cells[i]];
        }
    }
}

short_text distance_text(slide_distance d) {
    short_text out = {""};
    text_append(out.text, sizeof out.text, is_exact(d) ? "%u" : "%u to %u", d.lower_bound, d.length);
    return out;
}
