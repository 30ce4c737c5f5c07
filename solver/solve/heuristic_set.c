/* The heuristics that are ready for one board size, goal and set of rules. */
#include "solve/heuristic_set.h"

#include "base/text.h"
#include "heuristic/kinds/manhattan.h"
#include "pdb/coarsen.h"
#include "pdb/lookup.h"
#include "pdb/partition.h"

enum { MOST_GROUPS = 256 };

table_source table_source_of(const slide_solver_options *options) {
    return options->textbook ? TABLES_CLASSIC : options->no_build ? TABLES_EXISTING : TABLES_BUILT_IF_MISSING;
}

bool pdb_open(store_call *tables, table_source source, const slide_partition *partition, additive_pdb *pdbs,
              unsigned count, slide_error *error) {
    const store_entry *entries[SLIDE_MAX_GROUPS];
    if (!open_or_build(tables, partition, source, entries, error)) return false;
    additive_pdb_init(&pdbs[count], tables->store, partition, entries, source == TABLES_CLASSIC);
    additive_pdb_follow(&pdbs[count], pdbs, count);
    return true;
}

/* A colouring's distances are the same in a textbook. */
bool coloured_pdb_open(store_call *tables, const slide_solver_options *options,
                       const slide_partition *colouring, coloured_pdb *pdb, slide_error *error) {
    const store_entry *entries[SLIDE_MAX_GROUPS];
    if (!open_or_build(tables, colouring, options->no_build ? TABLES_EXISTING : TABLES_BUILT_IF_MISSING,
                       entries, error))
        return false;
    coloured_pdb_init(pdb, tables->store, colouring, entries[0]);
    return true;
}

static bool same_colours(const slide_partition *a, const slide_partition *b) {
    uint8_t colours[2][SLIDE_MAX_TABLE_CELLS];
    partition_colours(a, colours[0]);
    partition_colours(b, colours[1]);
    return a->metric == b->metric && memcmp(colours[0], colours[1], sizeof colours[0]) == 0;
}

unsigned serving_images(const heuristic_set *set, const slide_partition *colouring,
                        slide_partition images[SYMMETRIES]) {
    unsigned count = 0;
    for (unsigned symmetry = 0; colouring->coloured && symmetry < SYMMETRIES; symmetry++) {
        images[count] = partition_turned(colouring, symmetry);
        unsigned known = 0;
        while (!same_colours(&images[known], &images[count])) known++;
        count += known == count && size_equal(images[count].size, set->base.size) &&
                 partition_serves(&images[count], set->base.home, &set->rules);
    }
    return count;
}

static bool refuse_views(slide_error *error) {
    return fail_input(error, "partitions and their reflections are limited to %d, with %d groups in all",
                      SLIDE_MAX_VIEWS, MOST_GROUPS);
}

static bool add_colouring(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                          const slide_partition *colouring, slide_error *error) {
    slide_partition images[SYMMETRIES];
    const unsigned count = serving_images(set, colouring, images);
    if (!count) return refuse_inadmissible(colouring->name, &set->rules, error);
    if (!set->coloured && !(set->coloured = calloc(SLIDE_MAX_VIEWS, sizeof *set->coloured)))
        return fail_memory(error);
    for (unsigned i = 0; i < (options->no_reflect ? 1 : count); i++) {
        if (set->pdb_count + set->coloured_count == SLIDE_MAX_VIEWS) return refuse_views(error);
        if (!coloured_pdb_open(tables, options, &images[i], &set->coloured[set->coloured_count], error))
            return false;
        set->coloured[set->coloured_count++].reflected = i > 0;
    }
    return true;
}

static bool add_pdb(heuristic_set *set, store_call *tables, table_source source,
                    const slide_partition *partition, bool reflected, slide_error *error) {
    unsigned groups = 0;
    for (unsigned i = 0; i < set->pdb_count; groups += set->pdbs[i++].group_count)
        if (partition_equal(&set->pdbs[i].partition, partition)) return true;
    additive_pdb *pdbs = reallocarray(set->pdbs, set->pdb_count + 1, sizeof *pdbs);
    if (!pdbs) return fail_memory(error);
    set->pdbs = pdbs;
    if (!pdb_open(tables, source, partition, pdbs, set->pdb_count, error)) return false;
    pdbs[set->pdb_count].reflected = reflected;
    return (groups + pdbs[set->pdb_count].group_count <= MOST_GROUPS &&
            ++set->pdb_count + set->coloured_count <= SLIDE_MAX_VIEWS) ||
           refuse_views(error);
}

static bool add_partition(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                          const slide_partition *partition, slide_error *error) {
    if (partition->coloured || !rules_are_usual(&set->rules))
        return add_colouring(set, tables, options, partition, error);
    if (options->textbook && options->no_build)
        return fail(error, SLIDE_ERROR_STORED,
                    "`textbook` builds its tables in memory, which `no_build` forbids");
    const table_source source = table_source_of(options);
    slide_partition reflection;
    return add_pdb(set, tables, source, partition, false, error) &&
           (options->no_reflect || !partition_reflection(partition, &reflection) ||
            add_pdb(set, tables, source, &reflection, true, error));
}

