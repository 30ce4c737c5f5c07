/* Large arrays, as whole pages that go back to the system when they are freed. */
#pragma once

#include <stddef.h>

/* Zeroed memory, on huge pages where it is large enough and the system allows. NULL if there is none. */
void *pages_alloc(size_t bytes);
void pages_free(void *pages, size_t bytes);
/* Gives back all but the first `kept` bytes, which is their size from then on. */
void pages_shrink(void *pages, size_t bytes, size_t kept);
