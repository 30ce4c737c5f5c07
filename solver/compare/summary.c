/* The table that sums up a comparison: its figures, and those as cells of text. */
#include "compare/summary.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

static double ratio(double part, double whole) { return whole > 0 ? part / whole : (double)NAN; }

static void add_gains(const comparison *c, const configuration *row, row_figures *f) {
    double nodes[2] = {0}, seconds[2] = {0};
    for (size_t b = 0; b < c->board_count; b++) {
        const board_run *runs[2] = {&c->baseline->runs[b], &row->runs[b]};
        if (runs[0]->state != RUN_SOLVED || runs[1]->state != RUN_SOLVED) continue;
        f->gain_boards++;
        for (size_t side = 0; side < 2; side++) {
            nodes[side] += (double)runs[side]->generated;
            seconds[side] += runs[side]->seconds;
        }
    }
    f->node_gain = ratio(nodes[0], nodes[1]);
    f->time_gain = ratio(seconds[0], seconds[1]);
}

static row_figures figures_of(const comparison *c, const configuration *row) {
    row_figures f = {0};
    double nodes = 0, seconds = 0, estimates = 0, lengths = 0, known_estimates = 0, known_lengths = 0;
    for (size_t b = 0; b < c->board_count; b++) {
        const board_run *run = &row->runs[b];
        if (run->state == RUN_MISSING) continue;
        f.begun++;
        f.solved += run->state == RUN_SOLVED;
        f.limit = MAX(f.limit, run->limit);
        nodes += (double)run->generated;
        seconds += run->seconds;
        estimates += run->h0;
        lengths += run->state == RUN_SOLVED ? run->length : run->lower_bound;
        if (c->lengths[b] == NO_LENGTH) continue;
        known_estimates += run->h0;
        known_lengths += c->lengths[b];
    }
    const double begun = (double)f.begun;
    f.h0 = ratio(estimates, begun);
    f.share = ratio(known_estimates, known_lengths);
    f.length = ratio(lengths, begun);
    f.nodes = ratio(nodes, begun);
    f.seconds = ratio(seconds, begun);
    f.rate = ratio(nodes, seconds);
    return f;
}

/* A default baseline that was never run gives way to the first row. */
void summarise(comparison *c) {
    configuration *rows = c->configurations, *end = rows + c->configuration_count;
    for (configuration *row = rows; row < end; row++) row->figures = figures_of(c, row);
    if (!c->given->baseline && !c->baseline->figures.begun) c->baseline = rows;
    for (configuration *row = rows; row < end; row++) add_gains(c, row, &row->figures);
}

#define CELL(out, column, ...) text_append((out)->cells[column], LABEL_BYTES, __VA_ARGS__)

/* "1,234,567". */
static short_text with_commas(double count) {
    short_text digits = {""}, out = {""};
    text_append(digits.text, sizeof digits.text, "%.0f", count);
    for (size_t i = 0, length = strlen(digits.text); i < length; i++)
        text_append(out.text, sizeof out.text, i && (length - i) % 3 == 0 ? ",%c" : "%c", digits.text[i]);
    return out;
}

/* To three digits, without an exponent. */
static short_text rounded(double value) {
    if (value >= 100 || value <= 0) return with_commas(value);
    short_text out = {""};
    text_append(out.text, sizeof out.text, "%.*f", 2 - (int)floor(log10(value)), value);
    return out;
}

static const char *bound_mark(cell_style style) { return style == FOR_TERMINAL ? ">=" : AT_LEAST; }

static summary_line headings(const comparison *c, cell_style style) {
    enum { LONGEST_NAME = 12 };
    summary_line out = {{"heuristic", "algorithm", "solved", "estimate", "share", "length", "mean nodes",
                         "mean ", "nodes/s", "tables", "build", "nodes", "time", "limit"}};
    CELL(&out, COLUMN_TIME, style == FOR_TERMINAL ? "time" : "seconds");
    const char *name = c->baseline->name;
    bool by_name = strlen(name) <= LONGEST_NAME;
    for (const configuration *row = c->configurations; row < c->baseline; row++)
        by_name &= strcmp(row->name, name) != 0;
    for (summary_column column = COLUMN_NODE_GAIN; column <= COLUMN_TIME_GAIN; column++)
        if (by_name)
            CELL(&out, column, " vs %s", name);
        else
            CELL(&out, column, " vs row %td", c->baseline - c->configurations + 1);
    return out;
}

/* NULL if the row went through all its boards. */
static const char *shortfall(const comparison *c, const row_figures *f) {
    static const char *const limits[] = {NULL,           "time limit",  "node limit",
                                         "memory limit", "interrupted", "out of reach"};
    if (f->limit || f->begun == c->board_count) return limits[f->limit];
    return !f->begun ? "not run" : interrupted() ? limits[SLIDE_CANCELLED] : "boards left out";
}

