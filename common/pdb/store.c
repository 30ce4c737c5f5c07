/* A folder of tables, and the layouts and tables opened from it. */
#include "pdb/store.h"

#include "base/bytes.h"
#include "base/machine.h"
#include "base/text.h"

#include <dirent.h>
#include <fnmatch.h>
#include <sys/xattr.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static path cache_dir(void) {
    const char *cache = variable("XDG_CACHE_HOME"), *home = variable("HOME");
    return cache ? path_of("%s/slide", cache) : path_of("%s/.cache/slide", home ? home : ".");
}

slide_store *slide_store_open(const slide_store_options *options, slide_error *error) {
    const slide_store_options given = options ? *options : (slide_store_options){0};
    slide_isa isa;
    if (!slide_isa_resolve(given.isa, &isa, error)) return NULL;
    slide_store *store = malloc(sizeof *store);
    if (!store) return (void)fail_memory(error), NULL;
    const char *dir = given.dir && *given.dir ? given.dir : variable("SLIDE_PDB_DIR");
    *store = (slide_store){.dir = dir ? path_of("%s", dir) : cache_dir(),
                           .cache_dir = cache_dir(),
                           .threads = machine_threads(given.threads),
                           .isa = isa,
                           .memory_limit = given.memory_limit,
                           .monitor = given.monitor,
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    return store;
}

void slide_store_close(slide_store *store) {
    if (!store) return;
    /* Newest first, so a layout's owner goes after the entries that share it. */
    for (store_entry *entry = store->entries, *next; entry; entry = next) {
        next = entry->next;
        table_release(&entry->table);
        pages_free(entry->classic.distances, classic_bytes(entry->table.layout));
        if (entry->owns_layout) layout_free((layout *)entry->table.layout);
        free(entry);
    }
    pthread_mutex_destroy(&store->lock);
    free(store);
}

const char *slide_store_dir(const slide_store *store) { return store->dir.text; }

static path table_path(const path *dir, const pattern *p, const char *ending) {
    return path_of("%s/%s.%s", dir->text, pattern_name(p).text, ending);
}

path store_path(const slide_store *store, const pattern *p, table_form form) {
    return table_path(&store->dir, p, form == FORM_ZSTD ? "pdb.zst" : "pdb");
}

path store_draft_path(const slide_store *store, const pattern *p) {
    return table_path(&store->dir, p, "slide-tmp");
}

bool store_has(const slide_store *store, const pattern *p) {
    return file_exists(store_path(store, p, FORM_PDB).text) ||
           file_exists(store_path(store, p, FORM_ZSTD).text);
}

static const char BUILD_TIME_ATTRIBUTE[] = "user.slide.build-seconds";

void store_note_build_time(const draft *file, double seconds) {
    fsetxattr(file->descriptor, BUILD_TIME_ATTRIBUTE, &seconds, sizeof seconds, 0);
}

double store_build_time(const slide_store *store, const pattern *p) {
    double seconds = 0;
    for (unsigned form = 0; form < TABLE_FORMS; form++)
        if (getxattr(store_path(store, p, (table_form)form).text, BUILD_TIME_ATTRIBUTE, &seconds,
                     sizeof seconds) == sizeof seconds)
            return seconds;
    return 0;
}

void store_sweep(const slide_store *store) {
    DIR *folder = opendir(store->dir.text);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        draft file;
        slide_error unused;
        if (fnmatch("*.slide-tmp", entry->d_name, 0) == 0 &&
            draft_try(path_of("%s/%s", store->dir.text, entry->d_name).text, &file, &unused) == DRAFT_HELD)
            draft_discard(&file);
    }
    closedir(folder);
}

