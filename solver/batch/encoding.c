/* Boards and their states as bytes, for checkpoints and for messages between ranks. */
#include "batch/encoding.h"

#include "base/bytes.h"
#include "base/text.h"
#include "puzzle/rules.h"
#include "search/ida/subtrees.h"

#include <sys/param.h>

void put_bytes(buffer *b, const void *bytes, size_t size) {
    if (b->failed || !size) return;
    if (b->size + size > b->capacity) {
        const size_t capacity = MAX(2 * b->capacity, b->size + size + 128);
        uint8_t *larger = realloc(b->bytes, capacity);
        if ((b->failed = !larger)) return;
        b->bytes = larger;
        b->capacity = capacity;
    }
    memcpy(b->bytes + b->size, bytes, size);
    b->size += size;
}

void put_number(buffer *b, size_t width, uint64_t number) { put_bytes(b, &number, width); }
void put_real(buffer *b, double real) { put_bytes(b, &real, sizeof real); }

void put_text(buffer *b, const char *text) {
    put_number(b, 2, strlen(text));
    put_bytes(b, text, strlen(text));
}

void put_boards(buffer *b, const slide_entry *entry) {
    slide_board goal = {0};
    const bool valid = !entry->problem[0] && slide_goal_board(&entry->goal, entry->board.size, &goal, NULL);
    const slide_size size = valid ? goal.size : (slide_size){0, 0};
    put_number(b, 1, size.width);
    put_number(b, 1, size.height);
    put_bytes(b, entry->board.tiles, slide_cells(size));
    put_bytes(b, goal.tiles, slide_cells(size));
}

void put_entry(buffer *b, const slide_entry *entry) {
    put_text(b, entry->id);
    put_text(b, entry->problem);
    put_number(b, 1, entry->goal.kind);
    put_boards(b, entry);
}

void put_state(buffer *b, const search_state *s) {
    const slide_result *r = &s->result;
    put_number(b, 1, s->finished);
    put_number(b, 1, r->algorithm);
    put_text(b, r->heuristic);
    put_number(b, 2, r->h0);
    put_number(b, 2, r->lower_bound);
    const uint64_t counts[] = {r->generated, r->expanded, r->stored_nodes, r->stored_bytes};
    put_bytes(b, counts, sizeof counts);
    put_real(b, r->seconds);
    put_real(b, s->expected);
    put_real(b, s->earlier_seconds);
    put_number(b, 8, s->earlier_nodes);
    put_number(b, 1, r->moves != NULL);
    put_number(b, 2, r->moves ? r->length : 0);
    put_bytes(b, r->moves, r->moves ? r->length : 0);
    /* A count that was cut short is worth nothing. */
    put_number(b, 8, s->finished ? r->count : 0);
    put_number(b, 8, s->finished ? r->listed : 0);
    put_bytes(b, r->solutions, s->finished ? r->listed * r->length : 0);
    const subtrees_done kept = s->subtrees.done && !s->finished ? s->subtrees : (subtrees_done){0};
    put_number(b, 2, kept.bound);
    put_number(b, 4, kept.scouted);
    put_number(b, 1, kept.depth);
    put_number(b, 4, kept.count);
    put_bytes(b, kept.done, howmany(kept.count, 8));
}

void put_settings(buffer *b, const slide_solver_options *options) {
    const uint8_t choices[] = {(uint8_t)options->algorithm, options->no_prune, options->textbook,
                               (uint8_t)options->wanted};
    put_bytes(b, choices, sizeof choices);
    put_real(b, options->weight);
    put_number(b, 8, options->wanted == SLIDE_ALL_SOLUTIONS ? options->max_solutions : 0);
}

const uint8_t *get_bytes(cursor *c, size_t size) {
    if ((c->failed |= size > c->left)) return NULL;
    c->at += size;
    c->left -= size;
    return c->at - size;
}

uint64_t get_number(cursor *c, size_t width, uint64_t most) {
    const uint8_t *bytes = get_bytes(c, width);
    c->failed |= bytes && number_load(bytes, width) > most;
    return c->failed || !bytes ? 0 : number_load(bytes, width);
}

