/* Boards and moves as people write them. docs/boards.md gives the rules. */
#ifndef SLIDE_TEXT_H
#define SLIDE_TEXT_H

#include <slide/rules.h>

#include <stdio.h>

enum {
    SLIDE_ID_BYTES = 256,
    SLIDE_PROBLEM_BYTES = 512,
    SLIDE_MAX_LINE_BYTES = 1 << 20, /* also the limit for one JSON record */
    SLIDE_MAX_NESTING = 64,
    SLIDE_MAX_MOVES = 1 << 24
};

/* One board of an input. */
typedef struct {
    char id[SLIDE_ID_BYTES];           /* the input's own, or empty */
    char problem[SLIDE_PROBLEM_BYTES]; /* empty if the board is valid; else where and why it is not */
    slide_board board;
    slide_goal goal;
    /* The optimal length that the input gives: in a field "length", else in the column after the tiles. */
    bool has_length;
    unsigned length;
    uint64_t reserved[3];
} slide_entry;

typedef struct {
    slide_size size;                    /* overrides the input's "# size:" */
    const slide_goal *goal;             /* overrides the input's "# goal:" */
    unsigned first_column, last_column; /* where the tiles are in a line, from 1 */
    bool pairs;                         /* boards come in twos: a start, then its goal */
    /* Told of what a user should know about the reading. May be NULL. */
    void (*notice)(void *context, const char *text);
    void *context;
    /* The caller has been told these rules. Otherwise a board is invalid if the input states such a rule for
     * it. */
    bool has_metric, has_stage, has_alike;
    uint64_t reserved[15];
} slide_read_options;

typedef struct slide_reader slide_reader;

/* Reads from `file`, which stays the caller's; messages call it `name`. `options` may be NULL. It reads
 * ahead, in constant memory, but does not keep a board on one line waiting for more input. */
SLIDE_API slide_reader *slide_reader_open(FILE *file, const char *name, const slide_read_options *options,
                                          slide_error *error);
/* Gives the next board, valid or not. Returns false at the end, where error->status is SLIDE_OK unless the
 * input could not be read on, or held no board. */
SLIDE_API bool slide_reader_next(slide_reader *reader, slide_entry *entry, slide_error *error);
SLIDE_API void slide_reader_close(slide_reader *reader);

/* Reads exactly one board. `size` may be 0x0. */
SLIDE_API bool slide_board_parse(const char *text, slide_size size, slide_board *board, slide_error *error);

/* Reads "last", "first", "spiral" or a board, which may have "?" for any tile. `size` may be 0x0. */
SLIDE_API bool slide_goal_parse(const char *text, slide_size size, slide_goal *goal, slide_error *error);

typedef enum {
    SLIDE_NOTATION_BLANK,  /* where the blank goes: "LLU" */
    SLIDE_NOTATION_TILE,   /* where the tile goes: "RRD" */
    SLIDE_NOTATION_SLIDY,  /* that, with runs counted: "R2D" */
    SLIDE_NOTATION_NUMBERS /* the tiles moved: "8 7 4" */
} slide_notation;

/* Writes legal moves from `board` as a string that the caller passes to free(). NULL if a move is
 * illegal or memory fails. */
SLIDE_API char *slide_moves_format(const slide_board *board, const uint8_t *moves, size_t length,
                                   slide_notation notation);

typedef struct {
    slide_notation notation;           /* as the text was read */
    size_t length;                     /* the steps that were made */
    slide_board board;                 /* after them */
    char illegal[SLIDE_PROBLEM_BYTES]; /* empty, or why the next move cannot be made */
    uint64_t reserved[8];
} slide_replay;

/* Plays written moves up to the first illegal one. Numbers alone are tiles; letters, with or without counts,
 * mean what `notation` says. Fails only on text that is no moves at all. */
SLIDE_API bool slide_moves_replay(const slide_board *board, const char *text, slide_notation notation,
                                  slide_replay *replay, slide_error *error);
/* The same, and gives those steps in an array that the caller passes to free(). */
SLIDE_API bool slide_moves_parse(const slide_board *board, const char *text, slide_notation notation,
                                 slide_replay *replay, uint8_t **steps, slide_error *error);
/* The notation that written moves seem to be in: numbers, slidy if a letter has a count, and otherwise blank.
 */
SLIDE_API slide_notation slide_moves_notation(const char *text);
/* The board from which written moves lead to `goal`. Fails if there is none. */
SLIDE_API bool slide_moves_origin(const slide_board *goal, const char *text, slide_notation notation,
                                  slide_board *board, slide_error *error);

#endif
