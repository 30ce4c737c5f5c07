/* The boards of a comparison, which every row solves again. */
#include "cli/input.h"
#include "cli/length_check.h"
#include "compare/comparison.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_BOARDS = 1000000 };

static size_t goal_cells(const kept_board *b) {
    return b->goal >= SLIDE_GOAL_CUSTOM ? slide_cells(b->size) : 0;
}
static size_t unnamed_bytes(const kept_board *b) {
    return b->goal == SLIDE_GOAL_PARTIAL ? howmany(slide_cells(b->size), 8) : 0;
}

static bool keep_board(comparison *c, const slide_entry *entry) {
    if (c->board_count == MAX_BOARDS) return complain_of_usage("compare is limited to %d boards", MAX_BOARDS);
    if (!(c->board_count & (c->board_count - 1))) {
        kept_board **larger = reallocarray(c->boards, 2 * c->board_count + 1, sizeof(kept_board *));
        if (!larger) return complain_of_memory();
        c->boards = larger;
    }
    const kept_board head = {entry->board.size, entry->has_length, entry->goal.kind, entry->length};
    kept_board *b = malloc(sizeof *b + slide_cells(head.size) + goal_cells(&head) + unnamed_bytes(&head) +
                           strlen(entry->id) + 1);
    if (!b) return complain_of_memory();
    *b = head;
    uint8_t *at = mempcpy(b->bytes, entry->board.tiles, slide_cells(b->size));
    at = mempcpy(at, entry->goal.custom.tiles, goal_cells(b));
    memcpy(mempcpy(at, entry->goal.unnamed, unnamed_bytes(b)), entry->id, strlen(entry->id) + 1);
    c->boards[c->board_count++] = b;
    return true;
}

slide_entry entry_of(const kept_board *b) {
    slide_entry entry = {.board.size = b->size,
                         .goal = {b->goal, .custom.size = b->size},
                         .has_length = b->has_length,
                         .length = b->length};
    const uint8_t *goal = b->bytes + slide_cells(b->size), *unnamed = goal + goal_cells(b);
    memcpy(entry.board.tiles, b->bytes, slide_cells(b->size));
    memcpy(entry.goal.custom.tiles, goal, goal_cells(b));
    memcpy(entry.goal.unnamed, unnamed, unnamed_bytes(b));
    snprintf(entry.id, sizeof entry.id, "%s", (const char *)unnamed + unnamed_bytes(b));
    return entry;
}

bool read_boards(comparison *c, operands given) {
    input in;
    slide_entry entry;
    bool ok = input_open(&in, c->given, given);
    while (ok && input_next_solvable(&in, &entry))
        ok = (!c->given->check_lengths || length_is_given(&entry)) && keep_board(c, &entry);
    input_close(&in);
    if (!ok || !c->board_count) return false;
    if (!(c->lengths = reallocarray(NULL, c->board_count, sizeof *c->lengths))) return complain_of_memory();
    for (size_t b = 0; b < c->board_count; b++) c->lengths[b] = NO_LENGTH;
    return true;
}
