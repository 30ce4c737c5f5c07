/* Paths, folders, and files that are mapped for reading. */
#pragma once

#include <slide/tables.h>

#include <dirent.h>
#include <time.h>

typedef struct {
    char text[SLIDE_PATH_BYTES];
} path;

/* A path that does not fit comes out as one that the system refuses as too long. */
__attribute__((format(printf, 1, 2))) path path_of(const char *format, ...);

path path_parent(const char *name);
/* Where the name leads through any links, even to a file that does not exist yet. */
path path_followed(const char *name);

bool folder_create(const char *dir, slide_error *error);
/* Free bytes on the file system that holds `dir`, or would hold it; UINT64_MAX if it does not say. */
uint64_t folder_free_bytes(const char *dir);

typedef struct {
    struct dirent **entries;
    size_t count;
} listing;

/* The wanted entries, in order of name; none if there is no such folder. False, with errno set, on failure.
 */
bool folder_list(const char *dir, int (*wanted)(const struct dirent *), listing *files);
void listing_free(listing *files);

/* Whether a word that could also be a value names a file: one that exists, or any with an ending such as
 * .txt. */
bool file_is_meant(const char *word);
bool file_exists(const char *name);
bool file_is_regular(const char *name);
bool file_is_folder(const char *name);
/* Whether the names lead to one file, or would once it is made. */
bool file_is_same(const char *a, const char *b);
bool file_is_open_as(const char *name, int descriptor);
/* 0 if there is no such file. */
uint64_t file_bytes(const char *name);
/* Succeeds if there is no such file. */
bool file_remove(const char *name, slide_error *error);

/* A file mapped for reading, and what it was like at the time. */
typedef struct {
    const uint8_t *bytes; /* NULL for an empty file */
    size_t size;
    int descriptor;
    int64_t modified, changed; /* in nanoseconds */
} mapping;

typedef enum {
    MAPPING_UNCHANGED,
    MAPPING_TOUCHED, /* renamed, linked or given another mode, or else written to and dated back */
    MAPPING_WRITTEN
} mapping_state;

bool mapping_open(const char *name, mapping *map, slide_error *error);
/* What has happened to the file. `changed` holds the time of the last change that was found harmless, and
 * gets the latest. */
mapping_state mapping_review(const mapping *map, int64_t *changed);
void mapping_close(mapping *map);
