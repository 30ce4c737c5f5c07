/* A sequence of moves that grows. */
#pragma once

#include "puzzle/rules.h"

/* Starts zeroed. */
typedef struct {
    uint8_t *moves;
    unsigned length, capacity;
    bool failed; /* memory did, so moves are missing */
} move_list;

/* A move that undoes the last one takes that off instead. */
void move_list_add(move_list *list, unsigned move);
void move_list_append(move_list *list, const uint8_t *moves, unsigned count);
void move_list_free(move_list *list);
