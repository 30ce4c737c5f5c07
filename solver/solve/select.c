/* Choosing, for one start, the partitions whose lazy maximum searches it fastest.
 *
 * The sampler draws nodes evenly from the iteration as the choice so far would search it. A consistent
 * heuristic prunes a node, or one on the way to it, exactly if its estimate there passes the bound. So the
 * groups' values at those few nodes tell, for every cover at once, what part of the iteration it would leave.
 * The one that lowers nodes x cost most is added, until none does. Then each choice in turn is taken out and
 * made again, knowing the others. */
#include "solve/select.h"

#include "base/bytes.h"
#include "pdb/partition.h"
#include "search/kernel/plan.h"
#include "search/sampler.h"

#include <math.h>

/* What a node costs, in units of a PDB's look-up: by itself (half that up to 16 cells), and for each PDB its
 * slack, its index and its entry. */
static const double NODE_COST = 2, SLACK_COST = 0.1, INDEX_COST = 0.35, ENTRY_COST = 0.65;
/* The best of many covers looks better than it is, by about this many draws. */
static const double LUCK = 6;
enum { SAMPLE_PER_DRAW = 2, FEWEST_DRAWS = 64, MOST_DRAWS = 1024, FEWEST_ROUNDS = 3, MOST_ROUNDS = 24 };

typedef struct {
    worker *worker;
    const group_pool *pool;
    search_root *root;
    pdb_selection *chosen;
    unsigned bound;
    size_t draws;
    uint64_t seed;
    unsigned count;
    const cover *covers[MAX_CHOSEN];
    uint16_t *groups_with[SLIDE_MAX_TABLE_CELLS]; /* for each tile, ending in NO_GROUP */
    uint8_t *start_values;                        /* by group */
    bool *looked_up;                              /* by group: whether a chosen cover has it */
    uint8_t *values;                              /* by group, then draw */
    uint8_t left[MOST_DRAWS],
        alive[MOST_DRAWS]; /* each draw's moves within the bound; whether the choice keeps it */
    size_t alive_count;
    double cost;
} selector;

enum { NO_GROUP = UINT16_MAX };

static double base_cost(slide_size size) { return slide_cells(size) > 16 ? NODE_COST : NODE_COST / 2; }
/* Of a PDB that looks up this part of its groups itself. */
static double pdb_cost(double own) { return SLACK_COST + (own > 0 ? INDEX_COST + ENTRY_COST * own : 0); }

double node_cost(const heuristic *h) {
    double cost = base_cost(h->size);
    for (const component *c = h->components; c < h->components + h->count; c++)
        cost += pdb_of(c) ? pdb_cost((double)own_groups(pdb_of(c)) / pdb_of(c)->partition.group_count) : 1;
    return cost;
}

static double cover_cost(const selector *s, const cover *c) {
    unsigned own = 0;
    for (unsigned g = 0; g < c->count; g++) own += !s->looked_up[c->groups[g]];
    return pdb_cost((double)own / c->count);
}

/* Gives the root the heuristic of the covers. */
static void apply(selector *s) {
    heuristic *h = &s->root->heuristic;
    heuristic_init(h, h->size, h->home, h->lines, h->rules);
    memset(s->looked_up, 0, s->pool->group_count);
    uint8_t stored[MAX_CHOSEN * MAX_COVER_GROUPS], *value = stored;
    for (unsigned i = 0; i < s->count; i++) {
        const store_entry *entries[MAX_COVER_GROUPS];
        const slide_partition partition = cover_partition(s->pool, s->covers[i], entries);
        additive_pdb *pdb = &s->chosen->pdbs[i];
        additive_pdb_init(pdb, search_setup_of(s->root->search)->store, &partition, entries, false);
        additive_pdb_follow(pdb, s->chosen->pdbs, i);
        heuristic_add(h, additive_pdb_component(pdb));
        for (const uint16_t *g = s->covers[i]->groups; g < s->covers[i]->groups + s->covers[i]->count; g++) {
            *value++ = s->start_values[*g];
            s->looked_up[*g] = true;
        }
    }
    s->chosen->count = s->count;
    s->cost = node_cost(h);
    estimate_resume(h, &s->root->problem->start, stored, &s->root->estimate);
}

/* A drawn node: its tiles' cells, and then the value of every group. */
typedef struct {
    uint8_t where[SLIDE_MAX_TABLE_CELLS];
    uint8_t values[];
} valued_node;

