/* A partition as SVG that stands alone. */
#include "compare/drawing.h"

#include "base/error.h"
#include "cli/tool.h"
#include "compare/chart.h"

enum { CELL = 36, MARGIN = 2 };

/* Light enough for dark text in either scheme. */
static const char *const FILLS[] = {"#9ccbee", "#f7c08a", "#97dcc3", "#e9b9d6",
                                    "#f3ea91", "#c5c0f2", "#cfd4da"};

static void draw_cell(FILE *out, const slide_partition *p, unsigned cell, unsigned tile) {
    const unsigned x = MARGIN + CELL * (cell % p->size.width), y = MARGIN + CELL * (cell / p->size.width);
    const unsigned group = group_of_cell(p, cell);
    const bool covered = group < p->group_count;
    fprintf(out, "<rect x=\"%u\" y=\"%u\" width=\"%d\" height=\"%d\" fill=\"%s\" stroke=\"#57606a\"/>", x, y,
            CELL, CELL, covered ? FILLS[group % COUNT_OF(FILLS)] : "#fff");
    if (tile) fprintf(out, "<text x=\"%u\" y=\"%u\">%u</text>", x + CELL / 2, y + CELL / 2 + 6, tile);
    if (covered)
        fprintf(out, "<text x=\"%u\" y=\"%u\" font-size=\"9\">%c</text>", x + 6, y + 10, group_letter(group));
    fputc('\n', out);
}

void draw_partition(FILE *out, const slide_partition *partition, const slide_board *goal) {
    const unsigned width = 2 * MARGIN + CELL * (unsigned)partition->size.width,
                   height = 2 * MARGIN + CELL * (unsigned)partition->size.height;
    fprintf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u "
        "%u\" font-family=\"sans-serif\" font-size=\"15\" text-anchor=\"middle\" fill=\"#1f2328\"><title>",
        width, height, width, height);
    write_escaped(out, partition->name);
    fputs("</title>\n", out);
    const bool fitted = partition->blank_free || !goal->tiles[partition->blank];
    for (unsigned cell = 0; cell < slide_cells(partition->size); cell++)
        draw_cell(out, partition, cell, fitted ? goal->tiles[cell] : 0);
    fputs("</svg>\n", out);
}
