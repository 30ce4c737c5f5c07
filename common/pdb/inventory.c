/* What is in a store's folder and who needs it; and deleting what no one does. */
#include "base/arguments.h"
#include "base/text.h"
#include "pdb/catalog.h"
#include "pdb/presets.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "+([0-9])"

/* The folder may hold other programs' files, which end in .pdb too. */
static int is_table(const struct dirent *entry) {
    return entry->d_type != DT_DIR && strlen(entry->d_name) < SLIDE_NAME_BYTES &&
           fnmatch(DIGITS "x" DIGITS "_@(" DIGITS "_+([0-9-])|@(single|multi)_+([!.])).pdb?(.zst)",
                   entry->d_name, FNM_EXTMATCH) == 0;
}

static int is_record(const struct dirent *entry) {
    return entry->d_type != DT_DIR && catalog_is_record(entry->d_name);
}

typedef struct {
    struct dirent **entries;
    size_t count;
} listing;

static bool list_folder(const slide_store *store, int (*wanted)(const struct dirent *), listing *files,
                        slide_error *error) {
    *files = (listing){0};
    const int found = scandir(store->dir.text, &files->entries, wanted, versionsort);
    if (found >= 0) files->count = (size_t)found;
    return found >= 0 || errno == ENOENT || fail_errno(error, "cannot read %s", store->dir.text);
}

static void listing_free(listing *files) {
    while (files->count) free(files->entries[--files->count]);
    free(files->entries);
}

typedef struct {
    slide_stored_table *tables; /* in order of name */
    size_t table_count;
    slide_partition *kept;
    size_t kept_count;
} inventory;

static int by_name(const void *a, const void *b) {
    return strverscmp(((const slide_stored_table *)a)->name, ((const slide_stored_table *)b)->name);
}

static bool list_tables(const slide_store *store, inventory *in, slide_error *error) {
    listing files;
    if (!list_folder(store, is_table, &files, error)) return false;
    in->tables = calloc(files.count + 1, sizeof *in->tables);
    for (size_t i = 0; in->tables && i < files.count; i++) {
        const char *file = files.entries[i]->d_name;
        slide_stored_table named = {0};
        memcpy(named.name, file, strcspn(file, "."));
        if (!in->table_count || by_name(&named, &in->tables[in->table_count - 1]))
            in->tables[in->table_count++] = named;
        slide_stored_table *t = &in->tables[in->table_count - 1];
        *(strstr(file, ".zst") ? &t->zstd_bytes : &t->pdb_bytes) =
            file_bytes(path_of("%s/%s", store->dir.text, file).text);
    }
    listing_free(&files);
    if (in->tables) qsort(in->tables, in->table_count, sizeof *in->tables, by_name);
    return in->tables || fail_memory(error);
}

/* NULL if the folder lacks it, or an earlier group has it too. */
static slide_stored_table *table_of(const inventory *in, const slide_partition *partition, unsigned group) {
    if (pattern_shared(partition, group)) return NULL;
    const pattern p = projection_of(partition, group).pattern;
    slide_stored_table key;
    snprintf(key.name, sizeof key.name, "%s", pattern_name(&p).text);
    return bsearch(&key, in->tables, in->table_count, sizeof key, by_name);
}

static void claim_tables(const inventory *in, const slide_partition *partition, bool kept) {
    for (unsigned g = 0; g < partition->group_count; g++) {
        slide_stored_table *t = table_of(in, partition, g);
        if (!t) continue;
        if (!t->partition[0]) memcpy(t->partition, partition->name, sizeof t->partition);
        t->kept |= kept;
        t->partition_count += kept;
    }
}

/* A build writes its record before its tables. Listing them in the other order, it sees no table without its
 * record. */
static bool take_inventory(const slide_store *store, inventory *in, slide_error *error) {
    *in = (inventory){0};
    if (!list_tables(store, in, error) || !slide_store_list(store, &in->kept, &in->kept_count, error))
        return free(in->tables), false;
    for (size_t i = 0; i < in->kept_count; i++) claim_tables(in, &in->kept[i], true);
    return true;
}

bool slide_store_tables(const slide_store *store, slide_stored_table **tables, size_t *count,
                        slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, tables, count);
    inventory in;
    if (!take_inventory(store, &in, error)) return false;
    slide_partition preset;
    for (unsigned blank = 0; in.table_count && blank < SLIDE_MAX_TABLE_CELLS; blank++)
        for (size_t i = 0; slide_preset(i, &preset); i++)
            if (blank < slide_cells(preset.size) && partition_fit(&preset, preset.size, blank, error))
                claim_tables(&in, &preset, false);
    free(in.kept);
    *tables = in.tables;
    *count = in.table_count;
    return true;
}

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

/* An image is a copy only if no one asked for it, and if it can be had again. A table that has been dealt
 * with counts as having no image. */
static bool delete_copies(cleaning *c, slide_error *error) {
    const inventory *in = &c->inventory;
    for (unsigned round = 0; round < 2; round++)
        for (const slide_partition *kept = in->kept; kept < in->kept + in->kept_count; kept++) {
            if (!round && !catalog_keeps_images(c->call.store, kept)) continue;
            for (unsigned g = 0; g < kept->group_count; g++) {
                slide_stored_table *t = table_of(in, kept, g);
                if (!t || !t->pdb_bytes || !t->zstd_bytes) continue;
                t->pdb_bytes = 0;
                if (!round) continue;
                const pattern p = projection_of(kept, g).pattern;
                if (!c->options.dry_run && !compressed_is_whole(c, &p, error))
                    observer_notice(&c->call.observer, "%s; so its expanded copy stays", error->message);
                else if (!delete_file(c, t->name, ".pdb", error))
                    return false;
            }
        }
    return true;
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
    if (!check_reserved(&c.options, error) || !check_call_options(c.options.call, error) ||
        !take_inventory(store, &c.inventory, error))
        return false;
    c.call = store_call_begin(store, c.options.call);
    const bool ok = list_folder(store, is_record, &records, error) && clean(&c, &records, error);
    *freed_bytes = c.freed;
    store_call_end(&c.call);
    listing_free(&records);
    free(c.inventory.tables);
    free(c.inventory.kept);
    return ok;
}
