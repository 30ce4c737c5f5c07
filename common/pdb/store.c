/* A folder of tables, and the layouts and tables opened from it. */
#include "pdb/store.h"

#include "base/arguments.h"
#include "base/bytes.h"
#include "base/machine.h"
#include "base/pages.h"
#include "base/platform.h"
#include "base/text.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* Each mapped table costs a descriptor, and a system call for each result. Past this many, small ones are
 * copied. */
enum { MANY_MAPPED = 48, SMALL_TABLE_BYTES = 4 << 20 };

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static path cache_dir(void) {
    const char *cache = variable("XDG_CACHE_HOME"), *home = variable("HOME");
    return cache && *cache == '/' ? path_of("%s/slide", cache)
                                  : path_of("%s/.cache/slide", home ? home : ".");
}

slide_store *slide_store_open(const slide_store_options *options, slide_error *error) {
    const slide_store_options given = options ? *options : (slide_store_options){0};
    if (!error) return slide_store_open(options, &(slide_error){0});
    slide_isa isa;
    if (!check_reserved(&given, error) || !check_reserved(&given.monitor, error) ||
        !slide_isa_resolve(given.isa, &isa, error))
        return NULL;
    slide_store *store = malloc(sizeof *store);
    if (!store) return (void)fail_memory(error), NULL;
    const char *dir = given.dir && *given.dir ? given.dir : variable("SLIDE_PDB_DIR");
    const unsigned threads = machine_threads(given.threads), cores = machine_cores();
    *store = (slide_store){.dir = dir ? path_of("%s", dir) : cache_dir(),
                           .cache_dir = cache_dir(),
                           .threads = MIN(threads, cores),
                           .search_threads = threads,
                           .isa = isa,
                           .memory_limit = given.memory_limit,
                           .observer = {.monitor = given.monitor}};
    mutex_init(&store->build_lock);
    mutex_init(&store->list_lock);
    return store;
}

slide_store *store_open_in_memory(const slide_store *like, slide_error *error) {
    slide_store *store =
        slide_store_open(&(slide_store_options){like->dir.text, like->threads, .isa = like->isa}, error);
    if (store) store->in_memory = true;
    return store;
}

void slide_store_close(slide_store *store) {
    if (!store) return;
    /* Newest first, so a layout's owner goes after the entries that share it. */
    for (store_entry *entry = store->entries, *next; entry; entry = next) {
        next = entry->next;
        table_release(&entry->table);
        free((void *)entry->table.arrangements);
        if (entry->classic.distances)
            pages_free(entry->classic.distances, classic_bytes(entry->table.layout));
        if (entry->owns_layout) layout_free((layout *)entry->table.layout);
        mutex_destroy(&entry->lock);
        free(entry->file_name);
        free(entry);
    }
    mutex_destroy(&store->build_lock);
    mutex_destroy(&store->list_lock);
    free(store);
}

const char *slide_store_dir(const slide_store *store) { return store ? store->dir.text : ""; }

store_call store_call_begin(slide_store *store, const slide_call_options *options) {
    return (store_call){store, observer_of_call(options, &store->observer),
                        options && options->memory_limit ? options->memory_limit : store->memory_limit,
                        .team.threads = store->threads};
}

void store_call_end(store_call *call) { team_dismiss(&call->team); }

static path table_path(const path *dir, const pattern *p, const char *ending) {
    return path_of("%s/%s.%s", dir->text, pattern_name(p).text, ending);
}

path store_path(const slide_store *store, const pattern *p, table_form form) {
    return table_path(&store->dir, p, form == FORM_ZSTD ? "pdb.zst" : "pdb");
}

static bool lock_table_in(const store_call *call, const path *dir, const pattern *p, file_lock *lock,
                          slide_error *error) {
    return lock_wait(path_of("%s/%s", dir->text, pattern_name(p).text).text, &call->observer, lock, error);
}

bool store_lock_table(const store_call *call, const pattern *p, file_lock *lock, slide_error *error) {
    return lock_table_in(call, &call->store->dir, p, lock, error);
}

