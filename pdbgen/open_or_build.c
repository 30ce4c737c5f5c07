/* Getting a partition's tables ready for a search: opening those that exist and building the rest. */
#include "open_or_build.h"

#include "base/bytes.h"
#include "base/machine.h"
#include "base/text.h"
#include "builder/build.h"
#include "pdb/lookup.h"
#include "pdb/partition.h"

#include <sys/param.h>

/* Rough rates on one core, for `auto` to weigh a table against more search. */
static const double CHECK_SECONDS_PER_BYTE = 1e-10, EXPAND_SECONDS_PER_BYTE = 3e-9,
                    BUILD_SECONDS_PER_BYTE = 2e-8, LAYOUT_SECONDS_PER_SET = 6e-8, MARGIN = 1.5;

static const double COLOURED_SECONDS_PER_BYTE[] = {[SLIDE_SINGLE_TILE] = 8e-8, [SLIDE_MULTI_TILE] = 4e-8};

static bool is_open(const slide_store *store, const pattern *p) {
    for (const store_entry *entry = store->entries; entry; entry = entry->next)
        if (entry->open && pattern_equal(&entry->table.pattern, p)) return true;
    return false;
}

bool tables_are_open(const slide_store *store, const slide_partition *partition) {
    for (unsigned g = 0; g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        if (!is_open(store, &p)) return false;
    }
    return true;
}

static double group_bytes(const pattern *p, double *sets) {
    const unsigned cells = slide_cells(p->size), tiles = bit_count(p->cells);
    double placements = 1;
    *sets = 1;
    for (unsigned i = 0; i < tiles; i++) {
        placements *= cells - i;
        *sets *= (double)(cells - i) / (i + 1);
    }
    /* Regions for each set: about 1.7 for 7 tiles on 5x5 and 2.7 for 8 on 4x4. */
    return placements * (1 + 7.5 * tiles * tiles / (cells * cells)) / 8;
}

static void add_cost(const slide_store *store, const slide_partition *partition, const pattern *p,
                     opening_cost *cost) {
    double sets = 0;
    const double bytes =
        p->coloured ? partition_arrangements(partition) * (double)coloured_row_bytes(slide_cells(p->size))
                    : group_bytes(p, &sets);
    cost->open_seconds += sets * LAYOUT_SECONDS_PER_SET + bytes * CHECK_SECONDS_PER_BYTE;
    if (file_exists(store_path(store, p, FORM_PDB).text)) return;
    if (store_has(store, p)) {
        cost->open_seconds += bytes * EXPAND_SECONDS_PER_BYTE;
        return;
    }
    cost->build_seconds +=
        bytes * (p->coloured ? COLOURED_SECONDS_PER_BYTE[p->metric] : BUILD_SECONDS_PER_BYTE);
    cost->missing_bytes += (uint64_t)bytes;
    cost->build_memory = MAX(cost->build_memory, (uint64_t)((p->coloured ? 2 : 3) * bytes));
}

opening_cost tables_cost(const slide_store *store, const slide_partition *partition) {
    opening_cost cost = {0};
    for (unsigned g = 0; g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        if (!pattern_shared(partition, g) && !is_open(store, &p)) add_cost(store, partition, &p, &cost);
    }
    return cost;
}

double tables_seconds(const store_call *call, const opening_cost *cost) {
    return MARGIN * (cost->open_seconds + cost->build_seconds) / call->team.threads;
}

uint64_t open_table_bytes(const slide_store *store) {
    uint64_t bytes = 0;
    for (const store_entry *entry = store->entries; entry; entry = entry->next)
        if (entry->open) bytes += table_image_bytes(&entry->table);
    return bytes;
}

static bool build_image(store_call *call, const slide_partition *partition, store_entry *entry,
                        slide_error *error) {
    table *t = &entry->table;
    if (!store_check_memory(call, partition->name, build_table_bytes(t), error)) return false;
    char total[96] = "";
    if (call->table_ceiling)
        text_append(total, sizeof total, "; auto's total is then %s, of at most %s",
                    bytes_text(open_table_bytes(call->store) + table_image_bytes(t)).text,
                    bytes_text(call->table_ceiling).text);
    observer_notice(&call->observer, "building a table of %s (%s%s): %s", partition->name,
                    bytes_text(table_image_bytes(t)).text, total,
                    store_path(call->store, &t->pattern, FORM_PDB).text);
    const double start = machine_seconds();
    if (!build_table(call, t, error)) return false;
    entry->build_seconds = machine_seconds() - start;
    return true;
}

