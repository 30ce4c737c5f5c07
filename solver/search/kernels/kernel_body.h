/* The kernel, written once over the primitives of lanes.h. It defines evaluate() and expand(). */
#pragma once

#include "base/bytes.h"
#include "search/kernels/lane_free.h"
#include "search/kernels/lane_tables.h"

enum { FEW_LANES = 96 };

/* Returns whether any lane may be the goal; `unsolved` is negative in the others. */
static bool make_moves(const lane_plan *plan, planes children, size_t count, planes out, uint8_t *unsolved) {
    const size_t home = plan->heuristic->home, cells = plan->cells, last = plan->move;
    bytes all_unsolved = splat(UINT8_MAX);
    for (size_t i = 0; i < count; i += LANES) {
        const planes from = planes_from(children, i), to = planes_from(out, i);
        const bytes offset = lookup16(plan->offsets, load(plane_at(from, last)));
        const bytes blank = load(plane_at(from, home)), target = plus(blank, offset);
        /* The loop counts the blank where it was, so the count starts with the difference. */
        bytes name = {0}, moved = {0},
              in_place = (blank == splat((unsigned)home)) - (target == splat((unsigned)home));
#pragma GCC unroll 4
        for (size_t tile = 0; tile < cells; tile++, name += 1) {
            const bytes before = load(plane_at(from, tile)), hit = before == target,
                        cell = minus(before, hit & offset);
            store(plane_at(to, tile), cell);
            moved |= hit & name;
            in_place -= cell == name;
        }
        for (size_t plane = cells; plane <= last; plane++)
            store(plane_at(to, plane), load(plane_at(from, plane)));
        store(plane_at(to, home), target);
        store(plane_at(to, plan->tile), moved);
        store(unsolved + i, in_place != splat((unsigned)cells));
        all_unsolved &= load(unsolved + i);
    }
    return sign_bits(~all_unsolved);
}

/* Lists the lanes below `count` whose byte of `plane` is not negative, eight at a time. */
static void list_lanes(const uint8_t *plane, size_t count, lane_list *restrict list) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t listed = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const uint64_t present = count - i < 64 ? (UINT64_C(1) << (count - i)) - 1 : UINT64_MAX;
        const uint64_t kept = ~sign_bits(load(plane + i)) & present;
#pragma GCC unroll 8
        for (size_t part = 0; part < LANES; part += 8) {
            const size_t mask = kept >> part & 255;
            number_store(list->lanes + listed, 8, BIT_PLACES[mask] + ones * (i + part));
            listed += BIT_COUNTS[mask];
        }
    }
    list->count = listed;
}

/* `pruned` is negative in each lane that any slack so far has been. */
INLINE void drop_pruned(const uint8_t *slack, size_t count, uint8_t *pruned, lane_list *live) {
    for (size_t i = 0; i < count; i += LANES) store(pruned + i, load(pruned + i) | load(slack + i));
    list_lanes(pruned, count, live);
}

INLINE void prune(const lane_plan *plan, planes nodes, size_t count, uint8_t *pruned, lane_list *live,
                  const bool wide) {
    const heuristic *h = plan->heuristic;
    _Alignas(64) uint8_t farther[BATCH];
    if (plan->needs_manhattan || h->base != BASE_NONE) update_base(plan, nodes, count, farther, wide);
    drop_pruned(h->base != BASE_NONE ? plane_at(nodes, plan->base_slack) : pruned, count, pruned, live);
    if (h->walking) {
        update_walking(plan, nodes, live);
        drop_pruned(plane_at(nodes, plan->walking_slack), count, pruned, live);
    }
    /* One view's entries are on their way while the next view's indices are worked out. A few lanes are too
     * little work to hide that wait, so they ask for the next view's entries too, before any is pruned. */
    const bool eager = count <= FEW_LANES;
    lane_indices indices[2];
    lane_reads reads[2];
    if (h->view_count) index_view(plan, h->views[0], nodes, count, &indices[0]);
    for (unsigned v = 0; v < h->view_count && live->count; v++) {
        const unsigned now = v % 2, next = !now;
        if (wide) prefetch_sets(h->views[v], &indices[now], live);
        if (!eager || !v) prefetch_entries(h->views[v], &indices[now], live, &reads[now]);
        if (v + 1 < h->view_count) index_view(plan, h->views[v + 1], nodes, count, &indices[next]);
        if (v + 1 < h->view_count && eager)
            prefetch_entries(h->views[v + 1], &indices[next], live, &reads[next]);
        update_view(plan, v, nodes, count, &indices[now], live, &reads[now], farther, wide);
        drop_pruned(plane_at(nodes, plan->slack + v), count, pruned, live);
    }
}

static void evaluate(const lane_plan *plan, planes children, size_t count, planes out, lane_list *live,
                     lane_list *goals) {
    _Alignas(64) uint8_t unsolved[BATCH], pruned[BATCH] = {0};
    const bool some_goal = make_moves(plan, children, count, out, unsolved);
    if (plan->cells > 16)
        prune(plan, out, count, pruned, live, true);
    else
        prune(plan, out, count, pruned, live, false);
    goals->count = 0;
    if (some_goal) drop_pruned(unsolved, count, pruned, goals);
}

static size_t expand(const lane_plan *plan, planes nodes, const lane_list *live, const uint8_t *moves,
                     planes children, uint32_t *links, uint32_t first_link) {
    uint8_t parent[MOVES * BATCH + LANES]; /* each child's lane */
    uint16_t window_end[BATCH / WINDOW] = {0};
    uint8_t *child_moves = plane_at(children, plan->move);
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
