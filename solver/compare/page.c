/* A comparison as one HTML page that needs nothing else. */
#include "base/output.h"
#include "base/text.h"
#include "compare/chart.h"
#include "compare/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_POINTS = 1000 }; /* of one series; beyond that they are thinned evenly */

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" "
    "content=\"width=device-width\">"
    "<title>Sliding-tile heuristics compared</title>\n<style>:root{color-scheme:light dark}"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:1040px;margin:2em auto;padding:0 "
    "1em;color:#1f2328;background:#fff}"
    "@media(prefers-color-scheme:dark){body{color:#e6edf3;background:#14181d}}div{overflow-x:auto}"
    "table{border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums;white-space:nowrap}"
    "th,td{padding:.3em .6em;text-align:right;border-bottom:1px solid "
    "#8885}tr>:nth-child(-n+2){text-align:left}"
    "svg{max-width:920px}</style>\n<h1>Sliding-tile heuristics compared</h1>\n";

/* Sums for each length or estimate. */
typedef struct {
    double boards, log_nodes;
} bin;

typedef struct {
    FILE *out;
    const comparison *comparison;
    bin *bins;
    size_t bin_count;
    double *times; /* room for each board's */
} page;

static void write_table(const page *p) {
    fputs("<p>", p->out);
    write_escaped(p->out, p->comparison->settings);
    fputs("</p>\n<div><table><tr>", p->out);
    const summary_row headings = summary_headings(p->comparison);
    for (unsigned column = 0; column < SUMMARY_COLUMNS; column++)
        fprintf(p->out, "<th>%s</th>", headings.cells[column]);
    for (size_t i = 0; i < p->comparison->configuration_count; i++) {
        summary_row row;
        summarise_row(p->comparison, &p->comparison->configurations[i], &row);
        fputs("</tr>\n<tr>", p->out);
        for (unsigned column = 0; column < SUMMARY_COLUMNS; column++) {
            fputs("<td>", p->out);
            write_escaped(p->out, row.cells[column]);
            fputs("</td>", p->out);
        }
    }
    fprintf(p->out, "</tr></table></div>\n<p>%s</p>\n", SUMMARY_LEGEND);
}

static double nodes_of(const board_run *run) { return (double)MAX(run->generated, 1); }

static void draw_nodes(const page *p, chart *c, const configuration *row) {
    const size_t boards = p->comparison->board_count, every = howmany(boards, MOST_POINTS);
    memset(p->bins, 0, p->bin_count * sizeof *p->bins);
    for (size_t b = 0; b < boards; b++) {
        const board_run *run = &row->runs[b];
        if (run->state != RUN_SOLVED) continue;
        if (b % every == 0) chart_point(c, run->length, nodes_of(run), true);
        p->bins[run->length].boards++;
        p->bins[run->length].log_nodes += log(nodes_of(run));
    }
    for (size_t length = 0; length < p->bin_count; length++)
        if (p->bins[length].boards > 0)
            chart_line_to(c, (double)length, exp(p->bins[length].log_nodes / p->bins[length].boards));
}

