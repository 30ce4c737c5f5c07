/* The plain engine: one node at a time, the blank trying up, left, right and down. */
#include "base/bytes.h"
#include "search/engine.h"

typedef struct {
    estimate estimate;
    uint32_t state;  /* the automaton's */
    uint8_t untried; /* moves */
    uint8_t blank;
} level;

/* Gives away the shallowest untried move. A share is the moves that lead to its node. */
static void give_away(task *t, level *levels, const uint8_t *moves, unsigned first, unsigned depth) {
    while (first < depth && !levels[first].untried) first++;
    share *s = first < depth ? malloc(sizeof *s + first + 1) : NULL;
    if (!s) return;
    s->count = first + 1;
    memcpy(s->bytes, moves, first);
    s->bytes[first] = (uint8_t)lowest_bit(levels[first].untried);
    levels[first].untried &= (uint8_t)(levels[first].untried - 1);
    task_share(t, s);
}

bool plain_search(task *t, origin *o, const uint8_t *prefix) {
    iteration *it = t->iteration;
    const heuristic *h = it->heuristic;
    const unsigned bound = it->bound, first = o->depth;
    level *levels = task_memory(t, (bound + 2) * (sizeof(level) + 1));
    if (!levels) return false;
    uint8_t *moves = memcpy(levels + bound + 2, prefix, first), legal[SLIDE_MAX_CELLS] = {0};
    list_legal_moves(h->size, legal);
    int offsets[MOVES];
    for (unsigned move = 0; move < MOVES; move++) offsets[move] = move_offset(h->size, move);
    position *p = &o->position;
    const uint8_t blank = (uint8_t)position_blank(p);
    levels[first] = (level){o->estimate, o->state, (uint8_t)(o->state & legal[blank]), blank};
    t->tally.expanded++;
    for (unsigned depth = first;;) {
        level *parent = &levels[depth], *child = parent + 1;
        if (!parent->untried || depth == bound) {
            if (depth-- == first) return true;
            position_slide(p, levels[depth].blank);
            continue;
        }
        if (t->tally.generated >= t->tally.allowance) {
            if (!task_report(t)) return false;
            if (task_should_share(t)) give_away(t, levels, moves, first, depth);
        }
        const unsigned move = moves[depth] = (uint8_t)lowest_bit(parent->untried), left = bound - depth - 1;
        parent->untried &= (uint8_t)(parent->untried - 1);
        t->tally.generated++;
        const shift s = position_slide(p, (unsigned)(parent->blank + offsets[move]));
        if (estimate_step(h, p, s, &parent->estimate, &child->estimate, left) > left) {
            position_slide(p, s.to);
            continue;
        }
        depth++;
        if (!child->estimate.manhattan && !iteration_solution(it, moves, depth)) return false;
        child->state = automaton_step(it->automaton, parent->state, move);
        child->untried = (uint8_t)(child->state & legal[s.from]);
        child->blank = s.from;
        t->tally.expanded++;
    }
}

bool plain_resume(task *t, const share *s) {
    origin o;
    const unsigned length = (unsigned)s->count;
    if (!iteration_walk(t->iteration, s->bytes, length, length - 1, &t->tally, &o)) return true;
    return o.estimate.manhattan ? plain_search(t, &o, s->bytes)
                                : iteration_solution(t->iteration, s->bytes, length);
}
