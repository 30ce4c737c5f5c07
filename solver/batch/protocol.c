/* The messages between rank 0, which has the batch, and the ranks that serve it. */
#include "batch/protocol.h"

#include "base/error.h"
#include "pdb/partition.h"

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
    const uint8_t switches[] = {options->no_build, options->no_reflect, options->no_scout};
    put_bytes(b, switches, sizeof switches);
    put_real(b, options->time_limit);
    put_number(b, 8, options->node_limit);
    put_number(b, 8, options->memory_limit);
}

void put_views(buffer *b, const heuristic *h) {
    put_number(b, 1, h->view_count);
    for (unsigned i = 0; i < h->view_count; i++) {
        const slide_partition *partition = &h->views[i]->partition;
        put_text(b, partition->name);
        put_number(b, 1, partition->group_count);
        put_bytes(b, partition->groups, partition->group_count * sizeof *partition->groups);
    }
}

unsigned get_views(cursor *c, const position *p, slide_partition partitions[SLIDE_MAX_VIEWS]) {
    const unsigned count = (unsigned)get_number(c, 1, SLIDE_MAX_VIEWS);
    for (slide_partition *partition = partitions; partition < partitions + count; partition++) {
        *partition = (slide_partition){.size = p->size, .blank = p->home};
        get_text(c, partition->name, sizeof partition->name);
        partition->group_count = (uint8_t)get_number(c, 1, SLIDE_MAX_GROUPS);
        for (unsigned g = 0; g < partition->group_count; g++)
            partition->groups[g] = (uint32_t)get_number(c, 4, UINT32_MAX);
        c->failed |= !partition_check(partition, &(slide_error){0});
    }
    return count;
}

bool put_inventory(buffer *b, slide_store *store, bool wait) {
    if (wait ? pthread_mutex_lock(&store->lock) : pthread_mutex_trylock(&store->lock)) return false;
    for (const store_entry *entry = store->entries; entry; entry = entry->next) {
        if (!entry->table.image) continue;
        put_text(b, pattern_name(&entry->table.pattern).text);
        put_number(b, 8, format_fingerprint(&entry->table));
    }
    pthread_mutex_unlock(&store->lock);
    return true;
}