store_entry *store_entry_for(slide_store *store, const pattern *p, slide_error *error) {
    const layout *shared = NULL;
    for (store_entry *entry = store->entries; entry; entry = entry->next) {
        const layout *l = entry->table.layout;
        if (pattern_equal(&entry->table.pattern, p)) return entry;
        if (size_equal(l->size, p->size) && l->tiles == bit_count(p->cells)) shared = l;
    }
    store_entry *entry = malloc(sizeof *entry);
    const layout *l = shared || !entry ? shared : layout_new(p->size, bit_count(p->cells));
    if (!entry || !l) {
        free(entry);
        return (void)fail_memory(error), NULL;
    }
    *entry = (store_entry){.next = store->entries,
                           .table = {.pattern = *p, .layout = l},
                           .classic = {.layout = l},
                           .owns_layout = !shared};
    return store->entries = entry;
}

bool store_check_memory(const slide_store *store, const char *what, uint64_t bytes, slide_error *error) {
    if (store->memory_limit && bytes > store->memory_limit)
        return fail(error, SLIDE_ERROR_MEMORY, "%s needs %s of memory, and the limit is %s", what,
                    bytes_text(bytes).text, bytes_text(store->memory_limit).text);
    const uint64_t available = machine_free_memory();
    return bytes <= available || fail(error, SLIDE_ERROR_MEMORY, "%s needs %s of memory, and only %s is free",
                                      what, bytes_text(bytes).text, bytes_text(available).text);
}

bool store_keep_mapped(slide_store *store, store_entry *entry, draft *file, const char *name,
                       slide_error *error) {
    table mapped = entry->table;
    if (!format_write(&entry->table, file, SLIDE_COMPRESS_NONE, store->threads, &store->monitor, error) ||
        !draft_commit(file, name, error) || !format_read(&mapped, name, FORM_PDB, store->threads, error))
        return false;
    table_release(&entry->table);
    entry->table = mapped;
    return true;
}

static bool expand(slide_store *store, store_entry *entry, slide_error *error) {
    table *t = &entry->table;
    const path compressed = store_path(store, &t->pattern, FORM_ZSTD);
    return t->image || (store_check_memory(store, compressed.text, table_image_bytes(t->layout), error) &&
                        format_read(t, compressed.text, FORM_ZSTD, store->threads, error));
}

typedef enum { EXPANDED, NOT_HERE, EXPANSION_FAILED } expansion;

static expansion expand_into(slide_store *store, store_entry *entry, const path *dir, slide_error *error) {
    const path plain = table_path(dir, &entry->table.pattern, "pdb");
    draft file;
    if (!folder_create(dir->text, error) ||
        !draft_open(table_path(dir, &entry->table.pattern, "slide-tmp").text, &store->monitor, &file, error))
        return NOT_HERE;
    expansion outcome = EXPANDED;
    /* Another process may have expanded it meanwhile. A damaged copy is written afresh. */
    if (entry->table.image || !format_read(&entry->table, plain.text, FORM_PDB, store->threads, error)) {
        if (!expand(store, entry, error))
            outcome = EXPANSION_FAILED;
        else if (!store_keep_mapped(store, entry, &file, plain.text, error))
            outcome = NOT_HERE;
        else
            monitor_notice(&store->monitor, "expanded %s", plain.text);
    }
    draft_discard(&file);
    return outcome;
}

bool store_open_table(slide_store *store, store_entry *entry, slide_error *error) {
    const path plain = store_path(store, &entry->table.pattern, FORM_PDB);
    entry->build_seconds = store_build_time(store, &entry->table.pattern);
    if (file_exists(plain.text))
        return format_read(&entry->table, plain.text, FORM_PDB, store->threads, error);
    expansion outcome = expand_into(store, entry, &store->dir, error);
    if (outcome == NOT_HERE) outcome = expand_into(store, entry, &store->cache_dir, error);
    if (outcome != NOT_HERE) return outcome == EXPANDED;
    if (error->status == SLIDE_ERROR_CANCELLED) return false;
    monitor_notice(&store->monitor, "%s; expanding the table in memory", error->message);
    return expand(store, entry, error);
}
