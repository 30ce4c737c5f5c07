/* What both tools have in common: their shared options, and their way from main() to an exit code. */
#pragma once

#include "cli/options.h"
#include "cli/terminal.h"

#include <slide/slide.h>

#include <stddef.h>

/* The first member of each tool's settings. */
typedef struct {
    const char *size_text, *goal_text, *dir;
    uint64_t threads, memory_limit;
    unsigned isa;
    choice_list metrics, stages;
    text_list alike;
    bool quiet, verbose;
    /* Read from the texts above. */
    const char *goal_file; /* if the goal was read from one */
    slide_size size;
    slide_goal goal;
    slide_rules rules;
    slide_store *store;
} common_settings;

extern const option BOARD_OPTIONS[], RULE_OPTIONS[], STORE_OPTIONS[], MACHINE_OPTIONS[], VOICE_OPTIONS[];

#define STAGE_WORDS "row|column|fringe"

/* The partition's number of groups for a cell that is in none. */
static inline unsigned group_of_cell(const slide_partition *partition, unsigned cell) {
    unsigned group = 0;
    while (group < partition->group_count && !(partition->groups[group] >> cell & 1)) group++;
    return group;
}

static inline int group_letter(unsigned group) {
    return group < 26 ? 'a' + (int)group : 'A' + (int)group - 26;
}

/* --size, else the size of a --goal that is a board, else 0x0. */
slide_size size_given(const common_settings *s);

/* Opens a file to read. A signal ends the wait for a FIFO's writer. NULL, with errno set, on failure. */
FILE *open_input(const char *name);
/* The whole of a file, or of standard input for "-", as a string for free(). NULL after filling `error`. */
char *read_text(const char *name, size_t limit, slide_error *error);

/* Returns false if memory fails. */
typedef bool text_writer(FILE *out, const void *context);
/* Makes a file, whole or not at all, of what `write` writes. */
bool write_text(const char *name, text_writer *write, const void *context, slide_error *error);

slide_store *open_store(const common_settings *s, slide_error *error);

/* Runs the command that the arguments name, with the store open. */
int tool_main(const tool *t, common_settings *settings, int argc, char **argv);
