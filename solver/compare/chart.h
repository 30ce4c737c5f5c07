/* Line and point charts as SVG that stands alone. Series differ in colour, marker and dash, so that no reader
 * needs the colours, and the picture follows the reader's light or dark scheme. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { INK_LOOK = 6 };

/* Start from axis_named, and let axis_cover see every value before chart_begin. */
typedef struct {
    const char *title;
    bool logarithmic, in_seconds;
    double least, most;
} chart_axis;

typedef struct {
    FILE *out;
    chart_axis x, y;
    size_t legend_lines; /* so far */
    size_t look, dash;   /* of the series being drawn */
    bool in_line;
} chart;

chart_axis axis_named(const char *title, bool logarithmic);
void axis_cover(chart_axis *axis, double value);

void chart_begin(chart *c, const char *title, size_t series_count, size_t longest_label);
/* Starts a series, with its entry in the legend. `look` picks the colour and the marker. */
void chart_series(chart *c, size_t look, size_t dash, const char *label);
void chart_point(chart *c, double x, double y, bool faint);
/* Continues the series' line; a point ends it. */
void chart_line_to(chart *c, double x, double y);
void chart_end(chart *c);

/* Writes text so that a page shows it as text. */
void write_escaped(FILE *out, const char *text);
