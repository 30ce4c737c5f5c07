/* The machine's clock and cores. */
#include "base/machine.h"

#include "base/platform.h"

#include <omp.h>
#include <sys/param.h>
#include <time.h>

double machine_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

unsigned machine_cores(void) {
    const unsigned quota = platform_core_quota(), cores = (unsigned)omp_get_num_procs();
    return MIN(quota, cores);
}

unsigned machine_threads(unsigned wanted) {
    if (wanted) return MIN(wanted, SLIDE_MAX_THREADS);
    const unsigned quota = platform_core_quota(), threads = (unsigned)omp_get_max_threads();
    return MIN(quota, threads);
}
