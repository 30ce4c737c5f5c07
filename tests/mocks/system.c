/* Preloaded into a tool, this stands in for the machines that a test cannot have. Variables choose which:
 *   MOCK_FLOCK=missing|local   a file system without locks, or with none that another process sees
 *   MOCK_NO_SIZES=1            one that reports no sizes
 *   MOCK_ROOT=DIR              DIR/cgroup is /proc/self/cgroup, and DIR/fs is /sys/fs/cgroup
 *   MOCK_CLOCK_AHEAD=1         the time of day was an hour ahead when it was read, and has stepped back since
 *   MOCK_STUCK_TABLE=1         dating a finished table, just before it is put in place, never returns
 *   MOCK_THREADS=N             no more than N threads can run beside the first
 */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

int flock(int descriptor, int operation) {
    const char *kind = getenv("MOCK_FLOCK");
    if (!kind) return REAL(flock)(descriptor, operation);
    errno = ENOSYS;
    return strcmp(kind, "local") == 0 ? 0 : -1;
}

int statvfs(const char *name, struct statvfs *disk) {
    const int result = REAL(statvfs)(name, disk);
    if (getenv("MOCK_NO_SIZES")) disk->f_blocks = disk->f_bfree = disk->f_bavail = 0;
    return result;
}

FILE *fopen(const char *name, const char *mode) {
    static const char mount[] = "/sys/fs/cgroup";
    const char *root = getenv("MOCK_ROOT");
    char moved[4096];
    if (root && strcmp(name, "/proc/self/cgroup") == 0)
        snprintf(moved, sizeof moved, "%s/cgroup", root);
    else if (root && strncmp(name, mount, strlen(mount)) == 0)
        snprintf(moved, sizeof moved, "%s/fs%s", root, name + strlen(mount));
    else
        return REAL(fopen)(name, mode);
    return REAL(fopen)(moved, mode);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    const int result = REAL(clock_gettime)(clock, now);
    if (clock == CLOCK_REALTIME && getenv("MOCK_CLOCK_AHEAD")) now->tv_sec += 3600;
    return result;
}

int futimens(int descriptor, const struct timespec times[2]) {
    while (getenv("MOCK_STUCK_TABLE")) pause();
    return REAL(futimens)(descriptor, times);
}

static _Atomic long running_threads;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    const char *most = getenv("MOCK_THREADS");
    if (++running_threads > (most ? strtol(most, NULL, 10) : LONG_MAX)) return running_threads--, EAGAIN;
    return REAL(pthread_create)(thread, attributes, run, argument);
}

/* OpenMP's threads are never joined, and so go on counting. */
int pthread_join(pthread_t thread, void **result) {
    const int code = REAL(pthread_join)(thread, result);
    running_threads--;
    return code;
}
