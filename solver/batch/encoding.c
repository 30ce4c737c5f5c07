/* Boards and their states as bytes, for checkpoints and for messages between ranks. */
#include "batch/encoding.h"

#include "base/bytes.h"
#include "base/text.h"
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

void put_boards(buffer *b, const slide_entry *entry, const slide_rules *given) {
    slide_target target = {0};
    const bool valid =
        !entry->problem[0] && slide_target_of(&entry->goal, given, entry->board.size, &target, NULL);
    const slide_size size = valid ? target.board.size : (slide_size){0, 0};
    put_number(b, 1, size.width);
    put_number(b, 1, size.height);
    put_bytes(b, entry->board.tiles, slide_cells(size));
    put_bytes(b, target.board.tiles, slide_cells(size));
    put_number(b, 1, valid && target.partial);
    if (valid && target.partial) put_bytes(b, target.colours, slide_cells(size));
}

void put_entry(buffer *b, const slide_entry *entry) {
    put_text(b, entry->id);
    put_text(b, entry->problem);
    put_number(b, 1, entry->has_length);
    put_number(b, 4, entry->length);
    put_number(b, 1, entry->goal.kind);
    put_boards(b, entry, NULL);
    if (entry->goal.kind == SLIDE_GOAL_PARTIAL) put_bytes(b, entry->goal.unnamed, sizeof entry->goal.unnamed);
}

void put_pass(buffer *b, pass p) {
    put_number(b, 1, p.kind);
    put_number(b, 1, p.reversed);
    put_number(b, 4, p.bound);
}

void put_solutions(buffer *b, const solution_list *list) {
    put_number(b, 8, list->count);
    put_number(b, 8, list->listed);
    put_number(b, 4, list->stride);
    put_bytes(b, list->moves, list->listed * list->stride);
}

void put_state(buffer *b, const search_state *s) {
    const slide_result *r = &s->result;
    put_number(b, 1, s->finished);
    put_number(b, 1, r->algorithm);
    put_text(b, r->heuristic);
    put_number(b, 4, r->h0);
    put_number(b, 4, r->lower_bound);
    const uint64_t counts[] = {r->generated, r->expanded, r->stored_nodes, r->stored_bytes};
    put_bytes(b, counts, sizeof counts);
    put_real(b, r->seconds);
    put_real(b, s->expected);
    put_real(b, s->earlier_seconds);
    put_number(b, 8, s->earlier_nodes);
    put_number(b, 1, r->moves != NULL);
    put_number(b, 4, r->moves ? r->length : 0);
    put_number(b, 4, r->moves ? r->steps : 0);
    put_bytes(b, r->moves, r->moves ? r->steps : 0);
    put_solutions(b, &(solution_list){r->count, r->listed, .stride = r->stride, .moves = r->solutions});
    put_number(b, 1, r->direction == SLIDE_REVERSE);
    put_number(b, 1, s->beams_missed);
    const subtrees_done kept =
        s->subtrees.done && !s->subtrees.spoilt && !s->finished ? s->subtrees : (subtrees_done){0};
    put_pass(b, kept.pass);
    put_number(b, 1, kept.depth);
    put_number(b, 4, kept.count);
    put_bytes(b, kept.done, howmany(kept.count, 8));
    put_solutions(b, &kept.found);
    put_number(b, 2, s->openings_settled);
    put_solutions(b, &s->openings);
    put_number(b, 4, r->iteration_count);
    for (unsigned i = 0; i < r->iteration_count; i++) {
        put_number(b, 4, r->iterations[i].bound);
        put_number(b, 8, (uint64_t)r->iterations[i].nodes);
    }
}

void put_settings(buffer *b, const slide_solver_options *options) {
    const uint8_t choices[] = {(uint8_t)options->algorithm, options->no_prune, options->textbook,
                               (uint8_t)options->wanted};
    put_bytes(b, choices, sizeof choices);
    put_real(b, options->weight);
    put_number(b, 8, options->wanted == SLIDE_ALL_SOLUTIONS ? options->max_solutions : 0);
    put_number(b, 1, options->rules ? options->rules->metric : SLIDE_SINGLE_TILE);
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
    entry->has_length = get_number(c, 1, 1);
    entry->length = (unsigned)get_number(c, 4, UINT32_MAX);
    entry->goal.kind = (slide_goal_kind)get_number(c, 1, SLIDE_GOAL_PARTIAL);
    entry->board.size.width = (uint8_t)get_number(c, 1, UINT8_MAX);
    entry->board.size.height = (uint8_t)get_number(c, 1, SLIDE_MAX_CELLS / MAX(entry->board.size.width, 2U));
    entry->goal.custom.size = entry->board.size;
    const size_t cells = slide_cells(entry->board.size);
    const uint8_t *tiles = get_bytes(c, 2 * cells);
    if (!tiles) return;
    memcpy(entry->board.tiles, tiles, cells);
    memcpy(entry->goal.custom.tiles, tiles + cells, cells);
    if (get_number(c, 1, 1)) get_bytes(c, cells);
    for (size_t i = 0; entry->goal.kind == SLIDE_GOAL_PARTIAL && i < COUNT_OF(entry->goal.unnamed); i++)
        entry->goal.unnamed[i] = get_number(c, 8, UINT64_MAX);
}

