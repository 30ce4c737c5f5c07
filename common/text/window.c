/* A stream as bytes that can be read by offset. */
#include "text/window.h"

#include "base/error.h"
#include "base/machine.h"
#include "base/platform.h"
#include "base/stream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FIRST_CAPACITY = 4096, USUAL_CAPACITY = 1 << 16, LARGEST_CAPACITY = 4 * SLIDE_MAX_LINE_BYTES };

void window_open(window *w, FILE *file) {
    *w = (window){.file = file, .may_stall = stream_may_stall(file), .held = NOTHING_HELD};
}

void window_close(window *w) {
    free(w->bytes);
    if (w->spool) fclose(w->spool);
}

static bool fail_spool(window *w) {
    return fail_errno(&w->failure, "cannot keep the input in a temporary file");
}

/* Copies the buffer to the spool, which goes on from its last bytes if they join these. */
static bool spill(window *w) {
    if (!w->spool && !(w->spool = tmpfile())) return fail_spool(w);
    if (w->base > w->spool_end) w->spool_base = w->base;
    w->spool_end = MAX(w->spool_end, w->base + w->length);
    return (fseeko(w->spool, (off_t)(w->base - w->spool_base), SEEK_SET) == 0 &&
            fwrite(w->bytes, 1, w->length, w->spool) == w->length && fflush(w->spool) == 0) ||
           fail_spool(w);
}

/* Frees the end of a full buffer, in which the bytes from `offset` on must stay. */
static bool make_room(window *w, uint64_t offset) {
    uint64_t first_kept = MAX(w->base, MIN(w->held, offset));
    const bool crowded = first_kept - w->base < w->capacity / 2;
    if (w->capacity < (crowded ? LARGEST_CAPACITY : USUAL_CAPACITY)) {
        const size_t capacity = MAX(2 * w->capacity, FIRST_CAPACITY);
        char *larger = realloc(w->bytes, capacity);
        if (!larger) return fail_memory(&w->failure);
        w->bytes = larger;
        w->capacity = capacity;
        return true;
    }
    if (crowded || w->held < w->base) {
        if (!spill(w)) return false;
        first_kept = offset;
    }
    w->length -= first_kept - w->base;
    memmove(w->bytes, w->bytes + (first_kept - w->base), w->length);
    w->base = first_kept;
    return true;
}

static void read_spool(window *w) {
    const uint64_t offset = w->base + w->length;
    const size_t wanted = MIN(w->capacity - w->length, w->spool_end - offset);
    if (fseeko(w->spool, (off_t)(offset - w->spool_base), SEEK_SET) == 0 &&
        fread(w->bytes + w->length, 1, wanted, w->spool) == wanted)
        w->length += wanted;
    else
        (void)fail_spool(w);
}

static void read_stream(window *w) {
    char *fresh = w->bytes + w->length;
    const size_t room = w->capacity - w->length;
    size_t count = fread(fresh, 1, w->may_stall ? 1 : room, w->file);
    if (count && w->may_stall)
        count += fread(fresh + 1, 1, MIN(room - 1, platform_buffered_bytes(w->file)), w->file);
    if (!count && ferror(w->file)) error_set_errno(&w->failure, "cannot read");
    w->ended = !count;
    for (size_t i = 0; i < count; i++) {
        const char c = fresh[i];
        if (c != '\n' || !w->after_return) w->bytes[w->length++] = (char)(c == '\r' ? '\n' : c);
        if (c == '\n' || c == '\r') w->whole_lines = w->base + w->length;
        w->after_return = c == '\r';
    }
    w->arrived = w->base + w->length;
}

/* Adds to the buffer, which comes to reach at least to `offset`. False if there is no more. */
static bool read_on(window *w, uint64_t offset) {
    if (offset < w->base || offset > w->base + w->length) {
        if (!spill(w)) return false;
        w->base = offset;
        w->length = 0;
    }
    const bool spooled = w->base + w->length < w->arrived;
    if (w->failure.status || (w->ended && !spooled)) return false;
    if (w->length == w->capacity && !make_room(w, offset)) return false;
    spooled ? read_spool(w) : read_stream(w);
    return true;
}

int window_fetch(window *w, uint64_t offset) {
    while (offset - w->base >= w->length)
        if (!read_on(w, offset)) return EOF;
    return (unsigned char)w->bytes[offset - w->base];
}

bool window_has_line(window *w, uint64_t offset, double *patience) {
    /* A line past the limit counts as one that has come. */
    while (w->may_stall && !w->ended && w->whole_lines <= offset &&
           w->arrived - offset <= SLIDE_MAX_LINE_BYTES) {
        if (!stream_ready(w->file, 0)) {
            const double start = machine_seconds();
            const bool ready = *patience > 0 && stream_ready(w->file, *patience);
            *patience -= machine_seconds() - start;
            if (!ready) return false;
        }
        if (!read_on(w, offset)) break;
    }
    return true;
}
