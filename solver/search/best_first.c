/* A* and BAE*, which differ in a node's priority and in when they may stop.
 *
 * BAE* orders each side by 2g + (the estimate to the far end) - (the estimate to its own end). With
 * consistent estimates, half the sum of the two sides' least priorities bounds any path that is not yet
 * known. The backward side estimates the way to the start without tables, since those are made for one goal.
 */
#include "search/best_first.h"

#include "base/bytes.h"

#include <limits.h>
#include <math.h>

enum { FORWARD, BACKWARD, SIDES };

/* A board as seen from the goal and from the start. Keys are made from the first. */
typedef struct {
    position positions[SIDES];
    estimate estimates[SIDES];
} node_view;

typedef struct {
    const best_first_request *request;
    attempt *attempt;
    unsigned sides;
    const heuristic *heuristics[SIDES]; /* of the way to the goal, and to the start */
    frontier frontiers[SIDES];
    node_view node;
    unsigned best;
    tally tally;
} search;

static size_t priority_of(const search *s, unsigned side, unsigned depth, const unsigned values[SIDES]) {
    if (s->sides == 1) return depth + (size_t)(s->request->weight * values[FORWARD]);
    return 2 * depth + values[side] - values[!side];
}

/* Writes the moves from the node to its side's root, and returns their number. */
static unsigned walk_back(const frontier *f, uint32_t node, position p, uint8_t *moves) {
    unsigned count = 0;
    for (frontier_load(f, node, &p); frontier_depth(f, node);) {
        position_move(&p, moves[count++] = (uint8_t)move_opposite(frontier_move(f, node)));
        node_key key;
        frontier_key(f, &p, &key);
        node = frontier_find(f, &key);
    }
    return count;
}

/* The two sides meet at these nodes; for A* the second is NO_NODE and the first is the goal. */
static void offer(search *s, const uint32_t nodes[SIDES], unsigned length) {
    uint8_t *moves = malloc(2 * (size_t)length + 1);
    if (!moves) {
        attempt_halt(s->attempt, SLIDE_MEMORY_LIMIT);
        return;
    }
    const unsigned first =
        walk_back(&s->frontiers[FORWARD], nodes[FORWARD], s->attempt->start, moves + length);
    for (unsigned i = 0; i < first; i++) moves[i] = (uint8_t)move_opposite(moves[length + first - 1 - i]);
    s->best = first;
    if (s->sides == SIDES)
        s->best += walk_back(&s->frontiers[BACKWARD], nodes[BACKWARD], s->attempt->start, moves + first);
    attempt_offer(s->attempt, moves, s->best);
    free(moves);
}

static unsigned load(search *s, unsigned side, uint32_t node) {
    const frontier *f = &s->frontiers[side];
    position *p = s->node.positions;
    memcpy(s->node.estimates[FORWARD].terms, frontier_load(f, node, p), f->term_bytes);
    for (unsigned cell = 0; s->sides == SIDES && cell < f->cells; cell++) {
        p[BACKWARD].at[cell] = s->attempt->start.where[p->at[cell]];
        p[BACKWARD].where[p[BACKWARD].at[cell]] = (uint8_t)cell;
    }
    for (unsigned i = 0; i < s->sides; i++)
        estimate_table_free(s->heuristics[i], &p[i], &s->node.estimates[i]);
    return frontier_depth(f, node);
}

static bool generate(search *s, unsigned side, unsigned depth, unsigned move, const node_key *key) {
    frontier *f = &s->frontiers[side];
    uint32_t nodes[SIDES] = {NO_NODE, NO_NODE};
    nodes[side] = frontier_find(f, key);
    s->tally.generated++;
    if (nodes[side] != NO_NODE && frontier_depth(f, nodes[side]) <= depth) return true;
    estimate estimates[SIDES];
    estimates[FORWARD].manhattan = 0;
    unsigned values[SIDES] = {0};
    for (unsigned i = 0; i < s->sides; i++) {
        const shift moved = position_move(&s->node.positions[i], move);
        values[i] = estimate_step(s->heuristics[i], &s->node.positions[i], moved, &s->node.estimates[i],
                                  &estimates[i], UINT_MAX);
        position_slide(&s->node.positions[i], moved.to);
    }
    if (depth + values[side] >= s->best) return true;
    if (nodes[side] == NO_NODE) nodes[side] = frontier_add(f, key, estimates[FORWARD].terms);
    if (nodes[side] == NO_NODE ||
        !frontier_open(f, nodes[side], depth, move, priority_of(s, side, depth, values)))
        return false;
    if (s->sides == 1) {
        if (!estimates[FORWARD].manhattan) offer(s, nodes, depth);
    } else if ((nodes[!side] = frontier_find(&s->frontiers[!side], key)) != NO_NODE) {
        const unsigned length = depth + frontier_depth(&s->frontiers[!side], nodes[!side]);
        if (length < s->best) offer(s, nodes, length);
    }
    return true;
}

