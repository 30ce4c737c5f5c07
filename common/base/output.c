/* Writing a file so that it appears whole or not at all. */
#include "base/output.h"

#include "base/error.h"
#include "base/file_lock.h"
#include "base/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TEMPORARY_ENDING ".slide-tmp"

enum {
    POLL_MICROSECONDS = 20000,
    COARSEST_TIMESTAMP = 2,          /* seconds */
    ABANDONED_SECONDS = 24 * 60 * 60 /* for a temporary file whose process cannot be asked */
};

/* A FIFO, a device, or what this process already writes its output to. */
static bool is_written_directly(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && (!S_ISREG(status.st_mode) || file_is_open_as(name, STDOUT_FILENO) ||
                                        file_is_open_as(name, STDERR_FILENO));
}

static bool open_directly(output_file *file, const observer *o, slide_error *error) {
    const char *name = file->target.text;
    struct stat status;
    while ((file->descriptor = open(name, O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)) < 0) {
        const bool awaits_reader = errno == ENXIO && stat(name, &status) == 0 && S_ISFIFO(status.st_mode);
        if (!awaits_reader || !o) return fail_errno(error, "cannot write %s", name);
        if (observer_cancelled(o)) return fail_cancelled(error);
        usleep(POLL_MICROSECONDS);
    }
    fcntl(file->descriptor, F_SETFL, O_APPEND);
    return file->open = true;
}

bool output_open(const char *name, const observer *o, output_file *file, slide_error *error) {
    *file = (output_file){.target = path_of("%s", name)};
    if (is_written_directly(name)) return open_directly(file, o, error);
    file->target = path_followed(name);
    struct stat old;
    const bool replaces = stat(file->target.text, &old) == 0;
    if (!replaces && errno != ENOENT) return fail_errno(error, "cannot write %s", name);
    for (unsigned number = 0; !file->open; number++) {
        file->temporary = path_of("%s.%016" PRIx64 "-%d-%u" TEMPORARY_ENDING, file->target.text,
                                  platform_identity(), (int)getpid(), number);
        file->descriptor = open(file->temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        file->open = file->descriptor >= 0;
        if (!file->open && errno != EEXIST) return fail_errno(error, "cannot write %s", name);
    }
    if (replaces) fchmod(file->descriptor, (old.st_mode & 0777) | S_IWUSR);
    return true;
}

bool output_write(output_file *file, const void *bytes, size_t size, slide_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->descriptor, (const uint8_t *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return fail_errno(error, "cannot write %s", file->target.text);
        if (written > 0) done += (size_t)written;
    }
    return true;
}

void output_protect(output_file *file) {
    struct stat status;
    if (!file->temporary.text[0] || fstat(file->descriptor, &status)) return;
    status.st_mtim.tv_sec -= COARSEST_TIMESTAMP;
    futimens(file->descriptor, (struct timespec[]){status.st_atim, status.st_mtim});
    fchmod(file->descriptor, status.st_mode & 0444);
}

bool output_commit(output_file *file, slide_error *error) {
    const bool renamed = file->temporary.text[0];
    if (renamed && (fsync(file->descriptor) || rename(file->temporary.text, file->target.text))) {
        error_set_errno(error, "cannot write %s", file->target.text);
        output_discard(file);
        return false;
    }
    close(file->descriptor);
    file->open = false;
    const int folder =
        renamed ? open(path_parent(file->target.text).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder); /* makes the rename durable; not every file system can */
        close(folder);
    }
    return true;
}

void output_discard(output_file *file) {
    if (!file->open) return;
    if (file->temporary.text[0]) unlink(file->temporary.text);
    close(file->descriptor);
    file->open = false;
}

bool file_write(const char *name, const void *bytes, size_t size, const observer *o, slide_error *error) {
    output_file file;
    const bool ok = output_open(name, o, &file, error) && output_write(&file, bytes, size, error) &&
                    output_commit(&file, error);
    output_discard(&file);
    return ok;
}

bool file_check_writable(const char *name, slide_error *error) {
    if (file_is_folder(name)) return fail_input(error, "%s is a folder", name);
    if (file_exists(name) && access(name, W_OK)) return fail_errno(error, "cannot write %s", name);
    if (is_written_directly(name)) return true;
    output_file file;
    file_sweep(name);
    const bool ok = output_open(name, NULL, &file, error);
    output_discard(&file);
    return ok;
}

/* Where `name` has this ending, or NULL. */
static const char *ending_of(const char *name, const char *ending) {
    const size_t length = strlen(name), tail = strlen(ending);
    return length > tail && strcmp(name + length - tail, ending) == 0 ? name + length - tail : NULL;
}

/* A process of this machine can be asked whether it lives. Any other is given a day. */
static bool is_abandoned(const char *name) {
    const char *ending = ending_of(name, TEMPORARY_ENDING);
    if (!ending) return false;
    const char *dot = memrchr(name, '.', (size_t)(ending - name));
    char *end = NULL;
    const uint64_t machine = dot ? strtoull(dot + 1, &end, 16) : 0;
    if (!dot || end != dot + 17 || *end != '-') return true;
    if (machine == platform_identity()) return kill((pid_t)strtol(end + 1, NULL, 10), 0) && errno == ESRCH;
    struct stat status;
    return lstat(name, &status) == 0 && time(NULL) - status.st_mtime > ABANDONED_SECONDS;
}

void folder_sweep(const char *dir, const char *prefix) {
    DIR *folder = opendir(dir);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0) continue;
        const path name = path_of("%s/%s", dir, entry->d_name);
        const char *locking = ending_of(name.text, LOCK_ENDING);
        file_lock lock;
        if (is_abandoned(name.text)) unlink(name.text);
        if (locking && lock_try(path_of("%.*s", (int)(locking - name.text), name.text).text, &lock))
            lock_release(&lock);
    }
    closedir(folder);
}

uint64_t folder_abandoned_bytes(const char *dir) {
    DIR *folder = opendir(dir);
    uint64_t bytes = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const path name = path_of("%s/%s", dir, entry->d_name);
        if (is_abandoned(name.text)) bytes += file_bytes(name.text);
    }
    if (folder) closedir(folder);
    return bytes;
}

void file_sweep(const char *name) {
    const path target = path_followed(name);
    folder_sweep(path_parent(target.text).text, path_of("%s.", basename(target.text)).text);
}
