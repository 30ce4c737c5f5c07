/* Solving boards, one at a time or as a stream, and estimating them. */
#ifndef SLIDE_SOLVE_H
#define SLIDE_SOLVE_H

#include <slide/tables.h>
#include <slide/text.h>

enum { SLIDE_HEURISTIC_BYTES = 256, SLIDE_MAX_VIEWS = 32, SLIDE_DEFAULT_MAX_SOLUTIONS = 100000 };

typedef enum { SLIDE_IDA, SLIDE_ASTAR, SLIDE_BIDIRECTIONAL } slide_algorithm;
typedef enum {
    SLIDE_ONE_SOLUTION,
    SLIDE_COUNT_SOLUTIONS,
    SLIDE_ALL_SOLUTIONS,
    SLIDE_NEXT_MOVES /* lists an optimal solution for each first move that begins one */
} slide_wanted;
/* From the start or from the goal; the moves always lead from the start. The default is AUTO for IDA* with
 * the heuristic "auto", and otherwise FORWARD, which needs no tables for the start's blank cell. */
typedef enum { SLIDE_DIRECTION_DEFAULT, SLIDE_DIRECTION_AUTO, SLIDE_FORWARD, SLIDE_REVERSE } slide_direction;

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): the order of fields is fixed
    const char
        *heuristic; /* names joined by commas, from slide_heuristic and the partitions; default "auto" */
    slide_algorithm algorithm;
    unsigned threads;        /* default: the store's */
    bool one_thread_a_board; /* threads take boards of their own, and never share one */
    bool no_build, no_reflect, no_prune, no_scout;
    bool textbook;         /* search as the papers do, one thread a board, so that node counts compare */
    double time_limit;     /* seconds for each board; opening and building tables is not counted */
    uint64_t node_limit;   /* generated nodes for each board */
    uint64_t memory_limit; /* bytes for stored nodes; `auto` builds no more tables than this, nor than 2 GB */
    double weight;         /* at least 1: accept a solution of up to this many times the optimum */
    slide_wanted wanted;
    uint64_t max_solutions; /* listed by SLIDE_ALL_SOLUTIONS; all of them are counted */
    slide_monitor monitor;  /* for the search; tables report to the store's */
    unsigned processes;     /* like this one on the machine, which share its free memory */
    slide_direction direction __attribute__((aligned(8)));
    /* Give the shortest solution that the time limit (default 1 s) allows, as SLIDE_SOLVED whether or not it
     * is proven optimal. */
    bool fast __attribute__((aligned(8)));
    const slide_rules *rules; /* may be NULL */
    uint64_t reserved[29];
} slide_solver_options;

typedef enum { SLIDE_SOLVED, SLIDE_UNSOLVABLE, SLIDE_LIMIT, SLIDE_INVALID } slide_outcome;
typedef enum {
    SLIDE_NO_LIMIT,
    SLIDE_TIME_LIMIT,
    SLIDE_NODE_LIMIT,
    SLIDE_MEMORY_LIMIT,
    SLIDE_CANCELLED,
    SLIDE_OUT_OF_REACH /* no limit was given, and a proof would take over a year */
} slide_limit;

typedef struct {
    unsigned bound;
    double nodes;
} slide_iteration;

typedef struct {
    slide_outcome outcome;
    slide_limit limit; /* which one, for SLIDE_LIMIT */
    uint8_t *moves; /* the `steps` of the best solution found, already replayed; NULL if the board has none */
    unsigned length;      /* in the metric, like the next and `h0` */
    unsigned lower_bound; /* proven */
    bool optimal;
    slide_algorithm algorithm;
    char heuristic[SLIDE_HEURISTIC_BYTES]; /* what ran last */
    unsigned h0;                           /* its estimate for the start */
    uint64_t generated, expanded;
    double seconds;
    uint64_t stored_nodes, stored_bytes; /* by A* or the bidirectional search */
    uint64_t count;                      /* of optimal solutions or next moves, if all were found */
    uint8_t *solutions;                  /* `listed` of them, `stride` bytes each, in order of slide_move */
    uint64_t listed;
    slide_direction direction; /* of what ran last: SLIDE_FORWARD or SLIDE_REVERSE */
    /* In the single-tile metric, `steps` is the length, and so is the stride of any list. Solutions of as
     * many multi-tile moves differ in their steps, so there SLIDE_NO_STEP fills what a listed one leaves. */
    unsigned steps __attribute__((aligned(8))), stride;
    /* IDA*'s, with the nodes that each generated. The rest of `generated` went into beams between them, and
     * into counting solutions or finding next moves. */
    slide_iteration *iterations;
    unsigned iteration_count;
    uint64_t reserved[12];
} slide_result;

enum { SLIDE_NO_STEP = UINT8_MAX };

/* The listed solution with this index, and the number of its steps. */
static inline const uint8_t *slide_result_solution(const slide_result *result, uint64_t index,
                                                   unsigned *steps) {
    const uint8_t *solution = result->solutions + index * result->stride;
    for (*steps = result->stride; *steps && solution[*steps - 1] == SLIDE_NO_STEP;) --*steps;
    return solution;
}

/* The heuristics that need no partition: the name and a line on each. Returns false past the last. */
SLIDE_API bool slide_heuristic(size_t index, const char **name, const char **summary);
/* NULL past the last. */
SLIDE_API const char *slide_algorithm_name(slide_algorithm algorithm);

/* Several threads may use one solver at once. The store must outlive it. */
typedef struct slide_solver slide_solver;

