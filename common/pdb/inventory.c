/* What is in a store's folder and who needs it. */
#include "pdb/inventory.h"

#include "base/arguments.h"
#include "pdb/catalog.h"
#include "pdb/presets.h"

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

static int by_name(const void *a, const void *b) {
    return strverscmp(((const slide_stored_table *)a)->name, ((const slide_stored_table *)b)->name);
}

static bool list_tables(const slide_store *store, inventory *in, slide_error *error) {
    listing files;
    if (!folder_list(store->dir.text, is_table, &files))
        return fail_errno(error, "cannot read %s", store->dir.text);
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

slide_stored_table *inventory_table(const inventory *in, const slide_partition *partition, unsigned group) {
    if (pattern_shared(partition, group)) return NULL;
    const pattern p = projection_of(partition, group).pattern;
    slide_stored_table key;
    snprintf(key.name, sizeof key.name, "%s", pattern_name(&p).text);
    return bsearch(&key, in->tables, in->table_count, sizeof key, by_name);
}

static void claim_tables(const inventory *in, const slide_partition *partition, bool kept) {
    for (unsigned g = 0; g < partition->group_count; g++) {
        slide_stored_table *t = inventory_table(in, partition, g);
        if (!t) continue;
        if (!t->partition[0]) memcpy(t->partition, partition->name, sizeof t->partition);
        t->kept |= kept;
        t->partition_count += kept;
    }
}

/* A build writes its record before its tables. Listing them in the other order, it sees no table without its
 * record. */
bool take_inventory(const slide_store *store, const observer *o, inventory *in, slide_error *error) {
    *in = (inventory){0};
    if (!list_tables(store, in, error) || !catalog_list(store, o, &in->kept, &in->kept_count, error))
        return free(in->tables), false;
    for (size_t i = 0; i < in->kept_count; i++) claim_tables(in, &in->kept[i], true);
    return true;
}

bool slide_store_tables(const slide_store *store, slide_stored_table **tables, size_t *count,
                        slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, tables, count);
    inventory in;
    if (!take_inventory(store, NULL, &in, error)) return false;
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
