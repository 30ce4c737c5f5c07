/* Working memory that passes from task to task and from call to call, since fresh pages cost more than an
 * easy board. */
#pragma once

#include "base/threads.h"

typedef struct scratch {
    struct scratch *next; /* in a cache */
    void *pages;
    size_t bytes;
} scratch;

/* The memory of threads that have ended. */
typedef struct {
    mutex lock;
    scratch *spare;
} scratch_cache;

void scratch_cache_init(scratch_cache *cache);
void scratch_cache_free(scratch_cache *cache);

/* At least `bytes` in `own`, which starts zeroed, or NULL. What it held before is lost. */
void *scratch_reserve(scratch *own, scratch_cache *cache, size_t bytes);
void scratch_return(scratch *own, scratch_cache *cache);
