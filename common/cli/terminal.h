/* What a tool says on standard error, how it hears signals, and how it ends. */
#pragma once

#include "base/error.h"

#include <slide/tables.h>

#include <stdio.h>

typedef enum { EXIT_DONE, EXIT_UNSOLVABLE, EXIT_USAGE, EXIT_STOPPED, EXIT_BROKEN } exit_code;

void terminal_start(const char *tool_name);
void terminal_set_quiet(bool quiet);

/* Keeps the highest code so far. */
void exit_with_at_least(exit_code code);
/* Checks that standard output was written, and returns the process's exit code. */
int terminal_finish(void);
/* Returns that code, unless the reader of the output has gone: then the process ends by SIGPIPE, as cat does.
 */
int terminal_exit(int code);

/* Says what went wrong, and raises the exit code to match. Returns false. */
bool complain(const slide_error *error);
PRINTF_LIKE(2, 3) bool complain_with(exit_code code, const char *format, ...);
#define complain_of_usage(...) complain_with(EXIT_USAGE, __VA_ARGS__)
#define complain_of_memory() complain_with(EXIT_BROKEN, "out of memory")
/* A line that -q leaves out. */
PRINTF_LIKE(1, 2) void inform(const char *format, ...);
/* A live line on a terminal, and an occasional plain one elsewhere. */
PRINTF_LIKE(1, 2) void show_progress(const char *format, ...);

/* Results are written between these two, so that no live line is in their way. The second flushes, and
 * returns false after complaining if the write failed. */
void output_begin(void);
bool output_end(void);

/* Whether `stream` is a terminal on which colour is welcome. */
bool colour_allowed(FILE *stream);

/* Whether SIGINT, SIGTERM, SIGHUP or SIGUSR1 has come. */
bool interrupted(void);
void forget_interruption(void);
/* Makes a read that waits on this descriptor end when one does; -1 for none. */
void interrupt_reads_of(int descriptor);

/* The store whose folder messages name, and in which a table that shrinks is an error, not a SIGBUS. NULL for
 * none. */
void terminal_set_store(slide_store *store);

/* Callbacks that report through all of the above. */
slide_monitor terminal_monitor(void);
