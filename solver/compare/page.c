/* A comparison as one HTML page that needs nothing else. */
#include "compare/chart.h"
#include "compare/drawing.h"
#include "compare/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_POINTS = 1000 }; /* of one series; beyond that they are thinned evenly */

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" "
    "content=\"width=device-width\">"
    "<title>Sliding-tile heuristics compared</title>\n<style>:root{color-scheme:light dark}"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:1320px;margin:2em auto;padding:0 "
    "1em;color:#1f2328;background:#fff}"
    "@media(prefers-color-scheme:dark){body{color:#e6edf3;background:#14181d}}div{overflow-x:auto}"
    "table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;white-space:nowrap}"
    "th,td{padding:.3em .6em;text-align:right;border-bottom:1px solid "
    "#8885}tr>:nth-child(-n+2){text-align:left}"
    "p{max-width:62em}svg{max-width:100%;height:auto}figure{display:inline-block;vertical-align:top;margin:0 "
    "2em 1em 0}"
    "figcaption{max-width:16em}figcaption,code{overflow-wrap:anywhere}dl{display:grid;grid-template-columns:"
    "auto 1fr;gap:0 1em}dd{margin:0}"
    "</style>\n<h1>Sliding-tile heuristics compared</h1>\n";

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

static void write_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    write_escaped(out, text);
    fprintf(out, "</%s>", tag);
}

static void write_table(FILE *out, const comparison *c) {
    const summary_column columns = summary_columns(c);
    write_element(out, "p", c->description);
    fputs("\n<div><table>", out);
    for (size_t i = 0; i <= c->configuration_count; i++) {
        const summary_line line = summary_line_at(c, i, FOR_DOCUMENT);
        fputs("<tr>", out);
        for (summary_column column = 0; column < columns; column++)
            write_element(out, i ? "td" : "th", line.cells[column]);
        fputs("</tr>\n", out);
    }
    fputs("</table></div>\n", out);
    write_element(out, "p", summary_legend(c, FOR_DOCUMENT).text);
}

static void write_provenance(FILE *out, const comparison *c) {
    fputs("<h2>How this was made</h2>\n<dl><dt>Command</dt><dd>", out);
    write_element(out, "code", c->given->command_line);
    fprintf(out, "</dd>\n<dt>Version</dt><dd>slide %s</dd>\n<dt>Processor</dt>", slide_version());
    write_element(out, "dd", c->processor);
    for (size_t i = 0; i < c->configuration_count; i++) {
        fprintf(out, "\n<dt>Row %zu</dt><dd>", i + 1);
        write_element(out, "code", c->configurations[i].settings);
        fputs("</dd>", out);
    }
    fputs("</dl>\n", out);
}

/* A picture is drawn into memory, since it stands in the page twice: to be seen, and as a link that saves it.
 */
typedef struct {
    FILE *out;
    char *text;
    size_t size;
} picture;

static bool picture_begin(picture *drawn) {
    *drawn = (picture){0};
    return (drawn->out = open_memstream(&drawn->text, &drawn->size));
}

/* `caption` may be NULL. */
static bool picture_end(picture *drawn, FILE *out, const char *file, const char *caption) {
    const bool ok = !fclose(drawn->out);
    if (ok) {
        fprintf(out, "<figure>%s<figcaption>", drawn->text);
        if (caption) write_element(out, "div", caption);
        fputs("<a download=\"", out);
        write_escaped(out, file);
        fputs(".svg\" href=\"data:image/svg+xml,", out);
        for (const unsigned char *at = (const unsigned char *)drawn->text; *at; at++)
            fprintf(out, *at < ' ' || *at > '~' || strchr("\"#%&<>", *at) ? "%%%02X" : "%c", *at);
        fputs("\">Save as SVG</a></figcaption></figure>\n", out);
    }
    free(drawn->text);
    return ok;
}

static bool write_partitions(FILE *out, const comparison *c) {
    const slide_entry first = entry_of(c->boards[0]);
    const slide_target target = target_of(c->given, &first);
    if (c->partition_count)
        fputs(
            "<h2>Partitions</h2>\n<p>The tiles of a group have one colour and one letter. They are drawn for "
            "the first board's goal.</p>\n",
            out);
    for (const slide_partition *p = c->partitions; p < c->partitions + c->partition_count; p++) {
        picture drawn;
        if (!picture_begin(&drawn)) return false;
        draw_partition(drawn.out, p, &target.board);
        clean_text caption = cleaned(p->name);
        const char *publication = slide_preset_publication(p->name);
        if (publication) text_append(caption.text, sizeof caption.text, ", by %s", publication);
        if (!picture_end(&drawn, out, p->name, caption.text)) return false;
    }
    return true;
}

static double nodes_of(const board_run *run) { return (double)MAX(run->generated, 1); }