/* The partition is not recorded: the folder keeps by name only what it was asked to build. */
static bool write_image(store_call *call, store_entry *entry, slide_error *error) {
    const table *t = &entry->table;
    slide_error unkept;
    if (folder_create(call->store->dir.text, &unkept) &&
        store_keep_mapped(call, entry, store_path(call->store, &t->pattern, FORM_PDB).text, &unkept))
        return true;
    if (!t->image) return *error = unkept, false;
    observer_notice(&call->observer, "%s; the table stays in memory for this run", unkept.message);
    return true;
}

/* Builds the table, unless another process has by the time that it is this one's turn. */
static bool build_into_folder(store_call *call, const slide_partition *partition, store_entry *entry,
                              slide_error *error) {
    const slide_store *store = call->store;
    folder_sweep(store->dir.text, "");
    folder_create(store->dir.text,
                  &(slide_error){0}); /* for the lock; a failure shows when the table is written */
    file_lock lock = {0};
    const bool ok = store_lock_table(call, &entry->table.pattern, &lock, error) &&
                    (store_has(store, &entry->table.pattern) ||
                     (build_image(call, partition, entry, error) && write_image(call, entry, error)));
    lock_release(&lock);
    return ok;
}

static bool build_in_turn(store_call *call, const slide_partition *partition, store_entry *entry,
                          slide_error *error) {
    if (!mutex_lock_patiently(&call->store->build_lock, &call->observer, error)) return false;
    const bool ok = (call->store->in_memory ? build_image : build_into_folder)(call, partition, entry, error);
    mutex_unlock(&call->store->build_lock);
    return ok;
}

static bool get_packed(store_call *call, const slide_partition *partition, store_entry *entry, bool may_build,
                       slide_error *error) {
    const pattern *p = &entry->table.pattern;
    if (!entry->table.image && (call->store->in_memory || !store_has(call->store, p))) {
        if (!may_build) {
            error_set(error, SLIDE_ERROR_STORED, "%s is missing", store_path(call->store, p, FORM_PDB).text);
            set_remedy(call->store, partition, NULL, error);
            return false;
        }
        if (!build_in_turn(call, partition, entry, error)) return false;
    }
    entry->open = entry->table.image || store_open_table(call, entry, error);
    if (!entry->open && error->status == SLIDE_ERROR_STORED) set_remedy(call->store, partition, p, error);
    return entry->open;
}

static bool get_classic(store_call *call, const slide_partition *partition, store_entry *entry,
                        slide_error *error) {
    if (entry->classic.distances) return true;
    const layout *l = entry->table.layout;
    if (!mutex_lock_patiently(&call->store->build_lock, &call->observer, error)) return false;
    bool ok = store_check_memory(call, partition->name, build_classic_bytes(l), error);
    if (ok)
        observer_notice(&call->observer, "building a classic table of %s (%s) in memory", partition->name,
                        bytes_text(classic_bytes(l)).text);
    const double start = machine_seconds();
    ok = ok && build_classic(call, &entry->table, &entry->classic, error);
    entry->classic_seconds = machine_seconds() - start;
    mutex_unlock(&call->store->build_lock);
    return ok;
}

bool open_or_build(store_call *call, const slide_partition *partition, table_source source,
                   const store_entry **entries, slide_error *error) {
    for (unsigned g = 0; g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        store_entry *entry = store_entry_for(call->store, &p, error);
        if (!entry || !mutex_lock_patiently(&entry->lock, &call->observer, error)) return false;
        const bool ok = source == TABLES_CLASSIC
                            ? get_classic(call, partition, entry, error)
                            : get_packed(call, partition, entry, source == TABLES_BUILT_IF_MISSING, error);
        mutex_unlock(&entry->lock);
        if (!ok) return false;
        entries[g] = entry;
    }
    return true;
}
