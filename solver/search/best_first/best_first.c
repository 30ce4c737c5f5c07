/* A* and BAE*, which differ in a node's priority and in when they may stop.
 *
 * BAE* orders each side by 2g + (the estimate to the far end) - (the estimate to its own end). With
 * consistent estimates, half the sum of the two sides' least priorities bounds any path that is not yet
 * known. The backward side estimates the way to the start without tables, since those are made for one goal.
 */
#include "search/best_first/best_first.h"

#include "base/bytes.h"

#include <math.h>

enum { FORWARD, BACKWARD, SIDES };

/* A board as seen from the goal and from the start. Keys are made from the first. */
typedef struct {
    position positions[SIDES];
    estimate estimates[SIDES];
} two_way_node;

typedef struct {
    const best_first_request *request;
    search *search;
    const position *start;
    const rules *rules;
    unsigned sides;
    const heuristic *heuristics[SIDES]; /* of the way to the goal, and to the start */
    node_store stores[SIDES];
    two_way_node node;
    unsigned best;
    node_tally tally;
} best_first;

static size_t priority_of(const best_first *b, unsigned side, unsigned depth, const unsigned values[SIDES]) {
    if (b->sides == 1) return depth + (size_t)(b->request->weight * values[FORWARD]);
    return 2 * depth + values[side] - values[!side];
}

/* Writes the steps from the node to its side's root, and returns their number. A node keeps only the
 * direction of its last move, so that goes back to the first board that is less deep. */
static unsigned walk_back(const node_store *n, uint32_t node, position p, uint8_t *moves) {
    unsigned count = 0;
    node_store_load(n, node, &p);
    for (unsigned depth; (depth = node_store_depth(n, node));) {
        const uint8_t back = (uint8_t)move_opposite(node_store_move(n, node));
        do {
            position_move(&p, moves[count++] = back);
            node_key key;
            node_store_key(n, &p, &key);
            node = node_store_find(n, &key);
        } while (node == NO_NODE || node_store_depth(n, node) >= depth);
    }
    return count;
}

/* The two sides meet at these nodes; for A* the second is NO_NODE and the first is the goal. */
static void report_path(best_first *b, const uint32_t nodes[SIDES], unsigned length) {
    const slide_size size = b->start->size;
    uint8_t *moves = malloc((size_t)length * MAX(size.width, size.height) + 1);
    if (!moves) {
        search_halt(b->search, SLIDE_MEMORY_LIMIT);
        return;
    }
    unsigned steps = walk_back(&b->stores[FORWARD], nodes[FORWARD], *b->start, moves);
    moves_reverse(moves, steps);
    if (b->sides == SIDES)
        steps += walk_back(&b->stores[BACKWARD], nodes[BACKWARD], *b->start, moves + steps);
    b->best = (unsigned)slide_moves_length(moves, steps, b->rules->metric);
    root_report_solution(b->request->root, moves, steps);
    free(moves);
}

static unsigned load(best_first *b, unsigned side, uint32_t node) {
    const node_store *n = &b->stores[side];
    position *p = b->node.positions;
    const uint8_t *stored = node_store_load(n, node, p);
    for (unsigned cell = 0; b->sides == SIDES && cell < n->cells; cell++) {
        p[BACKWARD].at[cell] = b->start->where[p->at[cell]];
        p[BACKWARD].where[p[BACKWARD].at[cell]] = (uint8_t)cell;
    }
    for (unsigned i = 0; i < b->sides; i++)
        estimate_resume(b->heuristics[i], &p[i], stored, &b->node.estimates[i]);
    return node_store_depth(n, node);
}

/* Both sides store the estimate to the goal, since the other needs no table. */
static uint32_t add_node(best_first *b, unsigned side, const node_key *key, const estimate *to_goal) {
    uint8_t stored[MAX_STATE_BYTES];
    estimate_store(b->heuristics[FORWARD], to_goal, stored);
    return node_store_add(&b->stores[side], key, stored);
}

static inline void child_key(best_first *b, unsigned side, unsigned move, node_key *key) {
    const tile_step moved = position_move(b->node.positions, move);
    node_store_key(&b->stores[side], b->node.positions, key);
    position_undo(b->node.positions, moved);
}

static bool generate(best_first *b, unsigned side, unsigned depth, unsigned move, const node_key *key) {
    node_store *n = &b->stores[side];
    uint32_t nodes[SIDES] = {NO_NODE, NO_NODE};
    nodes[side] = node_store_find(n, key);
    b->tally.generated++;
    if (nodes[side] != NO_NODE && node_store_depth(n, nodes[side]) <= depth) return true;
    estimate estimates[SIDES];
    bool is_goal = false;
    unsigned values[SIDES] = {0};
    for (unsigned i = 0; i < b->sides; i++) {
        const tile_step moved = position_move(&b->node.positions[i], move);
        values[i] = estimate_step(b->heuristics[i], &b->node.positions[i], moved, &b->node.estimates[i],
                                  &estimates[i], UINT_MAX);
        is_goal |= i == FORWARD && !values[i] && position_is_goal(&b->node.positions[i], b->rules);
        position_undo(&b->node.positions[i], moved);
    }
    if (depth + values[side] >= b->best) return true;
    if (nodes[side] == NO_NODE) nodes[side] = add_node(b, side, key, &estimates[FORWARD]);
    if (nodes[side] == NO_NODE ||
        !node_store_open(n, nodes[side], depth, move, priority_of(b, side, depth, values)))
        return false;
    if (b->sides == 1) {
        if (is_goal) report_path(b, nodes, depth);
    } else if ((nodes[!side] = node_store_find(&b->stores[!side], key)) != NO_NODE) {
        const unsigned length = depth + node_store_depth(&b->stores[!side], nodes[!side]);
        if (length < b->best) report_path(b, nodes, length);
    }
    return true;
}

