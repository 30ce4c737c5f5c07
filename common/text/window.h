/* Stage 1: a stream as bytes that can be read by offset, so that later stages can look ahead on a pipe as
 * they would in a file. Every kind of line end arrives as '\n'. */
#pragma once

#include <slide/text.h>

#define NOTHING_HELD UINT64_MAX

typedef struct {
    FILE *file;
    bool may_stall; /* a pipe or a terminal, on which the next byte may be long in coming */
    bool ended, after_return;
    slide_error failure;
    char *bytes; /* `length` of them, from offset `base` */
    size_t length, capacity;
    uint64_t base;
    uint64_t arrived, whole_lines; /* where all that was read ends, and its last whole line */
    /* Bytes before the one last asked for are forgotten, except from this offset on. What memory should not
     * hold of those goes to a temporary file. */
    uint64_t held;
    FILE *spool;
    uint64_t spool_base, spool_end;
} window;

void window_open(window *w, FILE *file);
void window_close(window *w);

/* Holds the bytes from `offset` on, and returns what `held` is to be set back to. */
static inline uint64_t window_hold(window *w, uint64_t offset) {
    const uint64_t before = w->held;
    if (offset < before) w->held = offset;
    return before;
}

int window_fetch(window *w, uint64_t offset);

/* Waits for the byte. EOF at the end, and after a failure. */
static inline int window_byte(window *w, uint64_t offset) {
    return offset - w->base < w->length ? (unsigned char)w->bytes[offset - w->base] : window_fetch(w, offset);
}

/* Whether the line at `offset` can be read without waiting. It waits for that while `patience`, in seconds,
 * lasts, and takes the time from it. */
bool window_has_line(window *w, uint64_t offset, double *patience);
