/* A beam search for boards of any size.
 *
 * A level is one pass. It takes a run of parents at a time, makes those of their children that are under the
 * cut, and ranks the children of those while the boards are in the cache.
 *
 * A node has a *branch* for each step of the blank or, for multi-tile moves, for each cell of the line along
 * which it is to slide next. The functions that take `multi_tile` are made once for each value of it. */
#include "search/anytime/wide_beam.h"

#include "base/bytes.h"
#include "base/random.h"
#include "base/specialised.h"
#include "search/anytime/guide.h"
#include "search/arena.h"

enum {
    RUN_BRANCHES = 512,
    PATIENCE = 200,        /* levels without a lower score, after which the beam has stalled; */
    PATIENCE_PER_CELL = 6, /* and more for each cell of the longer side */
    COPY_BYTES = 16,
    WAY_BITS = 32,
    CUT_SAMPLE = 1024,
    CUT_RANKS = 16 * SCORE_UNIT,
    HASH_SLOTS_PER_NODE = 4,
    LEAST_HASH_SLOTS = 4096 /* so that a narrow beam remembers some levels, and does not walk in circles */
};

/* A child's *rank* is its score plus the guide's price. */
#define GOAL_RANK INT32_MIN
#define NO_CHILD INT32_MAX

/* The way to a node: its last moves, each as a step or as the cell that the blank slid to, and the entry of
 * the trail that has those before. */
typedef struct {
    uint32_t moves, earlier;
} way;

typedef struct {
    way way;
    uint32_t hash;
    uint16_t manhattan;
    uint8_t blank;
    bool along_row; /* where its multi-tile moves go */
} node;

typedef struct {
    uint8_t *boards;
    node *nodes;
    int32_t *ranks; /* for each branch of each node; a child is known by its index here */
    guide guide;    /* that the ranks were made with */
    size_t count, best_child;
    int32_t best_rank;
    uint64_t generated;
} level;

typedef struct {
    const wide_beam_request *request;
    const score_tables *tables;
    size_t stride, hash_slots, branches;
    uint64_t tile_keys[SLIDE_MAX_CELLS], cell_keys[SLIDE_MAX_CELLS];
    uint32_t *seen; /* hashes of the nodes kept lately */
    way *trail;     /* of the nodes of every level at which a way is full */
    size_t trail_count;
    level levels[2], *parents, *latest;
    unsigned depth; /* of the latest level */
} beam;

static inline unsigned move_bits(bool multi_tile) { return multi_tile ? 8 : 2; }
static inline unsigned way_moves(bool multi_tile) { return WAY_BITS / move_bits(multi_tile); }
static inline size_t branches_of(const beam *b, bool multi_tile) { return multi_tile ? b->branches : MOVES; }

static size_t lay_out(beam *b, arena memory) {
    const slide_size size = b->request->start->size;
    const size_t width = b->request->width;
    const bool multi_tile = b->request->metric == SLIDE_MULTI_TILE;
    b->branches = multi_tile ? MAX(size.width, size.height) : MOVES;
    b->stride = roundup(slide_cells(size) + 1U, (size_t)COPY_BYTES);
    b->hash_slots = MAX(HASH_SLOTS_PER_NODE * width, LEAST_HASH_SLOTS);
    b->seen = arena_take(&memory, b->hash_slots * sizeof *b->seen);
    for (level *l = b->levels; l < b->levels + 2; l++) {
        l->boards = arena_take(&memory, width * b->stride);
        l->nodes = arena_take(&memory, width * sizeof *l->nodes);
        l->ranks = arena_take(&memory, width * b->branches * sizeof *l->ranks);
    }
    b->trail = arena_take(&memory, b->request->bound / way_moves(multi_tile) * width * sizeof *b->trail);
    return memory.used;
}

size_t wide_beam_bytes(const wide_beam_request *request) {
    return lay_out(&(beam){.request = request}, (arena){0});
}

/* A move: the blank's steps. */
typedef struct {
    unsigned move, steps;
} slide;

SPECIALISED slide slide_of(const beam *b, const node *n, size_t branch, const bool multi_tile) {
    if (!multi_tile) return (slide){(unsigned)branch, 1};
    const unsigned width = b->tables->size.width, place = n->along_row ? n->blank % width : n->blank / width;
    return branch < place ? (slide){n->along_row ? SLIDE_LEFT : SLIDE_UP, place - (unsigned)branch}
                          : (slide){n->along_row ? SLIDE_RIGHT : SLIDE_DOWN, (unsigned)branch - place};
}

