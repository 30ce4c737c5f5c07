/* Partitions: fitting one to a goal, and the two ways of writing one down. */
#pragma once

#include "puzzle/geometry.h"

#include <slide/tables.h>

enum { PARTITION_FILE_BYTES = 1 << 16, DRAWING_BYTES = 4 * SLIDE_MAX_TABLE_CELLS };

bool partition_size_check(slide_size size, slide_error *error);
/* Checks all of a partition that came from outside the library. */
bool partition_check(const slide_partition *partition, slide_error *error);
/* Whether the two have the same board, blank and groups, in any order. */
bool partition_equal(const slide_partition *a, const slide_partition *b);
slide_partition partition_turned(const slide_partition *partition, unsigned symmetry);
/* The partition's mirror image through the blank's goal cell. False if it has none but itself. */
bool partition_reflection(const slide_partition *partition, slide_partition *reflection);
/* The tiles that no group covers. */
uint32_t partition_uncovered(const slide_partition *partition);

/* Turns the partition to bring its blank nearest to `blank` on a board of `size`. If they still differ, the
 * group that covers `blank` takes the partition's old blank cell instead. */
bool partition_fit(slide_partition *partition, slide_size size, unsigned blank, slide_error *error);

/* Names it after its groups' sizes and a hash of their cells. */
void partition_name_by_content(slide_partition *partition);

/* Whether `text` has the form of typed groups, such as "1,2,3/4-8". */
bool partition_is_typed(const char *text);
bool partition_read_typed(const char *text, const slide_board *goal, slide_partition *partition,
                          slide_error *error);

/* A drawing has a row of labels for each row of the board: a letter or digit for each group, '_' for the
 * blank and '.' for a tile that no group covers. Reading leaves the name empty. */
bool partition_read_drawing(const char *text, size_t length, slide_partition *partition, slide_error *error);
bool partition_read_file(const char *name, slide_partition *partition, slide_error *error);
void partition_draw(const slide_partition *partition, char text[DRAWING_BYTES]);
