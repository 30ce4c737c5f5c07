/* The kernel, written once over the primitives of lanes/. */
#include "lanes/vectors.h"
#include "search/kernel/kernel.h"

/* A node does not know which tile is in which cell. So every tile's cell is compared with the one that the
 * blank moves to, and the tile that matches takes a step back. On the way this counts the tiles that are in
 * their goal cells.
 *
 * Returns whether any lane may be the goal; `unsolved` is negative in the others. */
static bool make_moves(const node_planes *fields, planes children, size_t count, planes out,
                       uint8_t *unsolved) {
    const size_t home = fields->blank, cells = fields->cells, last = fields->move;
    bytes all_unsolved = splat(UINT8_MAX);
    for (size_t i = 0; i < count; i += LANES) {
        const planes from = planes_from(children, i), to = planes_from(out, i);
        const bytes offset = lookup16(fields->offsets, load(plane_at(from, last)));
        const bytes blank = load(plane_at(from, home)), target = plus(blank, offset);
        /* The loop counts the blank where it was, so the count starts with the difference. */
        bytes name = {0}, moved = {0},
              in_place = (blank == splat((unsigned)home)) - (target == splat((unsigned)home));
#pragma GCC unroll 4
        for (size_t tile = 0; tile < cells; tile++, name = plus(name, splat(1))) {
            const bytes before = load(plane_at(from, tile)), hit = before == target,
                        cell = minus(before, hit & offset);
            store(plane_at(to, tile), cell);
            moved |= hit & name;
            in_place = minus(in_place, cell == name);
        }
        for (size_t plane = cells; plane <= last; plane++)
            store(plane_at(to, plane), load(plane_at(from, plane)));
        store(plane_at(to, home), target);
        store(plane_at(to, fields->tile), moved);
        store(unsolved + i, in_place != splat((unsigned)cells));
        all_unsolved &= load(unsolved + i);
    }
    return sign_bits(~all_unsolved);
}

/* The components charge a move for every step, so one that does not turn is paid back first. */
static void refund_straight_steps(const lane_plan *plan, planes nodes, size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        const planes chunk = planes_from(nodes, i);
        const bytes move = load(plane_at(chunk, plan->fields.move)),
                    straight = move == load(plane_at(chunk, plan->heading));
        store(plane_at(chunk, plan->heading), move);
        for (unsigned s = plan->slack; s < plan->slack + plan->slack_count; s++)
            store(plane_at(chunk, s), minus(load(plane_at(chunk, s)), straight));
    }
}

/* A node that has used its grace is past the bound as it stands. It is no solution, and may only slide on. */
static void restrict_turns(const lane_plan *plan, const lane_batch *batch, uint8_t *unsolved) {
    static const uint8_t only[16] = {1, 2, 4, 8};
    uint8_t *onward = plane_at(batch->nodes, plan->onward);
    const uint8_t *blanks = plane_at(batch->nodes, plan->fields.blank);
    _Alignas(64) uint8_t stuck[BATCH];
    if (plan->fields.cells > MAX_LANE_CELLS)
        for (size_t lane = 0; lane < batch->count; lane++) onward[lane] = plan->legal[blanks[lane]];
    for (size_t i = 0; i < batch->count; i += LANES) {
        const planes chunk = planes_from(batch->nodes, i);
        bytes past = {0};
        for (unsigned s = plan->slack; s < plan->slack + plan->slack_count; s++)
            past |= load(plane_at(chunk, s)) == 0;
        const bytes legal = plan->fields.cells > MAX_LANE_CELLS ? load(onward + i)
                                                                : lookup32(plan->legal, load(blanks + i)),
                    moves = legal & (lookup16(only, load(plane_at(chunk, plan->heading))) | ~past);
        store(onward + i, moves);
        store(stuck + i, moves == 0);
        store(unsolved + i, load(unsolved + i) | past);
    }
    drop_pruned(batch, stuck);
}

