/* Partitions as sets of cells: comparing, turning and fitting them to a goal. */
#include "pdb/partition.h"

#include "base/arguments.h"
#include "base/bytes.h"
#include "base/text.h"

#include <limits.h>
#include <sys/param.h>
#include <xxhash.h>

bool partition_size_check(slide_size size, slide_error *error) {
    return slide_cells(size) <= SLIDE_MAX_TABLE_CELLS ||
           fail_input(error, "pattern databases are limited to %d cells, and %ux%u has %u",
                      SLIDE_MAX_TABLE_CELLS, size.width, size.height, slide_cells(size));
}

static bool check_colouring(const slide_partition *partition, slide_error *error) {
    if (!partition->coloured)
        return (!partition->blank_free && !partition->metric) ||
               fail_input(error, "only a colouring has a metric or a free blank");
    slide_partition placed = *partition;
    partition_place_free_blank(&placed);
    if (placed.blank != partition->blank)
        return fail_input(error, "a free blank takes the last cell that is in no group");
    if (!slide_metric_name(partition->metric))
        return fail_input(error, "`metric` has no value %u", partition->metric);
    return partition_arrangements(partition) <= UINT32_MAX ||
           fail_input(
               error,
               "the colouring's table would have %s entries, and the limit is %s; give more tiles one colour",
               count_text(partition_arrangements(partition) * slide_cells(partition->size)).text,
               count_text((double)UINT32_MAX * slide_cells(partition->size)).text);
}

bool partition_check(const slide_partition *partition, slide_error *error) {
    const char *name = partition->name;
    slide_size size;
    if (!*name) return fail_input(error, "the partition has no name");
    if (!memchr(name, 0, sizeof partition->name) || strchr(name, '/') ||
        strcmp(cleaned(name).text, name) != 0)
        return fail_input(error, "a partition's name must be plain text without a '/'");
    if (!size_check(partition->size.width, partition->size.height, &size, error) ||
        !partition_size_check(size, error))
        return false;
    if (partition->blank >= slide_cells(size))
        return fail_input(error, "the partition's blank is off the board");
    if (!partition->group_count || partition->group_count > SLIDE_MAX_GROUPS)
        return fail_input(error, "a partition has 1 to %d groups", SLIDE_MAX_GROUPS);
    uint32_t free_cells = grid_of(size).all & ~bit(partition->blank);
    for (unsigned g = 0; g < partition->group_count; free_cells &= ~partition->groups[g++]) {
        const unsigned tiles = bit_count(partition->groups[g]);
        if (!tiles || (tiles > SLIDE_MAX_GROUP_TILES && !partition->coloured))
            return fail_input(error, "group %u has %u tiles, and must have 1 to %d", g + 1, tiles,
                              SLIDE_MAX_GROUP_TILES);
        if (partition->groups[g] & ~free_cells)
            return fail_input(
                error, "group %u has a cell that is off the board, the blank's, or in another group", g + 1);
    }
    return check_colouring(partition, error);
}

bool partition_equal(const slide_partition *a, const slide_partition *b) {
    unsigned matches = 0;
    for (unsigned i = 0; i < a->group_count; i++)
        for (unsigned j = 0; j < b->group_count; j++) matches += a->groups[i] == b->groups[j];
    return size_equal(a->size, b->size) && a->blank == b->blank && matches == a->group_count &&
           matches == b->group_count && a->coloured == b->coloured && a->blank_free == b->blank_free &&
           a->metric == b->metric;
}

slide_partition partition_turned(const slide_partition *partition, unsigned symmetry) {
    slide_partition turned = *partition;
    turned.size = symmetry_size(symmetry, partition->size);
    turned.blank = (uint8_t)symmetry_cell(symmetry, partition->size, partition->blank);
    for (unsigned g = 0; g < partition->group_count; g++)
        turned.groups[g] = symmetry_cells(symmetry, partition->size, partition->groups[g]);
    partition_place_free_blank(&turned);
    return turned;
}

bool partition_reflection(const slide_partition *partition, slide_partition *reflection) {
    /* Downwards, so that a diagonal comes first. */
    for (unsigned symmetry = SYMMETRIES - 1; symmetry; symmetry--) {
        *reflection = partition_turned(partition, symmetry);
        if (symmetry_fixes(symmetry, partition->size, partition->blank) &&
            !partition_equal(partition, reflection))
            return true;
    }
    return false;
}

uint32_t partition_uncovered(const slide_partition *partition) {
    uint32_t cells = grid_of(partition->size).all & ~bit(partition->blank);
    for (unsigned g = 0; g < partition->group_count; g++) cells &= ~partition->groups[g];
    return cells;
}

