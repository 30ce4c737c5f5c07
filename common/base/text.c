/* Small pieces of text for messages. */
#include "base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

static short_text scaled(double value, const char *const units[5]) {
    unsigned unit = 0;
    for (; value >= 999.5 && unit < 4; unit++) value /= 1000;
    short_text out;
    snprintf(out.text, sizeof out.text, "%.*f%s", unit && value < 99.95 ? 1 : 0, value, units[unit]);
    return out;
}

short_text bytes_text(uint64_t bytes) {
    return scaled((double)bytes, (const char *const[]){" B", " kB", " MB", " GB", " TB"});
}

short_text count_text(double count) {
    short_text out;
    if (count >= 1e15) return snprintf(out.text, sizeof out.text, "%.1e", count), out;
    return scaled(count, (const char *const[]){"", " k", " M", " G", " T"});
}

short_text seconds_text(double seconds) {
    short_text out;
    if (seconds < 100) return scaled(seconds * 1e6, (const char *const[]){" us", " ms", " s", "", ""});
    const unsigned long whole = (unsigned long)seconds;
    if (whole < 3600)
        snprintf(out.text, sizeof out.text, "%lu min %lu s", whole / 60, whole % 60);
    else
        snprintf(out.text, sizeof out.text, "%lu h %lu min", whole / 3600, whole / 60 % 60);
    return out;
}

short_text rough_time_text(double seconds) {
    static const struct {
        double seconds;
        const char *name;
    } units[] = {{1e-3, "ms"},    {1, "s"},        {60, "minutes"},
                 {3600, "hours"}, {86400, "days"}, {31557600, "years"}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= (unit ? 1.5 : 1) * units[unit + 1].seconds) unit++;
    const double count = fmax(seconds / units[unit].seconds, 0.1);
    short_text out;
    snprintf(out.text, sizeof out.text,
             count < 9.95  ? "%.1f %s"
             : count < 1e4 ? "%.0f %s"
                           : "%.0e %s",
             count, units[unit].name);
    return out;
}

void text_append(char *buffer, size_t bytes, const char *format, ...) {
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, bytes - used, format, arguments);
    va_end(arguments);
}

/* The bytes of the character at `c`, in valid UTF-8, if it steers a terminal or reorders a line; else 0. */
static size_t steering_bytes(const unsigned char *c) {
    if (*c < ' ' || *c == 0x7F) return 1;
    if ((*c == 0xC2 && c[1] < 0xA0) || (*c == 0xD8 && c[1] == 0x9C)) return 2; /* U+0080-9F, U+061C */
    const unsigned code = *c == 0xE2 ? 0x2000 | (c[1] & 0x3FU) << 6 | (c[2] & 0x3FU) : 0;
    return code == 0x200E || code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
                   (code >= 0x2066 && code <= 0x2069)
               ? 3
               : 0;
}

void text_copy_clean(char *to, size_t bytes, const char *from, size_t length) {
    size_t kept = MIN(length, bytes - 1);
    while (kept && kept < length && (from[kept] & 0xC0) == 0x80) kept--;
    json_t *valid = json_stringn(from, kept);
    for (const unsigned char *c = (const unsigned char *)from, *end = c + kept; c < end;) {
        const size_t replaced = valid || *c < 0x80 ? steering_bytes(c) : 1;
        *to++ = (char)(replaced ? '?' : *c);
        c += MAX(replaced, 1);
    }
    *to = 0;
    json_decref(valid);
}

clean_text cleaned(const char *text) {
    clean_text out;
    text_copy_clean(out.text, sizeof out.text, text, strlen(text));
    return out;
}

bool text_is_formula(const char *text, size_t length) {
    size_t first = 0;
    while (first < length && (text[first] == ' ' || text[first] == '\'')) first++;
    return first < length && text[first] && strchr("=+-@\t\r", text[first]);
}

/* Levenshtein's distance, ignoring case, over at most the first 63 letters of `b`. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[64] = {0};
    const size_t length = strnlen(b, COUNT_OF(row) - 1);
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replace =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            const size_t skip = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    return row[length];
}

suggestion suggestion_for(const char *typed) {
    return (suggestion){.typed = typed, .distance = strlen(typed) / 4 + 2 + (strlen(typed) > 2)};
}

void suggestion_offer(suggestion *s, const char *name) { suggestion_offer_as(s, name, name); }

void suggestion_offer_as(suggestion *s, const char *synonym, const char *name) {
    const size_t distance = edit_distance(s->typed, synonym);
    if (distance >= s->distance) return;
    s->distance = distance;
    snprintf(s->nearest, sizeof s->nearest, "%s", name);
}

void suggestion_append(const suggestion *s, const char *prefix, slide_error *error) {
    if (s->nearest[0]) error_append(error, "; did you mean '%s%s'?", prefix, s->nearest);
}
