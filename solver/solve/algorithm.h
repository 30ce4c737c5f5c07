/* What an algorithm supplies, and the table of them. */
#pragma once

#include "solve/job.h"

typedef struct {
    const char *name;
    /* Searches until search_satisfied or search_halted. It gives the search each solution that it finds and
     * each bound that it proves; the caller concludes, and replays. False only after filling `error`. */
    bool (*run)(board_job *job, slide_error *error);
    bool counts_solutions, has_textbook_form, needs_consistency;
} algorithm;

/* A line for each, in the order of slide_algorithm. They are defined in algorithms/. */
// clang-format off
#define EACH_ALGORITHM(ALGORITHM) \
    ALGORITHM(IDA_STAR) \
    ALGORITHM(A_STAR) \
    ALGORITHM(BIDIRECTIONAL)
// clang-format on

#define DECLARE_ALGORITHM(name) extern const algorithm name;
EACH_ALGORITHM(DECLARE_ALGORITHM)

/* NULL past the last. */
const algorithm *algorithm_of(slide_algorithm number);
