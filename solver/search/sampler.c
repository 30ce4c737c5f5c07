/* Estimating an iteration of any size from a small sample of it. */
#include "search/sampler.h"

#include "base/random.h"
#include "search/ida/pruning/rules.h"
#include "search/levels.h"

#include <math.h>

static const double GROWTH_PER_MEAN_SLACK = 1.732;

typedef struct {
    const sample_request *request;
    levels levels;
    pruning pruning;
    uint64_t random;
    unsigned top_sum;  /* the root's sum of slacks, which no other exceeds */
    double *promise;   /* by sum of slacks: the relative size of a subtree */
    double *weight_at; /* by sum of slacks, in this level */
    double *child_weights;
    double *weights;       /* of the kept nodes, beside the levels' trail */
    uint32_t *kept_counts; /* for each level */
    uint32_t *states[2];   /* the automaton's, for this level's parents and the next one's */
    uint32_t *marks;       /* beside the trail */
    drawn_node *drawn;
    sample result;
} sampler;

static size_t lay_out(sampler *s, arena memory) {
    const levels *l = &s->levels;
    const size_t sums = l->plan->slack_count * (size_t)UINT8_MAX + 1, trail = (levels_most(l) + 1) * l->width,
                 draws = s->request->draws;
    levels_lay_out(&s->levels, &memory);
    s->promise = arena_take(&memory, sums * sizeof(double));
    s->weight_at = arena_take(&memory, sums * sizeof(double));
    s->child_weights = arena_take(&memory, levels_capacity(l) * sizeof(double));
    s->weights = arena_take(&memory, trail * sizeof(double));
    s->kept_counts = arena_take(&memory, (levels_most(l) + 1) * sizeof(uint32_t));
    for (unsigned i = 0; i < 2; i++) s->states[i] = arena_take(&memory, l->width * sizeof(uint32_t));
    s->marks = arena_take(&memory, draws ? trail * sizeof(uint32_t) : 0);
    s->drawn = arena_take(&memory, (1 + MIN(trail, draws * levels_most(l))) * sizeof(drawn_node));
    return memory.used;
}

/* Only a wrong or a classic table lets a slack rise. */
static unsigned sum_of(const sampler *s, size_t child) {
    return MIN(s->levels.slack_sums[child], s->top_sum);
}

static void evaluate_level(sampler *s) {
    levels *l = &s->levels;
    const double *parents = l->depth ? s->weights + (l->depth - 1) * l->width : &(double){1};
    memset(s->weight_at, 0, (s->top_sum + 1) * sizeof *s->weight_at);
    for (size_t child = 0; child < l->count; child++)
        s->result.generated += s->child_weights[child] = parents[l->links[child]];
    for (size_t first = 0; first < l->count; first += BATCH) {
        lane_list goals;
        levels_evaluate(l, first, &goals);
        const lane_list *live = &l->live[first / BATCH];
        for (size_t i = 0; i < live->count; i++)
            s->weight_at[sum_of(s, first + live->lanes[i])] += s->child_weights[first + live->lanes[i]];
    }
}

/* The cut that leaves the beam's width of this level. */
static beam_cut choose_cut(sampler *s) {
    double room = s->request->beam_width;
    for (unsigned sum = s->top_sum + 1; sum--;) {
        if (s->weight_at[sum] > room) return 256 * sum + (beam_cut)(256 * (1 - room / s->weight_at[sum]));
        room -= s->weight_at[sum];
    }
    return 0;
}

/* The part of the nodes with this sum that pass the cut. */
static double passing(beam_cut cut, unsigned sum) {
    return sum > cut / 256 ? 1 : sum < cut / 256 ? 0 : 1 - cut % 256 / 256.0;
}

/* Lays the nodes' chances end to end, and keeps those that a comb with teeth 1 apart falls on. That spreads
 * the sample more evenly than tossing a coin for each, and never keeps more than the size. */
