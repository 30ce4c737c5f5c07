/* Choosing, for one board, the PDBs whose lazy maximum searches it fastest.
 *
 * Every PDB prunes some nodes that the others leave, and costs a look-up at each node that survives. From
 * the current choice, the search adds the one that lowers the product most, and drops any that no longer pay.
 */
#include "solve/choose.h"

#include "base/bytes.h"
#include "search/ida/schedule.h"

#include <math.h>

typedef struct {
    const board_job *job;
    search_root all; /* with every PDB of the set */
    unsigned bound;
    pdb_choice choice;
    double nodes, cost;
} chooser;

/* In look-ups of a small table, as measured. */
static double cost_per_node(const heuristic *h) {
    const bool wide = slide_cells(h->size) > 16;
    double cost = wide ? 2.5 : 1.2;
    for (unsigned i = 0; i < h->count; i++) cost += wide && pdb_of(&h->components[i])->largest > 6 ? 1.25 : 1;
    return cost;
}

/* Copies the chosen PDBs' part of the estimate, which is slow to make. */
static void narrow(const chooser *c, pdb_choice choice, search_root *root) {
    *root = c->all;
    heuristic_set_choose(c->job->heuristics, choice, &root->heuristic);
    for (unsigned i = 0; choice; i++, choice &= choice - 1) {
        const component *from = &c->all.heuristic.components[lowest_bit(choice)];
        root->estimate.values[i] = c->all.estimate.values[lowest_bit(choice)];
        memcpy(root->estimate.state + root->heuristic.components[i].state,
               c->all.estimate.state + from->state, from->state_bytes);
    }
}

/* Takes the choice if it costs less than the one so far, and returns its cost. */
static double try_choice(chooser *c, pdb_choice choice) {
    search_root root;
    narrow(c, choice, &root);
    iteration it;
    bool complete = iteration_init(&it, &root, ITERATION_MEASURE, c->bound, HUGE_VAL);
    if (complete) {
        it.node_cap = isinf(c->cost) ? 0 : (uint64_t)(1.25 * c->cost / cost_per_node(&root.heuristic)) + 1;
        iteration_open(&it, c->job->worker->pool);
        complete = iteration_finish(&it, c->job->worker);
    }
    const double nodes = (double)it.generated + 1,
                 cost = complete ? nodes * cost_per_node(&root.heuristic) : HUGE_VAL;
    iteration_free(&it);
    if (cost < c->cost) {
        c->choice = choice;
        c->nodes = nodes;
        c->cost = cost;
    }
    return cost;
}

bool choose_pdbs(const board_job *job, unsigned bound, pdb_choice *choice, double *gain, slide_error *error) {
    chooser c = {.job = job, .all = job->root, .bound = bound, .choice = *choice, .cost = HUGE_VAL};
    const pdb_choice all = all_pdbs(job->heuristics->pdb_count);
    heuristic_set_choose(job->heuristics, all, &c.all.heuristic);
    if (!estimate_start(&c.all.heuristic, &c.all.problem->start, &c.all.estimate, error)) return false;
    try_choice(&c, *choice);
    const double nodes_before = c.nodes;
    /* One that does not help now is unlikely to help beside more, and is not tried again. */
    for (pdb_choice hopeful = all & ~c.choice; hopeful && !search_halted(job->search);) {
        const pdb_choice before = c.choice;
        const double cost = c.cost;
        for (pdb_choice rest = hopeful; rest; rest &= rest - 1)
            if (try_choice(&c, before | bit(lowest_bit(rest))) >= cost) hopeful &= ~bit(lowest_bit(rest));
        hopeful &= ~c.choice;
        for (pdb_choice rest = before; rest && c.choice != before; rest &= rest - 1)
            if (bit_count(c.choice) > 2) try_choice(&c, c.choice & ~bit(lowest_bit(rest)));
    }
    *choice = c.choice;
    *gain = nodes_before > 0 ? c.nodes / nodes_before : 1;
    return true;
}