/* Makes the move in a copy of the parent. All of its look-ups are asked for before any is read. */
static void step_node(const selector *s, valued_node *node, unsigned move, const uint8_t **bytes,
                      uint8_t *shifts) {
    const group_pool *pool = s->pool;
    const uint8_t to = node->where[pool->home], from = (uint8_t)cell_after(pool->size, to, move);
    const size_t tile = (size_t)((uint8_t *)memchr(node->where, from, slide_cells(pool->size)) - node->where);
    node->where[tile] = to;
    node->where[pool->home] = from;
    const uint16_t *groups = s->groups_with[tile];
    for (size_t i = 0; groups[i] != NO_GROUP; i++) {
        const pdb_group *group = &pool->groups[groups[i]];
        const state_index index = group_index_at(group, node->where, from);
        __builtin_prefetch(bytes[i] = table_byte(&group->entry->table, index));
        shifts[i] = index.block % 8;
    }
    for (size_t i = 0; groups[i] != NO_GROUP; i++)
        node->values[groups[i]] =
            (uint8_t)distance_after(node->values[groups[i]], *bytes[i] >> shifts[i] & 1);
}

static bool value_draws(selector *s, const sample *drawn) {
    const size_t groups = s->pool->group_count, stride = sizeof(valued_node) + groups;
    const uint8_t **bytes = malloc(groups * (sizeof *bytes + 1) + drawn->drawn_count * stride);
    if (!bytes) return false;
    uint8_t *shifts = (uint8_t *)(bytes + groups), *nodes = shifts + groups;
    memcpy(mempcpy(nodes, s->root->problem->start.where, SLIDE_MAX_TABLE_CELLS), s->start_values, groups);
    memset(s->alive, 0, sizeof s->alive);
    s->alive_count = 0;
    for (size_t i = 1; i < drawn->drawn_count; i++) {
        const drawn_node *d = &drawn->drawn[i];
        valued_node *node = memcpy(nodes + i * stride, nodes + d->parent * stride, stride);
        step_node(s, node, d->move, bytes, shifts);
        for (unsigned copy = 0; copy < d->draws; copy++, s->alive_count++) {
            for (size_t g = 0; g < groups; g++) s->values[g * s->draws + s->alive_count] = node->values[g];
            s->left[s->alive_count] = (uint8_t)MIN(s->bound - d->depth, UINT8_MAX);
            s->alive[s->alive_count] = 1;
        }
    }
    free(bytes);
    return true;
}

static bool draw_nodes(selector *s) {
    apply(s);
    sample drawn;
    const sample_request request = {s->root,
                                    s->bound,
                                    s->draws * SAMPLE_PER_DRAW,
                                    ++s->seed,
                                    .unpruned = search_options(s->root->search)->no_prune,
                                    .draws = s->draws};
    return sample_iteration(s->worker, &request, &drawn) && value_draws(s, &drawn);
}

/* Marks the live draws that the cover would keep, and returns their number. */
static size_t survivors(const selector *s, const cover *c, uint8_t *restrict kept) {
    const size_t draws = s->draws;
    memcpy(kept, s->values + c->groups[0] * draws, draws);
    for (unsigned g = 1; g < c->count; g++) {
        const uint8_t *restrict values = s->values + c->groups[g] * draws;
        for (size_t i = 0; i < draws; i++) kept[i] = (uint8_t)(kept[i] + values[i]);
    }
    uint16_t count = 0;
    for (size_t i = 0; i < draws; i++)
        count = (uint16_t)(count + (kept[i] = s->alive[i] & (kept[i] <= s->left[i])));
    return count;
}

/* False if no cover lowers nodes x cost. */
static bool add_best(selector *s) {
    const cover *best = NULL;
    double least = ((double)s->alive_count - LUCK) * s->cost;
    uint8_t kept[MOST_DRAWS];
    for (const cover *c = s->pool->covers;
         s->count < MAX_CHOSEN && c < s->pool->covers + s->pool->cover_count; c++) {
        const double time = (double)survivors(s, c, kept) * (s->cost + cover_cost(s, c));
        if (time >= least) continue;
        least = time;
        best = c;
    }
    if (!best) return false;
    s->alive_count = survivors(s, best, kept);
    memcpy(s->alive, kept, s->draws);
    s->cost += cover_cost(s, best);
    s->covers[s->count++] = best;
    for (unsigned g = 0; g < best->count; g++) s->looked_up[best->groups[g]] = true;
    return true;
}

/* Adds covers while enough draws are left to judge them by. Returns whether it stopped for lack of those. */
static bool add_covers(selector *s) {
    while (add_best(s))
        if (2 * s->alive_count < s->draws) return s->alive_count > 0;
    return false;
}

