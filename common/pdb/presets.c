/* The partitions that are built in from data/partitions. */
#include "pdb/presets.h"

#include "base/bytes.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

bool slide_preset(size_t index, slide_partition *partition) {
    if (index >= PRESET_FILE_COUNT || !partition) return false;
    const preset_file *file = &PRESET_FILES[index];
    slide_error unused;
    if (!partition_read_drawing(file->drawing, strlen(file->drawing), partition, &unused)) return false;
    snprintf(partition->name, sizeof partition->name, "%s", file->name);
    return true;
}

bool preset_named(const char *name, slide_partition *partition) {
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++)
        if (strcasecmp(name, PRESET_FILES[i].name) == 0) return slide_preset(i, partition);
    slide_size size;
    slide_error unused;
    return slide_size_parse(name, &size, &unused) && preset_ranked(size, 1, partition) &&
           partition_fit(partition, size, 0, &unused);
}

/* For a size that has no preset: even runs of up to six cells, across the board's short side. */
static void slice(slide_size size, slide_partition *partition) {
    const unsigned tiles = slide_cells(size) - 1, groups = howmany(tiles, 6);
    *partition = (slide_partition){.size = size, .group_count = (uint8_t)groups};
    for (unsigned i = 1; i <= tiles; i++) {
        const unsigned cell = size.width > size.height ? i % size.height * size.width + i / size.height : i;
        partition->groups[groups - 1 - (tiles - i) * groups / tiles] |= bit(cell);
    }
    snprintf(partition->name, sizeof partition->name, "%ux%u", size.width, size.height);
}

bool preset_ranked(slide_size size, unsigned rank, slide_partition *partition) {
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++)
        if (PRESET_FILES[i].rank == rank && slide_preset(i, partition) &&
            slide_cells(partition->size) == slide_cells(size) &&
            (partition->size.width == size.width || partition->size.width == size.height))
            return true;
    if (rank != 1 || slide_cells(size) > SLIDE_MAX_TABLE_CELLS) return false;
    slice(size, partition);
    return true;
}
