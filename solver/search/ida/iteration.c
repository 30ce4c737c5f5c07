/* One iteration of IDA*. */
#include "search/ida/iteration.h"

#include "base/bytes.h"

enum { NARROWEST_BATCH = 32, NODES_PER_LANE = 256, FEWEST_SUBTREES = 20 };

opening opening_at(const problem *p, unsigned index) {
    const slide_size size = p->start.size;
    for (unsigned move = 0; move < MOVES; move++)
        for (unsigned steps = 1, cell = position_blank(&p->start);
             legal_moves(size, cell) & bit(move) && (steps == 1 || p->rules.metric == SLIDE_MULTI_TILE);
             steps++, cell = cell_after(size, cell, move))
            if (!index--) return (opening){move, steps};
    return (opening){0};
}

/* Divides the iteration as the search's record has it, or afresh. */
static bool divide(iteration *it, double subtree_nodes) {
    search *s = it->root->search;
    const position *start = &it->root->problem->start;
    const ida_place place = search_ida_place(s);
    const pass own = {it->kind, it->root->reversed, it->bound};
    const bool resumed = place.divided && pass_equal(place.pass, own);
    const uint32_t wanted = it->expected < FEWEST_SUBTREES * subtree_nodes
                                ? 1
                                : (uint32_t)MIN(it->expected / subtree_nodes, MAX_SUBTREES);
    /* No solution is as short as the subtrees are deep, so none is passed on the way to them. */
    const int opened = (int)it->opening.steps * move_offset(start->size, it->opening.move);
    return subtrees_init(&it->subtrees, start->size, (unsigned)((int)position_blank(start) + opened),
                         resumed ? UINT32_MAX : wanted,
                         resumed      ? place.depth
                         : wanted > 1 ? search_lower_bound(s) / 2
                                      : 0) &&
           search_begin_pass(s, own, it->subtrees.depth, it->subtrees.count) &&
           (it->subtrees.count == 1 || (it->pending = calloc(it->subtrees.count, sizeof *it->pending)));
}

bool iteration_suits_lanes(const search_root *root, unsigned bound) {
    return !search_options(root->search)->textbook && most_steps(root->problem, bound) <= LANE_PATH_MOVES &&
           lanes_suit(&root->heuristic, &root->estimate, bound);
}

bool iteration_init(iteration *it, const search_root *root, iteration_request request) {
    const position *start = &root->problem->start;
    *it = (iteration){.root = root,
                      .kind = request.kind,
                      .bound = request.bound,
                      .expected = request.expected,
                      .cuts = request.cuts,
                      .opening = request.opening,
                      .most_steps = most_steps(root->problem, request.bound),
                      .pruning = pruning_for(root->problem, !search_options(root->search)->no_prune &&
                                                                request.kind != PASS_COUNT),
                      .in_lanes = iteration_suits_lanes(root, request.bound),
                      .width = NARROWEST_BATCH,
                      .changed = PTHREAD_COND_INITIALIZER};
    assert((request.kind == PASS_OPENING) == (request.opening.steps > 0));
    assert(request.kind == PASS_BEAM ? it->cuts && it->in_lanes : !it->cuts);
    if (it->in_lanes) lane_plan_init(&it->plan, &root->heuristic, root->isa);
    /* A wide batch hides more latency, but overshoots further when it meets the solution. */
    while (it->width < BATCH && (double)(it->width * NODES_PER_LANE) < it->expected) it->width *= 2;
    const bool ok = request.subtree_nodes > 0
                        ? divide(it, request.subtree_nodes)
                        : subtrees_init(&it->subtrees, start->size, position_blank(start), 1, 0);
    it->end_subtree = it->subtrees.count;
    return ok;
}

bool iteration_restrict(iteration *it, unsigned depth, uint32_t first, uint32_t count) {
    assert(!it->pending);
    it->next_subtree = first;
    it->end_subtree = first + count;
    return subtrees_init(&it->subtrees, it->subtrees.size, it->subtrees.blank, UINT32_MAX, depth);
}

void iteration_free(iteration *it) {
    assert(!it->active && !it->stolen);
    subtrees_free(&it->subtrees);
    for (open_count *c; (c = it->open_counts); free(c)) {
        it->open_counts = c->next;
        solution_list_free(&c->found);
    }
    solution_list_free(&it->found);
    free(it->pending);
    pthread_cond_destroy(&it->changed);
}

/* After the opening the automaton starts afresh, since the duplicate of a sequence that takes in the opening
 * may have another. */
static uint32_t state_after(const iteration *it, const tree_node *parent, unsigned move) {
    if (parent->depth >= it->opening.steps) return automaton_step(it->pruning.automaton, parent->state, move);
    if (parent->depth + 1 < it->opening.steps) return bit(move);
    const bool would_lengthen = it->root->problem->rules.metric == SLIDE_MULTI_TILE;
    return AUTOMATON_START & ~bit(move_opposite(move)) & ~(would_lengthen ? bit(move) : 0);
}

bool iteration_walk(const iteration *it, const uint8_t *moves, unsigned length, unsigned counted,
                    node_tally *tally, tree_node *node) {
    const heuristic *h = &it->root->heuristic;
    const slide_metric metric = h->rules->metric;
    node->position = it->root->problem->start;
    node->estimate = it->root->estimate;
    node->state = it->opening.steps ? bit(it->opening.move) : AUTOMATON_START & it->pruning.first_moves;
    node->heading = NO_HEADING;
    node->left = it->bound;
    if (estimate_value(h, &node->estimate) > it->bound) return false;
    for (node->depth = 0; node->depth < length; node->depth++) {
        const unsigned move = moves[node->depth], cost = step_cost(metric, node->heading, move);
        assert(position_moves(&node->position) & bit(move));
        tally->expanded += node->depth > counted || (!node->depth && !counted);
        if (!(node->state & bit(move)) || cost > node->left) return false;
        tally->generated += node->depth >= counted;
        node->left -= cost;
        const estimate parent = node->estimate;
        const tile_step s = position_move(&node->position, node->heading = move);
        const unsigned limit = node->left + metric_grace(metric),
                       value = estimate_step(h, &node->position, s, &parent, &node->estimate, limit);
        if (value > limit) return false;
        node->state =
            state_after(it, node, move) & (~(unsigned)ALL_MOVES | onward_moves(value, node->left, move));
    }
    return true;
}
