/* A checkpoint file, and its records in memory: one for each board of the batch, in order. */
#pragma once

#include "base/file.h"
#include "batch/wire.h"

typedef struct {
    path name;
    draft lock;
    buffer settings;
    buffer *records; /* each is put_boards, then put_standing */
    size_t count, capacity;
} journal;

/* Locks the checkpoint and reads it if it exists. It refuses one that is in use, damaged or made with other
 * settings. Close it whether or not this succeeds. */
bool journal_open(journal *j, const char *name, const slide_solver_options *options, slide_error *error);
bool journal_parse(journal *j, const uint8_t *bytes, size_t size, slide_error *error);
void journal_close(journal *j);

/* Fails unless record `number` is for this entry's board and goal. `s` may be NULL. */
bool journal_get(const journal *j, size_t number, const slide_entry *entry, standing *s, slide_error *error);
/* Replaces a record, or adds the next one. */
bool journal_put(journal *j, size_t number, const slide_entry *entry, const standing *s, slide_error *error);

/* Ends a pass over the batch: the limits of the next run count from here. */
void journal_end_pass(journal *j);

/* Saving is in two steps, so that the slow one needs no lock on the records. The second frees the image. */
buffer journal_image(const journal *j);
bool journal_save(const journal *j, buffer image, slide_error *error);
