/* pdbgen's settings and commands, and how those read the names of partitions. */
#pragma once

#include "cli/tool.h"

typedef struct {
    common_settings common;
    const char *name, *compress, *only, *output;
    bool dry_run, force, deep, presets, all, no_reflect;
    double time_limit;
    uint64_t seed;
} settings;

#define AT(field) offsetof(settings, field)

extern const command BUILD, AUTO, SEARCH, LIST, INFO, VERIFY, EXPORT, REMOVE, CLEAN;
/* The one without a name comes first, and NULL last. */
extern const command *const COMMANDS[];

/* For the --size and --goal that were given. */
bool find_partition(const settings *s, const char *spec, slide_partition *partition, slide_error *error);
/* Without --goal, a name of the user's own stands for the goal that it is kept for. A preset's goal does not
 * depend on the folder. */
bool find_goal_of(const settings *s, const char *spec, slide_goal *goal, slide_error *error);
/* Refuses the name of a command too. */
bool rename_partition(slide_partition *partition, const char *name, slide_error *error);
/* `text` is NULL for the default. */
bool read_compression(const char *text, int *level, slide_error *error);
