/* A lock between processes, as a file that exists while it is held.
 *
 * It only saves work or catches a mistake. Some file systems have no locks, or none that other hosts see, so
 * nothing may go wrong when two processes both believe that they hold one. */
#pragma once

#include "base/file.h"
#include "base/observer.h"

#define LOCK_ENDING ".slide-lock"

typedef struct {
    bool held;
    int descriptor;
    path name;
} file_lock;

/* Locks `name` with LOCK_ENDING added. False only if another process holds it. */
bool lock_try(const char *name, file_lock *lock);
/* Waits for it. False only if cancelled. */
bool lock_wait(const char *name, const observer *o, file_lock *lock, slide_error *error);
/* Does nothing to one that is not held, or zeroed. */
void lock_release(file_lock *lock);
