/* One iteration of IDA*. */
#include "search/ida/iteration.h"

#include "base/bytes.h"

/* An iteration is divided once it takes some 50 ms, and a subtree then takes about one. */
static const double DIVIDED_NODES = 4e6, SUBTREE_NODES = 2e5;
enum { NARROWEST_BATCH = 32, NODES_PER_LANE = 256 };

/* A board that equals its mirror image has its solutions in mirrored pairs. Keeping the first move that is
 * earlier in the automaton's order keeps the earliest solution, which is the one that the automaton spares.
 */
static unsigned distinct_first_moves(const position *p) {
    unsigned moves = ALL_MOVES;
    for (unsigned symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        bool same = symmetry_fixes(symmetry, p->size, p->home);
        for (unsigned tile = 0; same && tile < slide_cells(p->size); tile++)
            same = p->where[symmetry_cell(symmetry, p->size, tile)] ==
                   symmetry_cell(symmetry, p->size, p->where[tile]);
        for (unsigned move = 0; same && move < MOVES; move++)
            if (symmetry_move(symmetry, move) < move) moves &= ~bit(move);
    }
    return moves;
}

/* Divides the iteration as the search's record has it, or afresh. */
static bool divide(iteration *it, uint32_t wanted) {
    search *s = it->root->search;
    const position *start = &it->root->problem->start;
    const ida_place place = search_ida_place(s);
    const bool resumed = place.divided && place.bound == it->bound;
    return subtrees_init(&it->subtrees, start->size, position_blank(start), resumed ? UINT32_MAX : wanted,
                         resumed      ? place.depth
                         : wanted > 1 ? search_lower_bound(s) / 2
                                      : 0) &&
           search_begin_subtrees(s, it->bound, it->subtrees.depth, it->subtrees.count) &&
           (it->subtrees.count == 1 || (it->pending = calloc(it->subtrees.count, sizeof *it->pending)));
}

bool iteration_init(iteration *it, const search_root *root, iteration_purpose purpose, unsigned bound,
                    double expected) {
    const slide_solver_options *o = search_options(root->search);
    const position *start = &root->problem->start;
    const bool prune = !o->no_prune && purpose != ITERATION_ENUMERATE;
    *it = (iteration){.root = root,
                      .purpose = purpose,
                      .bound = bound,
                      .expected = expected,
                      .automaton = automaton_for(start->size, prune),
                      .first_moves = prune ? distinct_first_moves(start) : ALL_MOVES,
                      .in_lanes = !o->textbook && bound <= LANE_PATH_MOVES &&
                                  lanes_suit(&root->heuristic, &root->estimate, bound),
                      .width = NARROWEST_BATCH,
                      .changed = PTHREAD_COND_INITIALIZER};
    if (it->in_lanes) lane_plan_init(&it->plan, &root->heuristic, root->isa);
    /* A wide batch hides more latency, but overshoots further when it meets the solution. */
    while (it->width < BATCH && (double)(it->width * NODES_PER_LANE) < expected) it->width *= 2;
    const bool large = expected >= DIVIDED_NODES && !o->textbook;
    const bool ok = purpose == ITERATION_PROVE
                        ? divide(it, large ? (uint32_t)MIN(expected / SUBTREE_NODES, MAX_SUBTREES) : 1)
                        : subtrees_init(&it->subtrees, start->size, position_blank(start), 1, 0);
    it->end_subtree = it->subtrees.count;
    return ok;
}

bool iteration_restrict(iteration *it, unsigned depth, uint32_t first, uint32_t count) {
    assert(it->purpose == ITERATION_ASSIGNED);
    it->next_subtree = first;
    it->end_subtree = first + count;
    return subtrees_init(&it->subtrees, it->subtrees.size, it->subtrees.blank, UINT32_MAX, depth);
}

void iteration_free(iteration *it) {
    assert(!it->active && !it->stolen);
    subtrees_free(&it->subtrees);
    free(it->pending);
    pthread_cond_destroy(&it->changed);
}

bool iteration_walk(const iteration *it, const uint8_t *moves, unsigned length, unsigned counted,
                    node_tally *tally, tree_node *node) {
    const heuristic *h = &it->root->heuristic;
    node->position = it->root->problem->start;
    node->estimate = it->root->estimate;
    node->state = AUTOMATON_START & it->first_moves;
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
        node->state = automaton_step(it->automaton, node->state, move);
    }
    return true;
}

bool iteration_solution(iteration *it, const uint8_t *moves, unsigned length) {
    search *s = it->root->search;
    if (it->purpose != ITERATION_ENUMERATE) {
        search_update_incumbent(s, moves, length);
    } else if (length == it->bound) {
        search_count_solution(s, moves);
        return true;
    } else {
        search_note_overrun(s);
    }
    it->stop = true;
    return false;
}
