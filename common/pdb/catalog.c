/* The partitions that a store keeps by name. */
#include "pdb/catalog.h"

#include "base/arguments.h"
#include "base/text.h"
#include "pdb/partition.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>

static path record_path(const slide_store *store, const slide_partition *partition) {
    return path_of("%s/%s.%ux%u.%u.partition", store->dir.text, partition->name, partition->size.width,
                   partition->size.height, partition->blank);
}

static const char IMAGES_NOTE[] = "# uncompressed\n";

static bool write_record(const slide_store *store, const slide_partition *partition, bool images,
                         slide_error *error) {
    char drawing[DRAWING_BYTES + sizeof IMAGES_NOTE];
    partition_draw(partition, drawing);
    if (images) text_append(drawing, sizeof drawing, "%s", IMAGES_NOTE);
    return file_write(record_path(store, partition).text, drawing, strlen(drawing), NULL, error);
}

bool catalog_keeps_images(const slide_store *store, const slide_partition *partition) {
    mapping file;
    if (!mapping_open(record_path(store, partition).text, &file, &(slide_error){0})) return false;
    const bool noted = file.bytes && memmem(file.bytes, file.size, IMAGES_NOTE, strlen(IMAGES_NOTE));
    mapping_close(&file);
    return noted;
}

bool catalog_keep(const store_call *call, const slide_partition *partition,
                  const slide_build_options *options, slide_error *error) {
    const slide_store *store = call->store;
    const bool had_images = catalog_keeps_images(store, partition);
    bool images = options->compression == SLIDE_COMPRESS_NONE;
    slide_partition old;
    const bool known = partition_read_file(record_path(store, partition).text, &old, error);
    if (known && partition_equal(&old, partition)) {
        images |= had_images && !options->force; /* which leaves only the form that it builds */
        if (images == had_images) return true;
    } else if (known) {
        partition_name_by_content(&old);
        if (!write_record(store, &old, had_images, error)) return false;
        observer_notice(&call->observer, "%s had other groups; they are now kept as %s", partition->name,
                        old.name);
    }
    /* In a shared folder, another user's may have come first, and cannot be replaced. */
    return write_record(store, partition, images, error) ||
           (partition_read_file(record_path(store, partition).text, &old, &(slide_error){0}) &&
            partition_equal(&old, partition));
}

int catalog_is_record(const struct dirent *entry) {
    return entry->d_type != DT_DIR &&
           fnmatch("?*.+([0-9])x+([0-9]).+([0-9]).partition", entry->d_name, FNM_EXTMATCH) == 0;
}

static bool read_record(const slide_store *store, const char *file, slide_partition *partition,
                        slide_error *error) {
    if (!partition_read_file(path_of("%s/%s", store->dir.text, file).text, partition, error)) return false;
    size_t length = strlen(file);
    for (unsigned dots = 0; dots < 3;) dots += file[--length] == '.';
    snprintf(partition->name, sizeof partition->name, "%.*s", (int)length, file);
    if (partition_check(partition, error)) return true;
    error_prepend(error, "%s/%s: ", store->dir.text, file);
    return false;
}

bool catalog_list(const slide_store *store, const observer *o, slide_partition **partitions, size_t *count,
                  slide_error *error) {
    *partitions = NULL;
    *count = 0;
    listing files;
    if (!folder_list(store->dir.text, catalog_is_record, &files))
        return errno == ENOTDIR || fail_errno(error, "cannot read %s", store->dir.text);
    *partitions = calloc(files.count + 1, sizeof **partitions);
    for (size_t i = 0; *partitions && i < files.count; i++) {
        slide_error damage;
        if (read_record(store, files.entries[i]->d_name, *partitions + *count, &damage))
            ++*count;
        else
            observer_notice(o, "%s; it is left out, and can be deleted", damage.message);
    }
    listing_free(&files);
    return *partitions || fail_memory(error);
}

bool slide_store_list(const slide_store *store, slide_partition **partitions, size_t *count,
                      slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, partitions, count);
    return catalog_list(store, &store->observer, partitions, count, error);
}

static bool needed(const pattern *p, const slide_partition *partitions, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (unsigned g = 0; g < partitions[i].group_count; g++) {
            const pattern other = projection_of(&partitions[i], g).pattern;
            if (pattern_equal(p, &other)) return true;
        }
    return false;
}

bool slide_store_remove(slide_store *store, const slide_partition *partition, uint64_t *freed_bytes,
                        slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, partition, freed_bytes);
    *freed_bytes = 0;
    slide_partition *kept = NULL;
    size_t count = 0, others = 0;
    if (!partition_check(partition, error) || !slide_store_list(store, &kept, &count, error)) return false;
    for (size_t i = 0; i < count; i++)
        if (strcmp(kept[i].name, partition->name) != 0 || !partition_equal(&kept[i], partition))
            kept[others++] = kept[i];
    bool ok = true;
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        for (unsigned form = 0; ok && form < TABLE_FORMS && !needed(&p, kept, others); form++) {
            const path file = store_path(store, &p, (table_form)form);
            *freed_bytes += file_bytes(file.text);
            ok = file_remove(file.text, error);
        }
    }
    free(kept);
    if (others < count) return ok && file_remove(record_path(store, partition).text, error);
    return ok && (*freed_bytes || fail_input(error, "%s keeps no partition %s, nor a table for it alone",
                                             store->dir.text, partition->name));
}