/* The more often a cover leaves a node no slack, the more of the node's children it prunes. */
static size_t tight_draws(const selector *s, const cover *c) {
    size_t count = 0;
    for (size_t i = 0; i < s->draws; i++) {
        unsigned value = 0;
        for (unsigned g = 0; g < c->count; g++) value += s->values[c->groups[g] * s->draws + i];
        count += s->alive[i] && value == s->left[i];
    }
    return count;
}

/* Those that prune most go first, and spare the others their look-ups. */
static void sort_covers(selector *s) {
    size_t tight[MAX_CHOSEN];
    for (unsigned i = 0, place; i < s->count; i++) {
        const cover *c = s->covers[i];
        const size_t own = tight_draws(s, c);
        for (place = i; place && tight[place - 1] < own; place--) {
            tight[place] = tight[place - 1];
            s->covers[place] = s->covers[place - 1];
        }
        tight[place] = own;
        s->covers[place] = c;
    }
}

static bool improve(selector *s, unsigned rounds) {
    for (bool growing = true; rounds && search_watch(s->root->search); rounds--) {
        if (!growing && s->count > 1) memmove(s->covers, s->covers + 1, --s->count * sizeof(const cover *));
        if (!draw_nodes(s)) return false;
        growing = add_covers(s) && growing;
    }
    sort_covers(s);
    apply(s);
    return true;
}

static bool value_start(selector *s, uint16_t *lists, slide_error *error) {
    const group_pool *pool = s->pool;
    const position *start = &s->root->problem->start;
    for (unsigned tile = 0; tile < slide_cells(pool->size); tile++, *lists++ = NO_GROUP) {
        s->groups_with[tile] = lists;
        for (size_t g = 0; g < pool->group_count; g++)
            if (pool->cells[g] & bit(tile)) *lists++ = (uint16_t)g;
    }
    for (size_t g = 0; g < pool->group_count; g++) {
        const pdb_group *group = &pool->groups[g];
        const unsigned value = group_distance(group, start);
        if (value == NO_ESTIMATE)
            return fail_wrong_table(error, "the table %s is wrong",
                                    pattern_name(&group->projection.pattern).text);
        s->start_values[g] = (uint8_t)value;
    }
    unsigned most = 0;
    s->covers[0] = pool->covers;
    for (const cover *c = pool->covers; c < pool->covers + pool->cover_count; c++) {
        unsigned value = 0;
        for (unsigned g = 0; g < c->count; g++) value += s->start_values[c->groups[g]];
        if (value > most) s->covers[0] = c;
        most = MAX(most, value);
    }
    s->count = 1;
    return true;
}

/* In nodes of search, as measured. */
static double draw_cost(size_t groups) { return 600 + 6 * (double)groups; }

bool selection_is_affordable(const slide_store *store, slide_size size, double budget) {
    size_t tables = 0;
    for (const store_entry *entry = store->entries; entry; entry = entry->next)
        tables +=
            entry->open && entry->table.layout && slide_cells(entry->table.pattern.size) == slide_cells(size);
    return budget >= FEWEST_DRAWS * FEWEST_ROUNDS * draw_cost(4 * tables);
}

static size_t draws_for(size_t groups, double budget) {
    const double draws =
        FEWEST_DRAWS * pow(budget / draw_cost(groups) / (FEWEST_DRAWS * FEWEST_ROUNDS), 0.65);
    return (size_t)MAX(1, MIN(draws, MOST_DRAWS) / FEWEST_DRAWS) * FEWEST_DRAWS;
}

static unsigned rounds_for(size_t groups, size_t draws, double budget) {
    return (unsigned)MAX(FEWEST_ROUNDS, MIN(budget / draw_cost(groups) / (double)draws, MOST_ROUNDS));
}

bool select_pdbs(worker *w, const group_pool *pool, unsigned bound, double budget, search_root *root,
                 pdb_selection *chosen, slide_error *error) {
    assert(pool->cover_count);
    const size_t groups = pool->group_count, draws = draws_for(groups, budget);
    selector s = {w, pool, root, chosen, bound, .draws = draws};
    uint16_t *lists = calloc(groups * (SLIDE_MAX_GROUP_TILES * sizeof *lists + 2 + draws) +
                                 SLIDE_MAX_TABLE_CELLS * sizeof *lists,
                             1);
    if (!lists) return fail_memory(error);
    s.start_values = (uint8_t *)(lists + groups * SLIDE_MAX_GROUP_TILES + SLIDE_MAX_TABLE_CELLS);
    s.looked_up = (bool *)s.start_values + groups;
    s.values = s.start_values + 2 * groups;
    const bool ok = value_start(&s, lists, error) &&
                    (improve(&s, rounds_for(groups, draws, budget)) || fail_memory(error));
    free(lists);
    return ok;
}
