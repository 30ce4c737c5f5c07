/* Partitions, and the store that builds, keeps and checks their tables. */
#ifndef SLIDE_TABLES_H
#define SLIDE_TABLES_H

#include <slide/rules.h>

enum {
    SLIDE_MAX_TABLE_CELLS = 32,
    SLIDE_MAX_GROUP_TILES = 8,
    SLIDE_MAX_GROUPS = SLIDE_MAX_TABLE_CELLS - 1,
    SLIDE_MAX_DISTANCE = 254,
    SLIDE_NAME_BYTES = 128,
    SLIDE_PATH_BYTES = 4096,
    SLIDE_COMPRESS_NONE = -1
};

/* Disjoint groups of tiles, each tile named by its cell in the goal.
 *
 * Usually each group has a table, and their values add. A *colouring* has one table for the whole board
 * instead, in which the tiles of a group are alike, and so are those in no group. Its groups may have any
 * size. */
typedef struct {
    char name[SLIDE_NAME_BYTES];
    slide_size size;
    uint8_t blank; /* the blank's cell in the goal */
    uint8_t group_count;
    uint32_t groups[SLIDE_MAX_GROUPS]; /* bit c stands for cell c */
    bool coloured;
    bool blank_free; /* of a colouring: the blank may end in any cell that is in no group, and `blank` is the
                        last of those */
    slide_metric metric; /* of a colouring's distances */
    uint64_t reserved[3];
} slide_partition;

/* A folder of tables, and the tables opened from it. Several threads may use one store at once. */
typedef struct slide_store slide_store;

typedef struct {
    const char *dir; /* default: $SLIDE_PDB_DIR, else $XDG_CACHE_HOME/slide, else ~/.cache/slide */
    unsigned threads;
    slide_isa isa;
    uint64_t memory_limit; /* bytes that a build may use; default: the memory that is free */
    slide_monitor monitor;
    uint64_t reserved[16];
} slide_store_options;

typedef struct {
    int compression;  /* a zstd level, or SLIDE_COMPRESS_NONE for the image that is mapped in place */
    bool force;       /* build what exists again */
    const char *only; /* the name of the one table to build, as in slide_table_info; default: all */
    const slide_call_options *call; /* may be NULL */
    uint64_t reserved[16];
} slide_build_options;

/* What is known of one group's table. All groups of a colouring share one. */
typedef struct {
    char name[SLIDE_NAME_BYTES]; /* the file's, less ".pdb" or ".pdb.zst" */
    uint64_t entries;
    uint64_t image_bytes;
    uint64_t build_bytes;           /* memory needed to build it */
    uint64_t pdb_bytes, zstd_bytes; /* on disk; 0 where that form is absent */
    bool shared;                    /* an earlier group of the partition has the same table */
    unsigned maximum;               /* this and the histogram are 0 unless the table is on disk */
    uint64_t histogram[SLIDE_MAX_DISTANCE + 1];
    uint64_t reserved[8];
} slide_table_info;

/* A table in the folder, in either form or both. */
typedef struct {
    char name[SLIDE_NAME_BYTES];
    uint64_t pdb_bytes, zstd_bytes;   /* 0 where that form is absent */
    bool kept;                        /* whether a kept partition needs it */
    char partition[SLIDE_NAME_BYTES]; /* the first that does; else a preset that has it; else empty */
    unsigned partition_count;         /* of the kept ones that need it */
    uint64_t reserved[8];
} slide_stored_table;

typedef struct {
    bool all;                       /* the kept partitions and their tables too */
    bool dry_run;                   /* count the bytes, and delete nothing */
    const slide_call_options *call; /* its monitor is told of each file. May be NULL */
    uint64_t reserved[16];
} slide_clean_options;

/* Touches nothing on disk. `options` may be NULL. */
SLIDE_API slide_store *slide_store_open(const slide_store_options *options, slide_error *error);
SLIDE_API void slide_store_close(slide_store *store);
SLIDE_API const char *slide_store_dir(const slide_store *store);

/* Tables are mapped, so one whose file shrinks raises SIGBUS, as any mapped file does. A handler of that
 * signal may pass the address here, and return if this succeeds, as it does only for this store's open
 * tables. Every call that uses the store's tables then fails with SLIDE_ERROR_STORED, as it does once a
 * table's file has been written to. */
