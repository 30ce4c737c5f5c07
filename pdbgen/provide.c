/* Getting a partition's tables ready for a search: opening those that exist and building the rest. */
#include "provide.h"

#include "base/bytes.h"
#include "base/machine.h"
#include "base/text.h"
#include "build.h"
#include "pdb/catalog.h"

#include <sys/param.h>

/* Rough rates on one core, for `auto` to weigh a table against more search. */
static const double CHECK_SECONDS_PER_BYTE = 1e-10, EXPAND_SECONDS_PER_BYTE = 3e-9,
                    BUILD_SECONDS_PER_BYTE = 2e-8, LAYOUT_SECONDS_PER_SET = 6e-8;

static bool is_open(const slide_store *store, const pattern *p) {
    for (const store_entry *entry = store->entries; entry; entry = entry->next)
        if (entry->table.image && pattern_equal(&entry->table.pattern, p)) return true;
    return false;
}

static void add_cost(const slide_store *store, const pattern *p, provision_cost *cost) {
    const unsigned cells = slide_cells(p->size), tiles = bit_count(p->cells);
    double placements = 1, sets = 1;
    for (unsigned i = 0; i < tiles; i++) {
        placements *= cells - i;
        sets *= (double)(cells - i) / (i + 1);
    }
    /* Regions for each set: about 1.7 for 7 tiles on 5x5 and 2.7 for 8 on 4x4. */
    const double regions = 1 + 7.5 * tiles * tiles / (cells * cells), bytes = placements * regions / 8;
    cost->open_seconds += sets * LAYOUT_SECONDS_PER_SET + bytes * CHECK_SECONDS_PER_BYTE;
    if (file_exists(store_path(store, p, FORM_PDB).text)) return;
    if (store_has(store, p)) {
        cost->open_seconds += bytes * EXPAND_SECONDS_PER_BYTE;
        return;
    }
    cost->build_seconds += bytes * BUILD_SECONDS_PER_BYTE;
    cost->missing_bytes += (uint64_t)bytes;
    cost->build_memory = MAX(cost->build_memory, (uint64_t)(3 * bytes));
}

provision_cost provide_cost(slide_store *store, const slide_partition *partition) {
    provision_cost cost = {0};
    pthread_mutex_lock(&store->lock);
    for (unsigned g = 0; g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        if (!pattern_shared(partition, g) && !is_open(store, &p)) add_cost(store, &p, &cost);
    }
    pthread_mutex_unlock(&store->lock);
    return cost;
}

uint64_t provided_bytes(slide_store *store) {
    uint64_t bytes = 0;
    pthread_mutex_lock(&store->lock);
    for (const store_entry *entry = store->entries; entry; entry = entry->next)
        if (entry->table.image) bytes += table_image_bytes(entry->table.layout);
    pthread_mutex_unlock(&store->lock);
    return bytes;
}

static bool build_and_keep(slide_store *store, const slide_partition *partition, store_entry *entry,
                           slide_error *error) {
    table *t = &entry->table;
    const path name = store_path(store, &t->pattern, FORM_PDB);
    if (!store_check_memory(store, partition->name, build_table_bytes(t->layout), error)) return false;
    monitor_notice(&store->monitor, "building a table of %s (%s): %s", partition->name,
                   bytes_text(table_image_bytes(t->layout)).text, name.text);
    const double start = machine_seconds();
    if (!build_table(store, t, error)) return false;
    entry->build_seconds = machine_seconds() - start;
    slide_error unkept;
    if (folder_create(store->dir.text, &unkept) && catalog_keep(store, partition, &unkept) &&
        store_keep_mapped(store, entry, name.text, &unkept))
        return true;
    if (!t->image) return *error = unkept, false;
    monitor_notice(&store->monitor, "%s; the table stays in memory for this run", unkept.message);
    return true;
}

static bool provide_packed(slide_store *store, const slide_partition *partition, store_entry *entry,
                           bool may_build, slide_error *error) {
    const pattern *p = &entry->table.pattern;
    if (entry->table.image) return true;
    if (!store_has(store, p)) {
        if (!may_build) {
            error_set(error, SLIDE_ERROR_STORED, "%s is missing", store_path(store, p, FORM_PDB).text);
            catalog_advise(store, partition, NULL, error);
            return false;
        }
        folder_sweep(store->dir.text, "");
        folder_create(store->dir.text,
                      &(slide_error){0}); /* for the lock; a failure shows when the table is kept */
        file_lock lock;
        if (!store_lock_table(store, p, &lock, error)) return false;
        const bool built_meanwhile = store_has(store, p);
        const bool ok = built_meanwhile || build_and_keep(store, partition, entry, error);
        lock_release(&lock);
        if (!built_meanwhile) return ok;
    }
    if (store_open_table(store, entry, error)) return true;
    if (error->status == SLIDE_ERROR_STORED) catalog_advise(store, partition, p, error);
    return false;
}

static bool provide_classic(slide_store *store, const slide_partition *partition, store_entry *entry,
                            slide_error *error) {
    if (entry->classic.distances) return true;
    const layout *l = entry->table.layout;
    if (!store_check_memory(store, partition->name, build_classic_bytes(l), error)) return false;
    monitor_notice(&store->monitor, "building a classic table of %s (%s) in memory", partition->name,
                   bytes_text(classic_bytes(l)).text);
    const double start = machine_seconds();
    if (!build_classic(store, &entry->table, &entry->classic, error)) return false;
    entry->classic_seconds = machine_seconds() - start;
    return true;
}

bool provide(slide_store *store, const slide_partition *partition, provision how, const store_entry **entries,
             slide_error *error) {
    bool ok = true;
    pthread_mutex_lock(&store->lock);
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        store_entry *entry = store_entry_for(store, &p, error);
        entries[g] = entry;
        ok = entry && (how == PROVIDE_CLASSIC
                           ? provide_classic(store, partition, entry, error)
                           : provide_packed(store, partition, entry, how == PROVIDE_BUILDING, error));
    }
    pthread_mutex_unlock(&store->lock);
    return ok;
}