bool store_has(const slide_store *store, const pattern *p) {
    return file_exists(store_path(store, p, FORM_PDB).text) ||
           file_exists(store_path(store, p, FORM_ZSTD).text);
}

static const char BUILD_TIME_ATTRIBUTE[] = "user.slide.build-seconds";

void store_note_build_time(const output_file *file, double seconds) {
    platform_set_attribute(file->descriptor, BUILD_TIME_ATTRIBUTE, seconds);
}

double store_build_time(const slide_store *store, const pattern *p) {
    double seconds = 0;
    for (unsigned form = 0; form < TABLE_FORMS && seconds <= 0; form++)
        seconds = platform_attribute(store_path(store, p, (table_form)form).text, BUILD_TIME_ATTRIBUTE);
    return seconds;
}

static bool review(store_entry *entry) {
    const table *t = &entry->table;
    int64_t changed = entry->checked_change;
    const mapping_state state = mapping_review(&t->file, &changed);
    if (state != MAPPING_TOUCHED) return state == MAPPING_UNCHANGED;
    if (!format_check(t, t->image, t->file.size, NULL, &(slide_error){0})) return false;
    entry->checked_change = changed;
    return true;
}

bool store_unchanged(slide_store *store, slide_error *error) {
    for (store_entry *entry = store->mapped; entry && !store->changed_file; entry = entry->next_mapped)
        if (!review(entry)) store->changed_file = entry->file_name;
    if (store->changed_file)
        return fail(error, SLIDE_ERROR_STORED,
                    "%s changed while it was in use, so the work in hand is dropped; replace a table only "
                    "by renaming a new file over it",
                    store->changed_file);
    return !store->lost_page ||
           fail(error, SLIDE_ERROR_STORED,
                "a table in %s could not be read while it was in use, so the work in hand is dropped",
                store->dir.text);
}

