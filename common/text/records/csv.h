/* Records of CSV, as RFC 4180 has it: headers, the rows under them, and lines with quoted fields. */
#pragma once

#include "text/records/record.h"

typedef struct {
    char delimiter; /* 0 while there is no header */
    size_t count;
    size_t needed; /* a row must reach the last column that states a size or a goal */
    bool has_id, has_length;
    uint64_t hash; /* of its text */
    uint8_t roles[MAX_TOKENS];
} csv_header;

/* Each takes a record whose text is one line. The last two read on from `at` while a quote is open. */

/* Changes `header`, and returns true, if the line names a column of ids, boards, sizes, goals or lengths. */
bool csv_read_header(csv_header *header, record *r, window *w);
/* Reads a row by its header. Returns false for a line that is not one of the table's. */
bool csv_read_row(const csv_header *header, record *r, place *at);
/* Makes the tokens of a line that has a quoted field. Returns false for any other. */
bool csv_read_quoted(record *r, place *at);