static uint8_t *get_copy(cursor *c, size_t size) {
    const uint8_t *from = get_bytes(c, size);
    uint8_t *copy = from ? malloc(size + 1) : NULL;
    c->failed |= !copy;
    return copy ? memcpy(copy, from, size) : NULL;
}

pass get_pass(cursor *c) {
    pass p = {.kind = (pass_kind)get_number(c, 1, PASS_OPENING)};
    p.reversed = get_number(c, 1, 1);
    p.bound = (unsigned)get_number(c, 4, SLIDE_MAX_MOVES);
    return p;
}

/* Version 1 stores no stride, which is the `length` there. */
static solution_list get_list(cursor *c, unsigned version, bool allowed, unsigned length) {
    solution_list list = {.count = get_number(c, 8, allowed ? UINT64_MAX : 0)};
    const uint64_t listed = get_number(c, 8, list.count);
    list.stride = version == 1 ? length : (unsigned)get_number(c, 4, SLIDE_MAX_MOVES);
    c->failed |= listed > (list.stride ? c->left / list.stride : 1);
    if (listed && !c->failed && (list.moves = get_copy(c, listed * list.stride)))
        list.listed = list.capacity = listed;
    return list;
}

solution_list get_solutions(cursor *c, bool allowed) { return get_list(c, ENCODING_VERSION, allowed, 0); }

/* Version 1 has only proofs from the start, and in place of the number of beams a width that no longer means
 * anything. */
static void get_open_pass(cursor *c, unsigned version, search_state *s) {
    const slide_result *r = &s->result;
    subtrees_done *record = &s->subtrees;
    if (version == 1) {
        record->pass.bound = (unsigned)get_number(c, 2, r->lower_bound + 2);
        get_number(c, 4, UINT32_MAX);
    } else {
        s->beams_missed = (unsigned)get_number(c, 1, UINT8_MAX);
        record->pass = get_pass(c);
    }
    record->depth = (unsigned)get_number(c, 1, MIN(MAX_SUBTREE_DEPTH, r->lower_bound / 2));
    record->count = (uint32_t)get_number(c, 4, MAX_SUBTREES);
    if (record->count) record->done = get_copy(c, howmany(record->count, 8));
    for (size_t i = 0; record->done && i < howmany(record->count, 8); i++)
        record->done_count += bit_count(record->done[i]);
    const bool counting = record->pass.kind == PASS_COUNT;
    if (version > 1) record->found = get_solutions(c, counting);
    c->failed |=
        (record->pass.kind >= PASS_COUNT && !(r->optimal && record->pass.bound == r->length)) ||
        (record->found.count && !record->found.listed) ||
        (record->count ? s->finished
                       : record->pass.reversed || record->pass.kind || record->pass.bound || record->depth);
}

static void get_iterations(cursor *c, slide_result *r) {
    for (uint64_t left = get_number(c, 4, UINT32_MAX); left && !c->failed; left--) {
        const unsigned bound = (unsigned)get_number(c, 4, SLIDE_MAX_MOVES);
        c->failed |=
            !result_add_iteration(r, (slide_iteration){bound, (double)get_number(c, 8, r->generated)});
    }
}

void get_state(cursor *c, unsigned version, search_state *s) {
    const size_t length_bytes = version == 1 ? 2 : 4;
    *s = (search_state){.finished = get_number(c, 1, 1)};
    slide_result *r = &s->result;
    r->algorithm = (slide_algorithm)get_number(c, 1, UINT8_MAX);
    c->failed |= !slide_algorithm_name(r->algorithm);
    get_text(c, r->heuristic, sizeof r->heuristic);
    r->h0 = (unsigned)get_number(c, length_bytes, SLIDE_MAX_MOVES);
    r->lower_bound = (unsigned)get_number(c, length_bytes, SLIDE_MAX_MOVES);
    uint64_t *const counts[] = {&r->generated, &r->expanded, &r->stored_nodes, &r->stored_bytes};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) *counts[i] = get_number(c, 8, UINT64_MAX);
    r->seconds = get_real(c);
    s->expected = get_real(c);
    s->earlier_seconds = get_real(c);
    s->earlier_nodes = get_number(c, 8, r->generated);
    const bool has_moves = get_number(c, 1, 1);
    r->length = (unsigned)get_number(c, length_bytes, has_moves ? SLIDE_MAX_MOVES : 0);
    r->steps = version == 1 ? r->length : (unsigned)get_number(c, 4, has_moves ? SLIDE_MAX_MOVES : 0);
    if (has_moves) r->moves = get_copy(c, r->steps);
    const solution_list solutions = get_list(c, version, s->finished && has_moves, r->length);
    r->stride = solutions.stride;
    r->count = solutions.count;
    r->listed = solutions.listed;
    r->solutions = solutions.moves;
    r->outcome = s->finished ? SLIDE_SOLVED : SLIDE_LIMIT;
    r->optimal = has_moves && r->length == r->lower_bound;
    r->direction = version > 1 && get_number(c, 1, 1) ? SLIDE_REVERSE : SLIDE_FORWARD;
    get_open_pass(c, version, s);
    if (version == 1) return;
    s->openings_settled = (unsigned)get_number(c, 2, r->optimal ? SLIDE_MAX_CELLS : 0);
    s->openings = get_solutions(c, r->optimal);
    c->failed |= s->openings.listed != s->openings.count;
    get_iterations(c, r);
}
