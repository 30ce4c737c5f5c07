/* Every rule of the pruning automata, against a breadth-first search of its own.
 *
 * A rule is safe if the sequence that it forbids is never the earliest shortest way to a board. So on every
 * board that fits a rule's box, from every cell, the automaton must accept the first way to each board that a
 * search in the order of moves finds. */
#include "search/ida/pruning/automaton.h"
#include "support.h"

enum { MOST_CELLS = 36, MOST_BOARDS = 1 << 21, SLOTS = 2 * MOST_BOARDS };

typedef struct {
    uint8_t tiles[MOST_CELLS];
    uint8_t blank, depth;
    uint32_t state;
} visit;

typedef struct {
    visit *queue;
    uint32_t *slots;
    size_t count, slot_count;
} visits;

static bool add_if_new(visits *v, const visit *next) {
    uint64_t hash = 0;
    for (size_t i = 0; i < MOST_CELLS; i++) hash = (hash + next->tiles[i]) * UINT64_C(0x9E3779B97F4A7C15);
    size_t at = (hash >> 32) % v->slot_count;
    for (; v->slots[at]; at = (at + 1) % v->slot_count)
        if (memcmp(v->queue[v->slots[at] - 1].tiles, next->tiles, MOST_CELLS) == 0) return false;
    assert_true(v->count < MOST_BOARDS);
    v->queue[v->count++] = *next;
    v->slots[at] = (uint32_t)v->count;
    return true;
}

/* Returns how many moves the automaton forbade, other than those that undo the last. */
static size_t check_from(const automaton *a, unsigned width, unsigned height, unsigned blank, visits *v) {
    v->count = 0;
    v->slot_count = width < 3 || height < 3 ? SLOTS / 16 : SLOTS;
    memset(v->slots, 0, v->slot_count * sizeof *v->slots);
    visit start = {.blank = (uint8_t)blank, .state = AUTOMATON_START};
    for (unsigned cell = 0; cell < width * height; cell++)
        start.tiles[cell] = (uint8_t)(cell == blank ? 0 : cell + 1);
    add_if_new(v, &start);
    const unsigned depth = thinning() > 1 && a->depth > 10 ? 10 : a->depth;
    size_t forbidden = 0, head = 0;
    for (; head < v->count && v->queue[head].depth < depth; head++)
        for (unsigned move = 0; move < 4; move++) {
            visit next = v->queue[head];
            const int target = oracle_beside(width, height, next.blank, move);
            if (target < 0) continue;
            const bool allowed = next.state >> move & 1;
            next.tiles[next.blank] = next.tiles[target];
            next.tiles[target] = 0;
            next.blank = (uint8_t)target;
            next.depth++;
            next.state = automaton_step(a, next.state, move);
            if (add_if_new(v, &next)) assert_true(allowed);
            forbidden += !allowed;
        }
    return forbidden - (head - 1);
}

static void no_rule_forbids_the_earliest_way_to_a_board(void **state) {
    visits v = {test_malloc(MOST_BOARDS * sizeof(visit)), test_malloc(SLOTS * sizeof(uint32_t)), 0, 0};
    for (const automaton *a = AUTOMATA; a < AUTOMATA + AUTOMATON_COUNT; a++) {
        size_t forbidden = 0;
        for (unsigned width = 2; width <= a->box; width++)
            for (unsigned height = 2; height <= a->box; height++)
                for (unsigned blank = 0; blank < width * height; blank++)
                    forbidden += check_from(a, width, height, blank, &v);
        assert_int_equal(forbidden > 0, a != AUTOMATA);
    }
    test_free(v.queue);
    test_free(v.slots);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_rule_forbids_the_earliest_way_to_a_board)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
