/* A pattern database in memory: one bit for each abstract state.
 *
 * A move changes its group's distance by exactly 1 and the distance's bit 0 follows from the cells, so a
 * table stores only bit 1. Each order has a row with a bit for each block. Most moves keep the order, so a
 * child's entry usually lies in the page, and often in the cache line, of its parent's.
 *
 * coloured_table.h has the entries of a colouring. */
#pragma once

#include "base/file.h"
#include "pdb/arrangement.h"
#include "pdb/layout.h"

enum { TABLE_HEADER_BYTES = 4096 };

typedef struct {
    pattern pattern;
    const layout *layout;             /* NULL for a colouring, */
    const arrangements *arrangements; /* which has these instead */
    const uint8_t *image;             /* the header, then the rows */
    mapping file;                     /* that the image is; if none, that is from pages_alloc */
} table;

static inline size_t table_row_bytes(const layout *l) { return ((size_t)l->block_count + 63) / 64 * 8; }
static inline size_t coloured_mask_bytes(unsigned cells) { return cells <= 16 ? 2 : 4; }
static inline size_t coloured_row_bytes(unsigned cells) { return 2 * coloured_mask_bytes(cells); }

static inline size_t table_image_bytes(const table *t) {
    const arrangements *a = t->arrangements;
    return TABLE_HEADER_BYTES +
           (a ? coloured_row_bytes(a->cells) * a->count : t->layout->orders * table_row_bytes(t->layout));
}

static inline uint64_t table_entries(const table *t) {
    return t->arrangements ? (uint64_t)t->arrangements->count * t->arrangements->cells
                           : layout_entries(t->layout);
}

/* The same table, without its image. */
static inline table table_unread(const table *t) {
    return (table){.pattern = t->pattern, .layout = t->layout, .arrangements = t->arrangements};
}

static inline const uint8_t *table_rows(const table *t) { return t->image + TABLE_HEADER_BYTES; }

/* The byte that holds a state's bit. */
static inline const uint8_t *table_byte(const table *t, state_index index) {
    return table_rows(t) + index.order * table_row_bytes(t->layout) + index.block / 8;
}

static inline unsigned table_bit(const table *t, state_index index) {
    return *table_byte(t, index) >> index.block % 8 & 1;
}

/* The distance of a neighbour of a state at `distance`, given the neighbour's stored bit. */
static inline unsigned distance_after(unsigned distance, unsigned stored_bit) {
    return ((distance + 1) >> 1 & 1) == stored_bit ? distance + 1 : distance - 1;
}

/* A state's whole distance, found by walking downhill to the goal. Fails for a state that cannot reach the
 * goal, which no solvable board has, and so for a table that is wrong. */
bool table_distance(const table *t, const uint8_t *places, unsigned blank, unsigned *distance);

/* Frees the image. */
void table_release(table *t);

/* The classic table of the same pattern: a byte for each placement, the least distance over all regions. */
typedef struct {
    const layout *layout;
    uint8_t *distances; /* by set, then order */
} classic_table;

enum { CLASSIC_UNREACHABLE = 255 };

static inline size_t classic_bytes(const layout *l) { return (size_t)l->set_count * l->orders; }
static inline unsigned classic_distance(const classic_table *t, state_index index) {
    return t->distances[(size_t)index.set * t->layout->orders + index.order];
}
