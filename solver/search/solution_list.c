/* A count of solutions of one length, with the first few in order. */
#include "search/solution_list.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static int compare_solutions(const void *a, const void *b, void *length) {
    return memcmp(a, b, *(unsigned *)length);
}

void solution_list_trim(solution_list *list, list_shape shape) {
    if (list->listed > 1) qsort_r(list->moves, list->listed, shape.length, compare_solutions, &shape.length);
    list->listed = MIN(list->listed, shape.kept);
}

static bool append(solution_list *list, list_shape shape, const uint8_t *moves) {
    if (list->listed / 2 >= shape.kept) solution_list_trim(list, shape);
    if (list->listed >= list->capacity) {
        const size_t capacity = 2 * list->listed + 4;
        uint8_t *larger = realloc(list->moves, capacity * shape.length + 1);
        if (!larger) return false;
        list->moves = larger;
        list->capacity = capacity;
    }
    memcpy(list->moves + list->listed++ * shape.length, moves, shape.length);
    return true;
}

bool solution_list_add(solution_list *list, list_shape shape, const uint8_t *moves) {
    list->count++;
    return append(list, shape, moves);
}

bool solution_list_merge(solution_list *list, list_shape shape, solution_list *from) {
    bool ok = true;
    for (uint64_t i = 0; ok && i < from->listed; i++)
        ok = append(list, shape, from->moves + i * shape.length);
    list->count += from->count;
    solution_list_free(from);
    return ok;
}

void solution_list_free(solution_list *list) {
    free(list->moves);
    *list = (solution_list){0};
}
