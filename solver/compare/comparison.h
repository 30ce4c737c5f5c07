/* The results of several configurations on the same boards, and the table that sums them up. */
#pragma once

#include "cli/settings.h"

typedef enum { RUN_MISSING, RUN_SOLVED, RUN_STOPPED } run_state;

typedef struct {
    run_state state;
    slide_limit limit;
    unsigned length, lower_bound, h0;
    uint64_t generated;
    double seconds;
} board_run;

typedef struct {
    const char *spec;                      /* as it was typed */
    char heuristic[SLIDE_HEURISTIC_BYTES]; /* as it is shown */
    slide_algorithm algorithm;
    char label[SLIDE_HEURISTIC_BYTES + 32];
    uint64_t table_bytes;
    double build_seconds; /* negative if unknown */
    board_run *runs;      /* one for each board */
} configuration;

/* A board in the bytes that it needs: its tiles, those of a custom goal, the mask of a partial one, and its
 * id. */
typedef struct {
    slide_size size;
    slide_goal_kind goal;
    uint8_t bytes[];
} kept_board;

typedef struct {
    size_t board_count, configuration_count;
    size_t heuristic_count; /* the rows go through these once for each algorithm */
    kept_board **boards;
    unsigned *lengths; /* each board's optimum, or NO_LENGTH if no run found it */
    configuration *configurations;
    char settings[512 + SLIDE_BOARD_TEXT_BYTES]; /* what all rows have in common, as a sentence */
    const char *baseline;                        /* the heuristic that gains are over */
} comparison;

#define NO_LENGTH UINT32_MAX

enum { SUMMARY_COLUMNS = 12, CELL_BYTES = SLIDE_HEURISTIC_BYTES + 32 };

typedef struct {
    char cells[SUMMARY_COLUMNS][CELL_BYTES];
} summary_row;

extern const char SUMMARY_LEGEND[];

summary_row summary_headings(const comparison *c);
void summarise_row(const comparison *c, const configuration *row, summary_row *out);
void print_summary(const comparison *c);
bool write_page(const comparison *c, const char *file, slide_error *error);
