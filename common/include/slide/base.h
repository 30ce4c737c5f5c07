/* What every part of libslide shares: errors, kernels and the callbacks of long calls.
 *
 * The library never prints or exits and has no mutable globals. A call that can fail returns false or
 * NULL and fills the slide_error that it was given. In every options struct, zero means the default. */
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

typedef struct {
    slide_status status;
    char message[SLIDE_MESSAGE_BYTES];
} slide_error;

/* The instruction set of the inner loops. Results do not depend on it. */
typedef enum { SLIDE_ISA_AUTO, SLIDE_ISA_PORTABLE, SLIDE_ISA_AVX2, SLIDE_ISA_AVX512 } slide_isa;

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
} slide_search_progress;

/* Any callback may be NULL. Callbacks run on the library's threads, possibly at once. */
typedef struct {
    void *context;
    bool (*cancelled)(void *context); /* polled often; once true it must stay true */
    void (*notice)(void *context, const char *text);
    void (*building)(void *context, const slide_build_progress *progress);
    void (*searching)(void *context, const slide_search_progress *progress);
} slide_monitor;

SLIDE_API const char *slide_version(void);

/* The kernel that `wanted` stands for on this processor; fails if the processor lacks it. */
SLIDE_API bool slide_isa_resolve(slide_isa wanted, slide_isa *isa, slide_error *error);

#endif
