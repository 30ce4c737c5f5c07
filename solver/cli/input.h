/* The boards that a command line names: typed ones, files, and standard input. */
#pragma once

#include "settings.h"

typedef struct {
    const settings *settings;
    operands rest;
    slide_read_options options;
    FILE *file;
    slide_reader *reader;
    char *joined; /* a board whose tiles were typed as separate arguments */
    int place;
    bool failed; /* to read some input to its end */
    uint64_t boards;
} input;

/* False after complaining. With no operand, it reads standard input unless that is a terminal. */
bool input_open(input *in, const settings *s, operands given);
/* Gives the next board, valid or not. It complains of what it cannot read, and goes on. */
bool input_next(input *in, slide_entry *entry);
/* The same, but it complains of invalid and unsolvable boards, skips the former, and numbers those without an
 * id. */
bool input_next_valid(input *in, slide_entry *entry, bool *solvable);
/* That, skipping both. */
bool input_next_solvable(input *in, slide_entry *entry);
void input_close(input *in);

/* For commands that take one board. False after complaining. */
bool input_single(const settings *s, operands given, slide_entry *entry);
