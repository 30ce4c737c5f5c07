/* The table that sums up a comparison: its figures, and those as cells of text. */
#pragma once

#include "compare/comparison.h"

/* Gives each row its figures, once all have run. The rest of this file reads those. */
void summarise(comparison *c);

typedef enum {
    COLUMN_HEURISTIC,
    COLUMN_ALGORITHM,
    COLUMN_SOLVED,
    COLUMN_ESTIMATE,
    COLUMN_SHARE,
    COLUMN_LENGTH,
    COLUMN_NODES,
    COLUMN_TIME,
    COLUMN_RATE,
    COLUMN_TABLES,
    COLUMN_BUILD,
    COLUMN_NODE_GAIN,
    COLUMN_TIME_GAIN,
    COLUMN_LIMIT,
    COLUMN_COUNT
} summary_column;

typedef struct {
    char cells[COLUMN_COUNT][LABEL_BYTES];
} summary_line;

/* A terminal gets "12.3 M" and "4.1 ms". A document gets every digit of the nodes, and times in seconds. */
typedef enum { FOR_TERMINAL, FOR_DOCUMENT } cell_style;

/* Starts a lower bound's cell in a document. */
#define AT_LEAST "≥"

/* Line 0 has the headings, and line N row N. */
summary_line summary_line_at(const comparison *c, size_t line, cell_style style);
/* All of them, but for that of the limits if no row has one. */
summary_column summary_columns(const comparison *c);
/* What the columns mean. */
clean_text summary_legend(const comparison *c, cell_style style);
/* What its lower bounds mean; empty if it has none. */
clean_text summary_note_on_limits(const comparison *c, cell_style style);

void print_summary(const comparison *c);
/* For a comparison, in the format that the file's ending names; NULL if that is none. */
text_writer *summary_writer(const char *file);
