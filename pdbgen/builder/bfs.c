/* Breadth-first search backwards from a pattern's goal, a block of states at a time.
 *
 * A move changes the parity of the set, so a level writes only sets of one parity and reads only the other.
 * Each block pulls from its neighbours: nothing needs an atomic, and `seen` serves as the frontier too. */
#include "builder/bfs.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/pages.h"
#include "builder/pull.h"

#include <sys/param.h>

enum { MAX_EDGES = MOVES * SLIDE_MAX_GROUP_TILES, SETS_PER_TASK = 64, MAX_BLOCKS = UINT32_MAX / SLOT_MOVES };

typedef struct {
    const bfs_request *request;
    const layout *layout;
    pull_kernel *pull;
    uint32_t *edges;  /* for each block, a count and then neighbour * SLOT_MOVES + slot move */
    uint16_t *found;  /* each block's states seen so far */
    uint8_t *changed; /* for each block, 1 + the last level that added to it */
    uint8_t *parity;  /* of each set */
    unsigned goal_parity, level;
    const observer *observer;
} search;

static size_t edge_stride(const layout *l) { return 1 + (size_t)MOVES * l->tiles; }

size_t bfs_bitmap_bytes(const layout *l) {
    return ((size_t)l->block_count * block_words(l) + WORD_OVERREAD) * sizeof(uint32_t);
}

size_t bfs_graph_bytes(const layout *l) {
    return l->block_count * (edge_stride(l) * sizeof(uint32_t) + sizeof(uint16_t) + 1) + l->set_count;
}

static uint32_t edge_to(const layout *l, uint32_t places, unsigned slot, unsigned from, unsigned to) {
    uint32_t rank = 0;
    unsigned before_blank = 0, new_slot = 0, i = 0;
    for (uint32_t rest = places ^ bit(from) ^ bit(to); rest; rest &= rest - 1) {
        const unsigned place = lowest_bit(rest);
        rank += l->binomial[place][++i];
        before_blank += place < from;
        new_slot += place < to;
    }
    return block_of(l->sets[rank], before_blank) * SLOT_MOVES + slot * SLIDE_MAX_GROUP_TILES + new_slot;
}

static void link_set(const search *s, uint32_t set, uint32_t places) {
    const layout *l = s->layout;
    uint32_t regions[SLIDE_MAX_GROUP_TILES + 1];
    const unsigned count = layout_regions(l, places, regions);
    s->parity[set] = (uint8_t)__builtin_parity(places & 0xAAAAAAAA);
    for (unsigned r = 0; r < count; r++) {
        uint32_t *edges = s->edges + (first_block(l->sets[set]) + r) * edge_stride(l);
        unsigned slot = 0;
        for (uint32_t rest = places; rest; rest &= rest - 1, slot++) {
            const unsigned from = lowest_bit(rest);
            for (uint32_t to = grid_neighbours(&l->board, bit(l->snake[from])) & regions[r]; to; to &= to - 1)
                edges[++edges[0]] = edge_to(l, places, slot, from, l->snake[lowest_bit(to)]);
        }
    }
}

static uint64_t link_task(const void *context, size_t task) {
    const search *s = context;
    const uint32_t first = (uint32_t)task * SETS_PER_TASK,
                   end = MIN(first + SETS_PER_TASK, s->layout->set_count);
    uint32_t places = layout_set(s->layout, first);
    for (uint32_t set = first; set < end; set++, places = next_set(places)) link_set(s, set, places);
    return 0;
}

