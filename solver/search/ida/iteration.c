/* One iteration of IDA*. */
#include "search/ida/iteration.h"

#include "base/bytes.h"

enum { NARROWEST_BATCH = 32, NODES_PER_LANE = 256, FEWEST_SUBTREES = 20 };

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
    return subtrees_init(&it->subtrees, start->size, position_blank(start), resumed ? UINT32_MAX : wanted,
                         resumed      ? place.depth
                         : wanted > 1 ? search_lower_bound(s) / 2
                                      : 0) &&
           search_begin_pass(s, own, it->subtrees.depth, it->subtrees.count) &&
           (it->subtrees.count == 1 || (it->pending = calloc(it->subtrees.count, sizeof *it->pending)));
}

bool iteration_suits_lanes(const search_root *root, unsigned bound) {
    return !search_options(root->search)->textbook && bound <= LANE_PATH_MOVES &&
           lanes_suit(&root->heuristic, &root->estimate, bound);
}

bool iteration_init(iteration *it, const search_root *root, iteration_request request) {
    const position *start = &root->problem->start;
    *it = (iteration){
        .root = root,
        .kind = request.kind,
        .bound = request.bound,
        .expected = request.expected,
        .cuts = request.cuts,
        .pruning = pruning_for(start, !search_options(root->search)->no_prune && request.kind != PASS_COUNT),
        .in_lanes = iteration_suits_lanes(root, request.bound),
        .width = NARROWEST_BATCH,
        .changed = PTHREAD_COND_INITIALIZER};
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
    free(it->pending);
    pthread_cond_destroy(&it->changed);
}

bool iteration_walk(const iteration *it, const uint8_t *moves, unsigned length, unsigned counted,
                    node_tally *tally, tree_node *node) {
    const heuristic *h = &it->root->heuristic;
    node->position = it->root->problem->start;
    node->estimate = it->root->estimate;
    node->state = AUTOMATON_START & it->pruning.first_moves;
    if (estimate_value(h, &node->estimate) > it->bound) return false;
    assert(length <= it->bound);
    for (node->depth = 0; node->depth < length; node->depth++) {
        const unsigned move = moves[node->depth], left = it->bound - node->depth - 1;
        assert(position_moves(&node->position) & bit(move));
        tally->expanded += node->depth > counted || (!node->depth && !counted);
        if (!(node->state & bit(move))) return false;
        tally->generated += node->depth >= counted;
        const estimate parent = node->estimate;
        const tile_step s = position_move(&node->position, move);
        if (estimate_step(h, &node->position, s, &parent, &node->estimate, left) > left) return false;
        node->state = automaton_step(it->pruning.automaton, node->state, move);
    }
    return true;
}
