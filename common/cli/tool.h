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
    bool quiet, verbose;
    /* Read from the texts above. */
    slide_size size;
    slide_goal goal;
    slide_store *store;
} common_settings;

extern const option BOARD_OPTIONS[], STORE_OPTIONS[], MACHINE_OPTIONS[], VOICE_OPTIONS[];

/* Runs the command that the arguments name, with the store open. */
int tool_main(const tool *t, common_settings *settings, int argc, char **argv);
