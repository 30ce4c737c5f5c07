/* The plan for a hard board. */
#include "solve/plan.h"

#include "base/text.h"
#include "pdb/partition.h"
#include "search/kernel/plan.h"
#include "search/sampler.h"

#include <math.h>

/* An end that is this much dearer than the other is not planned for again, since its PDBs serve only its
 * beams. */
static const double HOPELESS = 2.5;
enum { SMALLEST_SAMPLE = 32, LARGEST_SAMPLE = 2000, NODES_PER_SAMPLE_NODE = 40000 };

bool plan_offer_effort(search_plan *plan, double nodes, bool hard, slide_error *error) {
    const double busy = search_work_done(plan->job->search).busy_seconds;
    const effort e = {busy - plan->accounted, nodes * USUAL_NODE_SECONDS, .hard = hard};
    plan->accounted = busy;
    return job_offer_effort(plan->job, plan->job->first_end, e, error);
}

size_t sample_size_for(double nodes) {
    return (size_t)MAX(SMALLEST_SAMPLE, MIN(nodes / NODES_PER_SAMPLE_NODE, LARGEST_SAMPLE));
}

static double sampled_nodes(const search_plan *plan, worker *w, const search_root *root, unsigned bound) {
    /* A board that lanes do not suit is sampled a node at a time. */
    const size_t size =
        MAX(sample_size_for(plan->horizon) / (slide_cells(root->heuristic.size) > MAX_LANE_CELLS ? 4 : 1),
            SMALLEST_SAMPLE);
    sample s;
    return bound <= lanes_loosest_bound(&root->heuristic, &root->estimate) &&
                   sample_iteration(w,
                                    &(sample_request){root, bound, size, .seed = bound,
                                                      .enough = MOST_EXPECTED_NODES,
                                                      .unpruned = plan->job->call->options.no_prune},
                                    &s)
               ? s.generated + 1
               : HUGE_VAL;
}

double plan_nodes(search_plan *plan, unsigned bound) {
    double *nodes = &plan->nodes[bound % REMEMBERED_BOUNDS];
    const search_root *root = &plan->job->lead->root;
    if (bound > lanes_loosest_bound(&root->heuristic, &root->estimate)) return HUGE_VAL;
    if (*nodes <= 0) *nodes = sampled_nodes(plan, plan->job->worker, root, bound);
    return *nodes;
}

double plan_note_overrun(search_plan *plan, unsigned bound, double nodes) {
    const double sampled = plan_nodes(plan, bound);
    return isfinite(sampled) ? plan->nodes[bound % REMEMBERED_BOUNDS] = MAX(sampled, nodes) : nodes;
}

/* The presets and kept partitions among them by name, and the number of the others. */
static void name_selection(const auto_plan *known, pdb_selection *selection, heuristic *h) {
    unsigned unnamed = 0;
    const char *names[MAX_CHOSEN];
    for (unsigned i = 0; i < selection->count; i++) {
        slide_partition *partition = &selection->pdbs[i].partition;
        partition_name_by_content(partition);
        unnamed += !(names[i] = auto_name_of(known, partition));
        unsigned earlier = 0;
        while (names[earlier] != names[i]) earlier++;
        if (names[i] && earlier == i)
            text_append(h->name, sizeof h->name, "%s%s", h->name[0] ? "," : "", names[i]);
    }
    if (unnamed) text_append(h->name, sizeof h->name, "%s%u recombined", h->name[0] ? "," : "", unnamed);
}

typedef struct {
    search_plan *plan;
    unsigned bound;
    job_end *ends[2];
    size_t count;
    double nodes[2];
    slide_error errors[2];
} planning;

/* Without reflections, a table serves only the partitions that it was built for. */
static void keep_candidates(group_pool *pool, const auto_plan *known) {
    size_t kept = 0;
    for (size_t i = 0; i < pool->cover_count; i++) {
        const store_entry *entries[MAX_COVER_GROUPS];
        const slide_partition partition = cover_partition(pool, &pool->covers[i], entries);
        if (auto_candidate(known, &partition)) pool->covers[kept++] = pool->covers[i];
    }
    pool->cover_count = kept;
}

/* Leaves the end as it is if the tables that are open make no partition for it, or if choosing would cost too
 * much. */