/* `to_go` is the child's Manhattan distance, and `room` the most that the moves after it can cover. */
SPECIALISED void rank_child(const beam *b, size_t child, int32_t score, unsigned blank, unsigned to_go,
                            unsigned room) {
    level *l = b->latest;
    const bool is_goal = !to_go && (b->tables->blank_free || blank == b->tables->home);
    const int32_t rank = l->ranks[child] = to_go > room ? NO_CHILD
                                           : is_goal    ? GOAL_RANK
                                                        : score + l->guide.prices[blank];
    if (rank < l->best_rank) {
        l->best_rank = rank;
        l->best_child = child;
    }
    l->generated++;
}

/* These two rank the children of a node of the latest level. */
SPECIALISED void rank_steps(const beam *b, size_t index, int32_t score, unsigned moves) {
    const score_tables *t = b->tables;
    const level *l = b->latest;
    const uint8_t *at = l->boards + index * b->stride;
    const unsigned blank = l->nodes[index].blank, manhattan = l->nodes[index].manhattan;
    const near_codes around = score_near_codes(t, at, blank);
    for (unsigned move = 0; move < MOVES; move++) l->ranks[index * MOVES + move] = NO_CHILD;
    for (moves = b->depth < b->request->bound ? moves : 0; moves; moves &= moves - 1) {
        const unsigned move = lowest_bit(moves), from = t->near[blank][move];
        rank_child(b, index * MOVES + move, score + score_change(t, at, blank, &around, move), from,
                   manhattan + t->to_go[blank][at[from]] - t->to_go[from][at[from]],
                   b->request->bound - b->depth - 1);
    }
}

static void rank_slides(const beam *b, size_t index, int32_t node_score) {
    const score_tables *t = b->tables;
    const node *n = &b->latest->nodes[index];
    const size_t first = index * b->branches,
                 own = first + (n->along_row ? n->blank % t->size.width : n->blank / t->size.width);
    const unsigned room = (b->request->bound - b->depth - 1) * (unsigned)(b->branches - 1);
    for (size_t child = first; child < first + b->branches; child++) b->latest->ranks[child] = NO_CHILD;
    for (unsigned onwards = 0; onwards < 2 && b->depth < b->request->bound; onwards++) {
        const unsigned back = n->along_row ? SLIDE_LEFT : SLIDE_UP,
                       move = onwards ? move_opposite(back) : back;
        uint8_t at[SLIDE_MAX_CELLS + COPY_BYTES];
        memcpy(at, b->latest->boards + index * b->stride, b->stride);
        int32_t score = node_score;
        size_t child = own;
        for (unsigned blank = n->blank, to_go = n->manhattan, from; t->legal[blank] & bit(move);
             blank = from) {
            const near_codes around = score_near_codes(t, at, blank);
            score += score_change(t, at, blank, &around, move);
            const uint8_t tile = at[blank] = at[from = t->near[blank][move]];
            at[from] = (uint8_t)t->home;
            to_go = to_go + t->to_go[blank][tile] - t->to_go[from][tile];
            rank_child(b, onwards ? ++child : --child, score, from, to_go, room);
        }
    }
}

SPECIALISED void make_child(beam *b, size_t child, uint32_t hash, size_t index, const bool multi_tile) {
    const score_tables *t = b->tables;
    const size_t branches = branches_of(b, multi_tile);
    const node *parent = &b->parents->nodes[child / branches];
    const uint8_t *old = b->parents->boards + child / branches * b->stride;
    uint8_t *at = b->latest->boards + index * b->stride;
    const slide s = slide_of(b, parent, child % branches, multi_tile);
    unsigned blank = parent->blank, to_go = parent->manhattan;
    for (size_t i = 0, stride = b->stride; i < stride; i += COPY_BYTES) memcpy(at + i, old + i, COPY_BYTES);
    for (unsigned step = 0, from; step < s.steps; step++, blank = from) {
        const uint8_t tile = at[blank] = old[from = t->near[blank][s.move]];
        to_go = to_go + t->to_go[blank][tile] - t->to_go[from][tile];
    }
    at[blank] = (uint8_t)t->home;
    node made = {
        {parent->way.moves << move_bits(multi_tile) | (multi_tile ? blank : s.move), parent->way.earlier},
        hash,
        (uint16_t)to_go,
        (uint8_t)blank,
        move_vertical(s.move)};
    if (b->depth % way_moves(multi_tile) == 0) {
        b->trail[b->trail_count] = made.way;
        made.way.earlier = (uint32_t)b->trail_count++;
    }
    b->latest->nodes[index] = made;
}

