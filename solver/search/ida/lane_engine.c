/* The lane engine: depth-first search, a batch of nodes at a step.
 *
 * It keeps one stack of children that have not been evaluated. Each step pops a batch, runs it through the
 * kernel and pushes the children of those that survive. The stack stays sorted by depth, so it holds at most
 * three batches for each level.
 *
 * The stack is planes, which hold only what the kernel needs. Each child links to its parent's *lineage*,
 * which holds the rest, so that is copied only for the few nodes that survive. Lineages form a second stack:
 * the links ascend, so whatever lies above the top child's link is free. */
#include "search/ida/engines.h"

enum { STOLEN_NODES = 64, CHECKED_STEPS = 8 };

/* A path has two bits for each move. To append one to a single long number would need the depth, or a shift
 * across words. Instead the moves are dealt to the words in turn, like cards.
 * The words rotate as they are copied, so that the one whose turn is next always comes first:
 *
 *     after moves a to f:  [b] [c] [d] [e] [a f]
 *     after g:             [c] [d] [e] [a f] [b g] */
typedef struct {
    uint64_t path[PATH_WORDS];
    uint32_t state; /* the automaton's */
    uint32_t depth;
} lineage;

typedef struct {
    task *task;
    const iteration *iteration;
    planes stack, batch;
    size_t bottom, top, capacity;
    uint32_t *links; /* each child's parent in `parents`, ascending */
    lineage *parents;
    lineage *survivors; /* of the batch */
} engine;

static inline void path_extend(const lineage *restrict parent, unsigned move, lineage *restrict child) {
    memcpy(child->path, parent->path + 1, sizeof child->path - sizeof *child->path);
    child->path[PATH_WORDS - 1] = parent->path[0] * MOVES + move;
    child->depth = parent->depth + 1;
}

/* Returns the number of moves. */
static unsigned path_read(lineage l, uint8_t moves[LANE_PATH_MOVES]) {
    const unsigned length = MIN(l.depth, LANE_PATH_MOVES); /* a wrong table lets it grow past the bound */
    for (unsigned back = 0; back < length; back++) {
        uint64_t *word = &l.path[PATH_WORDS - 1 - back % PATH_WORDS];
        moves[length - 1 - back] = *word % MOVES;
        *word /= MOVES;
    }
    return length;
}

static bool engine_init(engine *e, task *t) {
    const iteration *it = t->iteration;
    assert(it->in_lanes && it->most_steps <= LANE_PATH_MOVES);
    const size_t nodes = (it->most_steps + 4) * (size_t)(MOVES - 1) * BATCH, count = it->plan.count;
    const size_t stack_stride = plane_stride(nodes), batch_stride = plane_stride(BATCH);
    lineage *memory = task_memory(t, (BATCH + nodes) * sizeof(lineage) + nodes * sizeof(uint32_t) +
                                         count * (stack_stride + batch_stride));
    if (!memory) return false;
    *e = (engine){
        .task = t, .iteration = it, .capacity = nodes, .survivors = memory, .parents = memory + BATCH};
    e->links = (uint32_t *)(e->parents + nodes);
    e->batch = (planes){(uint8_t *)(e->links + nodes), batch_stride};
    e->stack = (planes){plane_at(e->batch, count), stack_stride};
    return true;
}

/* Pushes the children of the live nodes of the batch, whose lineages are in `survivors`. */
static void push_children(engine *e, const lane_list *live, const uint8_t *moves) {
    const iteration *it = e->iteration;
    const uint32_t first = e->top > e->bottom ? e->links[e->top - 1] + 1 : 0;
    assert(first + live->count <= e->capacity);
    memcpy(e->parents + first, e->survivors, live->count * sizeof(lineage));
    e->top += it->plan.kernel->expand(&it->plan, e->batch, live, moves, planes_from(e->stack, e->top),
                                      e->links + e->top, first);
    assert(e->top <= e->capacity);
    e->task->tally.expanded += live->count;
}

