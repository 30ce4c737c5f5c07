/* A count of solutions of one length, with the first few in order. */
#pragma once

#include <slide/solve.h>

/* Starts zeroed. Between trims it may list up to twice as many as it keeps, in any order. */
typedef struct {
    uint64_t count, listed;
    size_t capacity;
    unsigned stride; /* as in slide_result */
    uint8_t *moves;
} solution_list;

typedef struct {
    unsigned stride;
    uint64_t kept; /* at least 1 */
} list_shape;

/* These two return false if memory fails. */
bool solution_list_add(solution_list *list, list_shape shape, const uint8_t *moves, unsigned steps);
/* It empties `from` either way. */
bool solution_list_merge(solution_list *list, list_shape shape, solution_list *from);
/* Sorts the list, and drops all but those that it keeps. */
void solution_list_trim(solution_list *list, list_shape shape);
void solution_list_free(solution_list *list);
