/* Exhaustive searches that share no code with the product. They are slow and obvious. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ORACLE_UNREACHED = 255, ORACLE_MAX_ITEMS = 10 };

/* The distance of every placement of the blank (item 0) and some tiles, where only those tiles' moves count.
 * With all the tiles it is the puzzle itself. */
typedef struct {
    unsigned width, height, items;
    size_t count;
    uint8_t *distances; /* by the lexicographic rank of the items' cells */
} oracle;

oracle oracle_search(unsigned width, unsigned height, unsigned items, const uint8_t *goal_cells);
/* The same for a whole goal, given as each cell's tile. */
oracle oracle_puzzle(unsigned width, unsigned height, const uint8_t *goal_tiles);
void oracle_free(oracle *o);

size_t oracle_rank(const oracle *o, const uint8_t *cells);
void oracle_cells(const oracle *o, size_t rank, uint8_t *cells);
/* For a whole puzzle: each cell's tile. */
void oracle_tiles(const oracle *o, size_t rank, uint8_t *tiles);
/* For a whole puzzle: the number of shortest paths to the goal. */
uint64_t oracle_paths(const oracle *o, size_t rank);

/* The cell beside `cell` going up (0), left, right or down (3); -1 if there is none. */
int oracle_beside(unsigned width, unsigned height, unsigned cell, unsigned direction);
