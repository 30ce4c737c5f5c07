/* One iteration of IDA*, and the tasks into which threads divide it. */
#include "search/iteration.h"

#include "base/bytes.h"
#include "base/machine.h"
#include "search/engine.h"

/* An iteration is divided into units once it takes some 50 ms, and a unit then takes about one. */
static const double DIVIDED_NODES = 4e6, UNIT_NODES = 2e5;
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

/* Divides the iteration as the attempt's ledger has it, or starts a ledger. */
static bool open_ledger(iteration *it, uint32_t wanted) {
    attempt *a = it->attempt;
    ledger *l = &a->standing.ledger;
    pthread_mutex_lock(&a->lock);
    const bool resumed = l->done && l->bound == it->bound;
    bool ok = units_init(&it->units, a->start.size, position_blank(&a->start), resumed ? UINT32_MAX : wanted,
                         resumed ? l->depth : a->standing.result.lower_bound / 2);
    if (ok && (!resumed || it->units.count != l->count || it->units.depth != l->depth)) {
        free(l->done);
        *l = (ledger){it->bound,
                      it->units.depth,
                      it->units.count,
                      0,
                      0,
                      it->units.count > 1 ? calloc(howmany(it->units.count, 8), 1) : NULL};
    }
    if (ok && it->units.count > 1) ok = l->done && (it->pending = calloc(l->count, sizeof *it->pending));
    if (l->done) a->iteration_started = machine_seconds();
    a->done_at_start = l->done_count;
    pthread_mutex_unlock(&a->lock);
    return ok;
}

bool iteration_init(iteration *it, attempt *a, const heuristic *h, const estimate *start, const kernel *k,
                    iteration_purpose purpose, unsigned bound, double expected) {
    const bool prune = !a->options->no_prune && purpose != ITERATION_ENUMERATE;
    const bool lanes = !a->options->textbook && bound <= LANE_PATH_MOVES && lanes_suit(h, start, bound);
    *it = (iteration){.attempt = a,
                      .heuristic = h,
                      .start = start,
                      .purpose = purpose,
                      .bound = bound,
                      .expected = expected,
                      .automaton = automaton_for(h->size, prune),
                      .first_moves = prune ? distinct_first_moves(&a->start) : ALL_MOVES,
                      .kernel = lanes ? k : NULL,
                      .width = NARROWEST_BATCH,
                      .changed = PTHREAD_COND_INITIALIZER};
    if (lanes) lane_plan_init(&it->plan, h);
    /* A wide batch hides more latency, but overshoots further when it meets the solution. */
    while (it->width < BATCH && (double)(it->width * NODES_PER_LANE) < expected) it->width *= 2;
    const bool divided = purpose == ITERATION_PROVE && expected >= DIVIDED_NODES && !a->options->textbook;
    const bool ok = purpose == ITERATION_PROVE
                        ? open_ledger(it, divided ? (uint32_t)MIN(expected / UNIT_NODES, MAX_UNITS) : 1)
                        : units_init(&it->units, h->size, position_blank(&a->start), 1, 0);
    it->end_unit = it->units.count;
    return ok;
}

bool iteration_restrict(iteration *it, unsigned depth, uint32_t first, uint32_t count) {
    it->next_unit = first;
    it->end_unit = first + count;
    return units_init(&it->units, it->units.size, it->units.blank, UINT32_MAX, depth);
}

void iteration_free(iteration *it) {
    units_free(&it->units);
    free(it->pending);
    pthread_cond_destroy(&it->changed);
}

bool iteration_walk(const iteration *it, const uint8_t *moves, unsigned length, unsigned counted, tally *t,
                    origin *o) {
    o->position = it->attempt->start;
    o->estimate = *it->start;
    o->state = AUTOMATON_START & it->first_moves;
    if (estimate_value(it->heuristic, it->start) > it->bound) return false;
    for (o->depth = 0; o->depth < length; o->depth++) {
        const unsigned move = moves[o->depth], left = it->bound - o->depth - 1;
        t->expanded += o->depth > counted || (!o->depth && !counted);
        if (!(o->state & bit(move))) return false;
        t->generated += o->depth >= counted;
        const estimate parent = o->estimate;
        const shift s = position_move(&o->position, move);
        if (estimate_step(it->heuristic, &o->position, s, &parent, &o->estimate, left) > left) return false;
        o->state = automaton_step(it->automaton, o->state, move);
    }
    return true;
}

bool iteration_solution(iteration *it, const uint8_t *moves, unsigned length) {
    if (it->purpose == ITERATION_ENUMERATE) {
        attempt_collect(it->attempt, moves);
        return true;
    }
    attempt_offer(it->attempt, moves, length);
    it->stop = true;
    return false;
}

bool iteration_unit_done(const iteration *it, uint32_t unit) {
    return it->pending && it->attempt->standing.ledger.done[unit / 8] & bit(unit % 8);
}

void iteration_finish_unit(iteration *it, uint32_t unit) {
    ledger *l = &it->attempt->standing.ledger;
    pthread_mutex_lock(&it->attempt->lock);
    l->done[unit / 8] |= (uint8_t)bit(unit % 8);
    l->done_count++;
    pthread_mutex_unlock(&it->attempt->lock);
}