bool slide_store_survive_fault(slide_store *store, void *address) {
    const store_entry *entry = store ? store->mapped : NULL;
    while (entry && (uintptr_t)address - (uintptr_t)entry->table.file.bytes >= entry->table.file.size)
        entry = entry->next_mapped;
    if (!entry) return false;
    const uintptr_t page = (uintptr_t)getpagesize();
    store->lost_page = true;
    return mmap((char *)address - (uintptr_t)address % page, page, PROT_READ,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED;
}

/* Gives the entry the image in this file, in place of any that it has. */
static bool map_table(store_call *call, store_entry *entry, const char *name, slide_error *error) {
    assert(mutex_held(&entry->lock) && !entry->open);
    slide_store *store = call->store;
    table t = table_unread(&entry->table);
    if (!format_read(&t, name, FORM_PDB, &call->team, error)) return false;
    const bool copied = store->mapped_count >= MANY_MAPPED && t.file.size <= SMALL_TABLE_BYTES;
    void *copy = copied ? pages_alloc(t.file.size) : strdup(name);
    if (!copy) return table_release(&t), fail_memory(error);
    table_release(&entry->table);
    entry->table = t;
    if (copied) {
        entry->table.image = memcpy(copy, t.image, t.file.size);
        mapping_close(&entry->table.file);
        return format_check(&t, copy, t.file.size, NULL, error) || (table_release(&entry->table), false);
    }
    entry->file_name = copy;
    entry->checked_change = t.file.changed;
    mutex_lock(&store->list_lock);
    entry->next_mapped = store->mapped;
    store->mapped = entry;
    store->mapped_count++;
    mutex_unlock(&store->list_lock);
    return true;
}

static store_entry *find_or_add(slide_store *store, const pattern *p) {
    const layout *shared = NULL;
    for (store_entry *entry = store->entries; entry; entry = entry->next) {
        const layout *l = entry->table.layout;
        if (pattern_equal(&entry->table.pattern, p)) return entry;
        if (l && size_equal(l->size, p->size) && l->tiles == bit_count(p->cells)) shared = l;
    }
    store_entry *entry = malloc(sizeof *entry);
    if (!entry) return NULL;
    const layout *l = shared || p->coloured ? shared : layout_new(p->size, bit_count(p->cells));
    *entry = (store_entry){
        .next = store->entries,
        .table = {.pattern = *p, .layout = l, .arrangements = p->coloured ? arrangements_new(p) : NULL},
        .classic = {.layout = l},
        .owns_layout = !shared};
    if (!l && !entry->table.arrangements) return free(entry), NULL;
    mutex_init(&entry->lock);
    store->entries = entry;
    return entry;
}

store_entry *store_entry_for(slide_store *store, const pattern *p, slide_error *error) {
    mutex_lock(&store->list_lock);
    store_entry *entry = find_or_add(store, p);
    mutex_unlock(&store->list_lock);
    return entry ? entry : ((void)fail_memory(error), NULL);
}

bool store_check_memory(const store_call *call, const char *what, uint64_t bytes, slide_error *error) {
    if (call->memory_limit && bytes > call->memory_limit)
        return fail(error, SLIDE_ERROR_MEMORY, "%s needs %s of memory, and the limit is %s", what,
                    bytes_text(bytes).text, bytes_text(call->memory_limit).text);
    const uint64_t available = platform_free_memory();
    return bytes <= available || fail(error, SLIDE_ERROR_MEMORY, "%s needs %s of memory, and only %s is free",
                                      what, bytes_text(bytes).text, bytes_text(available).text);
}

bool store_keep_mapped(store_call *call, store_entry *entry, const char *name, slide_error *error) {
    output_file file;
    bool ok = output_open(name, NULL, &file, error);
    if (ok && entry->build_seconds > 0) store_note_build_time(&file, entry->build_seconds);
    ok = ok && format_write(&entry->table, &file, SLIDE_COMPRESS_NONE, 0, &call->observer, error);
    output_discard(&file);
    return ok && map_table(call, entry, name, error);
}

static bool expand(store_call *call, store_entry *entry, slide_error *error) {
    table *t = &entry->table;
    const path compressed = store_path(call->store, &t->pattern, FORM_ZSTD);
    return t->image || (store_check_memory(call, compressed.text, table_image_bytes(t), error) &&
                        format_read(t, compressed.text, FORM_ZSTD, &call->team, error));
}

typedef enum { EXPANDED, NOT_HERE, EXPANSION_FAILED } expansion;

static expansion expand_into(store_call *call, store_entry *entry, const path *dir, slide_error *error) {
    const path plain = table_path(dir, &entry->table.pattern, "pdb");
    file_lock lock;
    if (!folder_create(dir->text, error) || !lock_table_in(call, dir, &entry->table.pattern, &lock, error))
        return NOT_HERE;
    expansion outcome = EXPANDED;
    /* Another process may have expanded it meanwhile. A damaged copy is written afresh. */
    if (entry->table.image || !map_table(call, entry, plain.text, error)) {
        if (!expand(call, entry, error))
            outcome = EXPANSION_FAILED;
        else if (!store_keep_mapped(call, entry, plain.text, error))
            outcome = NOT_HERE;
        else
            observer_notice(&call->observer, "expanded %s", plain.text);
    }
    lock_release(&lock);
    return outcome;
}

bool store_open_table(store_call *call, store_entry *entry, slide_error *error) {
    const path plain = store_path(call->store, &entry->table.pattern, FORM_PDB);
    entry->build_seconds = store_build_time(call->store, &entry->table.pattern);
    if (file_exists(plain.text)) return map_table(call, entry, plain.text, error);
    expansion outcome = expand_into(call, entry, &call->store->dir, error);
    if (outcome == NOT_HERE) outcome = expand_into(call, entry, &call->store->cache_dir, error);
    if (outcome != NOT_HERE) return outcome == EXPANDED;
    if (error->status == SLIDE_ERROR_CANCELLED) return false;
    observer_notice(&call->observer, "%s; expanding the table in memory", error->message);
    return expand(call, entry, error);
}
