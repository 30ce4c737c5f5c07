/* The partitions that are built in from data/partitions. */
#pragma once

#include "pdb/partition.h"

/* The build generates these. A preset's rank is its place in the order in which `auto` takes up the
 * partitions of its size: 1 for the first, and 0 for one that `auto` leaves alone. */
typedef struct {
    const char *name;
    unsigned rank;
    bool coloured; /* those are ranked among themselves, and serve the multi-tile metric */
    bool searched; /* found by slide_partition_search, and so better than others of its sizes */
    slide_size size;
    const char *drawing;
    const char *publication; /* NULL for one of this project's own */
} preset_file;

extern const preset_file PRESET_FILES[];
extern const size_t PRESET_FILE_COUNT;

/* These return false if there is no such preset. Every size up to the limit has a first one, and a default,
 * which a size such as "5x3" names: the first that no search found, since users' scripts rely on its tables.
 * Those two may be the other way up. */
bool preset_named(const char *name, slide_partition *partition);
bool preset_default(slide_size size, slide_partition *partition);
bool preset_ranked(slide_size size, unsigned rank, slide_partition *partition);

bool preset_colouring(slide_size size, unsigned rank, slide_partition *partition);

/* As slide_auto_partition, for a goal whose blank is in `home`. Those that are for another blank serve the
 * reverse direction, and may serve this one with some of their groups. */
bool preset_for_auto(slide_size size, unsigned home, size_t index, slide_partition *partition);
