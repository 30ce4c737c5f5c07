/* A count of solutions of one length, with the first few in order. */
#include "search/solution_list.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static int compare_solutions(const void *a, const void *b, void *stride) {
    return memcmp(a, b, *(unsigned *)stride);
}

void solution_list_trim(solution_list *list, list_shape shape) {
    if (list->listed > 1) qsort_r(list->moves, list->listed, shape.stride, compare_solutions, &shape.stride);
    list->listed = MIN(list->listed, shape.kept);
}

static bool append(solution_list *list, list_shape shape, const uint8_t *moves, unsigned steps) {
    if (list->listed / 2 >= shape.kept) solution_list_trim(list, shape);
    if (list->listed >= list->capacity) {
        const size_t capacity = 2 * list->listed + 4;
        uint8_t *larger = realloc(list->moves, capacity * shape.stride + 1);
        if (!larger) return false;
        list->moves = larger;
        list->capacity = capacity;
    }
    list->stride = shape.stride;
    memset(mempcpy(list->moves + list->listed++ * shape.stride, moves, steps), SLIDE_NO_STEP,
           shape.stride - steps);
    return true;
}

bool solution_list_add(solution_list *list, list_shape shape, const uint8_t *moves, unsigned steps) {
    const bool ok = append(list, shape, moves, steps);
    list->count += ok;
    return ok;
}

bool solution_list_merge(solution_list *list, list_shape shape, solution_list *from) {
    bool ok = true;
    for (uint64_t i = 0; ok && i < from->listed; i++)
        ok = append(list, shape, from->moves + i * from->stride, MIN(from->stride, shape.stride));
    list->count += from->count;
    solution_list_free(from);
    return ok;
}

void solution_list_free(solution_list *list) {
    free(list->moves);
    *list = (solution_list){0};
}
