/* A checkpoint file, and its records in memory: one for each board of the batch, in order. */
#pragma once

#include "base/file_lock.h"
#include "batch/encoding.h"

typedef struct {
    path name;
    file_lock lock;
    buffer settings;
    const slide_rules *rules;
    buffer *records; /* each is put_boards, then put_state */
    size_t count, capacity;
} checkpoint;

/* Locks the checkpoint and reads it if it exists. It refuses one that is in use, damaged or made with other
 * settings. Close it whether or not this succeeds. */
bool checkpoint_open(checkpoint *file, const char *name, const slide_solver_options *options,
                     slide_error *error);
bool checkpoint_parse(checkpoint *file, const uint8_t *bytes, size_t size, slide_error *error);
void checkpoint_close(checkpoint *file);

/* Lines the records up with the input, an entry at a time. An invalid board holds no work, so it may have
 * been corrected or deleted since. */
typedef struct {
    checkpoint matched;
    size_t next;   /* of the old records */
    size_t vacant; /* the invalid ones passed over that no entry has replaced */
} checkpoint_match;

/* Whether a valid board's record is still to be matched. */
bool checkpoint_expects_more(const checkpoint *file, checkpoint_match *m);
/* Fails unless the entry is that board with its goal, or stands for an invalid one. */
bool checkpoint_match_next(checkpoint *file, checkpoint_match *m, const slide_entry *entry,
                           slide_error *error);
/* Makes the matched records the checkpoint's. */
void checkpoint_end_match(checkpoint *file, checkpoint_match *m);

bool checkpoint_get(const checkpoint *file, size_t number, search_state *s, slide_error *error);
/* Replaces a record, or adds the next one. */
bool checkpoint_put(checkpoint *file, size_t number, const slide_entry *entry, const search_state *s,
                    slide_error *error);

/* Ends a pass over the batch: the limits of the next run count from here. */
void checkpoint_end_pass(checkpoint *file);

/* Saving is in two steps, so that the slow one needs no lock on the records. The second frees the image. */
buffer checkpoint_image(const checkpoint *file);
bool checkpoint_save(const checkpoint *file, buffer image, slide_error *error);
