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
/* For a forecast: "20 s", "3.5 hours", "2e+09 years". */
short_text rough_time_text(double seconds);

/* Appends to the string in a buffer of `bytes`, cutting what does not fit. */
PRINTF_LIKE(3, 4) void text_append(char *buffer, size_t bytes, const char *format, ...);

/* Copies users' text, cut to fit, so that it stays text on a terminal and in a page: controls, marks that
 * reorder a line, and bytes that are not UTF-8 become '?'. */
void text_copy_clean(char *to, size_t bytes, const char *from, size_t length);

/* The same, to be an argument of printf. */
typedef struct {
    char text[4096];
} clean_text;

clean_text cleaned(const char *text);

/* Whether a spreadsheet would run the text as a formula, or would once it had dropped its apostrophes. */
bool text_is_formula(const char *text, size_t length);

/* Unlike those of <ctype.h>, these mean the same in every locale. */
static inline bool ascii_digit(char c) { return c >= '0' && c <= '9'; }
static inline char ascii_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }
static inline bool ascii_letter(char c) { return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z'; }

/* Whether the text is `small`, which is in small letters, in any case. */
static inline bool ascii_equal(const char *text, size_t length, const char *small) {
    size_t same = 0;
    while (same < length && small[same] && ascii_lower(text[same]) == small[same]) same++;
    return same == length && !small[same];
}

/* Finds, among the names offered to it, the one that a mistyped word most likely meant. */
typedef struct {
    const char *typed;
    size_t distance;
    char nearest[128];
} suggestion;

suggestion suggestion_for(const char *typed);
void suggestion_offer(suggestion *s, const char *name);
/* Offers `name` to a word that is near its `synonym`. */
void suggestion_offer_as(suggestion *s, const char *synonym, const char *name);
/* Appends "; did you mean ...?" if some name was near enough. */
void suggestion_append(const suggestion *s, const char *prefix, slide_error *error);