static void write_means(summary_line *out, const row_figures *f, cell_style style) {
    const char *mark = f->limit ? bound_mark(style) : "";
    CELL(out, COLUMN_ESTIMATE, "%.2f", f->h0);
    CELL(out, COLUMN_LENGTH, "%s%.2f", mark, f->length);
    CELL(out, COLUMN_NODES, "%s%s", mark, (style == FOR_TERMINAL ? count_text : with_commas)(f->nodes).text);
    CELL(out, COLUMN_TIME, "%s%s", mark, (style == FOR_TERMINAL ? seconds_text : rounded)(f->seconds).text);
}

/* `boards` is 0 to leave their number out. */
static void write_gain(summary_line *out, summary_column column, double gain, size_t boards) {
    if (isnan(gain)) return;
    if (gain >= 0.001 && gain < 100)
        CELL(out, column, "%.3gx", gain);
    else
        CELL(out, column, "%sx", rounded(gain).text);
    if (boards) CELL(out, column, " (%zu)", boards);
}

summary_line summary_line_at(const comparison *c, size_t line, cell_style style) {
    if (!line) return headings(c, style);
    const configuration *row = &c->configurations[line - 1];
    const row_figures f = row->figures;
    summary_line out = {0};
    CELL(&out, COLUMN_HEURISTIC, "%s", row->name);
    CELL(&out, COLUMN_ALGORITHM, "%s", slide_algorithm_name(row->options.algorithm));
    CELL(&out, COLUMN_SOLVED, "%zu/%zu", f.solved, c->board_count);
    if (f.begun) write_means(&out, &f, style);
    if (!isnan(f.share)) CELL(&out, COLUMN_SHARE, "%.1f%%", 100 * f.share);
    if (!isnan(f.rate)) CELL(&out, COLUMN_RATE, "%s", count_text(f.rate).text);
    if (row->table_bytes) {
        CELL(&out, COLUMN_TABLES, "%s", bytes_text(row->table_bytes).text);
        CELL(&out, COLUMN_BUILD, "%s",
             row->build_seconds < 0 ? "unknown" : seconds_text(row->build_seconds).text);
    }
    const size_t boards = style == FOR_DOCUMENT && f.gain_boards == c->board_count ? 0 : f.gain_boards;
    write_gain(&out, COLUMN_NODE_GAIN, f.node_gain, boards);
    write_gain(&out, COLUMN_TIME_GAIN, f.time_gain, boards);
    if (shortfall(c, &f)) CELL(&out, COLUMN_LIMIT, "%s", shortfall(c, &f));
    for (summary_column column = 0; column < COLUMN_COUNT; column++)
        if (!out.cells[column][0]) CELL(&out, column, "-");
    return out;
}

summary_column summary_columns(const comparison *c) {
    for (size_t i = 0; i < c->configuration_count; i++)
        if (shortfall(c, &c->configurations[i].figures)) return COLUMN_COUNT;
    return COLUMN_LIMIT;
}

clean_text summary_note_on_limits(const comparison *c, cell_style style) {
    clean_text out = {""};
    for (size_t i = 0; i < c->configuration_count && !out.text[0]; i++)
        if (c->configurations[i].figures.limit)
            text_append(out.text, sizeof out.text,
                        " %s marks a lower bound: a board that was stopped counts with what it had spent and "
                        "proven.",
                        bound_mark(style));
    return out;
}

clean_text summary_legend(const comparison *c, cell_style style) {
    clean_text out = {""};
    bool batches = false;
    for (size_t i = 0; i < c->configuration_count; i++) batches |= !c->configurations[i].options.textbook;
    text_append(
        out.text, sizeof out.text,
        "Estimate (at the start), length, nodes generated and time are means for a board.%s Share is the "
        "estimate's part of the optimal length, where some row found that. A gain is over row %td, on "
        "the boards that both solved; a number in brackets counts those.%s",
        summary_note_on_limits(c, style).text, c->baseline - c->configurations + 1,
        batches ? " IDA* evaluates nodes in batches, which adds some hundreds to a board's count; "
                  "--textbook counts as the papers do."
                : "");
    return out;
}

void print_summary(const comparison *c) {
    const summary_column columns = summary_columns(c);
    size_t widths[COLUMN_COUNT] = {0};
    for (size_t i = 0; i <= c->configuration_count; i++) {
        const summary_line line = summary_line_at(c, i, FOR_TERMINAL);
        for (summary_column column = 0; column < columns; column++)
            widths[column] = MAX(widths[column], strlen(line.cells[column]));
    }
    print_wrapped(c->description, 0);
    putchar('\n');
    for (size_t i = 0; i <= c->configuration_count; i++) {
        const summary_line line = summary_line_at(c, i, FOR_TERMINAL);
        for (summary_column column = 0; column < columns; column++)
            printf(column <= COLUMN_ALGORITHM ? "%-*s%s" : "%*s%s", (int)widths[column], line.cells[column],
                   column + 1 < columns ? "  " : "\n");
    }
    putchar('\n');
    print_wrapped(summary_legend(c, FOR_TERMINAL).text, 0);
}
