/* A folder of tables, and the layouts and tables opened from it. */
#pragma once

#include "base/file_lock.h"
#include "base/threads.h"
#include "pdb/format.h"

/* What the store holds for one pattern. Entries live, and stay in place, until the store closes. */
typedef struct store_entry {
    struct store_entry *next;
    bool owns_layout;
    _Atomic bool open; /* whether the table has its image, which any thread may then read */
    mutex lock;        /* over the rest until then; held for as long as it takes to open or build */
    table table;
    classic_table classic;                 /* its distances are NULL until it is built */
    double build_seconds, classic_seconds; /* 0 if unknown */

    struct store_entry *next_mapped;
    char *file_name;                /* of a mapped image */
    _Atomic int64_t checked_change; /* the time of its last change that was found harmless */
} store_entry;

/* A thread takes locks in this order: an entry's, `build_lock`, a table's file lock, `list_lock`. */
struct slide_store {
    path dir, cache_dir;
    unsigned threads;        /* for building and checking: no more than there are cores */
    unsigned search_threads; /* the default of its solvers */
    slide_isa isa;
    bool in_memory; /* its tables are all built afresh, and none is written */
    uint64_t memory_limit;
    observer observer;
    mutex build_lock; /* builds take turns, since each counts on all the cores and all the free memory */

    mutex list_lock; /* for adding to these lists; reading them needs none */
    store_entry *_Atomic entries;
    store_entry *_Atomic mapped; /* the entries whose files others could change */
    _Atomic size_t mapped_count;

    const char *_Atomic changed_file; /* once set, it stands until the store is closed */
    _Atomic bool lost_page;           /* see slide_store_survive_fault */
};

/* A store with the threads and kernel of another, which keeps its tables in memory and reports to no one. */
slide_store *store_open_in_memory(const slide_store *like, slide_error *error);

/* One call's use of a store. */
typedef struct {
    slide_store *store;
    observer observer;
    uint64_t memory_limit; /* or 0 */
    team team;
    uint64_t table_ceiling; /* for notices: the most that its caller will build, or 0 */
} store_call;

/* `options` may be NULL. */
store_call store_call_begin(slide_store *store, const slide_call_options *options);
void store_call_end(store_call *call);

path store_path(const slide_store *store, const pattern *p, table_form form);
bool store_has(const slide_store *store, const pattern *p);
/* Waits for any other process that is making the table, in either form. */
bool store_lock_table(const store_call *call, const pattern *p, file_lock *lock, slide_error *error);

/* How long a table took to build, or 0. An image depends only on its pattern, so this is kept outside it, as
 * an extended attribute, where the file system has those. */
void store_note_build_time(const output_file *file, double seconds);
double store_build_time(const slide_store *store, const pattern *p);

/* Fails if a table's file has changed since it was checked. What was found with the tables before a call that
 * succeeds can be trusted. */
bool store_unchanged(slide_store *store, slide_error *error);

/* The pattern's entry, with its layout; NULL if memory fails. */
store_entry *store_entry_for(slide_store *store, const pattern *p, slide_error *error);

/* Fails, saying how much `what` needs, if that is more than the call may use. */
bool store_check_memory(const store_call *call, const char *what, uint64_t bytes, slide_error *error);

/* These two need the entry's lock. */

/* Maps and checks a table that store_has. A compressed one is first expanded into a file beside it, else into
 * one in the cache folder, else only in memory. */
bool store_open_table(store_call *call, store_entry *entry, slide_error *error);
/* Writes the entry's image, which is in memory, to `name` and maps that instead. */
bool store_keep_mapped(store_call *call, store_entry *entry, const char *name, slide_error *error);
