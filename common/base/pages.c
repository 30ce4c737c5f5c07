/* Large arrays, as whole pages that go back to the system when they are freed. */
#include "base/pages.h"

#include "base/platform.h"

#include <sys/mman.h>
#include <sys/param.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

/* Whole huge pages, which the system then aligns. */
static size_t mapped_bytes(size_t bytes) {
    return bytes < HUGE_PAGE_BYTES ? MAX(bytes, 1) : roundup(bytes, (size_t)HUGE_PAGE_BYTES);
}

void *pages_alloc(size_t bytes) {
    void *pages = mmap(NULL, mapped_bytes(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    if (bytes >= HUGE_PAGE_BYTES) platform_want_huge_pages(pages, mapped_bytes(bytes));
    return pages;
}

void pages_free(void *pages, size_t bytes) {
    if (pages) munmap(pages, mapped_bytes(bytes));
}

void pages_shrink(void *pages, size_t bytes, size_t kept) {
    platform_remap(pages, mapped_bytes(bytes), mapped_bytes(kept));
}