void partition_colours(const slide_partition *partition, uint8_t colours[SLIDE_MAX_TABLE_CELLS]) {
    const uint32_t uncovered = partition_uncovered(partition);
    memset(colours, 0, SLIDE_MAX_TABLE_CELLS);
    uint32_t left =
        grid_of(partition->size).all & ~bit(partition->blank) & ~(partition->blank_free ? uncovered : 0);
    for (uint8_t colour = 1; left; colour++) {
        uint32_t cells = uncovered;
        for (unsigned g = 0; g < partition->group_count; g++)
            if (partition->groups[g] & bit(lowest_bit(left))) cells = partition->groups[g];
        for (left &= ~cells; cells; cells &= cells - 1) colours[lowest_bit(cells)] = colour;
    }
}

double partition_arrangements(const slide_partition *partition) {
    uint8_t colours[SLIDE_MAX_TABLE_CELLS], counts[SLIDE_MAX_TABLE_CELLS] = {0};
    partition_colours(partition, colours);
    double ways = 1;
    for (unsigned cell = 0, tiles = 0; cell < slide_cells(partition->size); cell++)
        if (cell != partition->blank) ways = ways * ++tiles / ++counts[colours[cell]];
    return ways;
}

void partition_place_free_blank(slide_partition *partition) {
    for (uint32_t cells = partition->blank_free ? partition_uncovered(partition) : 0; cells;
         cells &= cells - 1)
        partition->blank = (uint8_t)MAX(partition->blank, lowest_bit(cells));
}

bool partition_serves(const slide_partition *partition, unsigned home, const rules *r) {
    uint8_t colours[SLIDE_MAX_TABLE_CELLS];
    partition_colours(partition, colours);
    bool serves = !colours[home] && slide_metric_within(partition->metric, r->metric);
    for (unsigned cell = 0; cell < slide_cells(partition->size); cell++)
        serves &= colours[cell] == colours[r->colours[cell]];
    return serves;
}

bool partition_fit(slide_partition *partition, slide_size size, unsigned blank, slide_error *error) {
    unsigned nearest = UINT_MAX, chosen = 0;
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        if (!size_equal(symmetry_size(symmetry, partition->size), size)) continue;
        const unsigned distance =
            partition->blank_free
                ? 0
                : cell_distance(size, symmetry_cell(symmetry, partition->size, partition->blank), blank);
        if (distance < nearest) {
            nearest = distance;
            chosen = symmetry;
        }
    }
    if (nearest == UINT_MAX)
        return fail_input(error, "the partition %s is for %ux%u boards, not %ux%u", partition->name,
                          partition->size.width, partition->size.height, size.width, size.height);
    *partition = partition_turned(partition, chosen);
    if (partition->blank_free) return true;
    for (unsigned g = 0; g < partition->group_count; g++)
        if (partition->groups[g] & bit(blank)) partition->groups[g] ^= bit(blank) | bit(partition->blank);
    partition->blank = (uint8_t)blank;
    return true;
}

void partition_name_by_content(slide_partition *partition) {
    partition->name[0] = 0;
    if (partition->coloured)
        text_append(partition->name, sizeof partition->name, "%s-", slide_metric_name(partition->metric));
    for (unsigned g = 0; g < partition->group_count; g++)
        text_append(partition->name, sizeof partition->name, "%u-", bit_count(partition->groups[g]));
    const uint64_t hash = XXH3_64bits_withSeed(
        partition->groups, partition->group_count * sizeof *partition->groups, partition->blank_free);
    text_append(partition->name, sizeof partition->name, "x%06x", (unsigned)(hash & 0xffffff));
}

void slide_partition_goal(const slide_partition *partition, slide_goal *goal) {
    if (goal) *goal = (slide_goal){0};
    if (!goal || !partition || !size_valid(partition->size)) return;
    for (goal->kind = SLIDE_GOAL_LAST; goal->kind < SLIDE_GOAL_CUSTOM; goal->kind++) {
        slide_board board;
        slide_goal_board(goal, partition->size, &board, NULL);
        const unsigned blank = board_blank(&board);
        if (blank == partition->blank ||
            (partition->blank_free && partition_check(partition, &(slide_error){0}) &&
             partition_uncovered(partition) & bit(blank)))
            return;
    }
    goal->custom.size = partition->size;
    for (unsigned cell = 0; cell < slide_cells(partition->size); cell++)
        goal->custom.tiles[cell] = (uint8_t)(cell == partition->blank ? 0 : cell + (cell < partition->blank));
}
