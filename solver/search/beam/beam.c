/* Beam search: level by level, it drops duplicates and keeps the nodes whose estimates have the lowest sum.
 */
#include "search/beam/beam.h"

#include "base/bytes.h"

enum { SCORES = 1024, HASH_SLOTS_PER_NODE = 4 };

typedef struct {
    const beam_request *request;
    node_tally tally;
    planes children, nodes; /* the level before and after evaluation */
    size_t count;           /* of children */
    uint32_t *links[2];     /* each child's parent, for this level and the next */
    uint32_t *hashes[2];    /* of the parents' tiles, likewise */
    uint32_t *seen;         /* hashes of the nodes kept lately */
    uint32_t *trail;        /* `width` entries for each level: a kept node's parent * 4 + its move */
    uint16_t *scores;       /* how far each node's sum of slacks falls short of `top_score` */
    lane_list *live;        /* for each batch */
    uint8_t *path;
    uint32_t histogram[SCORES];
    unsigned top_score;
    bool was_full;
} beam;

static size_t capacity_of(size_t width) { return roundup((MOVES - 1) * width + MOVES + 1, (size_t)BATCH); }

size_t beam_bytes_per_node(const lane_plan *plan, unsigned bound) {
    return (MOVES - 1) * (2 * (size_t)plan->count + 12) +
           sizeof(uint32_t) * (bound + 3 + HASH_SLOTS_PER_NODE);
}

static void *take(uint8_t *memory, size_t *used, size_t bytes) {
    *used += roundup(bytes, (size_t)64);
    return memory ? memory + *used - roundup(bytes, (size_t)64) : NULL;
}

/* Returns the bytes that it needs; with no memory, it does only that. */
static size_t lay_out(beam *b, uint8_t *memory) {
    const beam_request *r = b->request;
    const size_t capacity = capacity_of(r->width), stride = plane_stride(capacity);
    size_t used = 0;
    b->children = (planes){take(memory, &used, r->plan->count * stride), stride};
    b->nodes = (planes){take(memory, &used, r->plan->count * stride), stride};
    for (unsigned i = 0; i < 2; i++) {
        b->links[i] = take(memory, &used, (capacity + MOVES) * sizeof(uint32_t));
        b->hashes[i] = take(memory, &used, (r->width + 1) * sizeof(uint32_t));
    }
    b->seen = take(memory, &used, HASH_SLOTS_PER_NODE * r->width * sizeof(uint32_t));
    b->scores = take(memory, &used, capacity * sizeof(uint16_t));
    b->live = take(memory, &used, capacity / BATCH * sizeof(lane_list));
    b->path = take(memory, &used, r->bound + 1);
    b->trail = take(memory, &used, ((r->bound + 1) * r->width + 1) * sizeof(uint32_t));
    return used;
}

static bool may_go_on(beam *b) {
    const beam_request *r = b->request;
    if (b->tally.generated < b->tally.allowance) return true;
    const bool running = search_report(r->root->search, &b->tally);
    return r->deadline > 0 ? b->tally.since < r->deadline : running && !(r->stop && *r->stop);
}

/* The node at `index` is the goal, `depth` + 1 moves from the start. */
static void report_path(const beam *b, unsigned depth, size_t index) {
    b->path[depth] = plane_at(b->nodes, b->request->plan->fields.move)[index];
    uint32_t parent = b->links[depth % 2][index];
    for (unsigned level = depth; level--;) {
        const uint32_t entry = b->trail[level * b->request->width + parent];
        b->path[level] = entry % MOVES;
        parent = entry / MOVES;
    }
    search_update_incumbent(b->request->root->search, b->path, depth + 1);
}

static void score_batch(beam *b, size_t first, size_t count) {
    const lane_plan *plan = b->request->plan;
    uint16_t *restrict scores = b->scores + first;
    memset(scores, 0, count * sizeof *scores);
    for (unsigned s = 0; s < plan->slack_count; s++) {
        const uint8_t *restrict slack = plane_at(b->nodes, plan->slack + s) + first;
        for (size_t i = 0; i < count; i++) scores[i] = (uint16_t)(scores[i] + slack[i]);
    }
    const lane_list *live = &b->live[first / BATCH];
    for (size_t i = 0, n = live->count; i < n; i++) {
        uint16_t *score = &scores[live->lanes[i]];
        /* Slacks only fall, so the loss from the last level's best is not negative. */
        *score = (uint16_t)MIN(b->top_score - *score, SCORES - 1U);
        b->histogram[*score]++;
    }
}

static beam_outcome evaluate_level(beam *b, unsigned depth) {
    const beam_request *r = b->request;
    for (size_t first = 0; first < b->count; first += BATCH) {
        if (!may_go_on(b)) return BEAM_STOPPED;
        const size_t count = MIN(BATCH, b->count - first);
        lane_list goals;
        r->plan->kernel->evaluate(r->plan, planes_from(b->children, first), count,
                                  planes_from(b->nodes, first), &b->live[first / BATCH], &goals);
        b->tally.generated += count;
        if (goals.count) {
            report_path(b, depth, first + goals.lanes[0]);
            return BEAM_FOUND;
        }
        score_batch(b, first, count);
    }
    return BEAM_MISSED;
}

