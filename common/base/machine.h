/* The machine's clock and cores. */
#pragma once

/* Seconds on a monotonic clock. */
double machine_seconds(void);

/* The cores that the process's affinity and quota allow. */
unsigned machine_cores(void);
/* `wanted`, or for 0 the cores that affinity, quota and OMP_NUM_THREADS leave this process. */
unsigned machine_threads(unsigned wanted);
