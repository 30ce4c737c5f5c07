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
    SAYS_OUTCOME = 8192,    /* "solution": the goal, or the moves that lead there */
    SAYS_ARROW = 16384,
    SAYS_PLURAL = 32768,
    SAYS_ANY_GOAL = SAYS_GOAL | SAYS_END | SAYS_OUTCOME | SAYS_ARROW,
    SAYS_LITTLE = SAYS_BOARD | SAYS_FILLER | SAYS_PLURAL,
    SAYS_START_AND_GOAL = SAYS_START | SAYS_ANY_GOAL | SAYS_GOAL_FIRST | SAYS_LITTLE
};

unsigned phrase_meaning(const char *text, size_t length);

/* In order: the roles that state nothing about a board, those for its goal, and those for its size. */
typedef enum {
    FIELD_OTHER,
    FIELD_METRIC,
    FIELD_STAGE,
    FIELD_ALIKE,
    FIELD_LENGTH,
    FIELD_ID,
    FIELD_BOARD,
    FIELD_GOAL,
    FIELD_LIKELY_GOAL, /* "end" is one if it holds a board, and not if it holds a time */
    FIELD_OUTCOME,     /* "solution" is one only if it could not be a list of moves or of states */
    FIELD_SIZE,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_W, /* these two count only together, since they also stand for weight and heuristic */
    FIELD_H
} field_role;

static inline bool field_is_rule(field_role role) { return role >= FIELD_METRIC && role <= FIELD_ALIKE; }
static inline bool field_states(field_role role) { return role >= FIELD_GOAL; }
static inline bool field_states_size(field_role role) { return role >= FIELD_SIZE; }

/* What a JSON key, a CSV heading or the key of a directive stands for. */
field_role field_role_of(const char *name, size_t length);