static void thin_level(sampler *s, beam_cut cut) {
    levels *l = &s->levels;
    double total = 0;
    for (unsigned sum = 0; sum <= s->top_sum; sum++)
        total += s->weight_at[sum] * passing(cut, sum) * s->promise[sum];
    const double scale = (double)(l->width - 1) / total;
    double comb = random_fraction(&s->random);
    const uint32_t *states = s->states[l->depth % 2];
    for (size_t first = 0; first < l->count; first += BATCH) {
        lane_list *live = &l->live[first / BATCH];
        uint8_t moves[BATCH];
        size_t kept = 0;
        for (size_t i = 0; i < live->count; i++) {
            const size_t child = first + live->lanes[i];
            const double weight = s->child_weights[child] * passing(cut, sum_of(s, child));
            const double chance = MIN(1, weight * s->promise[sum_of(s, child)] * scale);
            if (weight <= 0 || (comb += chance) < 1) continue;
            comb -= 1;
            const uint32_t state =
                automaton_step(s->pruning.automaton, states[l->links[child]], levels_move(l, child));
            s->states[!(l->depth % 2)][l->kept + kept] = state;
            s->weights[l->depth * l->width + l->kept + kept] = weight / chance;
            moves[kept] = (uint8_t)(state & levels_onward(l, child));
            live->lanes[kept++] = live->lanes[i];
        }
        live->count = kept;
        levels_expand(l, first, moves);
    }
    s->kept_counts[l->depth] = (uint32_t)l->kept;
}

/* Combs all levels by weight. A mark is twice the node's draws, plus 1 if any node below it was drawn. */
static void mark_draws(sampler *s) {
    const levels *l = &s->levels;
    double total = 0, comb = random_fraction(&s->random);
    for (size_t level = 0; level < l->depth; level++)
        for (size_t i = 0; i < s->kept_counts[level]; i++) total += s->weights[level * l->width + i];
    memset(s->marks, 0, l->depth * l->width * sizeof *s->marks);
    for (size_t level = l->depth, left = s->request->draws; level--;)
        for (size_t node = level * l->width; node < level * l->width + s->kept_counts[level]; node++) {
            comb += s->weights[node] / total * (double)s->request->draws;
            const size_t draws = MIN((size_t)comb, left);
            comb -= (double)draws;
            left -= draws;
            s->marks[node] += 2 * (uint32_t)draws;
            if (level && s->marks[node]) s->marks[(level - 1) * l->width + l->trail[node] / MOVES] |= 1;
        }
}

/* Lists the marked nodes, and puts each one's number in place of its mark. */
static void list_draws(sampler *s) {
    const levels *l = &s->levels;
    uint32_t count = 1;
    s->drawn[0] = (drawn_node){0};
    for (size_t level = 0; level < l->depth; level++)
        for (size_t node = level * l->width; node < level * l->width + s->kept_counts[level]; node++) {
            if (!s->marks[node]) continue;
            s->drawn[count] =
                (drawn_node){level ? s->marks[(level - 1) * l->width + l->trail[node] / MOVES] : 0,
                             l->trail[node] % MOVES, (uint16_t)(level + 1), (uint16_t)(s->marks[node] / 2)};
            s->marks[node] = count++;
        }
    s->result.drawn = s->drawn;
    s->result.drawn_count = count;
}

bool sample_iteration(worker *w, const sample_request *r, sample *out) {
    const search_root *root = r->root;
    assert(r->bound <= lanes_loosest_bound(&root->heuristic, &root->estimate) && r->draws <= UINT16_MAX);
    lane_plan plan;
    lane_plan_init(&plan, &root->heuristic, root->isa);
    sampler s = {.request = r,
                 .levels = {root, &plan, r->size + 1, .bound = r->bound},
                 .random = r->seed,
                 .pruning = pruning_for(root->problem, !r->unpruned)};
    uint8_t *memory = worker_memory(w, lay_out(&s, (arena){0}));
    if (!memory) return false;
    lay_out(&s, (arena){memory, 0});
    if (r->cuts) memset(r->cuts, 0, (r->bound + 1) * sizeof *r->cuts);
    if (estimate_value(&root->heuristic, &root->estimate) <= r->bound)
        s.top_sum = levels_start(&s.levels, s.pruning.first_moves);
    s.states[0][0] = AUTOMATON_START;
    const double growth = pow(GROWTH_PER_MEAN_SLACK, 1.0 / plan.slack_count);
    for (unsigned sum = 0; sum <= s.top_sum; sum++) s.promise[sum] = sum ? growth * s.promise[sum - 1] : 1;
    const double enough = r->enough > 0 ? r->enough : HUGE_VAL;
    for (; s.levels.count && s.result.generated < enough; levels_descend(&s.levels)) {
        evaluate_level(&s);
        thin_level(&s, r->cuts ? r->cuts[s.levels.depth + 1] = choose_cut(&s) : 0);
    }
    if (r->draws) {
        mark_draws(&s);
        list_draws(&s);
    }
    *out = s.result;
    return true;
}
