/* The heuristics that are ready for one board size and goal. */
#include "solve/heuristic_set.h"

#include "base/bytes.h"
#include "base/text.h"
#include "pdb/partition.h"

enum { MOST_GROUPS = 256 };

unsigned heuristic_set_find(const heuristic_set *set, const slide_partition *partition) {
    unsigned i = 0;
    while (i < set->pdb_count && !partition_equal(&set->pdbs[i]->partition, partition)) i++;
    return i;
}

static bool add_pdb(heuristic_set *set, store_call *tables, table_source source,
                    const slide_partition *partition, bool reflected, slide_error *error) {
    if (heuristic_set_find(set, partition) < set->pdb_count) return true;
    const store_entry *entries[SLIDE_MAX_GROUPS];
    if (!open_or_build(tables, partition, source, entries, error)) return false;
    additive_pdb *pdb = malloc(sizeof *pdb);
    if (!pdb) return fail_memory(error);
    additive_pdb_init(pdb, tables->store, partition, entries, source == TABLES_CLASSIC);
    pdb->reflected = reflected;
    unsigned groups = pdb->group_count;
    for (unsigned i = 0; i < set->pdb_count; i++) groups += set->pdbs[i]->group_count;
    if (set->pdb_count == SLIDE_MAX_VIEWS || groups > MOST_GROUPS) {
        free(pdb);
        return fail_input(error, "partitions and their reflections are limited to %d, with %d groups in all",
                          SLIDE_MAX_VIEWS, MOST_GROUPS);
    }
    set->pdbs[set->pdb_count] = pdb;
    set->pdb_count++;
    return true;
}

bool heuristic_set_add(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                       const slide_partition *partition, slide_error *error) {
    if (options->textbook && options->no_build)
        return fail(error, SLIDE_ERROR_STORED,
                    "`textbook` builds its tables in memory, which `no_build` forbids");
    const table_source source = options->textbook   ? TABLES_CLASSIC
                                : options->no_build ? TABLES_EXISTING
                                                    : TABLES_BUILT_IF_MISSING;
    slide_partition reflection;
    return add_pdb(set, tables, source, partition, false, error) &&
           (options->no_reflect || !partition_reflection(partition, &reflection) ||
            add_pdb(set, tables, source, &reflection, true, error));
}

static bool add_component(heuristic *h, component c, slide_error *error) {
    return heuristic_add(h, c) ||
           fail_input(error, "together these heuristics need over %d bytes for each node", MAX_STATE_BYTES);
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
        const heuristic_kind *kind = names->kinds[i];
        void *prepared = kind->prepare ? kind->prepare(h->size, h->home, error) : NULL;
        if ((kind->prepare && !prepared) || !add_component(h, component_of(kind, prepared), error))
            return free(prepared), false;
    }
    for (size_t i = 0; i < names->partition_count; i++)
        if (!heuristic_set_add(set, tables, options, &partitions[i], error)) return false;
    for (unsigned i = 0; i < set->pdb_count; i++)
        if (!add_component(h, additive_pdb_component(set->pdbs[i]), error)) return false;
    return true;
}

bool heuristic_set_init(heuristic_set *set, store_call *tables, const slide_solver_options *options,
                        const heuristic_names *names, const slide_board *goal, slide_error *error) {
    *set = (heuristic_set){.lines = board_lines_of(goal->size)};
    heuristic_init(&set->base, goal->size, board_blank(goal), &set->lines);
    const char *name = names->automatic ? LINEAR_CONFLICT.name : options->heuristic;
    text_copy_clean(set->base.name, sizeof set->base.name, name, strlen(name));
    if (names->automatic) return heuristic_add(&set->base, component_of(&LINEAR_CONFLICT, NULL));
    return add_named(set, tables, options, names, goal, error) || (heuristic_set_free(set), false);
}

void heuristic_set_free(heuristic_set *set) {
    for (const component *c = set->base.components; c < set->base.components + set->base.count; c++)
        if (c->kind->prepare) free((void *)c->tables);
    for (unsigned i = 0; i < set->pdb_count; i++) free(set->pdbs[i]);
}

void heuristic_set_choose(const heuristic_set *set, pdb_choice choice, heuristic *h) {
    assert(!(choice & ~all_pdbs(set->pdb_count)));
    *h = set->base;
    if (!choice) return;
    h->count = h->state_bytes = 0;
    h->name[0] = 0;
    for (const char *last = ""; choice; choice &= choice - 1) {
        const additive_pdb *pdb = set->pdbs[lowest_bit(choice)];
        heuristic_add(h, additive_pdb_component(pdb));
        if (strcmp(last, pdb->partition.name) != 0)
            text_append(h->name, sizeof h->name, "%s%s", *last ? "," : "", pdb->partition.name);
        last = pdb->partition.name;
    }
}