static bool add_component(heuristic *h, component c, slide_error *error) {
    return heuristic_add(h, c) ||
           fail_input(error, "together these heuristics need over %d bytes for each node", MAX_STATE_BYTES);
}

static bool check_time(const store_call *tables, const slide_solver_options *options,
                       const slide_partition *partition, slide_error *error) {
    if (!options->fast || options->no_build) return true;
    const opening_cost cost = tables_cost(tables->store, partition);
    if (!cost.missing_bytes || tables_seconds(tables, &cost) <= options->time_limit) return true;
    error_set(error, SLIDE_ERROR_STORED, "%s is missing, and would take longer to build than `fast` has",
              partition->name);
    set_remedy(tables->store, partition, NULL, error);
    return false;
}

static bool add_named(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                      const heuristic_names *names, const slide_board *goal, slide_error *error) {
    heuristic *h = &set->base;
    slide_partition partitions[MAX_PARTITIONS];
    for (size_t i = 0; i < names->partition_count; i++)
        if (!slide_partition_find(tables->store, names->partitions[i], goal->size,
                                  &(slide_goal){SLIDE_GOAL_CUSTOM, .custom = *goal}, &partitions[i], error))
            return false;
    for (size_t i = 0; i < names->kind_count; i++) {
        const char *name = names->kinds[i]->name;
        const heuristic_kind *kind = kind_under(names->kinds[i], &set->rules);
        if (!kind) return refuse_inadmissible(name, &set->rules, error);
        void *prepared = kind->prepare ? kind->prepare(h->size, h->home, error) : NULL;
        if ((kind->prepare && !prepared) || !add_component(h, component_of(kind, prepared), error))
            return free(prepared), false;
    }
    for (size_t i = 0; i < names->partition_count; i++)
        if (!check_time(tables, options, &partitions[i], error) ||
            !add_partition(set, tables, options, &partitions[i], error))
            return false;
    for (unsigned i = 0; i < set->pdb_count; i++)
        if (!add_component(h, additive_pdb_component(&set->pdbs[i]), error)) return false;
    for (unsigned i = 0; i < set->coloured_count; i++)
        if (!add_component(h, component_of(&COLOURED_PDB, &set->coloured[i]), error)) return false;
    return true;
}

bool heuristic_set_init(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const heuristic_names *names, const problem *p, slide_error *error) {
    *set = (heuristic_set){.lines = board_lines_of(p->goal.size), .rules = p->rules};
    heuristic_init(&set->base, p->goal.size, p->start.home, &set->lines, &set->rules);
    const heuristic_kind *table_free = table_free_kind(&set->rules);
    const char *name = names->automatic ? table_free->name : options->heuristic;
    text_copy_clean(set->base.name, sizeof set->base.name, name, strlen(name));
    if (names->automatic) return heuristic_add(&set->base, component_of(table_free, NULL));
    return add_named(set, tables, options, names, &p->goal, error) || (heuristic_set_free(set), false);
}

void heuristic_set_free(heuristic_set *set) {
    for (const component *c = set->base.components; c < set->base.components + set->base.count; c++)
        if (c->kind->prepare) free((void *)c->tables);
    free(set->pdbs);
    free(set->coloured);
}

/* Where single tiles are counted and all have a place, a coarse colouring often falls short of Manhattan
 * distance. */
void heuristic_set_begin_tier(const heuristic_set *set, const slide_partition *first, heuristic *h) {
    const rules *r = &set->rules;
    heuristic_init(h, set->base.size, set->base.home, &set->lines, r);
    if (r->metric == SLIDE_MULTI_TILE || !r->partial || r->blank_free || colouring_is_exact(first, r)) return;
    heuristic_add(h, component_of(&PARTIAL_MANHATTAN, NULL));
    text_append(h->name, sizeof h->name, "%s", PARTIAL_MANHATTAN.name);
}

bool heuristic_set_take(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const slide_partition *partition, slide_error *error) {
    const unsigned count = set->tier_count, first_coloured = set->coloured_count;
    assert(count < (partition->coloured ? MAX_TIERS : 1));
    set->pdb_count = 0;
    if (!add_partition(set, tables, options, partition, error))
        return set->coloured_count = first_coloured, false;
    heuristic *h = &set->tiers[count];
    heuristic_set_begin_tier(set, partition, h);
    for (unsigned i = 0; i < set->pdb_count; i++) heuristic_add(h, additive_pdb_component(&set->pdbs[i]));
    for (unsigned i = first_coloured; i < set->coloured_count; i++)
        heuristic_add(h, component_of(&COLOURED_PDB, &set->coloured[i]));
    /* The earlier colourings tend to be smaller, so they are asked last. */
    if (count && !colouring_is_exact(partition, &set->rules)) {
        memcpy(h->name, h[-1].name, sizeof h->name);
        for (const component *c = h[-1].components; c < h[-1].components + h[-1].count; c++)
            if (coloured_pdb_of(c)) heuristic_add(h, *c);
    }
    text_append(h->name, sizeof h->name, "%s%s", h->name[0] ? "," : "", partition->name);
    set->tier_count++;
    return true;
}
