/* A board's result as ida prints it. */
#pragma once

#include "row.h"

/* "last", or "last; stage: row; metric: multi" under other rules. */
typedef struct {
    char text[2 * SLIDE_BOARD_TEXT_BYTES + 64];
} goal_text;

typedef struct {
    const settings *settings;
    uint64_t printed;
    goal_text goal;      /* the one that the text last named */
    bool untimed_limits; /* a search that was stopped has no seconds */
    bool failed;         /* memory ran out */
} report;

/* Prints in the settings' format, between output_begin and output_end. */
void report_result(report *r, const slide_entry *entry, const slide_result *result);

/* The fields of a result. The caller may add its own before it ends the row. */
void report_fields(report *r, row *out, const slide_entry *entry, const slide_result *result);

/* The fields of the goal and its rules, which every record has; `entry` is NULL for an invalid board. */
void report_goal(const settings *s, row *out, const slide_entry *entry);
void report_rules(const settings *s, row *out);

/* What follows the goal there: nothing under the usual rules. */
goal_text describe_rules(const settings *s);
goal_text describe_goal(const settings *s, const slide_goal *goal);
/* The line with which text names that and the notation. */
void report_heading(const goal_text *goal, slide_notation notation);
/* "the time limit" and so on. */
const char *limit_text(slide_limit limit);
/* As the field `limit` has it; NULL for none. */
const char *limit_name(slide_limit limit);
const char *notation_meaning(slide_notation notation);
const char *direction_name(slide_direction direction);
