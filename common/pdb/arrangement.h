/* The numbering of a colouring's states.
 *
 * A state is the blank's cell and an *arrangement*: the colours of the tiles, read row by row. Arrangements
 * are ranked in lexicographic order. A step along a row keeps the arrangement, so those neighbours lie
 * together in a table. A step along a column takes one tile past width - 1 others, and changes only their
 * part of the rank. */
#pragma once

#include "pdb/pattern.h"

/* Besides the blank's, more than 12 colours have more arrangements than 32 bits can rank. */
enum { MAX_COLOURS = 1 + 12, MAX_SYLLABLE_TILES = 3 };

/* A *stock* is how many tiles of each colour are still to be read, as an offset into `before`. Reading a tile
 * takes its colour's stride from that. */
typedef struct {
    slide_size size;
    unsigned cells, colours;
    uint32_t count;     /* of arrangements */
    uint32_t all_tiles; /* the stock at the start */
    uint32_t strides[MAX_COLOURS];
    /* Kernels read a *syllable* of several tiles at a time: a byte with a digit for each, in the base
     * `colours`. The last syllable is filled up with zeros. Stocks have other offsets here. */
    unsigned syllable_tiles, syllable_count;
    uint32_t syllable_start, syllable_strides[UINT8_MAX + 1];
    const uint32_t
        *syllable_ranks; /* at a stock of its own kind + the syllable, what that adds to the rank */
    /* At stock + c, for c up to `colours`: the stock's arrangements that start with a colour below c. */
    uint32_t before[];
} arrangements;

/* In one block from malloc; NULL if memory fails. */
arrangements *arrangements_new(const pattern *p);

/* `cells` has the colour in each cell, and anything in the blank's. */
uint32_t arrangement_rank(const arrangements *a, const uint8_t *cells, unsigned blank);
void arrangement_cells(const arrangements *a, uint32_t rank, unsigned blank, uint8_t *cells);
