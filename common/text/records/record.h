/* What stage 3 cuts the input into: a line of text, a row of a CSV table, or a JSON value. */
#pragma once

#include "text/tokens/tiles.h"
#include "text/tokens/words.h"
#include "text/window.h"

typedef enum {
    RECORD_GAP,   /* an empty line */
    RECORD_NOTE,  /* a comment, a border, a directive or a header: never part of a board */
    RECORD_TITLE, /* mostly words */
    RECORD_LINE,  /* tiles: a row of a grid, or a whole board with whatever stands beside it */
    RECORD_BOARD  /* the tokens are one whole board, or `problem` says why not */
} record_kind;

/* What a title, or the words before a line's tiles, call the board that follows. */
typedef enum {
    LABEL_NONE,
    LABEL_OTHER,
    LABEL_START,
    LABEL_STARTS, /* "Initial states": a heading over boards that may have names of their own */
    LABEL_GOAL,
    LABEL_LIKELY_GOAL,  /* "End": a goal under a start, and elsewhere a name */
    LABEL_OUTCOME,      /* "Solution:": a goal under any board, and above them all a name */
    LABEL_UNCLEAR_GOAL, /* "The goal we chose": a goal under a start, and elsewhere refused */
    LABEL_START_BESIDE_GOAL,
    LABEL_GOAL_BESIDE_START
} label;

/* Whether it speaks of a start or a goal, and is more than a name. */
static inline bool label_has_role(label l) { return l != LABEL_NONE && l != LABEL_OTHER; }
static inline bool label_is_start(label l) { return l == LABEL_START || l == LABEL_STARTS; }
static inline bool label_is_pair(label l) {
    return l == LABEL_START_BESIDE_GOAL || l == LABEL_GOAL_BESIDE_START;
}

typedef struct {
    stated_size size;
    char goal[2 * SLIDE_BOARD_TEXT_BYTES]; /* as written, since a flat goal needs its board's size */
    unsigned rules; /* bit r is set if the field with role r names other rules than the usual */
    bool names_length, has_length; /* a field for it may be empty */
    unsigned length;
} statement;

/* A string that grows. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} text_buffer;

typedef struct {
    record_kind kind;
    unsigned long line;
    uint64_t offset;
    text_buffer text; /* what the tokens point into */
    token_line tokens;
    size_t cells, numbers; /* how many of the tokens are not empty, and how many are numbers */
    size_t lead;           /* the tokens before the tiles that label them */
    label label;
    bool by_position; /* a title that says that the numbers are each tile's cell */
    char id[SLIDE_ID_BYTES];
    statement own;    /* about this board */
    statement onward; /* a directive, about the boards from here on */
    char problem[SLIDE_PROBLEM_BYTES];
} record;

/* A place in the input. */
typedef struct {
    window *window;
    uint64_t offset;
    unsigned long line;
} place;

static inline int place_peek(const place *at) { return window_byte(at->window, at->offset); }

static inline int place_take(place *at) {
    const int c = place_peek(at);
    at->offset += c != EOF;
    at->line += c == '\n';
    return c;
}

/* Past the limit of a record, it sets the record's problem and adds nothing. A NUL, or a lack of memory, ends
 * the input. */
void record_append(record *r, text_buffer *text, window *w, int c);
/* Appends what is left of the line, and moves past its end. */
void record_append_line(record *r, text_buffer *text, place *at);

void record_clear(record *r, const place *at);
/* Sets the problem, unless the record has one. */
__attribute__((format(printf, 2, 3))) void record_refuse(record *r, const char *format, ...);

/* Whether the text holds the tiles of a board, valid or not. */
bool holds_tiles(const char *text, size_t length);
/* Takes a field about the size, the goal, the rules or the length into `s`, or refuses the record. In any
 * other field, a size such as 4x3 counts as mentioned. */
void record_state(record *r, statement *s, field_role role, const char *value, size_t length);
/* Adds to `size` what a later statement says. */
void size_update(stated_size *size, const stated_size *later);