/* Returns whether any live lane meets a partial goal. Nearly all fail at the first tile or two. */
static bool test_colours(const lane_plan *plan, const lane_batch *batch, uint8_t *unsolved) {
    const uint8_t *colours = plan->rules->colours;
    bool some_goal = false;
    for (size_t i = 0; i < batch->live->count; i++) {
        const size_t lane = batch->live->lanes[i];
        unsigned tile = 0;
        while (tile < plan->fields.cells && colours[plane_at(batch->nodes, tile)[lane]] == colours[tile])
            tile++;
        unsolved[lane] = tile < plan->fields.cells ? UINT8_MAX : 0;
        some_goal |= !unsolved[lane];
    }
    return some_goal;
}

static void evaluate(const lane_plan *plan, planes children, size_t count, planes out, lane_list *live,
                     lane_list *goals) {
    _Alignas(64) uint8_t unsolved[BATCH], pruned[BATCH] = {0};
    const bool multi_tile = plan->rules->metric == SLIDE_MULTI_TILE;
    bool some_goal = make_moves(&plan->fields, children, count, out, unsolved);
    if (multi_tile) refund_straight_steps(plan, out, count);
    lane_batch batch = {&plan->fields, out, count, pruned, live};
    memcpy(live->lanes, EVERY_LANE, BATCH);
    live->count = count;
    for (const lane_component *c = plan->components; c < plan->components + plan->slack_count && live->count;
         c += c->run) {
        c->step(&batch, c);
        drop_pruned(&batch, plane_at(out, c[c->run - 1].slack));
    }
    if (plan->rules->partial) some_goal = test_colours(plan, &batch, unsolved);
    if (multi_tile) restrict_turns(plan, &batch, unsolved);
    goals->count = 0;
    batch.live = goals;
    if (some_goal) drop_pruned(&batch, unsolved);
}

/* First it notes each child's move, link and parent's lane. It writes four of each, and moves on by as many
 * as the parent has, so there is no branch. Then it copies the parents' planes: a vector look-up in a
 * *window* of neighbouring lanes, by those noted lanes, gives a vector of children. */
static size_t expand(const lane_plan *plan, planes nodes, const lane_list *live, const uint8_t *moves,
                     planes children, uint32_t *links, uint32_t first_link) {
    uint8_t parent[MOVES * BATCH + LANES]; /* each child's lane */
    uint16_t window_end[BATCH / WINDOW] = {0};
    uint8_t *child_moves = plane_at(children, plan->fields.move);
    size_t total = 0;
    uint32_t link __attribute__((vector_size(MOVES * sizeof(uint32_t)))) = {first_link, first_link,
                                                                            first_link, first_link};
#pragma GCC unroll 2
    for (size_t i = 0, count = live->count; i < count; i++, link += 1) {
        const size_t lane = live->lanes[i], set = moves[i];
        number_store(parent + total, MOVES, lane * 0x01010101);
        number_store(child_moves + total, MOVES, BIT_PLACES[set]);
        memcpy(links + total, &link, sizeof link);
        total += BIT_COUNTS[set];
        window_end[lane / WINDOW] = (uint16_t)total;
    }
    store(parent + total, (bytes){0});
    const size_t inherited = plan->inherited;
    for (size_t window = 0, done = 0; done < total; done = MAX(done, window_end[window]), window++)
        for (size_t child = done; child < window_end[window]; child += LANES) {
            const bytes index = load(parent + child) & splat(WINDOW - 1);
            const planes from = planes_from(nodes, window * WINDOW), to = planes_from(children, child);
#pragma GCC unroll 4
            for (size_t plane = 0; plane < inherited; plane++)
                store(plane_at(to, plane), lookup_window(plane_at(from, plane), index));
        }
    return total;
}

static void sum_slacks(const lane_plan *plan, planes nodes, size_t count, uint16_t *sums) {
    for (size_t i = 0; i < count; i += LANES) {
        uint16_t sum[LANES] = {0};
        for (unsigned s = 0; s < plan->slack_count; s++) {
            const uint8_t *slack = plane_at(nodes, plan->slack + s) + i;
            for (size_t lane = 0; lane < LANES; lane++) sum[lane] = (uint16_t)(sum[lane] + slack[lane]);
        }
        memcpy(sums + i, sum, sizeof sum);
    }
}

const kernel THIS_VERSION(kernel) = {evaluate, expand, sum_slacks};