/* Fills `survivors` for these lanes of the batch, and lists the moves that each may make. */
static void trace(const engine *e, const lane_list *lanes, uint8_t *restrict allowed) {
    const iteration *it = e->iteration;
    const uint32_t *links = e->links + e->top;
    const uint8_t *moves = plane_at(e->batch, it->plan.fields.move),
                  *onward = plane_at(e->batch, it->plan.onward);
    const lineage *parents = e->parents;
    lineage *child = e->survivors;
    const automaton pruner = *it->pruning.automaton;
#pragma GCC unroll 2
    for (size_t i = 0, count = lanes->count; i < count; i++, child++) {
        const size_t lane = lanes->lanes[i];
        const lineage *parent = &parents[links[lane]];
        const unsigned move = moves[lane];
        const uint32_t state = automaton_step(&pruner, parent->state, move);
        automaton_prefetch(&pruner, state);
        allowed[i] = (uint8_t)(state & it->plan.moves_by[onward[lane]]);
        path_extend(parent, move, child);
        child->state = state;
    }
}

/* Keeps the nodes that a beam would. The byte that breaks ties comes from the path, so that it is the same on
 * any thread. */
static void apply_cuts(const engine *e, lane_list *live, size_t count) {
    const iteration *it = e->iteration;
    uint16_t sums[BATCH];
    it->plan.kernel->sum_slacks(&it->plan, e->batch, count, sums);
    const uint32_t *links = e->links + e->top;
    size_t kept = 0;
    for (size_t i = 0, n = live->count; i < n; i++) {
        const uint8_t lane = live->lanes[i];
        const lineage *parent = &e->parents[links[lane]];
        const uint64_t mixed =
            (parent->path[1] * 31 + parent->path[3] * 7 + parent->path[4]) * UINT64_C(0x9E3779B97F4A7C15);
        live->lanes[kept] = lane;
        kept += 256U * sums[lane] + (beam_cut)(mixed >> 56) >= it->cuts[MIN(parent->depth + 1, it->bound)];
    }
    live->count = kept;
}

static bool report_goals(const engine *e, const lane_list *goals) {
    uint8_t moves[LANE_PATH_MOVES], allowed[BATCH];
    trace(e, goals, allowed);
    for (size_t i = 0; i < goals->count; i++)
        if (!task_solution(e->task, moves, path_read(e->survivors[i], moves))) return false;
    return true;
}

/* Stolen work has a lineage for each node, then the planes. */
static void give_away(engine *e) {
    const size_t count = MIN((e->top - e->bottom) / 2, STOLEN_NODES), plane_count = e->iteration->plan.count;
    stolen_work *work = count ? malloc(sizeof *work + count * (sizeof(lineage) + plane_count)) : NULL;
    if (!work) return;
    work->count = count;
    uint8_t *at = work->bytes;
    for (size_t i = 0; i < count; i++)
        at = mempcpy(at, &e->parents[e->links[e->bottom + i]], sizeof(lineage));
    for (size_t plane = 0; plane < plane_count; plane++)
        at = mempcpy(at, plane_at(e->stack, plane) + e->bottom, count);
    e->bottom += count;
    task_give(e->task, work);
}

/* Stolen work leaves unused room beneath the stack. */
static void close_gap(engine *e) {
    const size_t count = e->top - e->bottom;
    const uint32_t first = e->links[e->bottom], end = e->links[e->top - 1] + 1;
    for (size_t plane = 0; plane < e->iteration->plan.count; plane++)
        memmove(plane_at(e->stack, plane), plane_at(e->stack, plane) + e->bottom, count);
    memmove(e->parents, e->parents + first, (end - first) * sizeof(lineage));
    for (size_t i = 0; i < count; i++) e->links[i] = e->links[e->bottom + i] - first;
    e->bottom = 0;
    e->top = count;
}

/* A slack says how far a node is from the bound only while the tables are right. Wrong ones let the stack
 * grow. */
