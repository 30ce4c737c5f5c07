/* Files that appear whole or not at all, and the locks that go with them. */
#pragma once

#include <slide/tables.h>

#include <stdio.h>

typedef struct {
    char text[SLIDE_PATH_BYTES];
} path;

/* A path that does not fit comes out as one that the system refuses as too long. */
__attribute__((format(printf, 1, 2))) path path_of(const char *format, ...);

bool folder_create(const char *dir, slide_error *error);
/* Free bytes on the file system that holds `dir`, or would hold it. */
uint64_t folder_free_bytes(const char *dir);

bool file_exists(const char *name);
bool file_is_link(const char *name);
bool file_is_folder(const char *name);
/* 0 if there is no such file. */
uint64_t file_bytes(const char *name);
/* Succeeds if there is no such file. */
bool file_remove(const char *name, slide_error *error);

/* Whether reading may wait for long, as on a pipe or a terminal. */
bool stream_may_stall(FILE *stream);
/* The bytes that stdio has read ahead. */
size_t stream_buffered(FILE *stream);
/* Whether a byte, or the end, can be read within this many seconds. */
bool stream_ready(FILE *stream, double seconds);

/* A file mapped for reading. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} mapping;

bool mapping_open(const char *name, mapping *map, slide_error *error);
void mapping_close(mapping *map);

/* A temporary file that is also a lock: one process at a time holds the draft of a given name. It ends
 * renamed into place or deleted. One that a killed process left is taken over by the next to ask. */
typedef struct {
    int descriptor; /* -1 when not held */
    path name;
} draft;

typedef enum { DRAFT_HELD, DRAFT_BUSY, DRAFT_FAILED } draft_state;

draft_state draft_try(const char *name, draft *file, slide_error *error);
/* Waits while another holds it. `monitor` may be NULL. */
bool draft_open(const char *name, const slide_monitor *monitor, draft *file, slide_error *error);
bool draft_write(draft *file, const void *bytes, size_t size, slide_error *error);
/* Syncs the draft and renames it to `name`. It is released whether or not this succeeds. */
bool draft_commit(draft *file, const char *name, slide_error *error);
/* Deletes the draft if it is still held. */
void draft_discard(draft *file);

/* Replaces `name` by way of a draft beside it. */
bool file_replace(const char *name, const void *bytes, size_t size, slide_error *error);
