/* Making a partition's tables exist on disk in the form asked for, and saying what that takes. */
#include "base/arguments.h"
#include "base/machine.h"
#include "base/platform.h"
#include "base/text.h"
#include "builder/build.h"
#include "pdb/catalog.h"
#include "pdb/lookup.h"
#include "pdb/partition.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <zstd.h>

static bool describe(slide_store *store, const pattern *p, bool headers, slide_table_info *info,
                     slide_error *error) {
    const store_entry *entry = store_entry_for(store, p, error);
    if (!entry) return false;
    const table *t = &entry->table;
    *info = (slide_table_info){.entries = table_entries(t),
                               .image_bytes = table_image_bytes(t),
                               .build_bytes = build_table_bytes(t),
                               .pdb_bytes = file_bytes(store_path(store, p, FORM_PDB).text),
                               .zstd_bytes = file_bytes(store_path(store, p, FORM_ZSTD).text)};
    snprintf(info->name, sizeof info->name, "%s", pattern_name(p).text);
    if (!headers || !store_has(store, p)) return true;
    const table_form form = file_exists(store_path(store, p, FORM_PDB).text) ? FORM_PDB : FORM_ZSTD;
    uint8_t header[TABLE_HEADER_BYTES];
    if (!format_read_header(&entry->table, store_path(store, p, form).text, form, header, error))
        return false;
    format_histogram(header, info->histogram);
    for (unsigned distance = 0; distance <= SLIDE_MAX_DISTANCE; distance++)
        if (info->histogram[distance]) info->maximum = distance;
    return true;
}

bool slide_store_describe(slide_store *store, const slide_partition *partition, bool headers,
                          slide_table_info *tables, slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, partition, tables);
    bool ok = partition_check(partition, error);
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        ok = describe(store, &p, headers, &tables[g], error);
        tables[g].shared = pattern_shared(partition, g);
        if (!ok && error->status == SLIDE_ERROR_STORED) set_remedy(store, partition, &p, error);
    }
    return ok;
}

static table_form form_wanted(const slide_build_options *options) {
    return options->compression == SLIDE_COMPRESS_NONE ? FORM_PDB : FORM_ZSTD;
}

static bool is_wanted(const slide_partition *partition, unsigned group, const slide_build_options *options) {
    const pattern p = projection_of(partition, group).pattern;
    return !pattern_shared(partition, group) &&
           (!options->only || strcmp(options->only, pattern_name(&p).text) == 0);
}

static bool check_room(store_call *call, const slide_partition *partition, const slide_build_options *options,
                       slide_error *error) {
    uint64_t disk = 0;
    for (unsigned g = 0; g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        if (!is_wanted(partition, g, options)) continue;
        if (!options->force && file_exists(store_path(call->store, &p, form_wanted(options)).text)) continue;
        const store_entry *entry = store_entry_for(call->store, &p, error);
        if (!entry) return false;
        const table *t = &entry->table;
        const bool converted = !options->force && store_has(call->store, &p);
        if (!store_check_memory(call, partition->name,
                                converted ? table_image_bytes(t) : build_table_bytes(t), error))
            return false;
        disk += table_image_bytes(t);
    }
    const uint64_t available = folder_free_bytes(call->store->dir.text);
    return disk <= available ||
           fail(error, SLIDE_ERROR_IO, "%s needs up to %s of disk, and %s has only %s free", partition->name,
                bytes_text(disk).text, call->store->dir.text, bytes_text(available).text);
}

/* As many as memory allows, at a generous allowance for each of zstd's workers; 0 compresses on the calling
 * thread. */
static unsigned compression_threads(const store_call *call, const table *t, int level) {
    const uint64_t each = level >= 16  ? 250000000
                          : level >= 7 ? 100000000
                                       : 25000000,
                   image = table_image_bytes(t);
    const uint64_t room =
        call->memory_limit ? call->memory_limit - MIN(image, call->memory_limit) : platform_free_memory();
    return (unsigned)MIN(call->team.threads, room / each);
}

