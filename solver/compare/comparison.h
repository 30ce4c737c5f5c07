/* The results of several configurations, the *rows*, on the same boards. */
#pragma once

#include "base/text.h"
#include "cli/settings.h"

typedef enum { RUN_MISSING, RUN_SOLVED, RUN_STOPPED } run_state;

typedef struct {
    run_state state;
    slide_limit limit;
    unsigned length, lower_bound, h0; /* `length` is 0 unless it is solved */
    uint64_t generated;
    double seconds;
} board_run;

/* NaN stands for a figure that the row lacks. */
typedef struct {
    size_t begun, solved;
    slide_limit limit;             /* the last, in the order of that type, that stopped a board */
    double h0, share;              /* the mean, and its part of the optimal lengths */
    double length, nodes, seconds; /* means; with a limit, lower bounds */
    double rate;
    size_t gain_boards; /* that both it and the baseline solved */
    double node_gain, time_gain;
} row_figures;

enum { LABEL_BYTES = SLIDE_HEURISTIC_BYTES + 256 };

typedef struct {
    char *spec; /* the heuristic as it was typed */
    slide_solver_options options;
    slide_store *store;                       /* its own, if its kernel is; else NULL */
    char heuristic[SLIDE_HEURISTIC_BYTES];    /* as it is shown */
    char name[LABEL_BYTES];                   /* that, with the options that are the row's own */
    char label[LABEL_BYTES];                  /* that, with the algorithm if the rows differ in theirs */
    char settings[SLIDE_MESSAGE_BYTES - 1];   /* the command that searches as it does */
    char partitions[SLIDE_MESSAGE_BYTES - 1]; /* each one's name and groups, for the first board */
    uint64_t table_bytes;
    double build_seconds; /* negative if unknown */
    board_run *runs;      /* one for each board */
    row_figures figures;
} configuration;

/* A board in the bytes that it needs: its tiles, those of a custom goal, the mask of a partial one, and its
 * id. */
typedef struct {
    slide_size size;
    bool has_length;
    slide_goal_kind goal;
    unsigned length;
    uint8_t bytes[];
} kept_board;

enum { MOST_DRAWINGS = 64 };

typedef struct {
    const settings *given;
    size_t board_count, configuration_count;
    kept_board **boards;
    unsigned *lengths; /* each board's optimum, or NO_LENGTH if no run found it */
    configuration *configurations;
    const configuration *baseline; /* that gains are over */
    bool algorithms_differ;
    char description[1024 + SLIDE_BOARD_TEXT_BYTES]; /* what all rows have in common, as a sentence */
    char processor[128];
    size_t partition_count;
    slide_partition partitions[MOST_DRAWINGS]; /* of the rows, for the first board */
} comparison;

#define NO_LENGTH UINT32_MAX

/* These return false after complaining. */

bool read_boards(comparison *c, operands given);
/* Makes the rows, once the boards are read. */
bool plan_rows(comparison *c, operands inputs);

slide_entry entry_of(const kept_board *b);
bool write_page(FILE *out, const void *c);

/* The options that compare has for a search, besides those of ida. */
extern const option SHARING_OPTIONS[];