static int compare_reals(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void draw_times(const page *p, chart *c, const configuration *row) {
    size_t solved = 0;
    for (size_t b = 0; b < p->comparison->board_count; b++)
        if (row->runs[b].state == RUN_SOLVED) p->times[solved++] = row->runs[b].seconds;
    if (!solved) return;
    qsort(p->times, solved, sizeof *p->times, compare_reals);
    for (size_t shown = 0, next; shown < solved; shown = next) {
        next = MIN(shown + howmany(solved, MOST_POINTS), solved);
        chart_line_to(c, p->times[next - 1], (double)shown);
        chart_line_to(c, p->times[next - 1], (double)next);
    }
    chart_point(c, p->times[solved / 2], floor((double)solved / 2) + 1, false);
    chart_point(c, p->times[solved - 1], (double)solved, false);
}

/* Counts a row's estimates or, for no row, the optimal lengths.  */
static void fill_bins(const page *p, const configuration *row) {
    const comparison *all = p->comparison;
    memset(p->bins, 0, p->bin_count * sizeof *p->bins);

    for (size_t b = 0; b < all->board_count; b++) {
        if (all->lengths[b] == NO_LENGTH || (row && row->runs[b].state == RUN_MISSING)) continue;
        p->bins[row ? row->runs[b].h0 : all->lengths[b]].boards++;
    }
}

/* The share of boards at or below each value, which needs no choice of bins. */
static void draw_estimates(const page *p, chart *c, const configuration *row) {
    fill_bins(p, row);
    double total = 0, below = 0, median = 0;
    for (size_t value = 0; value < p->bin_count; value++) total += p->bins[value].boards;
    for (size_t value = 0; value < p->bin_count; value++) {
        if (p->bins[value].boards <= 0) continue;
        if (2 * below < total) median = (double)value;
        chart_line_to(c, (double)value, 100 * below / total);
        below += p->bins[value].boards;
        chart_line_to(c, (double)value, 100 * below / total);
    }
    if (total > 0) chart_point(c, median, 50, false);
}

typedef void series_drawer(const page *p, chart *c, const configuration *row);

static void series_label(const comparison *all, const configuration *row, char label[CELL_BYTES]) {
    size_t solved = 0;
    for (size_t b = 0; b < all->board_count; b++) solved += row->runs[b].state == RUN_SOLVED;
    label[0] = 0;
    text_append(label, CELL_BYTES, solved < all->board_count ? "%s (%zu/%zu)" : "%s", row->label, solved,
                all->board_count);
}

/* With `reference`, there is a series for each heuristic and one of that name; otherwise one for each row. */
static void write_chart(const page *p, chart c, const char *title, const char *caption, series_drawer *draw,
                        const char *reference) {
    const comparison *all = p->comparison;
    const size_t rows = reference ? all->heuristic_count : all->configuration_count;
    char label[CELL_BYTES];
    size_t longest = 16;
    for (size_t i = 0; i < all->configuration_count; i++) {
        series_label(all, &all->configurations[i], label);
        longest = MAX(longest, strlen(label));
    }
    fprintf(p->out, "<h2>%s</h2>\n<p>%s</p>\n", title, caption);
    chart_begin(&c, title, rows + (reference != NULL), longest);
    for (size_t i = 0; i < rows; i++) {
        series_label(all, &all->configurations[i], label);
        chart_series(&c, i % all->heuristic_count, rows > all->heuristic_count ? i / all->heuristic_count : i,
                     reference ? all->configurations[i].heuristic : label);
        draw(p, &c, &all->configurations[i]);
    }
    if (reference) {
        chart_series(&c, INK_LOOK, 0, reference);
        draw(p, &c, NULL);
    }
    chart_end(&c);
}

static void write_charts(const page *p) {
    const comparison *all = p->comparison;
    chart nodes = {
        .out = p->out, .x = axis_named("optimal length", false), .y = axis_named("nodes generated", true)};
    chart times = {
        .out = p->out, .x = axis_named("time for a board", true), .y = axis_named("boards solved", false)};
    chart estimates = {
        .out = p->out, .x = axis_named("moves", false), .y = axis_named("% of boards at or below", false)};
    times.x.in_seconds = true;
    times.y.least = estimates.y.least = 0;
    times.y.most = (double)all->board_count;
    estimates.y.most = 100;
    for (size_t i = 0; i < all->configuration_count * all->board_count; i++) {
        const board_run *run = &all->configurations[i / all->board_count].runs[i % all->board_count];
        if (run->state != RUN_MISSING) axis_cover(&estimates.x, run->h0);
        if (run->state != RUN_SOLVED) continue;
        axis_cover(&estimates.x, run->length);
        axis_cover(&nodes.x, run->length);
        axis_cover(&nodes.y, nodes_of(run));
        axis_cover(&times.x, run->seconds);
    }
    write_chart(p, nodes, "Nodes against solution length",
                "A mark for each solved board, and a line through the geometric mean at each length. A run "
                "that hit a limit has no mark, "
                "so a heuristic that left boards unsolved looks better here than it is.",
                draw_nodes, NULL);
    write_chart(p, times, "Boards solved against time",
                "How many boards each configuration solved within a given time for each board.", draw_times,
                NULL);
    write_chart(p, estimates, "Distribution of estimates",
                "The estimates at the start of the boards that some row solved, with a mark at the median. "
                "The nearer the optimal lengths, the better.",
                draw_estimates, "optimal length");
}

bool write_page(const comparison *c, const char *file, slide_error *error) {
    const observer signals = {.monitor = terminal_monitor()};
    char *text = NULL;
    size_t size = 0, bin_count = 1;
    for (size_t i = 0; i < c->configuration_count * c->board_count; i++) {
        const board_run *run = &c->configurations[i / c->board_count].runs[i % c->board_count];
        bin_count = MAX(bin_count, MAX(run->length, run->h0) + (size_t)1);
    }
    const page p = {open_memstream(&text, &size), c, calloc(bin_count, sizeof(bin)), bin_count,
                    calloc(c->board_count + 1, sizeof(double))};
    bool ok = p.out && p.bins && p.times;
    if (ok) {
        fputs(HEAD, p.out);
        write_table(&p);
        write_charts(&p);
        fputs("</html>\n", p.out);
    }
    ok = ((p.out && !fclose(p.out) && ok) || fail_memory(error)) &&
         file_write(file, text, size, &signals, error);
    free(p.bins);
    free(p.times);
    free(text);
    return ok;
}
