/* One record as a line of JSON or of CSV. */
#pragma once

#include "settings.h"

/* For CSV, the same calls that write a record write the header when `header` is set. */
typedef struct {
    FILE *out;
    output_format format;
    bool header;
    size_t fields;
} row;

static inline row row_first(output_format format, bool first) {
    return (row){stdout, format, first && format == FORMAT_CSV, 0};
}

/* In each of these, NULL or a false `present` gives null, or an empty cell. */
void row_text(row *r, const char *key, const char *text);
void row_count(row *r, const char *key, bool present, uint64_t count);
void row_real(row *r, const char *key, bool present, double value);
/* With all its digits; not present if it is NaN. */
void row_mean(row *r, const char *key, double value);
/* A whole number that may be past any integer's range. */
void row_estimate(row *r, const char *key, double value);
/* Objects {bound, nodes}; in CSV, "bound:nodes" joined by ';'. */
void row_iterations(row *r, const char *key, const slide_iteration *iterations, size_t count);
void row_flag(row *r, const char *key, bool value);
void row_size(row *r, const char *key, const slide_board *board);
void row_board(row *r, const char *key, const slide_board *board);

/* With "?" for the tiles that it does not name. */
void row_target(row *r, const char *key, const slide_target *target);
/* A list of texts that need no escaping. In CSV they share a cell, joined by ';'. */
void row_list_begin(row *r, const char *key);
void row_list_item(const row *r, size_t index, const char *text);
void row_list_count(const row *r, size_t index, bool present, uint64_t count);
void row_list_end(const row *r);

/* Returns false if it ended the header, so that the record itself is still to be written. */
bool row_end(row *r);
