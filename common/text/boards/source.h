/* What the parts of stage 4 share: the records, what stands above the next board, and the board being read.
 */
#pragma once

#include "text/boards/rows.h"
#include "text/boards/survey.h"

/* What stands between the last board and the next. */
typedef struct {
    label label;
    unsigned long label_line;
    stated_size size; /* from a line of two numbers */
    unsigned long size_line, lone_line;
    unsigned lone_number; /* a count of boards, or a side */
    bool by_position;     /* the numbers give each tile's cell, not each cell's tile */
} heading;

typedef struct {
    records in;
    stated_size size_option;
    span columns; /* of the option, or none */
    survey survey;
    bool surveyed;

    statement directives;
    unsigned long directive_line; /* of the last one that stated a goal */
    label beside;                 /* a heading over a start and a goal holds for all the boards below it */
    heading heading;
    row_set title; /* the last one, in case it is a row that was mistyped */
    row_set rows;
    record *rest; /* the further boards of a line */

    /* What the boards so far were like. */
    unsigned long count;
    bool last_by_position, last_was_flat, has_lone_numbers;
    size_t guessed_cells; /* of the last flat board that was taken for a square */
    bool after_damaged_rows;
} board_source;

typedef struct {
    slide_entry entry; /* its problem does not name the line yet, and its goal is set only with `has_goal` */
    unsigned long line;
    label label;
    bool has_goal;  /* of its own: in a field, or beside it */
    unsigned rules; /* that the input states for it, as in a statement */
} written_board;

typedef struct {
    board_source *source;
    written_board *out;
    stated_size size;
    slide_error error;
} reading;

typedef enum { NO_BOARD, VALID, INVALID } finding;

/* Takes the record that was peeked, and its directives. */
record *source_take(board_source *s);
/* Adds a title or a note to the heading. */
void source_add_title(board_source *s, const record *r);
/* Takes in all before the next record with tiles, and gives that as records_peek does. */
record *source_reach_tiles(board_source *s, bool wait);
/* The label that this record, the next with tiles, has from itself or from above. */
label source_label(const board_source *s, const record *r);
/* The next line past comments and borders, if that could go on with a board. */
record *source_peek_row(board_source *s, bool wait);

/* Makes a board of a flat list or of marked rows. */
bool reading_board(reading *b, const token *tokens, size_t count, slide_board *board);
/* Takes the first field among the record's first `count` tokens as the id, unless there is one. */
void reading_id(reading *b, const record *r, size_t count);
