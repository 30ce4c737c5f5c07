/* An input's lines that have content, with one of look-ahead, and what the input says about itself. */
#pragma once

#include "puzzle/text/columns.h"
#include "puzzle/text/directive.h"
#include "puzzle/text/source.h"
#include "puzzle/text/titles.h"

typedef struct {
    source source;
    bool rewindable;
    record buffers[2];
    record *next, *taken;
    bool has_next, ended;
    bool after_gap;            /* an empty line came before `next` */
    slide_error failure;       /* why it ended, unless the status is SLIDE_OK */
    unsigned long failed_line; /* the last that was read */
    named_columns header;
    directives said;
    directives pending; /* `said`, and what the lines up to `next` add */
    column_votes votes;
} lines;

/* Reads a file that can be rewound once through: that settles its columns, and finds its first size and goal
 * wherever they stand. False if rewinding fails. */
bool lines_open(lines *in, FILE *file, slide_size size, bool has_goal);
void lines_close(lines *in);

/* Brings the next line to `next`. With `stop_at_gap` it gives up at an empty line instead of waiting for
 * more. */
bool lines_peek(lines *in, bool stop_at_gap);
/* Makes `next` the `taken` line, and its directives current. */
const record *lines_take(lines *in);

void lines_fail(lines *in, const slide_error *error);
/* Ends the input with the error that a goal comes too late to tell which boards it is for. */
void lines_refuse_late_goal(lines *in);
