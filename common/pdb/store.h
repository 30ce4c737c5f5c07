/* A folder of tables, and the layouts and tables opened from it. */
#pragma once

#include "base/lock.h"
#include "pdb/format.h"

#include <pthread.h>
#include <stdatomic.h>

/* What the store holds for one pattern. Entries live, and stay in place, until the store closes. */
typedef struct store_entry {
    struct store_entry *next;
    table table;           /* its image is NULL until it is opened or built */
    classic_table classic; /* likewise its distances */
    bool owns_layout;
    struct store_entry *next_mapped;
    char *file_name;                       /* of a mapped image */
    _Atomic int64_t checked_change;        /* the time of its last change that was found harmless */
    double build_seconds, classic_seconds; /* 0 if unknown */
} store_entry;

struct slide_store {
    path dir, cache_dir;
    unsigned threads;        /* for building and checking: no more than there are cores */
    unsigned search_threads; /* the default of its solvers */
    slide_isa isa;
    uint64_t memory_limit;
    slide_monitor monitor;
    pthread_mutex_t lock; /* over the entries; held for as long as a table takes to open or build */
    store_entry *entries;

    /* store_unchanged reads these without a lock, since it runs for every result. */
    store_entry *_Atomic mapped; /* the entries whose files others could change */
    size_t mapped_count;
    const char *_Atomic changed_file; /* once set, it stands until the store is closed */
    _Atomic bool lost_page;           /* see slide_store_survive_fault */
};

path store_path(const slide_store *store, const pattern *p, table_form form);
/* Waits for any other process that is making the table, in either form. */
bool store_lock_table(const slide_store *store, const pattern *p, file_lock *lock, slide_error *error);
bool store_has(const slide_store *store, const pattern *p);

/* How long a table took to build, or 0. An image depends only on its pattern, so this is kept outside it, as
 * an extended attribute, where the file system has those. */
void store_note_build_time(const output_file *file, double seconds);
double store_build_time(const slide_store *store, const pattern *p);

/* Fails if a table's file has changed since it was checked. What was found with the tables before a call that
 * succeeds can be trusted. */
bool store_unchanged(slide_store *store, slide_error *error);

/* The rest need the lock. */

/* The pattern's entry, with its layout; NULL if memory fails. */
store_entry *store_entry_for(slide_store *store, const pattern *p, slide_error *error);

/* Maps and checks a table that store_has. A compressed one is first expanded into a file beside it, else into
 * one in the cache folder, else only in memory. */
bool store_open_table(slide_store *store, store_entry *entry, slide_error *error);

/* Writes the entry's image, which is in memory, to `name` and maps that instead. */
bool store_keep_mapped(slide_store *store, store_entry *entry, const char *name, slide_error *error);

/* Fails, saying how much `what` needs, if that is more than the store may use. */
bool store_check_memory(const slide_store *store, const char *what, uint64_t bytes, slide_error *error);
