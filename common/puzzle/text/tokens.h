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
    bool starts_field; /* after a comma, semicolon or tab */
    uint32_t value;    /* 0 but for a number; saturates */
    const char *text;
    uint32_t length;
} token;

typedef struct {
    unsigned long line;
    size_t count;
    token tokens[MAX_TOKENS];
    char *text; /* what the tokens point into */
    size_t length, capacity;
    char problem[SLIDE_PROBLEM_BYTES]; /* why it cannot be a board, if that is already known */
    /* A JSON object is one whole board, and may bring its own id, size and goal. */
    bool is_object;
    char id[SLIDE_ID_BYTES], size[16], goal[SLIDE_BOARD_TEXT_BYTES];
} record;

/* Splits `text` up to its comment, adding to the record's tokens. */
void tokenize(record *r, const char *text, size_t length);
/* NULL, with the record's problem set, if it is full. */
token *token_add(record *r, token_kind kind, uint32_t value);

static inline bool token_is_cell(const token *t) {
    return t->kind != TOKEN_WORD && t->value <= SLIDE_MAX_CELLS;
}

/* Copies users' text as valid UTF-8 without control characters, cut to fit. */
void copy_as_text(char *to, size_t bytes, const char *from, size_t length);