static uint32_t relax(const search *s, uint32_t set, uint32_t block, unsigned level) {
    const bfs_request *request = s->request;
    if (s->found[block] == s->layout->orders) return 0;
    const size_t words = request->map->words;
    const uint32_t *edges = s->edges + block * edge_stride(s->layout);
    pull_source sources[MAX_EDGES];
    size_t count = 0;
    for (uint32_t e = 1; e <= edges[0]; e++) {
        const uint32_t neighbour = edges[e] / SLOT_MOVES;
        sources[count] = (pull_source){request->seen + neighbour * words, edges[e] % SLOT_MOVES};
        if (s->changed[neighbour] == level) count++;
    }
    if (!count) return 0;
    for (size_t i = 0; i < count; i++) __builtin_prefetch(sources[i].seen);
    uint32_t fresh[MAX_WORDS];
    const uint32_t found = s->pull(request->map, sources, count, request->seen + block * words, fresh);
    if (!found) return 0;
    s->found[block] = (uint16_t)(s->found[block] + found);
    s->changed[block] = (uint8_t)(level + 1);
    request->visit(request->context, request->map, set, block, fresh, level);
    return found;
}

static uint64_t level_task(const void *context, size_t task) {
    const search *s = context;
    const layout *l = s->layout;
    if (observer_cancelled(s->observer)) return 0;
    const uint32_t first = (uint32_t)task * SETS_PER_TASK, end = MIN(first + SETS_PER_TASK, l->set_count);
    uint64_t found = 0;
    for (uint32_t set = first; set < end; set++) {
        if (s->parity[set] != (s->goal_parity + s->level) % 2) continue;
        for (uint32_t block = first_block(l->sets[set]); block < first_block(l->sets[set + 1]); block++)
            found += relax(s, set, block, s->level);
    }
    return found;
}

/* Marks the goal, whose order is bit 0 of word 0, and returns its set's parity. */
static unsigned start(const search *s) {
    const bfs_request *request = s->request;
    uint8_t places[SLIDE_MAX_GROUP_TILES];
    pattern_goal(&request->table->pattern, places);
    const state_index goal = layout_index(s->layout, places, s->layout->snake[request->table->pattern.blank]);
    uint32_t *seen = request->seen + (size_t)goal.block * request->map->words;
    seen[0] = s->found[goal.block] = s->changed[goal.block] = 1;
    request->visit(request->context, request->map, goal.set, goal.block, seen, 0);
    return s->parity[goal.set];
}

static bool run_levels(search *s, store_call *call, uint64_t *histogram, slide_error *error) {
    const pattern_text name = pattern_name(&s->request->table->pattern);
    const size_t tasks = howmany(s->layout->set_count, SETS_PER_TASK);
    team_loop(&call->team, tasks, link_task, s);
    s->goal_parity = start(s);
    memset(histogram, 0, (SLIDE_MAX_DISTANCE + 1) * sizeof *histogram);
    slide_build_progress progress = {name.text, 0, histogram[0] = 1, layout_entries(s->layout)};
    while (++progress.level <= SLIDE_MAX_DISTANCE) {
        s->level = progress.level;
        const uint64_t found = team_loop(&call->team, tasks, level_task, s);
        if (observer_cancelled(&call->observer)) return fail_cancelled(error);
        if (!found) return true;
        progress.reached += histogram[progress.level] = found;
        observer_building(&call->observer, &progress);
    }
    return fail_input(error, "%s has distances past the limit of %d", name.text, SLIDE_MAX_DISTANCE);
}

bool bfs_run(store_call *call, const bfs_request *request, uint64_t histogram[SLIDE_MAX_DISTANCE + 1],
             slide_error *error) {
    const layout *l = request->table->layout;
    if (l->block_count > MAX_BLOCKS)
        return fail_input(error, "the table is past the limit of %d blocks", MAX_BLOCKS);
    search s = {.request = request,
                .observer = &call->observer,
                .layout = l,
                .pull = pull_portable,
                .edges = pages_alloc(bfs_graph_bytes(l))};
    if (!s.edges) return fail_memory(error);
#ifdef __x86_64__
    if (call->store->isa != SLIDE_ISA_PORTABLE) s.pull = pull_avx2;
#endif
    s.found = (uint16_t *)(s.edges + l->block_count * edge_stride(l));
    s.changed = (uint8_t *)(s.found + l->block_count);
    s.parity = s.changed + l->block_count;
    const bool ok = run_levels(&s, call, histogram, error);
    pages_free(s.edges, bfs_graph_bytes(l));
    return ok;
}
