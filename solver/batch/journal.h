/* A checkpoint file, and its records in memory: one for each board of the batch, in order. */
#pragma once

#include "base/lock.h"
#include "batch/wire.h"

typedef struct {
    path name;
    file_lock lock;
    buffer settings;
    buffer *records; /* each is put_boards, then put_standing */
    size_t count, capacity;
} journal;

/* Locks the checkpoint and reads it if it exists. It refuses one that is in use, damaged or made with other
 * settings. Close it whether or not this succeeds. */
bool journal_open(journal *j, const char *name, const slide_solver_options *options, slide_error *error);
bool journal_parse(journal *j, const uint8_t *bytes, size_t size, slide_error *error);
void journal_close(journal *j);

/* Lines the records up with the input, an entry at a time. An invalid board holds no work, so it may have
 * been corrected or deleted since. */
typedef struct {
    journal matched;
    size_t next;   /* of the old records */
    size_t vacant; /* the invalid ones passed over that no entry has replaced */
} journal_match;

/* Whether a valid board's record is still to be matched. */
bool journal_expects_more(const journal *j, journal_match *m);
/* Fails unless the entry is that board with its goal, or stands for an invalid one. */
bool journal_match_next(journal *j, journal_match *m, const slide_entry *entry, slide_error *error);
/* Makes the matched records the journal's. */
void journal_end_match(journal *j, journal_match *m);

bool journal_get(const journal *j, size_t number, standing *s, slide_error *error);
/* Replaces a record, or adds the next one. */
bool journal_put(journal *j, size_t number, const slide_entry *entry, const standing *s, slide_error *error);

/* Ends a pass over the batch: the limits of the next run count from here. */
void journal_end_pass(journal *j);

/* Saving is in two steps, so that the slow one needs no lock on the records. The second frees the image. */
buffer journal_image(const journal *j);
bool journal_save(const journal *j, buffer image, slide_error *error);
