/* The words with which people label boards, and name the fields of a record. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What the words of a phrase say, as a set. */
enum {
    SAYS_UNKNOWN = 1, /* a word that is not in the vocabulary */
    SAYS_FILLER = 2,  /* "the", "configuration" */
    SAYS_BOARD = 4,
    SAYS_ID = 8,
    SAYS_START = 16,
    SAYS_GOAL = 32,
    SAYS_END = 64, /* "final", "desired": a goal, or something else */
    SAYS_SIZE = 128,
    SAYS_WIDTH = 256,
    SAYS_HEIGHT = 512,
    SAYS_POSITIONS = 1024,
    SAYS_EACH = 2048,
    SAYS_GOAL_FIRST = 4096, /* the goal is named before the start */
    SAYS_START_AND_GOAL = SAYS_START | SAYS_GOAL | SAYS_END | SAYS_GOAL_FIRST | SAYS_BOARD | SAYS_FILLER
};

unsigned phrase_meaning(const char *text, size_t length);

typedef enum {
    FIELD_OTHER,
    FIELD_ID,
    FIELD_BOARD,
    FIELD_GOAL,
    FIELD_LIKELY_GOAL, /* "end" is one if it holds a board, and not if it holds a time */
    FIELD_SIZE,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_W, /* these two count only together, since they also stand for weight and heuristic */
    FIELD_H
} field_role;

/* What a JSON key, a CSV heading or the key of a directive stands for. */
field_role field_role_of(const char *name, size_t length);
