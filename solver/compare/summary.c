/* The table that sums up a comparison. */
#include "base/text.h"
#include "compare/comparison.h"

#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { HEURISTIC, ALGORITHM, SOLVED, MEAN_H0, SHARE, NODES, TIME, RATE, TABLES, BUILD, NODE_GAIN, TIME_GAIN };

const char SUMMARY_LEGEND[] =
    "Estimate is the mean at the start; share is its part of the optimal length, "
    "over the boards that some row solved. "
    "Nodes and time are totals, given only where every board was solved. A gain is "
    "over the first row of the heuristic in its heading, on the boards that both solved; "
    "their number is in brackets. IDA* evaluates nodes in batches, which adds some "
    "hundreds to a board's count; --textbook counts as the papers do.";

#define CELL(out, column, ...) text_append((out)->cells[column], CELL_BYTES, __VA_ARGS__)

summary_row summary_headings(const comparison *c) {
    summary_row out = {{"heuristic", "algorithm", "solved", "estimate", "share", "nodes", "time", "nodes/s",
                        "tables", "build", "nodes", "time"}};
    for (unsigned column = SUMMARY_COLUMNS - 2; column < SUMMARY_COLUMNS; column++)
        CELL(&out, column, " vs %s", c->baseline);
    return out;
}

static const configuration *baseline_of(const comparison *c) {
    for (const configuration *other = c->configurations; other < c->configurations + c->configuration_count;
         other++)
        if (strcasecmp(other->heuristic, c->baseline) == 0) return other;
    return NULL;
}

static void write_gain(summary_row *out, unsigned column, double theirs, double ours, size_t boards) {
    if (!boards || ours <= 0) return;
    const double gain = theirs / ours;
    CELL(out, column, gain >= 100 ? "%.0fx (%zu)" : "%.3gx (%zu)", gain, boards);
}

static void summarise_gains(const comparison *c, const configuration *row, summary_row *out) {
    const configuration *baseline = baseline_of(c);
    double nodes[2] = {0}, seconds[2] = {0};
    size_t both = 0;
    for (size_t b = 0; baseline && b < c->board_count; b++) {
        const board_run *runs[2] = {&baseline->runs[b], &row->runs[b]};
        if (runs[0]->state != RUN_SOLVED || runs[1]->state != RUN_SOLVED) continue;
        both++;
        for (size_t side = 0; side < 2; side++) {
            nodes[side] += (double)runs[side]->generated;
            seconds[side] += runs[side]->seconds;
        }
    }
    write_gain(out, NODE_GAIN, nodes[0], nodes[1], both);
    write_gain(out, TIME_GAIN, seconds[0], seconds[1], both);
}

void summarise_row(const comparison *c, const configuration *row, summary_row *out) {
    size_t counts[RUN_STOPPED + 1] = {0};
    slide_limit limit = SLIDE_NO_LIMIT;
    double nodes = 0, seconds = 0, estimates = 0, known_estimates = 0, known_lengths = 0;
    for (size_t b = 0; b < c->board_count; b++) {
        const board_run *run = &row->runs[b];
        counts[run->state]++;
        limit = MAX(limit, run->limit);
        nodes += (double)run->generated;
        seconds += run->seconds;
        estimates += run->h0;
        if (run->state == RUN_MISSING || c->lengths[b] == NO_LENGTH) continue;
        known_estimates += run->h0;
        known_lengths += c->lengths[b];
    }
    *out = (summary_row){0};
    CELL(out, HEURISTIC, "%s", row->heuristic);
    CELL(out, ALGORITHM, "%s", slide_algorithm_name(row->algorithm));
    CELL(out, SOLVED, "%zu/%zu", counts[RUN_SOLVED], c->board_count);
    const size_t ran = c->board_count - counts[RUN_MISSING];
    if (ran) CELL(out, MEAN_H0, "%.2f", estimates / (double)ran);
    if (known_lengths > 0) CELL(out, SHARE, "%.1f%%", 100 * known_estimates / known_lengths);
    static const char *const limits[] = {NULL,           "time limit",  "node limit",
                                         "memory limit", "interrupted", "out of reach"};
    const char *lack = limit                  ? limits[limit]
                       : !counts[RUN_MISSING] ? NULL
                       : ran                  ? limits[SLIDE_CANCELLED]
                                              : "not run";
    CELL(out, NODES, "%s", lack ? lack : count_text(nodes).text);
    CELL(out, TIME, "%s", lack ? lack : seconds_text(seconds).text);
    if (seconds > 0) CELL(out, RATE, "%s", count_text(nodes / seconds).text);
    if (row->table_bytes) CELL(out, TABLES, "%s", bytes_text(row->table_bytes).text);
    if (row->table_bytes)
        CELL(out, BUILD, "%s", row->build_seconds < 0 ? "unknown" : seconds_text(row->build_seconds).text);
    summarise_gains(c, row, out);
    for (unsigned column = 0; column < SUMMARY_COLUMNS; column++)
        if (!out->cells[column][0]) CELL(out, column, "-");
}

static void print_cell(unsigned column, const size_t *widths, const char *text) {
    printf(column <= ALGORITHM ? "%-*s%s" : "%*s%s", (int)widths[column], text,
           column + 1 < SUMMARY_COLUMNS ? "  " : "\n");
}

void print_summary(const comparison *c) {
    const summary_row headings = summary_headings(c);
    size_t widths[SUMMARY_COLUMNS];
    summary_row row;
    for (unsigned column = 0; column < SUMMARY_COLUMNS; column++)
        widths[column] = strlen(headings.cells[column]);
    for (size_t i = 0; i < c->configuration_count; i++) {
        summarise_row(c, &c->configurations[i], &row);
        for (unsigned column = 0; column < SUMMARY_COLUMNS; column++)
            widths[column] = MAX(widths[column], strlen(row.cells[column]));
    }
    print_wrapped(c->settings, 0);
    putchar('\n');
    for (unsigned column = 0; column < SUMMARY_COLUMNS; column++)
        print_cell(column, widths, headings.cells[column]);
    for (size_t i = 0; i < c->configuration_count; i++) {
        summarise_row(c, &c->configurations[i], &row);
        for (unsigned column = 0; column < SUMMARY_COLUMNS; column++)
            print_cell(column, widths, row.cells[column]);
    }
    putchar('\n');
    print_wrapped(SUMMARY_LEGEND, 0);
}
