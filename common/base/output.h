/* Writing a file so that it appears whole or not at all.
 *
 * The bytes go to a temporary file with a name of its own, which is then renamed. So any number of processes
 * on any hosts may write one file at once, without a lock. Links are followed, and a FIFO or a device is
 * written to directly. */
#pragma once

#include "base/file.h"
#include "base/observer.h"

typedef struct {
    bool open;
    int descriptor;
    path target, temporary; /* the second is empty for what is written directly */
} output_file;

/* The observer, which may be NULL, can end the wait for a FIFO's reader. */
bool output_open(const char *name, const observer *o, output_file *file, slide_error *error);
bool output_write(output_file *file, const void *bytes, size_t size, slide_error *error);
/* Makes the file read-only, and dates it so that any later write shows in its time of modification. */
void output_protect(output_file *file);
/* Puts the file in place. It is closed whether or not this succeeds. */
bool output_commit(output_file *file, slide_error *error);
/* Does nothing to one that is closed, or zeroed. */
void output_discard(output_file *file);

/* All of that at once. */
bool file_write(const char *name, const void *bytes, size_t size, const observer *o, slide_error *error);
/* Fails if that would, so that long work is not done first. */
bool file_check_writable(const char *name, slide_error *error);

/* Deletes the temporary files and locks that killed processes left in `dir`, whose names start with `prefix`.
 */
void folder_sweep(const char *dir, const char *prefix);
/* The bytes of those, in all of `dir`. */
uint64_t folder_abandoned_bytes(const char *dir);
/* As folder_sweep, for those of one file. */
void file_sweep(const char *name);
