/* Records of free text: what kind of line the tokens make, its label, and its directives. */
#pragma once

#include "text/records/record.h"

enum { SMALLEST_NUMBERED_HEADER = 9 };

void line_classify(record *r);
/* Makes a title of a line that turned out to be no part of a board. */
void line_make_title(record *r);
/* Finds the label of the tokens that are left, after a line's first board was taken from them. */
void line_relabel(record *r);

/* The label that a note beside a board gives it. A board noted as "goal" may only be one that is solved
 * already. */
label label_of_note(const char *text, size_t length);

static inline bool line_has_key(const record *r) { return r->lead && r->tokens.tokens[r->lead - 1].is_key; }
/* Whether the line has at least as many words as numbers, and no four numbers in a row. */
bool line_is_wordy(const record *r, token_kind least_word);
/* Whether the line names tile columns as p0, p1, p2 or the like, and has them in another order. */
bool line_is_shuffled_header(const record *r);
