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
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

double machine_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void machine_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    const long nanoseconds = until.tv_nsec + (long)(1e9 * MAX(seconds, 0));
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &until);
}

/* The number after `key` at the start of a line of dir/name, and with `second` the one after that. */
static uint64_t read_numbers(const char *dir, const char *name, const char *key, bool second,
                             uint64_t otherwise) {
    char line[PATH_MAX] = "", *end = NULL;
    text_append(line, sizeof line, "%s/%s", dir, name);
    FILE *file = fopen(line, "re");
    if (!file) return otherwise;
    bool found = false;
    while (!found && fgets(line, sizeof line, file)) found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    const char *text = line + strlen(key) + (second ? strcspn(line, " ") : 0);
    const long long number = found ? strtoll(text, &end, 10) : -1;
    return number < 0 || end == text ? otherwise : (uint64_t)number;
}

static uint64_t read_number(const char *dir, const char *name, const char *key, uint64_t otherwise) {
    return read_numbers(dir, name, key, false, otherwise);
}

/* Appends the process's cgroup for a controller of version 1 or, for "", in version 2. */
static bool append_cgroup(const char *controller, char dir[PATH_MAX]) {
    char line[PATH_MAX], wanted[32] = "";
    text_append(wanted, sizeof wanted, ",%s,", controller);
    FILE *file = fopen("/proc/self/cgroup", "re");
    bool found = false;
    while (file && !found && fgets(line, sizeof line, file)) { /* 4:cpu,cpuacct:/path */
        char *list = strchr(line, ':'), *group = list ? strchr(list + 1, ':') : NULL;
        if (!group) continue;
        *list = *group++ = ',';
        found = memmem(list, (size_t)(group - list), wanted, strlen(wanted));
        if (found) text_append(dir, PATH_MAX, "%.*s", (int)strcspn(group, "\n"), group);
    }
    if (file) fclose(file);
    return found;
}

/* The least that `allowance` gives for the process's cgroup, and for those above it. */
static uint64_t cgroup_least(const char *controller, uint64_t (*allowance)(const char *dir)) {
    char dir[PATH_MAX] = "";
    text_append(dir, sizeof dir, "/sys/fs/cgroup%s%s", *controller ? "/" : "", controller);
    const size_t mount = strlen(dir);
    uint64_t least = UINT64_MAX;
    for (bool more = append_cgroup(controller, dir); more && strlen(dir) >= mount; *strrchr(dir, '/') = 0) {
        const uint64_t allowed = allowance(dir);
        least = MIN(least, allowed);
    }
    return least;
}

static uint64_t cores_of(uint64_t quota, uint64_t period) {
    return quota && period ? howmany(quota, period) : UINT64_MAX;
}

static uint64_t cgroup2_cores(const char *dir) {
    return cores_of(read_number(dir, "cpu.max", "", 0), read_numbers(dir, "cpu.max", "", true, 0));
}

static uint64_t cgroup1_cores(const char *dir) {
    return cores_of(read_number(dir, "cpu.cfs_quota_us", "", 0),
                    read_number(dir, "cpu.cfs_period_us", "", 0));
}

/* The page cache counts as used, but the system gives it up. */
static uint64_t headroom(uint64_t limit, uint64_t used, uint64_t reclaimable) {
    used -= MIN(used, reclaimable);
    return limit - MIN(limit, used);
}

static uint64_t cgroup2_memory(const char *dir) {
    return headroom(read_number(dir, "memory.max", "", UINT64_MAX), read_number(dir, "memory.current", "", 0),
                    read_number(dir, "memory.stat", "inactive_file ", 0) +
                        read_number(dir, "memory.stat", "active_file ", 0));
}

static uint64_t cgroup1_memory(const char *dir) {
    return headroom(read_number(dir, "memory.limit_in_bytes", "", UINT64_MAX),
                    read_number(dir, "memory.usage_in_bytes", "", 0),
                    read_number(dir, "memory.stat", "total_inactive_file ", 0) +
                        read_number(dir, "memory.stat", "total_active_file ", 0));
}

unsigned machine_core_quota(void) {
    const uint64_t second = cgroup_least("", cgroup2_cores), first = cgroup_least("cpu", cgroup1_cores);
    return (unsigned)MIN(MIN(first, second), SLIDE_MAX_THREADS);
}

unsigned machine_cores(void) {
    const unsigned quota = machine_core_quota(), cores = (unsigned)omp_get_num_procs();
    return MIN(quota, cores);
}

unsigned machine_threads(unsigned wanted) {
    if (wanted) return MIN(wanted, SLIDE_MAX_THREADS);
    const unsigned quota = machine_core_quota(), threads = (unsigned)omp_get_max_threads();
    return MIN(quota, threads);
}

uint64_t machine_identity(void) {
    char text[256] = "";
    struct stat processes = {0};
    FILE *boot = fopen("/proc/sys/kernel/random/boot_id", "re");
    if (!boot || !fgets(text, sizeof text / 2, boot)) text[0] = 0;
    if (boot) fclose(boot);
    gethostname(text + sizeof text / 2, sizeof text / 2 - 1);
    stat("/proc/self/ns/pid", &processes);
    return XXH3_64bits_withSeed(text, sizeof text, processes.st_ino);
}

uint64_t machine_free_memory(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    struct rlimit address_space = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    const uint64_t bounds[] = {
        1024 * read_number("/proc", "meminfo", "MemAvailable:", installed / 1024),
        cgroup_least("", cgroup2_memory), cgroup_least("memory", cgroup1_memory),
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
