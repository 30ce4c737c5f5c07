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

/* A whole puzzle under other rules. Its items are the tiles. */
typedef struct {
    oracle boards;
    bool multi_tile;
    uint64_t *paths;  /* the number of shortest ones from each board */
    uint16_t *firsts; /* bit c is set if one of those begins by taking the blank to cell c */
} rules_oracle;

/* The two texts have a character for each cell and for each tile. A board is solved if those match in every
 * cell. */
rules_oracle rules_oracle_search(unsigned width, unsigned height, const char *of_cells, const char *of_tiles,
                                 bool multi_tile);
void rules_oracle_free(rules_oracle *o);

/* The cell beside `cell` going up (0), left, right or down (3); -1 if there is none. */
int oracle_beside(unsigned width, unsigned height, unsigned cell, unsigned direction);
