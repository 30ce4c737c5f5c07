/* Moves as an animated SVG file. */
#include "film.h"

#include <stdlib.h>
#include <sys/param.h>

enum { CELL = 64, GAP = 3, MARGIN = 8, CAPTION = 28, CHART = 56 };
static const double REST_SECONDS = 1;

#define WASTED_COLOUR "#f85149"

/* One step: its tile, the cell that that goes to, and the moves before it. */
typedef struct {
    uint8_t tile, cell;
    uint32_t move;
} slide;

typedef struct {
    FILE *out;
    const recording *recording;
    const slide_board *start;
    slide *slides;
    unsigned length;
    double delay, seconds; /* for each move, and in all, with a rest before and after */
} film;

static slide *list_slides(const recording *r) {
    slide *slides = calloc(r->count + 1, sizeof *slides), *next = slides;
    for (cursor c = cursor_at_start(r); slides && c.made < c.length;) {
        cursor_advance(&c, 1);
        for (unsigned i = 0; i < c.moved_count; i++)
            *next++ = (slide){c.moved[i], c.cells[i], (uint32_t)c.made - 1};
    }
    return slides;
}

static void write_place(const film *f, unsigned cell) {
    fprintf(f->out, "%u %u", MARGIN + cell % f->start->size.width * CELL,
            MARGIN + cell / f->start->size.width * CELL);
}

/* The part of the film that has passed after these moves. */
static double time_after(const film *f, double moves) {
    return 0.5 + (moves - f->length / 2.0) * f->delay / f->seconds;
}

/* Writes the times, or the places, of the tile's key frames. */
static void write_keys(const film *f, unsigned tile, bool times) {
    unsigned cell = cell_of(f->start, tile);
    times ? (void)fputc('0', f->out) : write_place(f, cell);
    for (size_t i = 0; i < f->recording->count; i++) {
        if (f->slides[i].tile != tile) continue;
        for (unsigned end = 0; end < 2; end++) {
            if (end) cell = f->slides[i].cell;
            fputc(';', f->out);
            times ? (void)fprintf(f->out, "%.7f", time_after(f, f->slides[i].move + 0.8 * end))
                  : write_place(f, cell);
        }
    }
    fputc(';', f->out);
    times ? (void)fputc('1', f->out) : write_place(f, cell);
}

static void write_tile(const film *f, unsigned tile) {
    const slide_target *target = f->recording->target;
    const slide_board *goal = &target->board;
    fputs("<g transform=\"translate(", f->out);
    write_place(f, cell_of(f->start, tile));
    fprintf(f->out,
            ")\"><animateTransform attributeName=\"transform\" type=\"translate\" dur=\"%.3fs\" "
            "repeatCount=\"indefinite\" keyTimes=\"",
            f->seconds);
    write_keys(f, tile, true);
    fputs("\" values=\"", f->out);
    write_keys(f, tile, false);
    /* Each goal row has a hue, or each column if they are far more, so that the order shows as it grows.
     * Alike tiles share one, and those that the goal does not name are grey. */
    const unsigned home = target->colours[cell_of(goal, tile)], width = goal->size.width,
                   height = goal->size.height,
                   hue = width > 2 * height ? home % width * 240 / width : home / width * 240 / height;
    fprintf(f->out,
            "\"/><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"7\" "
            "fill=\"hsl(%u,%d%%,82%%)\"/><text x=\"%d\" y=\"%d\">%u</text></g>\n",
            GAP, GAP, CELL - 2 * GAP, CELL - 2 * GAP, 30 + hue, target->unnamed[home] ? 0 : 65, CELL / 2,
            CELL / 2 + 8, tile);
}

/* Shows an element only from one move to another. */
static void write_showing(const film *f, double from, double to) {
    fprintf(f->out,
            "<animate attributeName=\"visibility\" dur=\"%.3fs\" repeatCount=\"indefinite\" "
            "calcMode=\"discrete\" "
            "keyTimes=\"0;%.7f;%.7f\" values=\"hidden;visible;hidden\"/>",
            f->seconds, from < 0 ? 0 : time_after(f, from), to >= f->length ? 1 : time_after(f, to));
}