/* The worst loss that is kept, and how many nodes with that loss there is room for. */
typedef struct {
    unsigned loss;
    size_t room;
} cut;

static cut choose_cut(beam *b) {
    cut c = {0, b->request->width};
    unsigned best = 0;
    while (best < SCORES - 1 && !b->histogram[best]) best++;
    for (c.loss = best; c.loss < SCORES - 1 && b->histogram[c.loss] <= c.room && c.loss < b->top_score;
         c.loss++)
        c.room -= b->histogram[c.loss];
    b->was_full |= b->histogram[c.loss] > c.room;
    memset(b->histogram, 0, MIN(b->top_score + 1, SCORES) * sizeof *b->histogram);
    b->top_score -= MIN(best, b->top_score);
    return c;
}

static uint32_t hash_of(unsigned tile, unsigned cell) {
    const uint64_t x = (tile * 32 + cell + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((x ^ x >> 29) * UINT64_C(0xBF58476D1CE4E5B9) >> 32);
}

static void apply_cut(const beam *b, size_t first, cut *c) {
    lane_list *live = &b->live[first / BATCH];
    size_t kept = 0, room = c->room;
    for (size_t i = 0, count = live->count; i < count; i++) {
        const uint8_t lane = live->lanes[i];
        const unsigned loss = b->scores[first + lane];
        const size_t last = (size_t)(loss == c->loss) & (room != 0);
        live->lanes[kept] = lane;
        kept += (loss < c->loss) | last;
        room -= last;
    }
    live->count = kept;
    c->room = room;
}

/* Drops the batch's duplicates, enters the rest as parents from number `kept` on, and lists their moves. A
 * clash of hashes may lose a node or keep a duplicate, which costs the scout only luck. */
static void keep_distinct(const beam *b, unsigned depth, size_t first, size_t kept, uint8_t *moves) {
    const lane_plan *plan = b->request->plan;
    const planes nodes = planes_from(b->nodes, first);
    const uint8_t *made = plane_at(nodes, plan->fields.move), *tiles = plane_at(nodes, plan->fields.tile);
    const uint8_t *blanks = plane_at(nodes, plan->fields.blank);
    const uint32_t *links = b->links[depth % 2] + first, *parent_hashes = b->hashes[depth % 2];
    uint32_t *hashes = b->hashes[!(depth % 2)] + kept, *trail = b->trail + depth * b->request->width + kept;
    const uint64_t slots = HASH_SLOTS_PER_NODE * b->request->width;
    lane_list *live = &b->live[first / BATCH];
    size_t n = 0;
    for (size_t i = 0, count = live->count; i < count; i++) {
        const uint8_t lane = live->lanes[i], move = made[lane], blank = blanks[lane];
        const uint32_t hash = parent_hashes[links[lane]] ^ hash_of(tiles[lane], blank) ^
                              hash_of(tiles[lane], (uint8_t)(blank - plan->fields.offsets[move]));
        uint32_t *slot = &b->seen[hash * slots >> 32];
        live->lanes[n] = lane;
        hashes[n] = hash;
        trail[n] = links[lane] * MOVES + move;
        moves[n] = (uint8_t)(plan->legal[blank] & ~bit(move_opposite(move)));
        n += *slot != hash;
        *slot = hash;
    }
    live->count = n;
}

static void expand_level(beam *b, unsigned depth) {
    const beam_request *r = b->request;
    cut c = choose_cut(b);
    size_t kept = 0, count = 0;
    for (size_t first = 0; first < b->count; first += BATCH) {
        const lane_list *live = &b->live[first / BATCH];
        uint8_t moves[BATCH];
        apply_cut(b, first, &c);
        keep_distinct(b, depth, first, kept, moves);
        count += r->plan->kernel->expand(r->plan, planes_from(b->nodes, first), live, moves,
                                         planes_from(b->children, count), b->links[!(depth % 2)] + count,
                                         (uint32_t)kept);
        kept += live->count;
    }
    b->tally.expanded += kept;
    b->count = count;
}

beam_outcome beam_search(worker *w, const beam_request *r) {
    beam b = {.request = r, .tally = search_tally(r->root->search)};
    uint8_t *memory = worker_memory(w, lay_out(&b, NULL));
    if (!memory) return BEAM_STOPPED;
    lay_out(&b, memory);
    memset(b.seen, 0, HASH_SLOTS_PER_NODE * r->width * sizeof *b.seen);
    lane_store(r->plan, &r->root->problem->start, &r->root->estimate, r->bound, b.nodes);
    for (unsigned s = 0; s < r->plan->slack_count; s++) b.top_score += *plane_at(b.nodes, r->plan->slack + s);
    b.hashes[0][0] = 1;
    b.count = r->plan->kernel->expand(r->plan, b.nodes, &(lane_list){.count = 1},
                                      &r->plan->legal[position_blank(&r->root->problem->start)], b.children,
                                      b.links[0], 0);
    beam_outcome outcome = BEAM_MISSED;
    for (unsigned depth = 0; depth < r->bound && b.count; depth++) {
        outcome = evaluate_level(&b, depth);
        if (outcome != BEAM_MISSED) break;
        expand_level(&b, depth);
    }
    search_report(r->root->search, &b.tally);
    return outcome == BEAM_MISSED && !b.was_full ? BEAM_EXHAUSTED : outcome;
}