SLIDE_API bool slide_store_survive_fault(slide_store *store, void *address);

/* The built-in partitions, drawn for the blank-first goal. Returns false past the last. */
SLIDE_API bool slide_preset(size_t index, slide_partition *partition);
/* The publication that a preset comes from. NULL for one that is this project's own, or for no preset. */
SLIDE_API const char *slide_preset_publication(const char *name);

/* Reads `spec` as a preset, "default", a name kept in the store, a partition file or typed groups such as
 * "1,2,3/4,5" or a typed colouring such as "multi:aab/ab_", and fits it to the goal. `size` may be 0x0 where
 * `spec` or the goal tells it. */
SLIDE_API bool slide_partition_find(const slide_store *store, const char *spec, slide_size size,
                                    const slide_goal *goal, slide_partition *partition, slide_error *error);

/* A goal with the blank where the partition has it: a standard one where there is one. */
SLIDE_API void slide_partition_goal(const slide_partition *partition, slide_goal *goal);

/* Writes the groups, or the colouring, as they would be typed for this goal, and returns `text`. */
SLIDE_API const char *slide_partition_format(const slide_partition *partition, const slide_board *goal,
                                             char text[SLIDE_NAME_BYTES]);

/* Makes the groups the colours of a table in this metric. Fails if that would be too large, and on a preset
 * or a colouring, whose name has a meaning already. */
SLIDE_API bool slide_partition_colour(slide_partition *partition, slide_metric metric, slide_error *error);
/* Gives the partition a name under which it can be kept; fails on one that is reserved or unusable. */
SLIDE_API bool slide_partition_rename(slide_partition *partition, const char *name, slide_error *error);

/* Fills one element of `tables` for each group. With `headers`, it reads the histograms of the tables on
 * disk, and fails on a header that is damaged. */
SLIDE_API bool slide_store_describe(slide_store *store, const slide_partition *partition, bool headers,
                                    slide_table_info *tables, slide_error *error);

/* Builds or converts the partition's tables, and keeps the partition under its name. */
SLIDE_API bool slide_store_build(slide_store *store, const slide_partition *partition,
                                 const slide_build_options *options, slide_error *error);

/* Checks the checksums of every stored form; `deep` also recomputes every distance. */
SLIDE_API bool slide_store_verify(slide_store *store, const slide_partition *partition, bool deep,
                                  slide_error *error);
SLIDE_API bool slide_store_verify_with(slide_store *store, const slide_partition *partition, bool deep,
                                       const slide_call_options *call, slide_error *error);

/* The kept partitions in order of name, in an array that the caller passes to free(). */
SLIDE_API bool slide_store_list(const slide_store *store, slide_partition **partitions, size_t *count,
                                slide_error *error);

/* Every table in the folder, likewise. Those that a solver has built belong to no kept partition. */
SLIDE_API bool slide_store_tables(const slide_store *store, slide_stored_table **tables, size_t *count,
                                  slide_error *error);

/* Deletes what slide_store_build was not asked for: tables that no kept partition needs, expanded copies, and
 * what killed processes left. It touches no file of another kind. `options` may be NULL. */
SLIDE_API bool slide_store_clean(slide_store *store, const slide_clean_options *options,
                                 uint64_t *freed_bytes, slide_error *error);

/* Forgets a partition if it is kept, and deletes those of its tables that no other kept one needs. */
SLIDE_API bool slide_store_remove(slide_store *store, const slide_partition *partition, uint64_t *freed_bytes,
                                  slide_error *error);

/* Writes each group's classic table into `dir` as a NumPy file, and a JSON file that describes them;
 * docs/tables.md gives the index. A colouring has none. */
SLIDE_API bool slide_store_export(slide_store *store, const slide_partition *partition,
                                  const slide_board *goal, const char *dir, slide_error *error);
SLIDE_API bool slide_store_export_with(slide_store *store, const slide_partition *partition,
                                       const slide_board *goal, const char *dir,
                                       const slide_call_options *call, slide_error *error);

#endif