/* The children that slide more than one tile. Each is one step on from the last. */
static bool generate_longer(best_first *b, unsigned side, unsigned depth, unsigned move) {
    const two_way_node parent = b->node;
    bool ok = true;
    while (ok) {
        for (unsigned i = 0; i < b->sides; i++) {
            const estimate before = b->node.estimates[i];
            const tile_step moved = position_move(&b->node.positions[i], move);
            estimate_step(b->heuristics[i], &b->node.positions[i], moved, &before, &b->node.estimates[i],
                          UINT_MAX);
        }
        if (!(position_moves(b->node.positions) & bit(move))) break;
        node_key key;
        child_key(b, side, move, &key);
        ok = generate(b, side, depth, move, &key);
    }
    b->node = parent;
    return ok;
}

static bool expand(best_first *b, unsigned side) {
    node_store *n = &b->stores[side];
    const uint32_t node = node_store_pop(n);
    const unsigned depth = load(b, side, node);
    const bool multi_tile = b->rules->metric == SLIDE_MULTI_TILE;
    const unsigned last = node_store_move(n, node),
                   needless = depth ? bit(move_opposite(last)) | (multi_tile ? bit(last) : 0) : 0,
                   moves = position_moves(b->node.positions) & ~needless;
    node_key keys[MOVES];
    for (unsigned rest = moves; rest; rest &= rest - 1) {
        child_key(b, side, lowest_bit(rest), &keys[lowest_bit(rest)]);
        for (unsigned i = 0; i < b->sides; i++) node_store_prefetch(&b->stores[i], &keys[lowest_bit(rest)]);
    }
    b->tally.expanded++;
    for (unsigned rest = moves; rest; rest &= rest - 1)
        if (!generate(b, side, depth + 1, lowest_bit(rest), &keys[lowest_bit(rest)]) ||
            (multi_tile && !generate_longer(b, side, depth + 1, lowest_bit(rest))))
            return false;
    return true;
}

/* No solution that is still unknown is shorter than this. */
static unsigned unknown_bound(best_first *b) {
    const size_t forward = node_store_least(&b->stores[FORWARD]);
    const size_t backward = b->sides == 1 ? 0 : node_store_least(&b->stores[BACKWARD]);
    if (forward == SIZE_MAX || backward == SIZE_MAX) return b->best;
    if (b->sides == SIDES) return (unsigned)(forward + backward + 1) / 2;
    return (unsigned)ceil((double)forward / b->request->weight - 1e-9);
}

/* The backward root is the goal, where every group has the value 0. */
static bool add_root(best_first *b, unsigned side) {
    node_store *n = &b->stores[side];
    const position p = side == FORWARD ? *b->start : position_goal(b->start);
    node_key key;
    node_store_key(n, &p, &key);
    const uint32_t node =
        add_node(b, side, &key, side == FORWARD ? &b->request->root->estimate : &(estimate){0});
    if (node == NO_NODE) return false;
    load(b, side, node);
    unsigned values[SIDES] = {0};
    for (unsigned i = 0; i < b->sides; i++)
        values[i] = estimate_value(b->heuristics[i], &b->node.estimates[i]);
    return node_store_open(n, node, 0, 0, priority_of(b, side, 0, values));
}

static bool run(best_first *b) {
    search *s = b->search;
    const uint64_t generated_before = search_work_done(s).generated;
    for (unsigned side = 0; side < b->sides; side++)
        if (!add_root(b, side)) return false;
    for (unsigned proven = 0, best = NO_SOLUTION;;) {
        const unsigned unknown = unknown_bound(b), bound = MIN(unknown, b->best);
        if (bound > proven || b->best < best) {
            search_raise_lower_bound(s, proven = bound);
            best = b->best;
            if (search_satisfied(s)) return true;
        }
        if (b->tally.generated >= b->tally.allowance) {
            if (!search_report(s, &b->tally)) return true;
            if (b->request->node_cap &&
                search_work_done(s).generated - generated_before >= b->request->node_cap)
                return false;
        }
        if (!expand(b, b->sides == SIDES && b->stores[BACKWARD].count < b->stores[FORWARD].count))
            return false;
    }
}

static bool search_from(const best_first_request *request, unsigned sides, uint64_t *peak_bytes) {
    const search_root *root = request->root;
    const position *start = &root->problem->start;
    heuristic backward;
    heuristic_without_tables(&root->heuristic, position_blank(start), &backward);
    best_first b = {.request = request,
                    .search = root->search,
                    .start = start,
                    .rules = &root->problem->rules,
                    .sides = sides,
                    .heuristics = {&root->heuristic, &backward},
                    .best = search_incumbent(root->search),
                    .tally = search_tally(root->search)};
    b.node.positions[FORWARD] = b.node.positions[BACKWARD] = *start;
    b.node.positions[BACKWARD].home = backward.home;
    for (unsigned side = 0; side < SIDES; side++)
        node_store_init(&b.stores[side], start->size, estimate_stored_bytes(&root->heuristic), request->pool);
    const bool had_room = run(&b);
    search_report(b.search, &b.tally);
    *peak_bytes = b.stores[FORWARD].peak_bytes + b.stores[BACKWARD].peak_bytes;
    search_note_stored(b.search, b.stores[FORWARD].count + b.stores[BACKWARD].count, *peak_bytes);
    for (unsigned side = 0; side < SIDES; side++) node_store_free(&b.stores[side]);
    return had_room;
}

bool astar_search(const best_first_request *request, uint64_t *peak_bytes) {
    return search_from(request, 1, peak_bytes);
}
bool bidirectional_search(const best_first_request *request, uint64_t *peak_bytes) {
    return search_from(request, SIDES, peak_bytes);
}
