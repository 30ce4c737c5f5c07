/* Stage 3: the input as records, in whichever of the three syntaxes each one has. */
#pragma once

#include "text/records/csv.h"
#include "text/records/json.h"

/* A copy of a cursor looks ahead. */
typedef struct {
    place at;
    csv_header header;
    json_lists lists;
} record_cursor;

typedef struct {
    window window;
    record_cursor cursor;
    record buffers[3];
    record *taken, *next, *scratch;
    bool has_next;
    bool after_gap; /* an empty line came before `next` */
} records;

void records_open(records *in, FILE *file);
void records_close(records *in);

/* The next record that is no gap, or NULL at the end, where the window has any failure. Unless told to
 * `wait`, it also gives NULL if that record has not arrived yet. */
record *records_peek(records *in, bool wait);
/* Takes that record. It lasts until the next one is taken. */
record *records_take(records *in);

/* Drops that record, as if it had not been there. */
static inline void records_skip(records *in) { in->has_next = false; }

/* Reads on with a copy of the cursor, gaps included. With `patience`, it waits only for that many seconds.
 * The record lasts until the next call. */
record *records_look_ahead(records *in, record_cursor *ahead, double *patience);

/* Ends the input with an error about this line. */
__attribute__((format(printf, 3, 4))) void records_fail(records *in, unsigned long line, const char *format,
                                                        ...);
