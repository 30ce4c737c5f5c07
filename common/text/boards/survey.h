/* A look over the first part of the input before any board is given, for what later lines say about earlier
 * ones: which columns hold the tiles, and a size or a goal that is stated below its boards.
 *
 * A pipe is surveyed as a file is, as far as it arrives without a pause. */
#pragma once

#include "text/boards/columns.h"
#include "text/records/records.h"

typedef struct {
    record_cursor cursor;    /* the lines before it have voted */
    column_votes votes[2];   /* of the lines without a label, and of those with one */
    stated_size size;        /* the first that is stated */
    unsigned long goal_line; /* of the first label or directive that states a goal, or 0 */
    bool goal_closes_input;  /* that is a directive with no board below it, which so is for those above */
    char goal[sizeof((statement){0}.goal)];
} survey;

/* The votes of the lines that are like this one. */
column_votes *survey_votes(survey *s, const record *r);

/* Surveys from the record that was peeked last, which is the first with tiles. */
void survey_opening(survey *s, records *in, const stated_size *size);
/* Lets the line that was taken last vote, if it has not. */
void survey_line(survey *s, const record *r, size_t cells);
/* Lets one more line vote, waiting for it if need be. False if none is left within reach of this one. */
bool survey_further(survey *s, records *in, const record *r, size_t cells);
