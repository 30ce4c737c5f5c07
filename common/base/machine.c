/* What the machine offers: a clock, cores and memory. */
#include "base/machine.h"

#include "base/text.h"

#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

double machine_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void machine_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(1e9 * MAX(seconds, 0));
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_cond_timedwait(condition, lock, &until);
}

/* The rest of the first line of dir/name that contains `key`. */
static bool read_field(const char *dir, const char *name, const char *key, char rest[PATH_MAX]) {
    char line[PATH_MAX] = "";
    text_append(line, sizeof line, "%s/%s", dir, name);
    FILE *file = fopen(line, "re");
    if (!file) return false;
    const char *found = NULL;
    while (!found && fgets(line, sizeof line, file)) found = strstr(line, key);
    fclose(file);
    if (found) snprintf(rest, PATH_MAX, "%.*s", (int)strcspn(found + strlen(key), "\n"), found + strlen(key));
    return found;
}

static uint64_t read_number(const char *dir, const char *name, const char *key, uint64_t otherwise) {
    char text[PATH_MAX], *end = NULL;
    if (!read_field(dir, name, key, text)) return otherwise;
    const uint64_t number = strtoull(text, &end, 10);
    return end == text ? otherwise : number;
}

/* The least that `allowance` gives for the process's cgroup under `mount`, and for those above it. */
static uint64_t cgroup_least(const char *mount, const char *key, uint64_t (*allowance)(const char *dir)) {
    char group[PATH_MAX], dir[PATH_MAX] = "";
    uint64_t least = UINT64_MAX;
    if (!read_field("/proc/self", "cgroup", key, group)) return least;
    text_append(dir, sizeof dir, "%s%s", mount, group);
    for (; strlen(dir) >= strlen(mount); *strrchr(dir, '/') = 0) {
        const uint64_t allowed = allowance(dir);
        least = MIN(least, allowed);
    }
    return least;
}

static uint64_t cgroup_cores(const char *dir) {
    const uint64_t quota = read_number(dir, "cpu.max", "", 0), period = read_number(dir, "cpu.max", " ", 0);
    return quota && period ? (quota + period - 1) / period : UINT64_MAX;
}

static uint64_t headroom(uint64_t limit, uint64_t used, uint64_t reclaimable) {
    used -= MIN(used, reclaimable);
    return limit - MIN(limit, used);
}

static uint64_t cgroup2_memory(const char *dir) {
    return headroom(read_number(dir, "memory.max", "", UINT64_MAX), read_number(dir, "memory.current", "", 0),
                    read_number(dir, "memory.stat", "inactive_file ", 0));
}

static uint64_t cgroup1_memory(const char *dir) {
    return headroom(read_number(dir, "memory.limit_in_bytes", "", UINT64_MAX),
                    read_number(dir, "memory.usage_in_bytes", "", 0),
                    read_number(dir, "memory.stat", "total_inactive_file ", 0));
}

unsigned machine_threads(unsigned wanted) {
    if (wanted) return MIN(wanted, SLIDE_MAX_THREADS);
    const uint64_t quota = cgroup_least("/sys/fs/cgroup", "0::", cgroup_cores);
    const uint64_t cores = (uint64_t)omp_get_max_threads();
    return (unsigned)MIN(MIN(quota, cores), SLIDE_MAX_THREADS);
}

uint64_t machine_free_memory(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit address_space = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    const uint64_t bounds[] = {
        1024 * read_number("/proc", "meminfo", "MemAvailable:", installed / 1024),
        cgroup_least("/sys/fs/cgroup", "0::", cgroup2_memory),
        cgroup_least("/sys/fs/cgroup/memory", ":memory:", cgroup1_memory),
        headroom(address_space.rlim_cur, 1024 * read_number("/proc/self", "status", "VmSize:", 0), 0)};
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(bounds); i++) least = MIN(least, bounds[i]);
    return least;
}

/* Whole huge pages, which Linux then aligns. */
static size_t mapped_bytes(size_t bytes) {
    return bytes < HUGE_PAGE_BYTES ? MAX(bytes, 1) : roundup(bytes, (size_t)HUGE_PAGE_BYTES);
}

void *pages_alloc(size_t bytes) {
    void *pages = mmap(NULL, mapped_bytes(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    if (bytes >= HUGE_PAGE_BYTES) madvise(pages, mapped_bytes(bytes), MADV_HUGEPAGE);
    return pages;
}

void pages_free(void *pages, size_t bytes) {
    if (pages) munmap(pages, mapped_bytes(bytes));
}

void pages_shrink(void *pages, size_t bytes, size_t kept) {
    mremap(pages, mapped_bytes(bytes), mapped_bytes(kept), 0);
}
