/* Line and point charts as SVG that stands alone. */
#include "compare/chart.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    LETTER = 8,
    LEFT = 70,
    RIGHT = 660,
    TOP = 14,
    BOTTOM = 334,
    FOOT = 50,
    LEGEND_LINE = 22,
    COLOURS = 7,
    MOST_TICKS = 10
};

/* Okabe and Ito's colours, with a darker yellow on white and lighter ones on black. Those on white are plain
 * attributes, which editors and converters understand too. */
static const char *const LIGHT[COLOURS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                           "#a67c00", "#3aa0dc", "#1f2328"};
static const char DARK_STYLE[] =
    "<style>@media(prefers-color-scheme:dark){.chart .paper{fill:#14181d}.chart .grid{stroke:#343b44}"
    ".chart text{fill:#e6edf3}.c0{color:#56b4e9}.c1{color:#f58a3d}.c2{color:#2fc79b}.c3{color:#e39ac3}"
    ".c4{color:#f0e442}.c5{color:#8f9dff}.c6{color:#e6edf3}}</style>\n";

static const char *const MARKERS[] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
                                      "m-3.5-3.5h7v7h-7z",
                                      "m0-5l4.5 8h-9z",
                                      "m0-5l5 5l-5 5l-5-5z",
                                      "m0 5l4.5-8h-9z",
                                      "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z"};
static const char *const DASHES[] = {"none", "7 3", "2 3", "9 3 2 3", "14 3", "3 7"};

void write_escaped(FILE *out, const char *text) {
    for (; *text; text++) strchr("<>&\"'", *text) ? fprintf(out, "&#%d;", *text) : fputc(*text, out);
}

chart_axis axis_named(const char *title, bool logarithmic) {
    return (chart_axis){title, logarithmic, false, HUGE_VAL, -HUGE_VAL};
}

static double scaled(const chart_axis *axis, double value) {
    return axis->logarithmic ? log10(fmax(value, 1e-7)) : value;
}

void axis_cover(chart_axis *axis, double value) {
    axis->least = fmin(axis->least, scaled(axis, value));
    axis->most = fmax(axis->most, scaled(axis, value));
}

/* Widens the axis to whole ticks, and returns the step between them. */
static double round_out(chart_axis *axis) {
    if (axis->least > axis->most) axis->least = axis->most = 0;
    static const double steps[] = {1, 2, 5};
    double step = 1;
    for (unsigned i = 0; (axis->most - axis->least) / step > MOST_TICKS; i++)
        step = steps[i % 3] * pow(10, floor(i / 3.0));
    axis->least = step * floor(axis->least / step);
    axis->most = fmax(step * ceil(axis->most / step), axis->least + step);
    return step;
}

static double along(const chart_axis *axis, double at, double from, double to) {
    return from + (to - from) * (at - axis->least) / (axis->most - axis->least);
}

static void draw_ticks(FILE *out, chart_axis *axis, bool horizontal) {
    const double step = round_out(axis);
    for (unsigned i = 0; axis->least + i * step <= axis->most; i++) {
        const double at = axis->least + i * step, value = axis->logarithmic ? pow(10, at) : at;
        short_text label = axis->in_seconds && value < 100 ? seconds_text(value) : count_text(value);
        char *zero = strstr(label.text, ".0 ");
        if (zero) memmove(zero, zero + 2, strlen(zero + 2) + 1);
        const double x = horizontal ? along(axis, at, LEFT, RIGHT) : LEFT,
                     y = horizontal ? BOTTOM : along(axis, at, BOTTOM, TOP);
        fprintf(out,
                "<path d=\"M%.1f %.1f%c%d\" class=\"grid\" stroke=\"#dde1e6\"/><text x=\"%.1f\" y=\"%.1f\" "
                "text-anchor=\"%s\">%s%s</text>\n",
                x, y, horizontal ? 'V' : 'H', horizontal ? TOP : RIGHT, horizontal ? x : x - 8,
                horizontal ? y + 18 : y + 4, horizontal ? "middle" : "end", label.text,
                axis->in_seconds && value >= 100 ? " s" : "");
    }
}

void chart_begin(chart *c, const char *title, size_t series_count, size_t longest_label) {
    const size_t legend = TOP + (series_count + 1) * LEGEND_LINE, width = RIGHT + 70 + LETTER * longest_label,
                 height = legend > BOTTOM + FOOT ? legend : BOTTOM + FOOT;
    fprintf(
        c->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" width=\"%zu\" height=\"%zu\" "
        "viewBox=\"0 0 %zu %zu\" font-family=\"sans-serif\" font-size=\"13\" "
        "fill=\"#1f2328\"><title>%s</title>\n"
        "%s<rect class=\"paper\" width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        width, height, width, height, title, DARK_STYLE);
    draw_ticks(c->out, &c->x, true);
    draw_ticks(c->out, &c->y, false);
    fprintf(c->out,
            "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text><text transform=\"translate(14 "
            "%d)rotate(-90)\" text-anchor=\"middle\">%s</text><g>\n",
            (LEFT + RIGHT) / 2, BOTTOM + FOOT - 10, c->x.title, (TOP + BOTTOM) / 2, c->y.title);
}

static void end_line(chart *c) {
    if (c->in_line) fputs("\"/>\n", c->out);
    c->in_line = false;
}

static void begin_line(chart *c) {
    fprintf(c->out,
            "<path fill=\"none\" stroke=\"currentColor\" stroke-width=\"2\" stroke-dasharray=\"%s\" d=\"M",
            DASHES[c->dash % COUNT_OF(DASHES)]);
    c->in_line = true;
}

static void draw_marker(chart *c, double x, double y, bool faint) {
    end_line(c);
    fprintf(c->out, "<path d=\"M%.1f %.1f%s\"%s/>\n", x, y, MARKERS[c->look % COUNT_OF(MARKERS)],
            faint ? " opacity=\".45\"" : "");
}

void chart_series(chart *c, size_t look, size_t dash, const char *label) {
    end_line(c);
    c->look = look;
    c->dash = dash;
    const double y = (double)(TOP + 10 + c->legend_lines++ * LEGEND_LINE);
    fprintf(c->out, "</g><text x=\"%d\" y=\"%.0f\">", RIGHT + 60, y + 4);
    write_escaped(c->out, label);
    fprintf(c->out, "</text><g class=\"c%zu\" color=\"%s\" fill=\"currentColor\">\n", look % COLOURS,
            LIGHT[look % COLOURS]);
    begin_line(c);
    fprintf(c->out, "%d %.0fh36", RIGHT + 16, y);
    draw_marker(c, RIGHT + 34, y, false);
}

void chart_point(chart *c, double x, double y, bool faint) {
    draw_marker(c, along(&c->x, scaled(&c->x, x), LEFT, RIGHT), along(&c->y, scaled(&c->y, y), BOTTOM, TOP),
                faint);
}

void chart_line_to(chart *c, double x, double y) {
    if (!c->in_line) begin_line(c);
    fprintf(c->out, " %.1f %.1f", along(&c->x, scaled(&c->x, x), LEFT, RIGHT),
            along(&c->y, scaled(&c->y, y), BOTTOM, TOP));
}

void chart_end(chart *c) {
    end_line(c);
    fputs("</g></svg>\n", c->out);
}
