/* Reading from a pipe without being kept waiting. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Whether reading may wait for long, as on a pipe or a terminal. */
bool stream_may_stall(FILE *stream);
/* Whether a byte, or the end, can be read within this many seconds. */
bool stream_ready(FILE *stream, double seconds);
