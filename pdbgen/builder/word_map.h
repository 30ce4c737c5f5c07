/* How the builder lays out a block's k! bits so that a move maps whole words to whole words.
 *
 * Call tiles 0-3 low and the rest high. An order is then (which slots of the set hold low tiles, the order of
 * the high tiles among themselves, the order of the low tiles among themselves): a *matrix*, a *row* and a
 * *column*. A row is one word of up to 24 bits. A move takes a tile from one slot to another, which maps each
 * matrix to another matrix and permutes either its rows or its columns, by a *rotation* of four items. */
#pragma once

#include "pdb/layout.h"

enum {
    LOW_TILES = 4,
    COLUMNS = 24,
    MAX_ROWS = 24,
    MAX_MATRICES = 70,
    MAX_WORDS = MAX_MATRICES * MAX_ROWS,
    ROTATIONS = LOW_TILES * LOW_TILES,                          /* from * 4 + to; 0 changes nothing */
    SLOT_MOVES = SLIDE_MAX_GROUP_TILES * SLIDE_MAX_GROUP_TILES, /* from * 8 + to */
    WORD_OVERREAD = 8 /* kernels may read this many words past a block */
};

/* Where a matrix finds its states' neighbours. At most one of the rotations is not 0. */
typedef struct {
    uint8_t matrix, row_rotation, column_rotation;
} matrix_source;

/* A rotation of columns as an OR of terms, each some bits shifted by one amount. */
typedef struct {
    unsigned count;
    struct {
        uint32_t mask, left, right;
    } terms[COLUMNS];
} column_shifts;

typedef struct {
    unsigned matrices, rows, columns, words;
    uint16_t order[MAX_WORDS][COLUMNS]; /* the order that each bit stands for */
    matrix_source sources[SLOT_MOVES][MAX_MATRICES];
    uint32_t rotated[ROTATIONS][COLUMNS];     /* the row or column that each one reads */
    uint32_t column_bytes[ROTATIONS][3][256]; /* the same for columns, a source byte at a time */
    column_shifts column_shifts[ROTATIONS];
} word_map;

/* The words in a block of this layout. */
unsigned block_words(const layout *l);
void word_map_init(word_map *map, const layout *l);