/* Copies the options, which may be NULL, and checks that they go together. */
SLIDE_API slide_solver *slide_solver_open(slide_store *store, const slide_solver_options *options,
                                          slide_error *error);
SLIDE_API void slide_solver_close(slide_solver *solver);

/* An unsolvable board, a limit and cancellation are results, not errors. `goal` may be NULL for the default.
 * After success, pass the result to slide_result_free. */
SLIDE_API bool slide_solve(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                           slide_result *result, slide_error *error);
SLIDE_API bool slide_solve_with(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                                const slide_call_options *call, slide_result *result, slide_error *error);
SLIDE_API void slide_result_free(slide_result *result);

typedef struct {
    void *context;
    /* Gives the next board, or false at the end. It runs on the calling thread and may block. */
    bool (*next)(void *context, slide_entry *entry);
    /* Takes the results in input order, one call at a time. Returning false stops the batch. A board that the
     * heuristic does not suit comes back as SLIDE_INVALID, with the reason in the entry. */
    bool (*done)(void *context, const slide_entry *entry, const slide_result *result);
    const char *checkpoint;         /* a file to save progress in, and to resume from if it exists */
    double checkpoint_every;        /* seconds; default 60 */
    const struct slide_link *link;  /* to other processes that share the work; see <slide/link.h> */
    const slide_call_options *call; /* may be NULL */
    uint64_t reserved[16];
} slide_batch;

/* Gives each thread a board of its own while there are any, then shares the boards that are still open. When
 * cancelled, it reports the boards that it had begun and leaves out the rest. If a timeout makes it leave any
 * out, it fails with SLIDE_ERROR_CANCELLED. */
SLIDE_API bool slide_solve_batch(slide_solver *solver, const slide_batch *batch, slide_error *error);

/* What is known of a board's distance from the goal. The two are equal unless a limit stopped its search. */
typedef struct {
    unsigned lower_bound, length;
} slide_distance;

/* Reviews legal steps from a solvable board: gives the distance before their first move in the metric and
 * after each, which is slide_moves_length() + 1 of them. The limits are for each board. `goal` and `call` may
 * be NULL. */
SLIDE_API bool slide_review(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                            const uint8_t *steps, size_t count, const slide_call_options *call,
                            slide_distance *distances, slide_error *error);

/* A random board whose optimal solutions have this length. The same `state` gives the same board with any
 * heuristic, but such boards are not all equally likely. It fails if there is none, if a limit stops one of
 * its searches, or if it gives up on a length that is very rare. `goal` and `call` may be NULL. */
SLIDE_API bool slide_scramble_to_length(slide_solver *solver, const slide_goal *goal, slide_size size,
                                        unsigned length, const slide_call_options *call, uint64_t *state,
                                        slide_board *board, slide_error *error);

typedef struct {
    bool is_row;
    uint8_t index;   /* from 0 */
    uint8_t removed; /* the fewest tiles that must leave the line; each adds 2 */
} slide_conflict;

/* One pattern database: a partition, or its reflection, with each group's value unless it is a colouring. */
typedef struct {
    slide_partition partition;
    bool reflected;
    unsigned value, uncovered; /* `uncovered` is the part that tiles in no group add */
    uint8_t group_values[SLIDE_MAX_GROUPS];
    uint64_t reserved[2];
} slide_view_value;

typedef struct {
    char heuristic[SLIDE_HEURISTIC_BYTES];
    unsigned value, manhattan;
    unsigned conflict_count; /* with `lc` */
    slide_conflict conflicts[SLIDE_MAX_CELLS / 2 + 2];
    unsigned walking_rows, walking_columns; /* with `wd` */
    unsigned view_count;
    slide_view_value views[SLIDE_MAX_VIEWS];
    uint64_t table_bytes;
    double build_seconds; /* of its tables; negative if that is not known for all of them */
    uint64_t reserved[16];
} slide_estimation;

/* The heuristic's value for a board, which must be solvable unless the heuristic is named and has no
 * partition. `auto` stands for the size's default partition, or for `lc`; under other rules, for all that it
 * may use. */
SLIDE_API bool slide_estimate(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                              slide_estimation *estimation, slide_error *error);
SLIDE_API bool slide_estimate_with(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                                   const slide_call_options *call, slide_estimation *estimation,
                                   slide_error *error);

enum { SLIDE_MAX_ITERATIONS = 64 };

/* What it would cost to prove the shortest solution that a brief search finds. If there is a shorter one, the
 * cost is less. */
typedef struct {
    unsigned lower_bound;  /* the heuristic's, at the start */
    unsigned length;       /* of that solution */
    bool optimal;          /* the brief search has proven it already */
    double nodes, seconds; /* expected, on the solver's threads; the count stops at about 1e24 nodes */
    slide_direction direction;
    char heuristic[SLIDE_HEURISTIC_BYTES];
    unsigned iteration_count;
    slide_iteration iterations[SLIDE_MAX_ITERATIONS]; /* from the lower bound up */
    uint64_t reserved[16];
} slide_proof_cost;

/* For a solvable board and IDA*. It takes a few seconds, besides getting tables. `call` may be NULL. */
SLIDE_API bool slide_forecast(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                              const slide_call_options *call, slide_proof_cost *cost, slide_error *error);

/* The partitions whose tables the heuristic "auto" may use for this size and goal, in either direction and in
 * the order in which it takes them up. Returns false past the last. */
SLIDE_API bool slide_auto_partition(slide_size size, const slide_goal *goal, size_t index,
                                    slide_partition *partition);
/* The same under any rules. */
SLIDE_API bool slide_auto_partition_for(const slide_target *target, size_t index, slide_partition *partition);

#endif
