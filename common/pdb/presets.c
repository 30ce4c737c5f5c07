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

/* PRESET_FILE_COUNT if there is none. */
static size_t index_named(const char *name) {
    size_t i = 0;
    while (i < PRESET_FILE_COUNT && strcasecmp(name, PRESET_FILES[i].name) != 0) i++;
    return i;
}

const char *slide_preset_publication(const char *name) {
    const size_t index = name ? index_named(name) : PRESET_FILE_COUNT;
    return index < PRESET_FILE_COUNT ? PRESET_FILES[index].publication : NULL;
}

bool preset_named(const char *name, slide_partition *partition) {
    if (slide_preset(index_named(name), partition)) return true;
    slide_size size;
    slide_error unused;
    return slide_size_parse(name, &size, &unused) && preset_default(size, partition) &&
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

/* Either way up. */
static bool is_for(const preset_file *file, slide_size size, bool coloured) {
    return file->coloured == coloured &&
           (size_equal(file->size, size) || size_equal(file->size, (slide_size){size.height, size.width}));
}

static bool find_ranked(slide_size size, bool coloured, unsigned rank, slide_partition *partition) {
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++)
        if (PRESET_FILES[i].rank == rank && is_for(&PRESET_FILES[i], size, coloured))
            return slide_preset(i, partition);
    return false;
}

bool preset_colouring(slide_size size, unsigned rank, slide_partition *partition) {
    return find_ranked(size, true, rank, partition);
}

bool preset_default(slide_size size, slide_partition *partition) {
    const preset_file *best = NULL;
    for (const preset_file *file = PRESET_FILES; file < PRESET_FILES + PRESET_FILE_COUNT; file++)
        if (file->rank && !file->searched && is_for(file, size, false) && (!best || file->rank < best->rank))
            best = file;
    if (best) return slide_preset((size_t)(best - PRESET_FILES), partition);
    if (slide_cells(size) > SLIDE_MAX_TABLE_CELLS) return false;
    slice(size, partition);
    return true;
}

bool preset_ranked(slide_size size, unsigned rank, slide_partition *partition) {
    return find_ranked(size, false, rank, partition) || (rank == 1 && preset_default(size, partition));
}

/* Cells are of one kind if a symmetry of the board maps one onto the other. This is the lowest of the cell's
 * kind. */
static unsigned kind_of(slide_size size, unsigned cell) {
    unsigned least = cell;
    for (unsigned symmetry = 1; symmetry < SYMMETRIES; symmetry++)
        if (size_equal(symmetry_size(symmetry, size), size))
            least = MIN(least, symmetry_cell(symmetry, size, cell));
    return least;
}

/* Where presets are drawn for several kinds of blank cell, only the first is changed to fit the goal.
 * Elsewhere all are, and after them comes the first for each other kind. */
bool preset_for_auto(slide_size size, unsigned home, size_t index, slide_partition *partition) {
    slide_error unused;
    unsigned count = 0;
    bool several_kinds = false;
    for (const preset_file *file = PRESET_FILES; file < PRESET_FILES + PRESET_FILE_COUNT; file++) {
        if (!file->rank || !is_for(file, size, false)) continue;
        count++;
        several_kinds |= file->drawing[strspn(file->drawing, " \n")] != '_';
    }
    if (!count) count = slide_cells(size) <= SLIDE_MAX_TABLE_CELLS;
    if (index < count) {
        preset_ranked(size, (unsigned)index + 1, partition);
        return (several_kinds && index && kind_of(size, partition->blank) != kind_of(size, home)) ||
               partition_fit(partition, size, home, &unused);
    }
    for (unsigned cell = 0; count && !several_kinds && cell < slide_cells(size); cell++)
        if (kind_of(size, cell) == cell && cell != kind_of(size, home) && index == count++)
            return preset_ranked(size, 1, partition) && partition_fit(partition, size, cell, &unused);
    return false;
}
