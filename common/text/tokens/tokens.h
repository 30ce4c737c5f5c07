/* Stage 2: a piece of text as a row of tokens, each with the punctuation that joins it to the one before. */
#pragma once

#include <slide/text.h>

enum { MAX_TOKENS = 4 * SLIDE_MAX_CELLS };

/* From the surest cell of a board to the least. */
typedef enum {
    TOKEN_NUMBER,
    TOKEN_BLANK,  /* a mark such as _ or x */
    TOKEN_EMPTY,  /* nothing between two delimiters */
    TOKEN_LETTER, /* A is 10 */
    TOKEN_SLIP,   /* a word so short that it may be a mistyped tile, such as l2 */
    TOKEN_WORD,
    TOKEN_SIZE /* 4x3 */
} token_kind;

enum {
    JOINT_SPACE = 1, /* and nothing else */
    JOINT_COMMA = 2,
    JOINT_SEMICOLON = 4,
    JOINT_TAB = 8,
    JOINT_BAR = 16,
    JOINT_OPEN = 32, /* a bracket or a quote */
    JOINT_CLOSE = 64,
    JOINT_CLOSE_TWICE = 128,
    JOINT_ROW = 256, /* a slash, a line break, or the gap between two lists */
    JOINT_FIELD = JOINT_COMMA | JOINT_SEMICOLON | JOINT_TAB | JOINT_BAR
};

typedef struct {
    token_kind kind;
    uint16_t joint;
    bool is_key;    /* a colon or an equals sign follows */
    uint32_t value; /* of a number, where it saturates, or of a letter; else 0 */
    uint32_t length;
    const char *text;
} token;

typedef struct {
    size_t count;
    bool overflowed;
    bool unpacked;       /* a word of one digit a tile became several tokens */
    const char *comment; /* the text after the first '#', or NULL */
    token tokens[MAX_TOKENS];
} token_line;

/* `count` tokens from `first`. */
typedef struct {
    size_t first, count;
} span;

static inline void tokens_clear(token_line *line) {
    line->count = 0;
    line->overflowed = line->unpacked = false;
    line->comment = NULL;
}

/* Both append to the line. The second takes the text as one word, whatever it holds. */
void tokens_scan(token_line *line, const char *text, size_t length, unsigned joint);
void tokens_add_word(token_line *line, const char *text, size_t length, unsigned joint);
/* Turns boards of one digit a tile ("867254301", "867/254/301") into a token for each. */
void tokens_unpack(token_line *line);
/* Clears, scans and unpacks. */
void tokens_read(token_line *line, const char *text, size_t length);

/* The joint that a delimiter makes, or 0 for any other character. */
unsigned delimiter_joint(char c);
bool token_is(const token *t, const char *word);
/* The tokens of this kind or a surer one, less the empty ones. */
size_t count_up_to(const token *tokens, size_t count, token_kind last);
/* Whether a row ends among the tokens. */
bool has_rows(const token *tokens, size_t count);
/* The span less the empty tokens at its ends. */
span span_trimmed(const token *tokens, span s);
/* The longest span of tokens no less sure than `last`, trimmed. */
span longest_run(const token_line *line, token_kind last);
/* The length of the text from the first of the tokens to the end of the last. */
size_t text_length(const token *tokens, size_t count);
