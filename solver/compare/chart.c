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

/* Okabe and Ito's colours, with a darker yellow on white and lighter ones on black. */
static const char STYLE[] =
    "<style>.chart{--ink:#1f2328;--paper:#fff;--grid:#dde1e6;--c0:#0072b2;--c1:#d55e00;--c2:#009e73;--c3:#"
    "cc79a7;--c4:#a67c00;"
    "--c5:#3aa0dc;--c6:#1f2328;font:13px system-ui,sans-serif;background:var(--paper)}"
    "@media(prefers-color-scheme:dark){.chart{--ink:#e6edf3;--paper:#14181d;--grid:#343b44;--c0:#56b4e9;--c1:"
    "#f58a3d;--c2:#2fc79b;"
    "--c3:#e39ac3;--c4:#f0e442;--c5:#8f9dff;--c6:#e6edf3}}.chart text{fill:var(--ink);stroke:none}</style>\n";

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
                "<path d=\"M%.1f %.1f%c%d\" stroke=\"var(--grid)\"/><text x=\"%.1f\" y=\"%.1f\" "
                "text-anchor=\"%s\">%s%s</text>\n",
                x, y, horizontal ? 'V' : 'H', horizontal ? TOP : RIGHT, horizontal ? x : x - 8,
                horizontal ? y + 18 : y + 4, horizontal ? "middle" : "end", label.text,
                axis->in_seconds && value >= 100 ? " s" : "");
    }
}

void chart_begin(chart *c, const char *title, size_t series_count, size_t longest_label) {
    const size_t legend = TOP + (series_count + 1) * LEGEND_LINE;
    fprintf(c->out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" viewBox=\"0 0 %zu "
            "%zu\"><title>%s</title>\n%s",
            RIGHT + 70 + LETTER * longest_label, legend > BOTTOM + FOOT ? legend : BOTTOM + FOOT, title,
            STYLE);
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
    fprintf(c->out, "</g><g style=\"color:var(--c%zu)\" fill=\"currentColor\"><text x=\"%d\" y=\"%.0f\">",
            look % COLOURS, RIGHT + 60, y + 4);
    write_escaped(c->out, label);
    fputs("</text>\n", c->out);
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
