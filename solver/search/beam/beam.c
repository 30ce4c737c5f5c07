/* Beam search: level by level, it drops duplicates and keeps the nodes whose estimates have the lowest sum.
 */
#include "search/beam/beam.h"

#include "base/bytes.h"
#include "search/levels.h"

enum { LOSSES = 1024, HASH_SLOTS_PER_NODE = 4 };

typedef struct {
    const beam_request *request;
    node_tally tally;
    levels levels;       /* whose slack_sums become *losses*: how far each falls short of `top_sum` */
    uint32_t *hashes[2]; /* of the parents' tiles, for this level and the next */
    uint32_t *seen;      /* hashes of the nodes kept lately */
    uint8_t *path;
    uint32_t histogram[LOSSES];
    unsigned top_sum;
    bool was_full;
} beam;

size_t beam_bytes_per_node(const lane_plan *plan, unsigned bound) {
    return (MOVES - 1) * (2 * (size_t)plan->count + 12) +
           sizeof(uint32_t) * (bound + 3 + HASH_SLOTS_PER_NODE);
}

static size_t lay_out(beam *b, arena memory) {
    const size_t width = b->levels.width;
    levels_lay_out(&b->levels, &memory);
    for (unsigned i = 0; i < 2; i++) b->hashes[i] = arena_take(&memory, (width + 1) * sizeof(uint32_t));
    b->seen = arena_take(&memory, HASH_SLOTS_PER_NODE * width * sizeof(uint32_t));
    b->path = arena_take(&memory, b->levels.bound + 1);
    return memory.used;
}

static bool may_go_on(beam *b) {
    const beam_request *r = b->request;
    if (b->tally.generated < b->tally.allowance) return true;
    return search_report(r->root->search, &b->tally) && !(r->stop && *r->stop);
}

static void count_losses(beam *b, size_t first) {
    const lane_list *live = &b->levels.live[first / BATCH];
    for (size_t i = 0, n = live->count; i < n; i++) {
        uint16_t *loss = &b->levels.slack_sums[first + live->lanes[i]];
        /* Slacks only fall, so the loss from the last level's best is not negative. */
        *loss = (uint16_t)MIN(b->top_sum - *loss, LOSSES - 1U);
        b->histogram[*loss]++;
    }
}

static beam_outcome evaluate_level(beam *b) {
    levels *l = &b->levels;
    for (size_t first = 0; first < l->count; first += BATCH) {
        if (!may_go_on(b)) return BEAM_STOPPED;
        lane_list goals;
        b->tally.generated += levels_evaluate(l, first, &goals);
        if (goals.count) {
            levels_path(l, first + goals.lanes[0], b->path);
            root_report_solution(l->root, b->path, l->depth + 1);
            return BEAM_FOUND;
        }
        count_losses(b, first);
    }
    return BEAM_MISSED;
}

/* The worst loss that is kept, and how many nodes with that loss there is room for. */
typedef struct {
    unsigned loss;
    size_t room;
} cut;

static cut choose_cut(beam *b) {
    cut c = {0, b->levels.width};
    unsigned best = 0;
    while (best < LOSSES - 1 && !b->histogram[best]) best++;
    for (c.loss = best; c.loss < LOSSES - 1 && b->histogram[c.loss] <= c.room && c.loss < b->top_sum;
         c.loss++)
        c.room -= b->histogram[c.loss];
    b->was_full |= b->histogram[c.loss] > c.room;
    memset(b->histogram, 0, MIN(b->top_sum + 1, LOSSES) * sizeof *b->histogram);
    b->top_sum -= MIN(best, b->top_sum);
    return c;
}

static uint32_t hash_of(unsigned tile, unsigned cell) {
    const uint64_t x = (tile * 32 + cell + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((x ^ x >> 29) * UINT64_C(0xBF58476D1CE4E5B9) >> 32);
}

static void apply_cut(const levels *l, size_t first, cut *c) {
    lane_list *live = &l->live[first / BATCH];
    size_t kept = 0, room = c->room;
    for (size_t i = 0, count = live->count; i < count; i++) {
        const uint8_t lane = live->lanes[i];
        const unsigned loss = l->slack_sums[first + lane];
        const size_t last = (size_t)(loss == c->loss) & (room != 0);
        live->lanes[kept] = lane;
        kept += (loss < c->loss) | last;
        room -= last;
    }
    live->count = kept;
    c->room = room;
}

/* Drops the batch's duplicates, and lists the moves of the rest. A clash of hashes may lose a node or keep a
 * duplicate, which costs the scout only luck. */
static void keep_distinct(const beam *b, size_t first, uint8_t *restrict moves) {
    const levels *l = &b->levels;
    const lane_plan *plan = l->plan;
    const planes nodes = planes_from(l->nodes, first);
    const uint8_t *made = plane_at(nodes, plan->fields.move), *tiles = plane_at(nodes, plan->fields.tile);
    const uint8_t *blanks = plane_at(nodes, plan->fields.blank);
    const uint32_t *links = l->links + first, *parent_hashes = b->hashes[l->depth % 2];
    uint32_t *hashes = b->hashes[!(l->depth % 2)] + l->kept, *seen = b->seen;
    const uint64_t slots = HASH_SLOTS_PER_NODE * l->width;
    lane_list *live = &l->live[first / BATCH];
    size_t n = 0;
    for (size_t i = 0, count = live->count; i < count; i++) {
        const uint8_t lane = live->lanes[i], move = made[lane], blank = blanks[lane];
        const uint32_t hash = parent_hashes[links[lane]] ^ hash_of(tiles[lane], blank) ^
                              hash_of(tiles[lane], (uint8_t)(blank - plan->fields.offsets[move]));
        uint32_t *slot = &seen[hash * slots >> 32];
        live->lanes[n] = lane;
        hashes[n] = hash;
        moves[n] = (uint8_t)(plan->legal[blank] & ~bit(move_opposite(move)));
        n += *slot != hash;
        *slot = hash;
    }
    live->count = n;
}

static void expand_level(beam *b) {
    levels *l = &b->levels;
    cut c = choose_cut(b);
    for (size_t first = 0; first < l->count; first += BATCH) {
        uint8_t moves[BATCH];
        apply_cut(l, first, &c);
        keep_distinct(b, first, moves);
        levels_expand(l, first, moves);
    }
    b->tally.expanded += l->kept;
    levels_descend(l);
}

beam_outcome beam_search(worker *w, const beam_request *r) {
    assert(r->plan->rules->metric == SLIDE_SINGLE_TILE);
    beam b = {.request = r,
              .tally = search_tally(r->root->search),
              .levels = {r->root, r->plan, r->width, .bound = r->bound}};
    uint8_t *memory = worker_memory(w, lay_out(&b, (arena){0}));
    if (!memory) return BEAM_STOPPED;
    lay_out(&b, (arena){memory, 0});
    memset(b.seen, 0, HASH_SLOTS_PER_NODE * r->width * sizeof *b.seen);
    b.top_sum = levels_start(&b.levels, ALL_MOVES);
    b.hashes[0][0] = 1;
    beam_outcome outcome = BEAM_MISSED;
    while (b.levels.count && (outcome = evaluate_level(&b)) == BEAM_MISSED) expand_level(&b);
    search_report(r->root->search, &b.tally);
    return outcome == BEAM_MISSED && !b.was_full ? BEAM_EXHAUSTED : outcome;
}