/* A bar for the distance after each move, grey if that is only a lower bound, and a caption that follows the
 * moves. */
static void write_review(const film *f, unsigned width, unsigned height) {
    const slide_distance *distances = f->recording->distances;
    unsigned most = 1;
    for (unsigned move = 0; move <= f->length; move++) most = MAX(most, distances[move].lower_bound);
    const double bar = (width - 2.0 * (MARGIN + GAP)) / (f->length + 1);
    for (unsigned move = 0; move <= f->length; move++) {
        const bool wasted = move && moves_lost(distances, move);
        const double rise = (double)(CHART - GAP) * distances[move].lower_bound / most;
        fprintf(f->out, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\" fill=\"%s\"/>",
                MARGIN + GAP + move * bar, height - 10 - rise, 0.9 * bar, rise,
                wasted                      ? WASTED_COLOUR
                : is_exact(distances[move]) ? "#539bf5"
                                            : "#768390");
        fprintf(f->out, "<text x=\"50%%\" y=\"%u\" font-size=\"13\" fill=\"%s\" visibility=\"%s\">",
                height - CHART - 14, wasted ? WASTED_COLOUR : "#e6edf3", move ? "hidden" : "visible");
        write_showing(f, move - 1.0, move);
        fprintf(f->out, move ? "move %u: " : "start: ", move);
        fprintf(f->out, "%s to go%s</text>\n", distance_text(distances[move]).text, wasted ? ", wasted" : "");
    }
}

static void write_film(const film *f) {
    const recording *r = f->recording;
    const unsigned width = 2 * MARGIN + CELL * (unsigned)r->start->size.width,
                   height = 2 * MARGIN + CAPTION + CELL * (unsigned)r->start->size.height +
                            (r->distances ? CHART : 0);
    const char *kind = r->target->metric == SLIDE_MULTI_TILE ? "multi-tile " : "";
    fprintf(f->out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\" "
            "font-family=\"sans-serif\" "
            "font-size=\"24\" text-anchor=\"middle\" fill=\"#1c2127\">\n<title>A %s %u %smoves</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" rx=\"12\" fill=\"#2d333b\"/>\n",
            width, height, width, height, r->distances ? "review of" : "solution in", f->length, kind);
    if (r->distances)
        write_review(f, width, height);
    else
        fprintf(f->out, "<text x=\"50%%\" y=\"%u\" font-size=\"13\" fill=\"#e6edf3\">%u %smove%s%s</text>\n",
                height - 14, f->length, kind, f->length == 1 ? "" : "s", r->optimal ? ", optimal" : "");
    fprintf(f->out,
            "<rect x=\"%d\" y=\"%u\" height=\"3\" fill=\"#768390\"><animate attributeName=\"width\" "
            "dur=\"%.3fs\" "
            "repeatCount=\"indefinite\" keyTimes=\"0;%.7f;%.7f;1\" values=\"0;0;%u;%u\"/></rect>\n",
            MARGIN + GAP, height - 8, f->seconds, time_after(f, 0), time_after(f, f->length),
            width - 2 * (MARGIN + GAP), width - 2 * (MARGIN + GAP));
    for (unsigned tile = 1; tile < slide_cells(r->start->size); tile++) write_tile(f, tile);
    fputs("</svg>\n", f->out);
}

bool film_write(FILE *out, const recording *r) {
    const unsigned length = (unsigned)cursor_at_start(r).length;
    const double delay = recording_delay(r);
    const film f = {out, r, r->start, list_slides(r), length, delay, length * delay + 2 * REST_SECONDS};
    const bool ok = f.slides;
    if (ok) write_film(&f);
    free(f.slides);
    return ok;
}
