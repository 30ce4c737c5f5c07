/* The plain engine: one node at a time, the blank trying up, left, right and down. */
#include "base/bytes.h"
#include "base/specialised.h"
#include "search/ida/engines.h"

typedef struct {
    estimate estimate;
    uint32_t state;  /* the automaton's */
    unsigned left;   /* moves */
    uint8_t untried; /* moves */
    uint8_t blank, heading;
} level;

/* Gives away the shallowest untried move. Stolen work is the moves that lead to its node. */
static void give_away(task *t, level *levels, const uint8_t *moves, unsigned first, unsigned depth) {
    while (first < depth && !levels[first].untried) first++;
    stolen_work *work = first < depth ? malloc(sizeof *work + first + 1) : NULL;
    if (!work) return;
    work->count = first + 1;
    memcpy(work->bytes, moves, first);
    work->bytes[first] = (uint8_t)lowest_bit(levels[first].untried);
    levels[first].untried &= (uint8_t)(levels[first].untried - 1);
    task_give(t, work);
}

/* The metric is a constant in each of its two uses. */
SPECIALISED bool search_beneath(task *t, tree_node *node, level *levels, uint8_t *moves,
                                const slide_metric metric) {
    const iteration *it = t->iteration;
    const heuristic *h = &it->root->heuristic;
    const unsigned first = node->depth;
    uint8_t legal[SLIDE_MAX_CELLS] = {0};
    list_legal_moves(h->size, legal);
    int offsets[MOVES];
    for (unsigned move = 0; move < MOVES; move++) offsets[move] = move_offset(h->size, move);
    position *p = &node->position;
    const uint8_t blank = (uint8_t)position_blank(p);
    levels[first] =
        (level){node->estimate, node->state,           node->left, (uint8_t)(node->state & legal[blank]),
                blank,          (uint8_t)node->heading};
    t->tally.expanded++;
    for (unsigned depth = first;;) {
        level *parent = &levels[depth], *child = parent + 1;
        if (!parent->left)
            parent->untried &= (uint8_t)(metric == SLIDE_MULTI_TILE ? bit(parent->heading) : 0);
        if (!parent->untried) {
            if (depth-- == first) return true;
            position_slide(p, levels[depth].blank);
            continue;
        }
        if (t->tally.generated >= t->tally.allowance) {
            if (!task_report(t)) return false;
            if (task_has_thief(t)) give_away(t, levels, moves, first, depth);
        }
        const unsigned move = moves[depth] = (uint8_t)lowest_bit(parent->untried),
                       left = parent->left - step_cost(metric, parent->heading, move),
                       limit = left + metric_grace(metric);
        parent->untried &= (uint8_t)(parent->untried - 1);
        t->tally.generated++;
        const tile_step s = position_slide(p, (unsigned)(parent->blank + offsets[move]));
        const unsigned value = estimate_step(h, p, s, &parent->estimate, &child->estimate, limit);
        if (value > limit) {
            position_undo(p, s);
            continue;
        }
        depth++;
        assert(depth <= it->most_steps);
        if (!value && position_is_goal(p, h->rules) && !task_solution(t, moves, depth)) return false;
        child->state = automaton_step(it->pruning.automaton, parent->state, move);
        child->left = left;
        child->untried = (uint8_t)(child->state & legal[s.from] & onward_moves(value, left, move));
        child->blank = (uint8_t)s.from;
        child->heading = (uint8_t)move;
        t->tally.expanded++;
    }
}

bool plain_engine_search(task *t, tree_node *node, const uint8_t *prefix) {
    const size_t count = t->iteration->most_steps + 2;
    level *levels = task_memory(t, count * (sizeof(level) + 1));
    if (!levels) return false;
    uint8_t *moves = memcpy(levels + count, prefix, node->depth);
    return t->iteration->root->problem->rules.metric == SLIDE_SINGLE_TILE
               ? search_beneath(t, node, levels, moves, SLIDE_SINGLE_TILE)
               : search_beneath(t, node, levels, moves, SLIDE_MULTI_TILE);
}

bool plain_engine_resume(task *t, const stolen_work *work) {
    tree_node node;
    const unsigned length = (unsigned)work->count;
    if (!iteration_walk(t->iteration, work->bytes, length, length - 1, &t->tally, &node)) return true;
    const bool is_goal = position_is_goal(&node.position, &t->iteration->root->problem->rules);
    return (!is_goal || task_solution(t, work->bytes, length)) && plain_engine_search(t, &node, work->bytes);
}
