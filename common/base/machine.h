/* What the machine offers: a clock, cores and memory. */
#pragma once

#include <slide/base.h>

#include <pthread.h>

/* Seconds on a monotonic clock. */
double machine_seconds(void);

/* Waits on the condition for at most this long. */
void machine_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

/* The cores that the process's cgroups allow, or SLIDE_MAX_THREADS; and those that its affinity allows too.
 */
unsigned machine_core_quota(void);
unsigned machine_cores(void);
/* The same for two processes only if they can see each other's ids. */
uint64_t machine_identity(void);

/* `wanted`, or for 0 the cores that affinity, cgroup quota and OMP_NUM_THREADS leave this process. */
unsigned machine_threads(unsigned wanted);

/* Bytes that the process can still take, within its cgroups and its address-space limit. */
uint64_t machine_free_memory(void);

/* Zeroed memory, on huge pages where it is large enough and the system allows. NULL if there is none. */
void *pages_alloc(size_t bytes);
void pages_free(void *pages, size_t bytes);
/* Gives back all but the first `kept` bytes, which is their size from then on. */
void pages_shrink(void *pages, size_t bytes, size_t kept);
