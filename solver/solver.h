/* The layer above the builder and the searches: it gets tables when they pay, and runs boards through them.
 */
#pragma once

#include "heuristic/heuristic.h"
#include "search/crew.h"
#include "search/frontier.h"

enum { MAX_PARTITIONS = SLIDE_MAX_VIEWS };

/* What `-H` named. */
typedef struct {
    bool automatic, walking;
    base_kind base;
    size_t partition_count;
    const char *partitions[MAX_PARTITIONS]; /* within `text` */
    char *text;
} heuristic_spec;

struct slide_solver {
    slide_store *store;
    slide_solver_options options;
    heuristic_spec spec;
    const kernel *kernel;
    uint64_t node_memory;         /* what searches may spend on nodes, all together */
    _Atomic uint64_t node_bytes;  /* what best-first searches hold now */
    pthread_rwlock_t memory_turn; /* taken for writing by one that needs all of that memory */
    _Atomic double cancelled_at;  /* when a search first saw that, or 0 */
    pthread_mutex_t lock;         /* over the arsenals */
    struct arsenal *arsenals;
};

bool spec_parse(const char *text, heuristic_spec *spec, slide_error *error);

static inline memory_pool node_pool(slide_solver *solver) {
    return (memory_pool){&solver->node_bytes, solver->node_memory};
}

/* The seconds that a halted attempt may still spend on finding a solution to show; not positive if none. */
double last_chance(slide_solver *solver, const attempt *a);

/* Each runs the attempt until it is satisfied or halted. */
bool solve_by_ida(slide_solver *solver, worker *w, attempt *a, slide_error *error);
bool solve_best_first(slide_solver *solver, attempt *a, slide_error *error);

/* Makes `h` the attempt's heuristic: estimates the start, and records the name and the bound that follow. */
bool adopt_heuristic(attempt *a, const heuristic *h, estimate *start, slide_error *error);

/* Settles a board that needs no search, an invalid or unsolvable one, and returns whether it is such.
 * Otherwise it gives the start. */
bool settle_without_search(slide_entry *entry, standing *s, position *start);
bool solve_attempt(slide_solver *solver, worker *w, attempt *a, slide_error *error);
/* Replays every solution that is about to be reported. */
bool replay_result(const slide_entry *entry, const slide_result *result, slide_error *error);