static bool select_for(const planning *p, job_end *end, worker *w, slide_error *error) {
    const board_job *job = p->plan->job;
    const heuristic_set *set = cached_heuristics(job->first_end->held);
    const position *start = &end->root.problem->start;
    const double budget = sqrt(p->plan->horizon) * job->call->solver->tuning.selection_care;
    if (!selection_is_affordable(job->call->solver->store, start->size, budget)) return true;
    if (!end->selection && !(end->selection = malloc(sizeof *end->selection))) return fail_memory(error);
    group_pool pool;
    bool ok = group_pool_init(&pool, job->call->solver->store, start->size, start->home,
                              set->pdbs->partition.group_count) ||
              fail_memory(error);
    if (ok && job->call->options.no_reflect) keep_candidates(&pool, cached_auto_plan(job->first_end->held));
    if (ok && pool.cover_count) {
        heuristic_init(&end->root.heuristic, start->size, start->home, &set->lines, &set->rules);
        ok = select_pdbs(w, &pool, p->bound, budget, &end->root, end->selection, error);
        if (ok) name_selection(cached_auto_plan(job->first_end->held), end->selection, &end->root.heuristic);
    }
    group_pool_free(&pool);
    return ok;
}

static void plan_end(void *context, size_t index, worker *w) {
    planning *p = context;
    job_end *end = p->ends[index];
    const board_job *job = p->plan->job;
    p->errors[index].status = SLIDE_OK;
    p->nodes[index] = HUGE_VAL;
    if (cached_heuristics(job->first_end->held)->tier_count && rules_are_usual(&end->root.problem->rules) &&
        !select_for(p, end, w, &p->errors[index]))
        return;
    if (p->count > 1 && end_has_heuristic(end))
        p->nodes[index] = sampled_nodes(p->plan, w, &end->root, p->bound);
}

/* Under `auto` the far end takes what it can from the open tables. A heuristic by name gets tables for it,
 * and so do multi-tile moves, where they pay. */
static bool prepare_other_end(board_job *job, double horizon, slide_error *error) {
    job_end *other = job_other_end(job);
    const heuristic *leading = &job->lead->root.heuristic;
    if (!job->call->solver->names.automatic)
        return end_has_heuristic(other) || job_use_usual_heuristic(job, other, error);
    if (!rules_are_usual(leading->rules))
        return job_offer_effort(job, other, (effort){.expected = horizon * USUAL_NODE_SECONDS}, error) &&
               job_use_usual_heuristic(job, other, error);
    if (pdb_of(leading->components)) {
        if (end_has_heuristic(other) && !pdb_of(other->root.heuristic.components))
            other->root.heuristic.count = 0;
        return true;
    }
    heuristic_without_tables(leading, other->root.problem->start.home, &other->root.heuristic);
    memcpy(other->root.heuristic.name, leading->name, sizeof leading->name);
    return root_estimate(&other->root, error);
}

bool plan_make(search_plan *plan, unsigned bound, double horizon, slide_error *error) {
    board_job *job = plan->job;
    plan->horizon = horizon;
    memset(plan->nodes, 0, sizeof plan->nodes);
    planning p = {plan,
                  bound,
                  {job->lead, job_other_end(job)},
                  .count = job_may_turn_round(job) && !plan->end_fixed ? 2 : 1};
    if (p.count > 1 && !prepare_other_end(job, horizon, error)) return false;
    pool_for(job->worker, p.count, plan_end, &p);
    double seconds[2] = {HUGE_VAL, HUGE_VAL};
    for (size_t i = 0; i < p.count; i++) {
        if (p.errors[i].status) return *error = p.errors[i], false;
        if (!end_has_heuristic(p.ends[i])) continue;
        search_raise_lower_bound(job->search,
                                 estimate_value(&p.ends[i]->root.heuristic, &p.ends[i]->root.estimate));
        seconds[i] = p.nodes[i] * node_cost(&p.ends[i]->root.heuristic);
    }
    const bool turns = seconds[1] < seconds[0];
    job->lead = p.ends[turns];
    if (p.count > 1 && isfinite(p.nodes[turns])) plan->nodes[bound % REMEMBERED_BOUNDS] = p.nodes[turns];
    plan->end_fixed |= isfinite(seconds[!turns]) && pdb_of(job->lead->root.heuristic.components) &&
                       seconds[!turns] > HOPELESS * seconds[turns];
    root_announce(&job->lead->root);
    return true;
}
