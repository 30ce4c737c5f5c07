/* Deleting the files of a store's folder that no one has asked to keep. */
#include "base/arguments.h"
#include "base/text.h"
#include "pdb/catalog.h"
#include "pdb/inventory.h"

#include <stdlib.h>

typedef struct {
    store_call call;
    slide_clean_options options;
    inventory inventory;
    uint64_t freed;
} cleaning;

static bool delete_file(cleaning *c, const char *name, const char *ending, slide_error *error) {
    const path file = path_of("%s/%s%s", c->call.store->dir.text, name, ending);
    const bool exists = file_exists(file.text);
    const uint64_t bytes = file_bytes(file.text);
    if (observer_cancelled(&c->call.observer)) return fail_cancelled(error);
    if (!c->options.dry_run && !file_remove(file.text, error)) return false;
    if (exists)
        observer_notice(&c->call.observer, "%s %s (%s)", c->options.dry_run ? "would delete" : "deleted",
                        file.text, bytes_text(bytes).text);
    c->freed += bytes;
    return true;
}

static bool compressed_is_whole(cleaning *c, const pattern *p, slide_error *error) {
    const store_entry *entry = store_entry_for(c->call.store, p, error);
    if (!entry) return false;
    table t = table_unread(&entry->table);
    const path name = store_path(c->call.store, p, FORM_ZSTD);
    const bool whole = store_check_memory(&c->call, name.text, table_image_bytes(&t), error) &&
                       format_read(&t, name.text, FORM_ZSTD, &c->call.team, error);
    table_release(&t);
    return whole;
}

/* Deletes those of the partition's images that can be had again, unless they are settled. */
static bool delete_copies_of(cleaning *c, const slide_partition *partition, bool *settled,
                             slide_error *error) {
    for (unsigned g = 0; g < partition->group_count; g++) {
        const slide_stored_table *t = inventory_table(&c->inventory, partition, g);
        if (!t || !t->pdb_bytes || !t->zstd_bytes || settled[t - c->inventory.tables]) continue;
        settled[t - c->inventory.tables] = true;
        const pattern p = projection_of(partition, g).pattern;
        if (!c->options.dry_run && !compressed_is_whole(c, &p, error))
            observer_notice(&c->call.observer, "%s; so its expanded copy stays", error->message);
        else if (!delete_file(c, t->name, ".pdb", error))
            return false;
    }
    return true;
}

/* An image that any partition was asked for is no copy. */
static bool delete_copies(cleaning *c, slide_error *error) {
    const inventory *in = &c->inventory;
    bool *settled = calloc(in->table_count + 1, sizeof *settled);
    if (!settled) return fail_memory(error);
    for (const slide_partition *kept = in->kept; kept < in->kept + in->kept_count; kept++) {
        if (!catalog_keeps_images(c->call.store, kept)) continue;
        for (unsigned g = 0; g < kept->group_count; g++) {
            const slide_stored_table *t = inventory_table(in, kept, g);
            if (t) settled[t - in->tables] = true;
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < in->kept_count; i++) ok = delete_copies_of(c, &in->kept[i], settled, error);
    free(settled);
    return ok;
}

static bool clean(cleaning *c, const listing *records, slide_error *error) {
    const inventory *in = &c->inventory;
    const char *dir = c->call.store->dir.text;
    if (!c->options.all && records->count > in->kept_count)
        return fail(
            error, SLIDE_ERROR_STORED,
            "a partition in %s cannot be read, and any table may be one that it needs; mend or delete "
            "that file first",
            dir);
    c->freed = folder_abandoned_bytes(dir);
    if (!c->options.dry_run) folder_sweep(dir, "");
    bool ok = true;
    for (const slide_stored_table *t = in->tables; ok && t < in->tables + in->table_count; t++)
        ok = (t->kept && !c->options.all) ||
             (delete_file(c, t->name, ".pdb", error) && delete_file(c, t->name, ".pdb.zst", error));
    for (size_t i = 0; ok && c->options.all && i < records->count; i++)
        ok = delete_file(c, records->entries[i]->d_name, "", error);
    return ok && (c->options.all || delete_copies(c, error));
}

bool slide_store_clean(slide_store *store, const slide_clean_options *options, uint64_t *freed_bytes,
                       slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, freed_bytes);
    cleaning c = {.options = options ? *options : (slide_clean_options){0}};
    listing records;
    *freed_bytes = 0;
    if (!check_reserved(&c.options, error) || !check_call_options(c.options.call, error)) return false;
    c.call = store_call_begin(store, c.options.call);
    if (!take_inventory(store, &c.call.observer, &c.inventory, error)) return false;
    const bool ok = (folder_list(store->dir.text, catalog_is_record, &records) ||
                     fail_errno(error, "cannot read %s", store->dir.text)) &&
                    clean(&c, &records, error);
    *freed_bytes = c.freed;
    store_call_end(&c.call);
    listing_free(&records);
    free(c.inventory.tables);
    free(c.inventory.kept);
    return ok;
}
