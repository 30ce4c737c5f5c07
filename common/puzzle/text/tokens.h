/* A record of the input (a line, or one element of a bracketed list) as a row of tokens. */
#pragma once

#include <slide/text.h>

enum { MAX_TOKENS = 4 * SLIDE_MAX_CELLS };

typedef enum {
    TOKEN_NUMBER,
    TOKEN_BLANK, /* a mark such as _ or x */
    TOKEN_EMPTY, /* nothing between two commas, semicolons or tabs */
    TOKEN_WORD
} token_kind;

typedef struct {
    token_kind kind;
    bool starts_row;   /* after a slash, or in the next of several bracketed lists */
    bool starts_list;  /* first within brackets or quotes */
    bool starts_field; /* after a comma, semicolon, bar or tab */
    uint16_t field;    /* how many of those came before it, outside brackets and quotes */
    uint32_t value;    /* 0 but for a number; saturates */
    const char *text;
    uint32_t length;
} token;

typedef struct {
    unsigned long line;
    size_t count;
    token tokens[MAX_TOKENS];
    char *text;              /* what the tokens point into, */
    struct json_t *document; /* or else the strings of this */
    size_t length, capacity;
    char problem[SLIDE_PROBLEM_BYTES]; /* why it cannot be a board, if that is already known */
    bool is_element;                   /* of a bracketed list, and so no title */
    bool tabs_only;                    /* between its fields */
    /* A JSON object, or a line under a header that names its columns, is one whole board, and may bring its
     * own id, size and goal. */
    bool is_object;
    char id[SLIDE_ID_BYTES], size[32], goal[SLIDE_BOARD_TEXT_BYTES];
} record;

/* What JSON keys and headers call an entry's parts. Each list ends with NULL. */
extern const char *const ID_NAMES[], *const BOARD_NAMES[], *const GOAL_NAMES[];

/* Splits `text` up to its comment, adding to the record's tokens. */
void tokenize(record *r, const char *text, size_t length);
/* NULL, with the record's problem set, if it is full. */
token *token_add(record *r, token_kind kind, uint32_t value);

static inline bool token_is_cell(const token *t) {
    return t->kind != TOKEN_WORD && t->value <= SLIDE_MAX_CELLS;
}

/* The longest run of tokens that are not words, less the empty ones at its ends. Returns its length. */
size_t longest_run(const record *r, size_t *first);

/* Copies users' text as valid UTF-8 without control characters, cut to fit. */
void copy_as_text(char *to, size_t bytes, const char *from, size_t length);
