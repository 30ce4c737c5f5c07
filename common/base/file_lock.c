/* A lock between processes, as a file that exists while it is held. */
#include "base/file_lock.h"

#include "base/platform.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 20000 };

bool lock_try(const char *name, file_lock *lock) {
    *lock = (file_lock){.name = path_of("%s" LOCK_ENDING, name)};
    const int flags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    while (!lock->held) {
        int descriptor = open(lock->name.text, O_WRONLY | O_CREAT | flags, 0666);
        if (descriptor < 0) descriptor = open(lock->name.text, O_RDONLY | flags); /* another user's */
        if (descriptor < 0) return true;
        if (!platform_try_lock_file(descriptor)) return close(descriptor), false;
        /* Between opening and locking, the last holder may have deleted this very file. */
        struct stat locked, named;
        lock->held = fstat(descriptor, &locked) ||
                     (stat(lock->name.text, &named) == 0 && named.st_ino == locked.st_ino);
        lock->descriptor = descriptor;
        if (!lock->held) close(descriptor);
    }
    return true;
}

bool lock_wait(const char *name, const observer *o, file_lock *lock, slide_error *error) {
    for (bool first = true; !lock_try(name, lock); first = false) {
        if (first) observer_notice(o, "waiting for another process to finish %s", name);
        if (observer_cancelled(o)) return fail_cancelled(error);
        usleep(POLL_MICROSECONDS);
    }
    return true;
}

void lock_release(file_lock *lock) {
    if (!lock->held) return;
    unlink(lock->name.text);
    close(lock->descriptor);
    lock->held = false;
}
