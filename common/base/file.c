/* Paths, folders, and files that are mapped for reading. */
#include "base/file.h"

#include "base/platform.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

path path_of(const char *format, ...) {
    path out;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out.text, sizeof out.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof out.text) memset(out.text, '.', sizeof out.text - 1);
    return out;
}

bool folder_create(const char *dir, slide_error *error) {
    path partial = path_of("%s/", dir);
    for (char *slash = strchr(partial.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(partial.text, 0777) && errno != EEXIST)
            return fail_errno(error, "cannot create the folder %s", partial.text);
        *slash = '/';
    }
    return true;
}

path path_parent(const char *name) {
    path copy = path_of("%s", name);
    return path_of("%s", dirname(copy.text));
}

path path_followed(const char *name) {
    path at = path_of("%s", name), link;
    ssize_t length;
    for (unsigned links = 0;
         links < MAX_LINKS && (length = readlink(at.text, link.text, sizeof link.text - 1)) > 0; links++) {
        link.text[length] = 0;
        at = *link.text == '/' ? link : path_of("%s/%s", path_parent(at.text).text, link.text);
    }
    return at;
}

uint64_t folder_free_bytes(const char *dir) {
    struct statvfs disk;
    for (path at = path_of("%s", dir); statvfs(at.text, &disk); at = path_parent(at.text))
        if (errno != ENOENT || strlen(at.text) == 1) return UINT64_MAX; /* writing will tell why */
    return disk.f_blocks && disk.f_frsize ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

bool file_exists(const char *name) { return access(name, F_OK) == 0; }

bool folder_list(const char *dir, int (*wanted)(const struct dirent *), listing *files) {
    *files = (listing){0};
    const int found = scandir(dir, &files->entries, wanted, versionsort);
    if (found >= 0) files->count = (size_t)found;
    return found >= 0 || errno == ENOENT;
}

void listing_free(listing *files) {
    while (files->count) free(files->entries[--files->count]);
    free(files->entries);
}

bool file_is_meant(const char *word) {
    const char *dot = strrchr(word, '.');
    return (dot && ascii_letter(dot[1])) || (file_exists(word) && !file_is_folder(word));
}

bool file_is_regular(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && S_ISREG(status.st_mode);
}

static bool same_node(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool file_is_same(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0) return stat(b, &second) == 0 && same_node(&first, &second);
    const path one = path_followed(a), other = path_followed(b);
    return strcmp(strrchr(path_of("/%s", one.text).text, '/'),
                  strrchr(path_of("/%s", other.text).text, '/')) == 0 &&
           stat(path_parent(one.text).text, &first) == 0 &&
           stat(path_parent(other.text).text, &second) == 0 && same_node(&first, &second);
}

bool file_is_open_as(const char *name, int descriptor) {
    struct stat named, open;
    return stat(name, &named) == 0 && fstat(descriptor, &open) == 0 && same_node(&named, &open);
}

bool file_is_folder(const char *name) { return file_exists(path_of("%s/", name).text); }

uint64_t file_bytes(const char *name) {
    struct stat status;
    return stat(name, &status) ? 0 : (uint64_t)status.st_size;
}

bool file_remove(const char *name, slide_error *error) {
    return unlink(name) == 0 || errno == ENOENT || fail_errno(error, "cannot delete %s", name);
}

static int64_t nanoseconds(struct timespec time) { return time.tv_sec * 1000000000 + time.tv_nsec; }

bool mapping_open(const char *name, mapping *map, slide_error *error) {
    *map = (mapping){0};
    const int descriptor = open(name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return fail_errno(error, "cannot open %s", name);
    struct stat status;
    bool ok = fstat(descriptor, &status) == 0 || fail_errno(error, "cannot read %s", name);
    ok = ok && (S_ISREG(status.st_mode) || fail(error, SLIDE_ERROR_IO, "%s is not a regular file", name));
    if (ok && status.st_size) {
        void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
        ok = bytes != MAP_FAILED || fail_errno(error, "cannot map %s", name);
        if (ok) {
            *map = (mapping){bytes, (size_t)status.st_size, descriptor, nanoseconds(status.st_mtim),
                             nanoseconds(status.st_ctim)};
            platform_want_huge_pages(bytes, map->size);
        }
    }
    if (!map->bytes) close(descriptor);
    return ok;
}

mapping_state mapping_review(const mapping *map, int64_t *changed) {
    struct stat status;
    if (fstat(map->descriptor, &status) || (size_t)status.st_size != map->size ||
        nanoseconds(status.st_mtim) != map->modified)
        return MAPPING_WRITTEN;
    const int64_t known = *changed;
    *changed = nanoseconds(status.st_ctim);
    return *changed == known ? MAPPING_UNCHANGED : MAPPING_TOUCHED;
}

void mapping_close(mapping *map) {
    if (map->bytes) {
        munmap((void *)map->bytes, map->size);
        close(map->descriptor);
    }
    *map = (mapping){0};
}