double get_real(cursor *c) {
    const uint64_t below_infinity = UINT64_C(0x7FEFFFFFFFFFFFFF), bits = get_number(c, 8, below_infinity);
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

void get_text(cursor *c, char *text, size_t bytes) {
    const size_t length = get_number(c, 2, bytes - 1);
    const uint8_t *from = get_bytes(c, length);
    text_copy_clean(text, bytes, from ? (const char *)from : "", from ? length : 0);
}

void get_entry(cursor *c, slide_entry *entry) {
    *entry = (slide_entry){0};
    get_text(c, entry->id, sizeof entry->id);
    get_text(c, entry->problem, sizeof entry->problem);
    entry->goal.kind = (slide_goal_kind)get_number(c, 1, SLIDE_GOAL_CUSTOM);
    entry->board.size.width = (uint8_t)get_number(c, 1, UINT8_MAX);
    entry->board.size.height = (uint8_t)get_number(c, 1, SLIDE_MAX_CELLS / MAX(entry->board.size.width, 2U));
    entry->goal.custom.size = entry->board.size;
    const size_t cells = slide_cells(entry->board.size);
    const uint8_t *tiles = get_bytes(c, 2 * cells);
    if (!tiles) return;
    memcpy(entry->board.tiles, tiles, cells);
    memcpy(entry->goal.custom.tiles, tiles + cells, cells);
}

static uint8_t *get_copy(cursor *c, size_t size) {
    const uint8_t *from = get_bytes(c, size);
    uint8_t *copy = from ? malloc(size + 1) : NULL;
    c->failed |= !copy;
    return copy ? memcpy(copy, from, size) : NULL;
}

void get_state(cursor *c, search_state *s) {
    *s = (search_state){.finished = get_number(c, 1, 1)};
    slide_result *r = &s->result;
    r->algorithm = (slide_algorithm)get_number(c, 1, UINT8_MAX);
    c->failed |= !slide_algorithm_name(r->algorithm);
    get_text(c, r->heuristic, sizeof r->heuristic);
    r->h0 = (unsigned)get_number(c, 2, UINT16_MAX);
    r->lower_bound = (unsigned)get_number(c, 2, UINT16_MAX);
    uint64_t *const counts[] = {&r->generated, &r->expanded, &r->stored_nodes, &r->stored_bytes};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) *counts[i] = get_number(c, 8, UINT64_MAX);
    r->seconds = get_real(c);
    s->expected = get_real(c);
    s->earlier_seconds = get_real(c);
    s->earlier_nodes = get_number(c, 8, r->generated);
    const bool has_moves = get_number(c, 1, 1);
    r->length = (unsigned)get_number(c, 2, has_moves ? UINT16_MAX : 0);
    if (has_moves) r->moves = get_copy(c, r->length);
    r->count = get_number(c, 8, s->finished && has_moves ? UINT64_MAX : 0);
    r->listed = get_number(c, 8, MIN(r->count, c->left / MAX(r->length, 1)));
    if (r->listed) r->solutions = get_copy(c, r->listed * r->length);
    r->outcome = s->finished ? SLIDE_SOLVED : SLIDE_LIMIT;
    r->optimal = has_moves && r->length == r->lower_bound;
    s->subtrees.bound = (unsigned)get_number(c, 2, r->lower_bound + BOUND_STEP);
    s->subtrees.scouted = (uint32_t)get_number(c, 4, UINT32_MAX);
    s->subtrees.depth = (unsigned)get_number(c, 1, MIN(MAX_SUBTREE_DEPTH, r->lower_bound / 2));
    s->subtrees.count = (uint32_t)get_number(c, 4, MAX_SUBTREES);
    if (s->subtrees.count) s->subtrees.done = get_copy(c, howmany(s->subtrees.count, 8));
    for (size_t i = 0; s->subtrees.done && i < howmany(s->subtrees.count, 8); i++)
        s->subtrees.done_count += bit_count(s->subtrees.done[i]);
}