static void draw_nodes(const page *p, chart *c, const configuration *row) {
    const size_t boards = p->comparison->board_count, every = howmany(boards, MOST_POINTS);
    memset(p->bins, 0, p->bin_count * sizeof *p->bins);
    for (size_t b = 0; b < boards; b++) {
        const board_run *run = &row->runs[b];
        const unsigned length = p->comparison->lengths[b];
        if (run->state != RUN_SOLVED || length == NO_LENGTH) continue;
        if (b % every == 0) chart_point(c, length, nodes_of(run), true);
        p->bins[length].boards++;
        p->bins[length].log_nodes += log(nodes_of(run));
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

typedef struct {
    const char *title, *caption, *file;
    series_drawer *draw;
    const char
        *reference; /* if set, rows that differ only in algorithm are one series, and this is another */
} chart_kind;

static void series_label(const comparison *all, const configuration *row, char label[LABEL_BYTES]) {
    const size_t solved = row->figures.solved;
    label[0] = 0;
    text_append(label, LABEL_BYTES, solved < all->board_count ? "%s (%zu/%zu)" : "%s", row->label, solved,
                all->board_count);
}

/* The first row of this one's name. */
static const configuration *first_named(const comparison *all, const configuration *row) {
    const configuration *first = all->configurations;
    while (strcmp(first->name, row->name) != 0) first++;
    return first;
}

static bool write_chart(const page *p, chart c, const chart_kind *kind) {
    const comparison *all = p->comparison;
    const configuration *rows = all->configurations, *end = rows + all->configuration_count;
    char label[LABEL_BYTES];
    size_t longest = 16, series = kind->reference != NULL;
    for (const configuration *row = rows; row < end; row++) {
        series_label(all, row, label);
        longest = MAX(longest, strlen(label));
        series += !kind->reference || first_named(all, row) == row;
    }
    picture drawn;
    if (!picture_begin(&drawn)) return false;
    c.out = drawn.out;
    chart_begin(&c, kind->title, series, longest);
    for (const configuration *row = rows; row < end; row++) {
        const size_t look = (size_t)(first_named(all, row) - rows);
        if (kind->reference && rows + look != row) continue;
        series_label(all, row, label);
        chart_series(&c, look, all->algorithms_differ && !kind->reference ? row->options.algorithm : look,
                     kind->reference ? row->name : label);
        kind->draw(p, &c, row);
    }
    if (kind->reference) {
        chart_series(&c, INK_LOOK, 0, kind->reference);
        kind->draw(p, &c, NULL);
    }
    chart_end(&c);
    fprintf(p->out, "<h2>%s</h2>\n<p>%s</p>\n", kind->title, kind->caption);
    return picture_end(&drawn, p->out, kind->file, NULL);
}

static const chart_kind
    NODES_CHART =
        {"Nodes against solution length",
         "A mark for each solved board, and a line through the geometric mean at each length. A run that hit "
         "a limit has no mark, so a heuristic that left boards unsolved looks better here than it is.",
         "nodes", .draw = draw_nodes},
    TIMES_CHART = {"Boards solved against time",
                   "How many boards each row solved within a given time for each board.", "times",
                   .draw = draw_times},
    ESTIMATES_CHART = {
        "Distribution of estimates",
        "The estimates at the start of the boards that some row solved, with a mark at the median. The "
        "nearer the optimal lengths, the better.",
        "estimates", draw_estimates, "optimal length"};

static bool write_charts(const page *p) {
    const comparison *all = p->comparison;
    chart nodes = {.x = axis_named("optimal length", false), .y = axis_named("nodes generated", true)};
    chart times = {.x = axis_named("time for a board", true), .y = axis_named("boards solved", false)};
    chart estimates = {.x = axis_named("moves", false), .y = axis_named("% of boards at or below", false)};
    times.x.in_seconds = true;
    times.y.least = estimates.y.least = 0;
    times.y.most = (double)all->board_count;
    estimates.y.most = 100;
    for (size_t i = 0; i < all->configuration_count * all->board_count; i++) {
        const board_run *run = &all->configurations[i / all->board_count].runs[i % all->board_count];
        if (run->state != RUN_MISSING) axis_cover(&estimates.x, run->h0);
        if (run->state != RUN_SOLVED) continue;
        axis_cover(&times.x, run->seconds);
        const unsigned length = all->lengths[i % all->board_count];
        if (length == NO_LENGTH) continue;
        axis_cover(&estimates.x, length);
        axis_cover(&nodes.x, length);
        axis_cover(&nodes.y, nodes_of(run));
    }
    return write_chart(p, nodes, &NODES_CHART) && write_chart(p, times, &TIMES_CHART) &&
           write_chart(p, estimates, &ESTIMATES_CHART);
}

bool write_page(FILE *out, const void *context) {
    const comparison *c = context;
    size_t bin_count = 1;
    for (size_t i = 0; i < c->configuration_count * c->board_count; i++) {
        const board_run *run = &c->configurations[i / c->board_count].runs[i % c->board_count];
        bin_count = MAX(bin_count, MAX(run->length, run->h0) + (size_t)1);
    }
    const page p = {out, c, calloc(bin_count, sizeof(bin)), bin_count,
                    calloc(c->board_count + 1, sizeof(double))};
    fputs(HEAD, out);
    write_table(out, c);
    const bool ok = p.bins && p.times && write_partitions(out, c) && write_charts(&p);
    write_provenance(out, c);
    fputs("</html>\n", out);
    free(p.bins);
    free(p.times);
    return ok;
}
