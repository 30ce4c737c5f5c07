/* What the product needs of the operating system beyond POSIX. linux.c supplies it, and a port replaces that
 * file alone. */
#pragma once

#include <slide/base.h>

#include <pthread.h>
#include <stdio.h>

/* A set of processors: bit i % 64 of word i / 64 stands for number i. */
typedef struct {
    uint64_t words[SLIDE_MAX_THREADS / 64];
} cpu_mask;

/* The cores that the process's quota allows, or SLIDE_MAX_THREADS. */
unsigned platform_core_quota(void);
/* The processors on which this thread may run. */
cpu_mask platform_affinity(void);
void platform_set_affinity(const cpu_mask *cpus);
/* Bytes that the process can still take, within its quota and its address-space limit. */
uint64_t platform_free_memory(void);
/* The same for two processes only if they can see each other's ids. */
uint64_t platform_identity(void);

/* The processor's model, or else its architecture. */
void platform_processor(char *name, size_t bytes);

/* Asks for a mapping to be backed by huge pages. */
void platform_want_huge_pages(void *pages, size_t bytes);
/* Gives an anonymous mapping another size, without copying. It moves only to grow. NULL on failure. */
void *platform_remap(void *pages, size_t bytes, size_t wanted);

/* Makes a mutex spin briefly before it sleeps. */
void platform_spin_briefly(pthread_mutexattr_t *attributes);

/* Locks an open file until it is closed. False only if another holds it. */
bool platform_try_lock_file(int descriptor);
/* A number kept beside a file's bytes, where the file system can. It reads as 0 if it is not there. */
void platform_set_attribute(int descriptor, const char *key, double value);
double platform_attribute(const char *file, const char *key);

/* The bytes that stdio has read ahead. */
size_t platform_buffered_bytes(FILE *stream);
