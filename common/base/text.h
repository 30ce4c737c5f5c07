/* Small pieces of text for messages. */
#pragma once

#include "base/error.h"

/* Returned by value, so that `bytes_text(n).text` can be an argument of printf. */
typedef struct {
    char text[32];
} short_text;

/* "196 MB", in powers of 1000. */
short_text bytes_text(uint64_t bytes);
/* "12.3 M". */
short_text count_text(double count);
/* "850 us", "4.2 s", "3 h 20 min". */
short_text seconds_text(double seconds);

/* Appends to the string in a buffer of `bytes`, cutting what does not fit. */
PRINTF_LIKE(3, 4) void text_append(char *buffer, size_t bytes, const char *format, ...);

/* Finds, among the names offered to it, the one that a mistyped word most likely meant. */
typedef struct {
    const char *typed;
    size_t distance;
    char nearest[128];
} suggestion;

suggestion suggestion_for(const char *typed);
void suggestion_offer(suggestion *s, const char *name);
/* Appends "; did you mean ...?" if some name was near enough. */
void suggestion_append(const suggestion *s, const char *prefix, slide_error *error);
