/* Partitions: fitting one to a goal, and the two ways of writing one down. */
#pragma once

#include "puzzle/rules.h"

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

/* Colourings */

/* Each cell's colour, numbered as in a pattern. */
void partition_colours(const slide_partition *partition, uint8_t colours[SLIDE_MAX_TABLE_CELLS]);
/* The ways to put its tiles in a row. Its table has an entry for each of those and each cell of the blank. */
double partition_arrangements(const slide_partition *partition);
/* Sets `blank` as a colouring with a free blank must have it. */
void partition_place_free_blank(slide_partition *partition);
/* Whether a colouring's table is admissible under these rules: every board that they call solved has distance
 * 0 in it, and no move changes the distance by more than 1. */
bool partition_serves(const slide_partition *partition, unsigned home, const rules *r);

/* Turns the partition to bring its blank nearest to `blank` on a board of `size`. If they still differ, the
 * group that covers `blank` takes the partition's old blank cell instead. A colouring with a free blank is
 * only turned, and only if it must be. */
bool partition_fit(slide_partition *partition, slide_size size, unsigned blank, slide_error *error);

/* Names it after its groups' sizes and a hash of their cells. */
void partition_name_by_content(slide_partition *partition);

/* Whether `text` has the form of typed groups, such as "1,2,3/4-8". */
bool partition_is_typed(const char *text);
/* Whether it has that of a colouring's drawing on one line, such as "multi:aab/ab_". */
bool partition_is_drawn(const char *text);
bool partition_read_typed(const char *text, const slide_board *goal, slide_partition *partition,
                          slide_error *error);

/* A drawing has a row of labels for each row of the board: a letter or digit for each group, '_' for the
 * blank and '.' for a tile that no group covers. One that starts with "single:" or "multi:" is a colouring,
 * whose blank is free if it has no '_'. Reading leaves the name empty. */
bool partition_read_drawing(const char *text, size_t length, slide_partition *partition, slide_error *error);
bool partition_read_file(const char *name, slide_partition *partition, slide_error *error);
void partition_draw(const slide_partition *partition, char text[DRAWING_BYTES]);
