/* What the libFuzzer targets share. */
#pragma once

#include <slide/slide.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition) {
    if (!condition) abort();
}

/* A copy with `spare` zero bytes after it. */
static inline void *copy_of(const uint8_t *data, size_t size, size_t spare) {
    void *copy = calloc(size + spare, 1);
    require(copy);
    return memcpy(copy, data, size);
}
