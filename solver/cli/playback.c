/* A solution as pictures: printed boards, an animation in the terminal, and an animated SVG file. */
#include "playback.h"

#include "base/output.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CELL = 64, GAP = 3, MARGIN = 8, CAPTION = 28, REST_STEPS = 4 };

static unsigned cell_of(const slide_board *board, unsigned tile) {
    unsigned cell = 0;
    while (board->tiles[cell] != tile) cell++;
    return cell;
}

/* Returns the tile that moved. */
static unsigned advance(slide_board *board, uint8_t move) {
    const unsigned blank = cell_of(board, 0);
    slide_board_move(board, (slide_move)move);
    return board->tiles[blank];
}

static void print_step(slide_board *board, const slide_result *result, unsigned step, const char *line_end) {
    static const char *const tile_goes[] = {"down", "right", "left", "up"};
    const unsigned moved = step ? advance(board, result->moves[step - 1]) : 0,
                   cells = slide_cells(board->size);
    if (step)
        printf("move %u of %u: %u goes %s%s", step, result->length, moved, tile_goes[result->moves[step - 1]],
               line_end);
    else
        printf("start%s", line_end);
    const int width = cells > 100 ? 3 : cells > 10 ? 2 : 1;
    const bool colour = colour_allowed(stdout);
    for (unsigned cell = 0; cell < cells; cell++) {
        const unsigned tile = board->tiles[cell];
        if (tile)
            printf(colour && tile == moved ? "  \033[7m%*u\033[m" : "  %*u", width, tile);
        else
            printf("  %*s", width, "_");
        if ((cell + 1) % board->size.width == 0) fputs(line_end, stdout);
    }
}

void playback_show(const slide_board *start, const slide_result *result) {
    slide_board board = *start;
    for (unsigned step = 0; step <= result->length; step++) {
        putchar('\n');
        print_step(&board, result, step, "\n");
    }
    putchar('\n');
}

void playback_play(const slide_board *start, const slide_result *result, double delay) {
    slide_board board = *start;
    const struct timespec pause = {(time_t)delay, (long)(1e9 * (delay - (double)(time_t)delay))};
    for (unsigned step = 0; step <= result->length && !interrupted(); step++) {
        if (step) printf("\033[%uA", board.size.height + 1U);
        print_step(&board, result, step, "\033[K\n");
        if (!fflush(stdout) && step < result->length) nanosleep(&pause, NULL);
    }
}

typedef struct {
    FILE *out;
    const slide_board *start;
    const slide_result *result;
    unsigned steps; /* the moves, with a rest before and after */
    double seconds;
} film;

static void write_place(const film *f, unsigned cell) {
    fprintf(f->out, "%u %u", MARGIN + cell % f->start->size.width * CELL,
            MARGIN + cell / f->start->size.width * CELL);
}

/* Writes the times, or the places, of the tile's key frames. */
static void write_keys(const film *f, unsigned tile, bool times) {
    slide_board board = *f->start;
    times ? (void)fputc('0', f->out) : write_place(f, cell_of(&board, tile));
    for (unsigned i = 0; i < f->result->length; i++) {
        const unsigned from = cell_of(&board, tile);
        if (advance(&board, f->result->moves[i]) != tile) continue;
        for (unsigned end = 0; end < 2; end++) {
            fputc(';', f->out);
            if (times)
                fprintf(f->out, "%.6f", (REST_STEPS + i + 0.8 * end) / f->steps);
            else
                write_place(f, end ? cell_of(&board, tile) : from);
        }
    }
    fputc(';', f->out);
    times ? (void)fputc('1', f->out) : write_place(f, cell_of(&board, tile));
}

static void write_tile(const film *f, unsigned tile, const slide_board *goal) {
    fputs("<g transform=\"translate(", f->out);
    write_place(f, cell_of(f->start, tile));
    fprintf(f->out,
            ")\"><animateTransform attributeName=\"transform\" type=\"translate\" dur=\"%.3fs\" "
            "repeatCount=\"indefinite\" keyTimes=\"",
            f->seconds);
    write_keys(f, tile, true);
    fputs("\" values=\"", f->out);
    write_keys(f, tile, false);
    /* Each goal row has a hue, so that the order shows as it grows. */
    fprintf(f->out,
            "\"/><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"7\" "
            "fill=\"hsl(%u,65%%,82%%)\"/><text x=\"%d\" y=\"%d\">%u</text></g>\n",
            GAP, GAP, CELL - 2 * GAP, CELL - 2 * GAP,
            30 + cell_of(goal, tile) / goal->size.width * 240 / goal->size.height, CELL / 2, CELL / 2 + 8,
            tile);
}

bool playback_svg(const slide_board *start, const slide_board *goal, const slide_result *result, double delay,
                  const char *file, slide_error *error) {
    const observer signals = {.monitor = terminal_monitor()};
    char *text = NULL;
    size_t size = 0;
    const unsigned steps = result->length + 2 * REST_STEPS;
    const film f = {open_memstream(&text, &size), start, result, steps, steps * delay};
    if (!f.out) return fail_memory(error);
    const unsigned width = 2 * MARGIN + CELL * (unsigned)start->size.width,
                   height = 2 * MARGIN + CAPTION + CELL * (unsigned)start->size.height;
    fprintf(
        f.out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\" "
        "font-family=\"sans-serif\" "
        "font-size=\"24\" text-anchor=\"middle\" fill=\"#1c2127\">\n<title>A solution in %u moves</title>\n"
        "<rect width=\"100%%\" height=\"100%%\" rx=\"12\" fill=\"#2d333b\"/>\n"
        "<text x=\"50%%\" y=\"%u\" font-size=\"13\" fill=\"#e6edf3\">%u move%s%s</text>\n",
        width, height, width, height, result->length, height - 14, result->length,
        result->length == 1 ? "" : "s", result->optimal ? ", optimal" : "");
    for (unsigned tile = 1; tile < slide_cells(start->size); tile++) write_tile(&f, tile, goal);
    fputs("</svg>\n", f.out);
    const bool ok = (!fclose(f.out) || fail_memory(error)) && file_write(file, text, size, &signals, error);
    free(text);
    return ok;
}
