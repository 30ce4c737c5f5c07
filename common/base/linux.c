/* What the product needs of the operating system beyond POSIX, on Linux with glibc. */
#include "base/platform.h"

#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <xxhash.h>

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

unsigned platform_core_quota(void) {
    const uint64_t second = cgroup_least("", cgroup2_cores), first = cgroup_least("cpu", cgroup1_cores);
    return (unsigned)MIN(MIN(first, second), SLIDE_MAX_THREADS);
}

cpu_mask platform_affinity(void) {
    cpu_mask cpus = {0};
    sched_getaffinity(0, sizeof cpus, (cpu_set_t *)&cpus);
    return cpus;
}

void platform_set_affinity(const cpu_mask *cpus) {
    sched_setaffinity(0, sizeof *cpus, (const cpu_set_t *)cpus);
}

uint64_t platform_identity(void) {
    char text[256] = "";
    struct stat processes = {0};
    FILE *boot = fopen("/proc/sys/kernel/random/boot_id", "re");
    if (!boot || !fgets(text, sizeof text / 2, boot)) text[0] = 0;
    if (boot) fclose(boot);
    gethostname(text + sizeof text / 2, sizeof text / 2 - 1);
    stat("/proc/self/ns/pid", &processes);
    return XXH3_64bits_withSeed(text, sizeof text, processes.st_ino);
}

uint64_t platform_free_memory(void) {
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

void platform_want_huge_pages(void *pages, size_t bytes) { madvise(pages, bytes, MADV_HUGEPAGE); }

void *platform_remap(void *pages, size_t bytes, size_t wanted) {
    pages = mremap(pages, bytes, wanted, wanted > bytes ? MREMAP_MAYMOVE : 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void platform_spin_briefly(pthread_mutexattr_t *attributes) {
    pthread_mutexattr_settype(attributes, PTHREAD_MUTEX_ADAPTIVE_NP);
}

bool platform_try_lock_file(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void platform_set_attribute(int descriptor, const char *key, double value) {
    fsetxattr(descriptor, key, &value, sizeof value, 0);
}

double platform_attribute(const char *file, const char *key) {
    double value = 0;
    return getxattr(file, key, &value, sizeof value) == sizeof value ? value : 0;
}

size_t platform_buffered_bytes(FILE *stream) { return (size_t)(stream->_IO_read_end - stream->_IO_read_ptr); }

void platform_processor(char *name, size_t bytes) {
    struct utsname system = {0};
    uname(&system);
    char line[256], model[sizeof line];
    FILE *file = fopen("/proc/cpuinfo", "re");
    bool found = false;
    while (file && !found && fgets(line, sizeof line, file))
        found = sscanf(line, "model name : %255[^\n]", model) == 1;
    if (file) fclose(file);
    text_copy_clean(name, bytes, found ? model : system.machine, strlen(found ? model : system.machine));
}