/* Builds the table, or reads its other form, and writes it. */
static bool produce(store_call *call, table *t, const slide_build_options *options, output_file *file,
                    slide_error *error) {
    const table_form form = form_wanted(options), other_form = form == FORM_PDB ? FORM_ZSTD : FORM_PDB;
    const path name = store_path(call->store, &t->pattern, form),
               other = store_path(call->store, &t->pattern, other_form);
    const bool convert = !options->force && file_exists(other.text);
    const double start = machine_seconds();
    if (!(convert ? format_read(t, other.text, other_form, &call->team, error) : build_table(call, t, error)))
        return false;
    if (!convert) store_note_build_time(file, machine_seconds() - start);
    if (!format_write(t, file, options->compression, compression_threads(call, t, options->compression),
                      &call->observer, error))
        /* Another user may have done the same work, and their file cannot be replaced. */
        return !options->force && error->status == SLIDE_ERROR_IO && file_exists(name.text);
    observer_notice(&call->observer, "%s %s (%s) in %s", convert ? "converted to" : "built", name.text,
                    bytes_text(file_bytes(name.text)).text, seconds_text(machine_seconds() - start).text);
    return !options->force || file_remove(other.text, error); /* it may be the damaged one */
}

static bool save_table(store_call *call, const pattern *p, const slide_build_options *options,
                       slide_error *error) {
    const store_entry *entry = store_entry_for(call->store, p, error);
    if (!entry) return false;
    table t = table_unread(&entry->table);
    const path name = store_path(call->store, p, form_wanted(options));
    file_lock lock = {0};
    output_file file = {0};
    bool ok = (!options->force && file_exists(name.text)) || store_lock_table(call, p, &lock, error);
    if (ok && !options->force && file_exists(name.text)) { /* perhaps only since we began to wait */
        for (unsigned form = 0; ok && form < TABLE_FORMS; form++, table_release(&t)) {
            const path stored = store_path(call->store, p, (table_form)form);
            ok = !file_exists(stored.text) ||
                 format_read(&t, stored.text, (table_form)form, &call->team, error);
        }
        if (ok)
            observer_notice(&call->observer, "%s exists and is whole%s", name.text,
                            options->compression > 0 ? "; `force` writes it at this level" : "");
    } else if (ok) {
        ok = output_open(name.text, NULL, &file, error) && produce(call, &t, options, &file, error);
    }
    output_discard(&file);
    lock_release(&lock);
    table_release(&t);
    return ok;
}

static bool save_partition(store_call *call, const slide_partition *partition,
                           const slide_build_options *options, slide_error *error) {
    const char *dir = call->store->dir.text;
    folder_sweep(dir, "");
    /* The record comes first, so that the tables of a build that stops halfway can be listed and removed.
     * Mending one table is no request to keep the partition. */
    bool ok = check_room(call, partition, options, error) && folder_create(dir, error) &&
              ((options->only && options->force) || catalog_keep(call, partition, options, error));
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        ok = !is_wanted(partition, g, options) || save_table(call, &p, options, error);
        if (!ok && error->status == SLIDE_ERROR_STORED) set_remedy(call->store, partition, &p, error);
    }
    return ok;
}

bool slide_store_build(slide_store *store, const slide_partition *partition,
                       const slide_build_options *options, slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, partition);
    const slide_build_options given = options ? *options : (slide_build_options){0};
    if (!check_reserved(&given, error) || !check_call_options(given.call, error) ||
        !partition_check(partition, error))
        return false;
    if (given.compression < SLIDE_COMPRESS_NONE || given.compression > ZSTD_maxCLevel())
        return fail_input(error, "zstd has no level %d", given.compression);
    unsigned wanted = 0;
    for (unsigned g = 0; g < partition->group_count; g++) wanted += is_wanted(partition, g, &given);
    if (!wanted) return fail_input(error, "%s has no table %.60s", partition->name, given.only);
    store_call call = store_call_begin(store, given.call);
    if (!mutex_lock_patiently(&store->build_lock, &call.observer, error)) return false;
    const bool ok = save_partition(&call, partition, &given, error);
    mutex_unlock(&store->build_lock);
    store_call_end(&call);
    return ok;
}