static uint32_t *slot_of(const beam *b, uint32_t hash) {
    return &b->seen[hash * (uint64_t)b->hash_slots >> 32];
}

/* Lists the children of a run that are under the cut and new, with their hashes. A clash of hashes may lose a
 * node or keep a duplicate, which costs only luck. */
SPECIALISED size_t choose_children(const beam *b, size_t first, int32_t cut, uint32_t *chosen,
                                   uint32_t *hashes, const bool multi_tile) {
    const level *l = b->parents;
    const size_t branches = branches_of(b, multi_tile);
    size_t count = 0, kept = 0;
    for (size_t child = first, end = MIN(first + RUN_BRANCHES, l->count * branches); child < end; child++) {
        chosen[count] = (uint32_t)child;
        count += l->ranks[child] <= cut;
    }
    for (size_t i = 0; i < count; i++) {
        const node *parent = &l->nodes[chosen[i] / branches];
        const slide s = slide_of(b, parent, chosen[i] % branches, multi_tile);
        hashes[i] = parent->hash;
        for (unsigned step = 0, blank = parent->blank, from; step < s.steps; step++, blank = from) {
            const uint64_t key = b->tile_keys[l->boards[chosen[i] / branches * b->stride +
                                                        (from = b->tables->near[blank][s.move])]];
            hashes[i] ^= (uint32_t)((key * b->cell_keys[from] ^ key * b->cell_keys[blank]) >> 32);
        }
        __builtin_prefetch(slot_of(b, hashes[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t hash = hashes[i];
        chosen[kept] = chosen[i];
        hashes[kept] = hash;
        kept += *slot_of(b, hash) != hash;
        *slot_of(b, hash) = hash;
    }
    return kept;
}

SPECIALISED void expand_run(beam *b, size_t first_child, int32_t cut, const bool multi_tile) {
    uint32_t chosen[RUN_BRANCHES], hashes[RUN_BRANCHES];
    const size_t first = b->latest->count,
                 offered = choose_children(b, first_child, cut, chosen, hashes, multi_tile),
                 count = MIN(offered, b->request->width - first);
    /* All are copied before any is read, so that the waits for memory overlap. */
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the first `offered` of both lists are set
    for (size_t i = 0; i < count; i++) make_child(b, chosen[i], hashes[i], first + i, multi_tile);
    for (size_t i = 0; i < count; i++) {
        const unsigned blank = b->latest->nodes[first + i].blank;
        const int32_t score = b->parents->ranks[chosen[i]] - b->parents->guide.prices[blank];
        if (multi_tile)
            rank_slides(b, first + i, score);
        else
            rank_steps(b, first + i, score, b->tables->legal[blank] & ~bit(move_opposite(chosen[i] % MOVES)));
    }
    b->latest->count += count;
}

/* The worst rank that leaves about `width` children, going by a sample of them. */
static int32_t choose_cut(const level *l, size_t branches, size_t width) {
    const size_t step = howmany(l->count, CUT_SAMPLE);
    uint32_t counts[CUT_RANKS + 1] = {0};
    for (size_t parent = 0; parent < l->count; parent += step)
        for (size_t child = parent * branches; child < (parent + 1) * branches; child++)
            counts[MIN((int64_t)l->ranks[child] - l->best_rank, CUT_RANKS)]++;
    size_t kept = counts[0];
    for (int32_t above = 1; above < CUT_RANKS; above++)
        if ((kept += counts[above]) * step > width) return l->best_rank + above - 1;
    return l->best_rank + CUT_RANKS;
}

static void begin_level(beam *b) {
    b->parents = &b->levels[!(b->depth % 2)];
    b->latest = &b->levels[b->depth % 2];
    b->latest->count = b->latest->generated = 0;
    b->latest->best_rank = NO_CHILD;
}

/* Tiles that may end anywhere share a key. For multi-tile moves the start is a node for each axis. */
static void start(beam *b) {
    const score_tables *t = b->tables;
    const position *p = b->request->start;
    const bool multi_tile = b->request->metric == SLIDE_MULTI_TILE;
    uint64_t random = 0;
    unsigned to_go = 0;
    for (unsigned cell = 0; cell < t->cells; cell++) {
        const uint64_t key = random_next(&random);
        b->tile_keys[cell] = t->to_go[!cell][cell] ? key : 1;
        b->cell_keys[cell] = random_next(&random);
        to_go += t->to_go[cell][p->at[cell]];
    }
    begin_level(b);
    for (level *l = b->latest; l->count < (multi_tile ? AXES : 1); l->count++) {
        memcpy(l->boards + l->count * b->stride, p->at, t->cells);
        l->nodes[l->count] = (node){.hash = 1,
                                    .manhattan = (uint16_t)to_go,
                                    .blank = (uint8_t)position_blank(p),
                                    .along_row = l->count};
        multi_tile ? rank_slides(b, l->count, 0) : rank_steps(b, 0, 0, position_moves(p));
    }
}

static void descend(beam *b, size_t width, unsigned stalled) {
    b->depth++;
    begin_level(b);
    const level *parents = b->parents;
    guide_init(&b->latest->guide, b->tables, parents->boards + parents->best_child / b->branches * b->stride,
               stalled);
    const int32_t cut = choose_cut(parents, b->branches, width);
    for (size_t first = 0; first < parents->count * b->branches; first += RUN_BRANCHES)
        b->request->metric == SLIDE_MULTI_TILE ? expand_run(b, first, cut, true)
                                               : expand_run(b, first, cut, false);
}

/* A child that the search may have to end with. */
typedef struct {
    way to_parent;
    unsigned parent_depth;
    slide last;
    int32_t score;
} landmark;

static landmark best_child(const beam *b) {
    const level *l = b->latest;
    const node *parent = &l->nodes[l->best_child / b->branches];
    const slide last =
        slide_of(b, parent, l->best_child % b->branches, b->request->metric == SLIDE_MULTI_TILE);
    const int32_t price =
        l->guide.prices[parent->blank + (int)last.steps * move_offset(b->tables->size, last.move)];
    return (landmark){parent->way, b->depth, last, l->best_rank - (l->best_rank == GOAL_RANK ? 0 : price)};
}

/* Takes the blank along its row or column. */
static void add_slide(slide_size size, unsigned blank, unsigned cell, move_list *out) {
    const bool along_row = blank / size.width == cell / size.width;
    const unsigned back = along_row ? SLIDE_LEFT : SLIDE_UP, move = cell < blank ? back : move_opposite(back);
    for (; blank != cell; blank = cell_after(size, blank, move)) move_list_add(out, move);
}

static void write_way(const beam *b, const landmark *end, move_list *out) {
    const bool multi_tile = b->request->metric == SLIDE_MULTI_TILE;
    uint8_t *moves = malloc(end->parent_depth + 1);
    if (!moves) {
        out->failed = true;
        return;
    }
    way part = end->to_parent;
    for (unsigned depth = end->parent_depth; depth; part.moves >>= move_bits(multi_tile)) {
        if (depth % way_moves(multi_tile) == 0) part = b->trail[part.earlier];
        moves[--depth] = (uint8_t)(part.moves % bit(move_bits(multi_tile)));
    }
    for (unsigned i = 0; i < end->parent_depth; i++)
        if (multi_tile)
            add_slide(b->tables->size, i ? moves[i - 1] : position_blank(b->request->start), moves[i], out);
        else
            move_list_add(out, moves[i]);
    for (unsigned step = 0; step < end->last.steps; step++) move_list_add(out, end->last.move);
    free(moves);
}

bool wide_beam_search(const wide_beam_request *r, void *memory, move_list *moves) {
    beam b = {.request = r, .tables = r->tables};
    const slide_size size = r->start->size;
    lay_out(&b, (arena){memory, 0});
    const unsigned patience = PATIENCE + PATIENCE_PER_CELL * (unsigned)MAX(size.width, size.height);
    landmark lowest = {.score = NO_CHILD};
    for (start(&b);;) {
        const level *l = b.latest;
        const size_t width =
            r->pace(r->context, &(beam_level){b.depth, l->count, b.stride, l->boards, l->generated});
        if (l->best_rank == NO_CHILD) break;
        const landmark here = best_child(&b);
        if (here.score < lowest.score - SCORE_UNIT) lowest = here;
        const unsigned stalled = b.depth - lowest.parent_depth;
        if (l->best_rank == GOAL_RANK || !width || stalled > patience) break;
        descend(&b, MIN(width, r->width), stalled);
    }
    if (lowest.score != NO_CHILD) write_way(&b, &lowest, moves);
    return lowest.score == GOAL_RANK;
}
