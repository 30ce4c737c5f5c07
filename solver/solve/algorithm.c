/* The table of algorithms. */
#include "solve/algorithm.h"

#define LIST_ALGORITHM(name) &(name),
static const algorithm *const ALGORITHMS[] = {EACH_ALGORITHM(LIST_ALGORITHM)};

const algorithm *algorithm_of(slide_algorithm number) {
    return number < COUNT_OF(ALGORITHMS) ? ALGORITHMS[number] : NULL;
}

const char *slide_algorithm_name(slide_algorithm number) {
    return algorithm_of(number) ? algorithm_of(number)->name : NULL;
}
