/* Files that appear whole or not at all, and the locks that go with them. */
#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { LOCK_POLL_MICROSECONDS = 20000 };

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

static path parent_of(const char *name) {
    path copy = path_of("%s", name);
    return path_of("%s", dirname(copy.text));
}

uint64_t folder_free_bytes(const char *dir) {
    struct statvfs disk;
    for (path at = path_of("%s", dir); statvfs(at.text, &disk); at = parent_of(at.text))
        if (errno != ENOENT || strlen(at.text) == 1) return UINT64_MAX; /* writing will tell why */
    return (uint64_t)disk.f_bavail * disk.f_frsize;
}

bool file_exists(const char *name) { return access(name, F_OK) == 0; }

bool file_is_link(const char *name) {
    struct stat status;
    return lstat(name, &status) == 0 && S_ISLNK(status.st_mode);
}

bool file_is_folder(const char *name) { return file_exists(path_of("%s/", name).text); }

uint64_t file_bytes(const char *name) {
    struct stat status;
    return stat(name, &status) ? 0 : (uint64_t)status.st_size;
}

bool file_remove(const char *name, slide_error *error) {
    return unlink(name) == 0 || errno == ENOENT || fail_errno(error, "cannot delete %s", name);
}

bool stream_may_stall(FILE *stream) {
    struct stat status;
    return fileno(stream) >= 0 && fstat(fileno(stream), &status) == 0 && !S_ISREG(status.st_mode);
}

size_t stream_buffered(FILE *stream) {
#ifdef __GLIBC__
    return (size_t)(stream->_IO_read_end - stream->_IO_read_ptr);
#else
    return __freadahead(stream);
#endif
}

bool stream_ready(FILE *stream, double seconds) {
    return stream_buffered(stream) ||
           poll(&(struct pollfd){.fd = fileno(stream), .events = POLLIN}, 1, (int)(1000 * seconds)) > 0;
}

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
            *map = (mapping){bytes, (size_t)status.st_size};
            madvise(bytes, map->size, MADV_HUGEPAGE);
        }
    }
    close(descriptor);
    return ok;
}

void mapping_close(mapping *map) {
    if (map->bytes) munmap((void *)map->bytes, map->size);
    *map = (mapping){0};
}

draft_state draft_try(const char *name, draft *file, slide_error *error) {
    *file = (draft){-1, path_of("%s", name)};
    for (;;) {
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        struct stat locked, named;
        if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) || fstat(descriptor, &locked)) {
            const bool busy = errno == EWOULDBLOCK;
            error_set_errno(error, "cannot write %s", name);
            if (descriptor >= 0) close(descriptor);
            return busy ? DRAFT_BUSY : DRAFT_FAILED;
        }
        /* Between open and flock, the last holder may have renamed or deleted this very file. */
        if (stat(name, &named) || named.st_ino != locked.st_ino) {
            close(descriptor);
            continue;
        }
        file->descriptor = descriptor;
        if (!locked.st_size || !ftruncate(descriptor, 0)) return DRAFT_HELD;
        error_set_errno(error, "cannot write %s", name);
        draft_discard(file);
        return DRAFT_FAILED;
    }
}

bool draft_open(const char *name, const slide_monitor *monitor, draft *file, slide_error *error) {
    for (bool first = true;; first = false) {
        const draft_state state = draft_try(name, file, error);
        if (state != DRAFT_BUSY) return state == DRAFT_HELD;
        if (monitor && first) monitor_notice(monitor, "waiting for another process to finish %s", name);
        if (monitor && monitor_cancelled(monitor)) return fail_cancelled(error);
        usleep(LOCK_POLL_MICROSECONDS);
    }
}

bool draft_write(draft *file, const void *bytes, size_t size, slide_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->descriptor, (const uint8_t *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return fail_errno(error, "cannot write %s", file->name.text);
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool draft_commit(draft *file, const char *name, slide_error *error) {
    if (fsync(file->descriptor) || rename(file->name.text, name)) {
        error_set_errno(error, "cannot write %s", name);
        draft_discard(file);
        return false;
    }
    close(file->descriptor);
    file->descriptor = -1;
    const int folder = open(parent_of(name).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder); /* makes the rename durable; not every file system can */
        close(folder);
    }
    return true;
}

void draft_discard(draft *file) {
    if (file->descriptor < 0) return;
    unlink(file->name.text);
    close(file->descriptor);
    file->descriptor = -1;
}

bool file_replace(const char *name, const void *bytes, size_t size, slide_error *error) {
    draft file;
    const bool ok = draft_open(path_of("%s.slide-tmp", name).text, NULL, &file, error) &&
                    draft_write(&file, bytes, size, error) && draft_commit(&file, name, error);
    draft_discard(&file);
    return ok;
}
