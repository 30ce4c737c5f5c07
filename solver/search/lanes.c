/* The lane engine: one stack of children that have not been evaluated. Each step pops a batch, runs it
 * through the kernel and pushes the children of those that survive. The stack stays sorted by depth, so it
 * holds at most three batches for each level. */
#include "search/engine.h"

enum { SHARED_NODES = 64 };

/* What the kernel need not see of a node that has children on the stack. Its moves are dealt to the words in
 * turn, two bits each beneath a leading 1, and the word that takes the next move comes first. So a child's
 * path is its parent's shifted by a word, with no need for the depth. */
typedef struct {
    uint64_t path[PATH_WORDS];
    uint32_t state; /* the automaton's */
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
}

/* Returns the number of moves. */
static unsigned path_read(lineage l, uint8_t moves[LANE_PATH_MOVES]) {
    unsigned length = 0;
    for (unsigned word = 0; word < PATH_WORDS; word++)
        length += (63U - (unsigned)__builtin_clzll(l.path[word] | 1)) / 2;
    for (unsigned back = 0; back < length; back++) {
        uint64_t *word = &l.path[PATH_WORDS - 1 - back % PATH_WORDS];
        moves[length - 1 - back] = *word % MOVES;
        *word /= MOVES;
    }
    return length;
}

static bool engine_init(engine *e, task *t) {
    const iteration *it = t->iteration;
    const size_t nodes = (it->bound + 4) * (size_t)(MOVES - 1) * BATCH, count = it->plan.count;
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
    memcpy(e->parents + first, e->survivors, live->count * sizeof(lineage));
    e->top += it->kernel->expand(&it->plan, e->batch, live, moves, planes_from(e->stack, e->top),
                                 e->links + e->top, first);
    e->task->tally.expanded += live->count;
}

/* Fills `survivors` for these lanes of the batch, and lists the moves that each may make. */
static void trace(const engine *e, const lane_list *lanes, uint8_t *restrict allowed) {
    const iteration *it = e->iteration;
    const uint32_t *links = e->links + e->top;
    const uint8_t *moves = plane_at(e->batch, it->plan.move),
                  *blanks = plane_at(e->batch, it->heuristic->home);
    const lineage *parents = e->parents;
    lineage *child = e->survivors;
    const automaton pruning = *it->automaton;
#pragma GCC unroll 2
    for (size_t i = 0, count = lanes->count; i < count; i++, child++) {
        const size_t lane = lanes->lanes[i];
        const lineage *parent = &parents[links[lane]];
        const unsigned move = moves[lane];
        const uint32_t state = automaton_step(&pruning, parent->state, move);
        automaton_prefetch(&pruning, state);
        allowed[i] = (uint8_t)(state & it->plan.legal[blanks[lane]]);
        path_extend(parent, move, child);
        child->state = state;
    }
}

static bool report_goals(const engine *e, const lane_list *goals) {
    uint8_t moves[LANE_PATH_MOVES], allowed[BATCH];
    trace(e, goals, allowed);
    for (size_t i = 0; i < goals->count; i++)
        if (!iteration_solution(e->task->iteration, moves, path_read(e->survivors[i], moves))) return false;
    return true;
}

/* A share has a lineage for each node, then the planes. */
static void give_away(engine *e) {
    const size_t count = MIN((e->top - e->bottom) / 2, SHARED_NODES), plane_count = e->iteration->plan.count;
    share *s = count ? malloc(sizeof *s + count * (sizeof(lineage) + plane_count)) : NULL;
    if (!s) return;
    s->count = count;
    uint8_t *at = s->bytes;
    for (size_t i = 0; i < count; i++)
        at = mempcpy(at, &e->parents[e->links[e->bottom + i]], sizeof(lineage));
    for (size_t plane = 0; plane < plane_count; plane++)
        at = mempcpy(at, plane_at(e->stack, plane) + e->bottom, count);
    e->bottom += count;
    task_share(e->task, s);
}

/* Shares leave unused room beneath the stack. */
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
    e->iteration->attempt->overran = true;
    attempt_halt(e->iteration->attempt, SLIDE_CANCELLED);
    return false;
}

static bool run(engine *e) {
    const iteration *it = e->iteration;
    task *t = e->task;
    while (e->top > e->bottom) {
        if (task_due(t)) {
            if (!task_report(t)) return false;
            if (task_should_share(t)) give_away(e);
            if (e->bottom >= BATCH) close_gap(e);
        }
        const size_t count = MIN(MIN(it->width, e->top - e->bottom), t->tally.allowance - t->tally.generated);
        lane_list live, goals;
        e->top -= count;
        it->kernel->evaluate(&it->plan, planes_from(e->stack, e->top), count, e->batch, &live, &goals);
        t->tally.generated += count;
        if (goals.count && !report_goals(e, &goals)) return false;
        uint8_t allowed[BATCH];
        trace(e, &live, allowed);
        if (!has_room(e, live.count)) return false;
        push_children(e, &live, allowed);
    }
    return true;
}

bool lanes_search(task *t, const origin *o, const uint8_t *moves) {
    engine e;
    if (!engine_init(&e, t)) return false;
    lineage *root = e.survivors;
    for (unsigned word = 0; word < PATH_WORDS; word++) root->path[word] = 1;
    for (unsigned i = 0; i < o->depth; i++) {
        const lineage parent = *root;
        path_extend(&parent, moves[i], root);
    }
    root->state = o->state;
    lane_store(&e.iteration->plan, &o->position, &o->estimate, e.iteration->bound - o->depth, e.batch);
    const uint8_t allowed = (uint8_t)(o->state & e.iteration->plan.legal[position_blank(&o->position)]);
    push_children(&e, &(lane_list){.count = 1}, &allowed);
    return run(&e);
}

bool lanes_resume(task *t, const share *s) {
    engine e;
    if (!engine_init(&e, t)) return false;
    memcpy(e.parents, s->bytes, s->count * sizeof(lineage));
    for (size_t plane = 0; plane < e.iteration->plan.count; plane++)
        memcpy(plane_at(e.stack, plane), s->bytes + s->count * (sizeof(lineage) + plane), s->count);
    for (; e.top < s->count; e.top++) e.links[e.top] = (uint32_t)e.top;
    return run(&e);
}
