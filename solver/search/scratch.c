/* Working memory that passes from task to task and from call to call. */
#include "search/scratch.h"

#include "base/pages.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    HEADROOM_BYTES = 4 << 20, /* so that the next bound seldom needs new pages */
    MOST_KEPT_BYTES = 32 << 20
};

void scratch_cache_init(scratch_cache *cache) {
    mutex_init(&cache->lock);
    cache->spare = NULL;
}

static scratch take_spare(scratch_cache *cache) {
    mutex_lock(&cache->lock);
    scratch *spare = cache->spare;
    const scratch taken = spare ? *spare : (scratch){0};
    cache->spare = taken.next;
    mutex_unlock(&cache->lock);
    free(spare);
    return taken;
}

void scratch_cache_free(scratch_cache *cache) {
    for (scratch spare; (spare = take_spare(cache)).pages;) pages_free(spare.pages, spare.bytes);
    mutex_destroy(&cache->lock);
}

void *scratch_reserve(scratch *own, scratch_cache *cache, size_t bytes) {
    if (!own->pages) *own = take_spare(cache);
    if (bytes <= own->bytes) return own->pages;
    pages_free(own->pages, own->bytes);
    bytes += MIN(bytes / 2, HEADROOM_BYTES);
    own->pages = pages_alloc(bytes);
    own->bytes = own->pages ? bytes : 0;
    return own->pages;
}

void scratch_return(scratch *own, scratch_cache *cache) {
    scratch *spare = own->pages && own->bytes <= MOST_KEPT_BYTES ? malloc(sizeof *spare) : NULL;
    if (spare) {
        mutex_lock(&cache->lock);
        *spare = (scratch){cache->spare, own->pages, own->bytes};
        cache->spare = spare;
        mutex_unlock(&cache->lock);
    } else {
        pages_free(own->pages, own->bytes);
    }
    *own = (scratch){0};
}