static bool expand(search *s, unsigned side) {
    frontier *f = &s->frontiers[side];
    const uint32_t node = frontier_pop(f);
    const unsigned depth = load(s, side, node);
    position *p = s->node.positions;
    const unsigned moves =
        legal_moves(p->size, position_blank(p)) & ~(depth ? bit(move_opposite(frontier_move(f, node))) : 0);
    node_key keys[MOVES];
    for (unsigned rest = moves; rest; rest &= rest - 1) {
        const shift moved = position_move(p, lowest_bit(rest));
        frontier_key(f, p, &keys[lowest_bit(rest)]);
        for (unsigned i = 0; i < s->sides; i++) frontier_prefetch(&s->frontiers[i], &keys[lowest_bit(rest)]);
        position_slide(p, moved.to);
    }
    s->tally.expanded++;
    for (unsigned rest = moves; rest; rest &= rest - 1)
        if (!generate(s, side, depth + 1, lowest_bit(rest), &keys[lowest_bit(rest)])) return false;
    return true;
}

/* No solution that is still unknown is shorter than this. */
static unsigned unknown_bound(search *s) {
    const size_t forward = frontier_least(&s->frontiers[FORWARD]);
    const size_t backward = s->sides == 1 ? 0 : frontier_least(&s->frontiers[BACKWARD]);
    if (forward == SIZE_MAX || backward == SIZE_MAX) return s->best;
    if (s->sides == SIDES) return (unsigned)(forward + backward + 1) / 2;
    return (unsigned)ceil((double)forward / s->request->weight - 1e-9);
}

/* The backward root is the goal, whose terms are all 0. */
static bool add_root(search *s, unsigned side) {
    frontier *f = &s->frontiers[side];
    position p = s->attempt->start;
    for (unsigned cell = 0; side == BACKWARD && cell < f->cells; cell++) p.at[cell] = (uint8_t)cell;
    node_key key;
    frontier_key(f, &p, &key);
    const uint32_t node =
        frontier_add(f, &key, side == FORWARD ? s->request->start->terms : (estimate){0}.terms);
    if (node == NO_NODE) return false;
    load(s, side, node);
    unsigned values[SIDES] = {0};
    for (unsigned i = 0; i < s->sides; i++)
        values[i] = estimate_value(s->heuristics[i], &s->node.estimates[i]);
    return frontier_open(f, node, 0, 0, priority_of(s, side, 0, values));
}

static bool run(search *s) {
    attempt *a = s->attempt;
    const uint64_t generated_before = a->generated;
    const double deadline = s->request->deadline;
    for (unsigned side = 0; side < s->sides; side++)
        if (!add_root(s, side)) return false;
    for (unsigned proven = 0, best = UINT_MAX;;) {
        const unsigned unknown = unknown_bound(s), bound = MIN(unknown, s->best);
        if (bound > proven || s->best < best) {
            attempt_prove(a, proven = bound);
            best = s->best;
            if (attempt_satisfied(a) || (deadline > 0 && best != UINT_MAX)) return true;
        }
        if (s->tally.generated >= s->tally.allowance) {
            if (!attempt_report(a, &s->tally) && s->tally.since >= deadline) return true;
            if (s->request->node_cap && a->generated - generated_before >= s->request->node_cap) return false;
        }
        if (!expand(s, s->sides == SIDES && s->frontiers[BACKWARD].count < s->frontiers[FORWARD].count))
            return false;
    }
}

static bool best_first(const best_first_request *request, unsigned sides) {
    attempt *a = request->attempt;
    const heuristic *h = request->heuristic;
    heuristic backward;
    heuristic_init(&backward, h->size, position_blank(&a->start),
                   h->base == BASE_NONE ? BASE_CONFLICTS : h->base);
    search s = {.request = request,
                .attempt = a,
                .sides = sides,
                .heuristics = {h, &backward},
                .best = attempt_best(a),
                .tally = attempt_tally(a)};
    s.node.positions[FORWARD] = s.node.positions[BACKWARD] = a->start;
    s.node.positions[BACKWARD].home = backward.home;
    for (unsigned side = 0; side < SIDES; side++)
        frontier_init(&s.frontiers[side], h->size, h->term_count, request->pool);
    const bool had_room = run(&s);
    attempt_report(a, &s.tally);
    pthread_mutex_lock(&a->lock);
    if (request->deadline <= 0) {
        a->standing.result.stored_nodes = s.frontiers[FORWARD].count + s.frontiers[BACKWARD].count;
        a->standing.result.stored_bytes = s.frontiers[FORWARD].peak_bytes + s.frontiers[BACKWARD].peak_bytes;
    }
    pthread_mutex_unlock(&a->lock);
    for (unsigned side = 0; side < SIDES; side++) frontier_free(&s.frontiers[side]);
    return had_room;
}

bool astar_search(const best_first_request *request) { return best_first(request, 1); }
bool bidirectional_search(const best_first_request *request) { return best_first(request, SIDES); }
