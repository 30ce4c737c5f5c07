/* --check-lengths: results against the lengths that the input gives. */
#pragma once

#include "base/text.h"

#include <slide/slide.h>

typedef struct {
    uint64_t agreed, differed;
    uint64_t open; /* the input's lies between what was proven and what was found */
} length_check;

/* False after complaining that the input gives none. */
bool length_is_given(const slide_entry *entry);
/* For an entry that has one. It complains of a difference, naming who `found` it. */
void length_check_add(length_check *check, const slide_entry *entry, const slide_result *result,
                      const char *found);
/* "9 the same, 1 different". */
clean_text length_check_text(const length_check *check);