static bool has_room(const engine *e, size_t parents) {
    const size_t first_parent = e->top > e->bottom ? e->links[e->top - 1] + 1 : 0;
    if (e->top + MOVES * parents <= e->capacity && first_parent + parents <= e->capacity) return true;
    search_note_overrun(e->iteration->root->search);
    return false;
}

/* Whether the batch's first survivor is what the scalar steps make of its path. A table that changes under
 * the search can make them differ. */
static inline bool lane_equals_scalar(const engine *e, const lane_list *live) {
    const iteration *it = e->iteration;
    const search_root *root = it->root;
    uint8_t moves[LANE_PATH_MOVES], expected[MAX_PLANES];
    const unsigned length = path_read(e->survivors[0], moves);
    position p = root->problem->start;
    estimate estimates[2] = {root->estimate};
    for (unsigned i = 0; i < length; i++) {
        const tile_step s = position_move(&p, moves[i]);
        estimate_step(&root->heuristic, &p, s, &estimates[i % 2], &estimates[!(i % 2)], UINT_MAX);
    }
    const unsigned spent = (unsigned)slide_moves_length(moves, length, root->problem->rules.metric);
    lane_store(&it->plan, &p, &estimates[length % 2], it->bound - spent, moves[length - 1],
               (planes){expected, 1});
    bool same = true;
    for (unsigned plane = 0; plane < it->plan.inherited; plane++)
        same &= plane_at(e->batch, plane)[live->lanes[0]] == expected[plane];
    /* One that is past the bound may have been spared some look-ups. */
    const bool past = spent + estimate_value(&root->heuristic, &estimates[length % 2]) > it->bound;
    return same || past || !search_trusted(root->search, &(slide_error){0});
}

static bool run(engine *e) {
    const iteration *it = e->iteration;
    task *t = e->task;
    for (unsigned step = 1; e->top > e->bottom; step++) {
        if (task_report_due(t)) {
            if (!task_report(t)) return false;
            if (task_has_thief(t)) give_away(e);
            if (e->bottom >= BATCH) close_gap(e);
        }
        const size_t count = MIN(MIN(it->width, e->top - e->bottom), t->tally.allowance - t->tally.generated);
        assert(count <= BATCH && t->tally.generated <= t->tally.allowance);
        lane_list live, goals;
        e->top -= count;
        it->plan.kernel->evaluate(&it->plan, planes_from(e->stack, e->top), count, e->batch, &live, &goals);
        t->tally.generated += count;
        if (goals.count && !report_goals(e, &goals)) return false;
        uint8_t allowed[BATCH];
        if (it->cuts) apply_cuts(e, &live, count);
        trace(e, &live, allowed);
        assert(step % CHECKED_STEPS || !live.count || lane_equals_scalar(e, &live));
        if (!has_room(e, live.count)) return false;
        push_children(e, &live, allowed);
    }
    return true;
}

bool lane_engine_search(task *t, const tree_node *node, const uint8_t *moves) {
    engine e;
    if (!engine_init(&e, t)) return false;
    lineage *root = e.survivors;
    root->depth = 0;
    memset(root->path, 0, sizeof root->path);
    for (unsigned i = 0; i < node->depth; i++) {
        const lineage parent = *root;
        path_extend(&parent, moves[i], root);
    }
    root->state = node->state;
    lane_store(&e.iteration->plan, &node->position, &node->estimate, node->left, node->heading, e.batch);
    const uint8_t allowed = (uint8_t)(node->state & e.iteration->plan.legal[position_blank(&node->position)]);
    push_children(&e, &(lane_list){.count = 1}, &allowed);
    return run(&e);
}

bool lane_engine_resume(task *t, const stolen_work *work) {
    engine e;
    if (!engine_init(&e, t)) return false;
    memcpy(e.parents, work->bytes, work->count * sizeof(lineage));
    for (size_t plane = 0; plane < e.iteration->plan.count; plane++)
        memcpy(plane_at(e.stack, plane), work->bytes + work->count * (sizeof(lineage) + plane), work->count);
    for (; e.top < work->count; e.top++) e.links[e.top] = (uint32_t)e.top;
    return run(&e);
}
