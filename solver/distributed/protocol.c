/* The messages between the coordinator and the worker ranks. */
#include "distributed/protocol.h"

#include "base/arguments.h"
#include "heuristic/kinds/additive_pdb.h"
#include "heuristic/kinds/coloured_pdb.h"
#include "pdb/partition.h"
#include "search/ida/subtrees.h"

#include <float.h>

bool check_link(const slide_link *link, bool is_coordinator, slide_error *error) {
    if (!link->send || !link->receive) return fail_input(error, "a link needs both of its callbacks");
    if (link->rank >= link->ranks)
        return fail_input(error, "a link of %u ranks has no rank %u", link->ranks, link->rank);
    return (is_coordinator == !link->rank ||
            fail_input(error, "rank 0 solves the batch, and the others serve it")) &&
           check_reserved(link, error);
}

buffer message_begin(message_kind kind, uint64_t ticket) {
    buffer message = {0};
    put_number(&message, 1, kind);
    put_number(&message, 8, ticket);
    return message;
}

bool message_send(const slide_link *link, unsigned to, buffer message, slide_error *error) {
    const bool ok = (!message.failed || fail_memory(error)) &&
                    (link->send(link->context, to, message.bytes, message.size) ||
                     fail(error, SLIDE_ERROR_IO, "cannot send to rank %u", to));
    free(message.bytes);
    return ok;
}

void put_signature(buffer *b, const slide_solver_options *options) {
    put_text(b, slide_version());
    put_text(b, options->heuristic);
    put_settings(b, options);
    const uint8_t switches[] = {options->no_build, options->no_reflect, options->no_scout, options->fast,
                                (uint8_t)options->direction};
    put_bytes(b, switches, sizeof switches);
    put_number(b, 1, options->rules->stage);
    put_bytes(b, options->rules->alike, sizeof options->rules->alike);
    put_real(b, options->time_limit);
    put_number(b, 8, options->node_limit);
    put_number(b, 8, options->memory_limit);
}

void put_limits(buffer *b, const slide_solver_options *options) {
    put_real(b, MIN(options->time_limit, DBL_MAX));
    put_number(b, 8, options->node_limit);
    put_number(b, 8, options->memory_limit);
}

slide_call_options get_limits(cursor *c) {
    slide_call_options limits = {.time_limit = get_real(c)};
    limits.node_limit = get_number(c, 8, UINT64_MAX);
    limits.memory_limit = get_number(c, 8, UINT64_MAX);
    return limits;
}

void put_run(buffer *b, subtree_run run) {
    put_number(b, 1, run.depth);
    put_number(b, 4, run.first);
    put_number(b, 4, run.count);
}

subtree_run get_run(cursor *c) {
    subtree_run run = {.depth = (unsigned)get_number(c, 1, MAX_SUBTREE_DEPTH)};
    run.first = (uint32_t)get_number(c, 4, MAX_SUBTREES);
    run.count = (uint32_t)get_number(c, 4, MAX_SUBTREES);
    return run;
}

const slide_partition *partition_of_component(const component *c) {
    return pdb_of(c) ? &pdb_of(c)->partition : coloured_pdb_of(c) ? &coloured_pdb_of(c)->partition : NULL;
}

void put_partitions(buffer *b, const heuristic *h) {
    unsigned first = 0; /* they come last */
    while (first < h->count && !partition_of_component(&h->components[first])) first++;
    put_number(b, 1, h->count - first);
    for (unsigned i = first; i < h->count; i++) {
        const slide_partition *partition = partition_of_component(&h->components[i]);
        const uint8_t kind[] = {partition->coloured, partition->blank_free, (uint8_t)partition->metric};
        put_bytes(b, kind, sizeof kind);
        put_text(b, partition->name);
        put_number(b, 1, partition->group_count);
        put_bytes(b, partition->groups, partition->group_count * sizeof *partition->groups);
    }
}

unsigned get_partitions(cursor *c, const position *p, slide_partition partitions[SLIDE_MAX_VIEWS]) {
    const unsigned count = (unsigned)get_number(c, 1, SLIDE_MAX_VIEWS);
    for (slide_partition *partition = partitions; partition < partitions + count; partition++) {
        *partition = (slide_partition){.size = p->size, .blank = p->home};
        partition->coloured = get_number(c, 1, 1);
        partition->blank_free = get_number(c, 1, 1);
        partition->metric = (slide_metric)get_number(c, 1, SLIDE_MULTI_TILE);
        get_text(c, partition->name, sizeof partition->name);
        partition->group_count = (uint8_t)get_number(c, 1, SLIDE_MAX_GROUPS);
        for (unsigned g = 0; g < partition->group_count; g++)
            partition->groups[g] = (uint32_t)get_number(c, 4, UINT32_MAX);
        partition_place_free_blank(partition);
        c->failed |= !partition_check(partition, &(slide_error){0});
    }
    return count;
}

void put_error(buffer *b, const slide_error *error) {
    put_number(b, 1, error->status);
    if (!error->status) return;
    put_text(b, error->message);
    put_number(b, 1, error->remedy);
    const char *const texts[] = {error->partition, error->size, error->goal, error->table};
    for (size_t i = 0; i < COUNT_OF(texts); i++) put_text(b, texts[i]);
}

void get_error(cursor *c, slide_error *error) {
    *error = (slide_error){.status = (slide_status)get_number(c, 1, SLIDE_ERROR_INTERNAL)};
    if (!error->status) return;
    get_text(c, error->message, sizeof error->message);
    error->remedy = (slide_remedy)get_number(c, 1, SLIDE_VERIFY_TABLES);
    get_text(c, error->partition, sizeof error->partition);
    get_text(c, error->size, sizeof error->size);
    get_text(c, error->goal, sizeof error->goal);
    get_text(c, error->table, sizeof error->table);
}

void put_checksums(buffer *b, const slide_store *store) {
    for (const store_entry *entry = store->entries; entry; entry = entry->next) {
        if (!entry->open) continue;
        put_text(b, pattern_name(&entry->table.pattern).text);
        put_number(b, 8, format_fingerprint(&entry->table));
    }
}
