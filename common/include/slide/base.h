/* What every part of libslide shares: errors, kernels, and the limits and callbacks of long calls.
 *
 * The library never prints or exits and has no mutable globals. A call that can fail returns false or NULL
 * and fills its slide_error, which may be NULL. Every call checks its arguments; one without a slide_error
 * answers a bad argument with false, NULL or empty text, or does nothing.
 *
 * In every options struct, zero means the default, so start from `= {0}`. Later versions put new fields where
 * `reserved` is, and no struct changes its size. */
#ifndef SLIDE_BASE_H
#define SLIDE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SLIDE_API extern "C" __attribute__((visibility("default")))
#else
#define SLIDE_API __attribute__((visibility("default")))
#endif

typedef enum {
    SLIDE_OK,
    SLIDE_ERROR_INPUT,  /* a bad argument, board or partition */
    SLIDE_ERROR_STORED, /* a table or checkpoint is missing, damaged or mismatched */
    SLIDE_ERROR_IO,
    SLIDE_ERROR_MEMORY,
    SLIDE_ERROR_CANCELLED,
    SLIDE_ERROR_INTERNAL /* a self-check failed: a solution did not replay */
} slide_status;

enum { SLIDE_MESSAGE_BYTES = 1024, SLIDE_MAX_THREADS = 1024 };

/* What would cure an error. */
typedef enum {
    SLIDE_NO_REMEDY,
    SLIDE_BUILD_TABLES,  /* slide_store_build */
    SLIDE_REBUILD_TABLE, /* the same, with `force` and `only` */
    SLIDE_VERIFY_TABLES  /* a deep slide_store_verify, to find the table that is wrong */
} slide_remedy;

typedef struct {
    slide_status status;
    char message[SLIDE_MESSAGE_BYTES]; /* names an option as `no_build` */
    slide_remedy remedy;
    /* For a build: the partition, size and goal as they would be typed, and the table to rebuild. */
    char partition[128], size[8], goal[128], table[128];
    uint64_t reserved[8];
} slide_error;

/* The instruction set of the inner loops. Results do not depend on it. */
typedef enum {
    SLIDE_ISA_AUTO,
    SLIDE_ISA_PORTABLE,
    SLIDE_ISA_AVX2,
    SLIDE_ISA_AVX512,
    SLIDE_ISA_NEON
} slide_isa;

typedef struct {
    const char *table;
    unsigned level;   /* the distance just finished */
    uint64_t reached; /* entries at that distance or less */
    uint64_t entries;
} slide_build_progress;

typedef struct {
    const char *id;       /* the board's */
    unsigned bound;       /* of the current iteration */
    unsigned lower_bound; /* proven */
    unsigned best;        /* the shortest solution so far, or 0 */
    uint64_t generated;
    double seconds;
    double share;        /* of the current iteration that is done, 0 to 1; negative if unknown */
    double seconds_left; /* estimated, for the current iteration; negative if unknown */
    /* The same for the whole proof that `best` is optimal. Finding a shorter solution makes that much
     * smaller. */
    double proof_share, proof_seconds_left;
} slide_search_progress;

/* Any callback may be NULL. Callbacks run on the library's threads, possibly at once. Other threads may wait
 * for one, so it must be quick, and must not call the library. */
typedef struct {
    void *context;
    /* Polled often, on the calling thread too. Once true it must stay true until the call returns. */
    bool (*cancelled)(void *context);
    void (*notice)(void *context, const char *text);
    void (*building)(void *context, const slide_build_progress *progress);
    void (*searching)(void *context, const slide_search_progress *progress);
    /* An error that the call goes on in spite of. Without this callback, `notice` gets its message. */
    void (*warning)(void *context, const slide_error *error);
    uint64_t reserved[8];
} slide_monitor;

/* Limits and callbacks for one call. They reach the tables that it builds or waits for, and a call that they
 * stop leaves its solver and store ready for the next. */
typedef struct {
    double timeout;    /* seconds for the whole call, tables included */
    double time_limit; /* this and the next two replace the solver's or the store's, unless they are 0 */
    uint64_t node_limit, memory_limit;
    /* Its callbacks replace those of the solver and the store, but their `cancelled` holds as well. */
    slide_monitor monitor;
    uint64_t reserved[16];
} slide_call_options;

SLIDE_API const char *slide_version(void);

/* The kernel that `wanted` stands for on this processor; fails if the processor lacks it. */
SLIDE_API bool slide_isa_resolve(slide_isa wanted, slide_isa *isa, slide_error *error);

#endif
