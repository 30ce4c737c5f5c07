/* Moves as pictures: printed boards, an animation in the terminal, and an animated SVG file. */
#include "playback.h"

#include "film.h"

#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

enum { MOST_SHOWN_MOVES = 1000, MOST_THINNED_BOARDS = 50, MOST_NAMED_TILES = 3 };
static const double FRAME_SECONDS = 0.03;

/* Sixteen columns of three digits fit a terminal of 80. */
static int column_width(slide_size size) { return slide_cells(size) > 10 ? 4 : 3; }

static void print_caption(const cursor *c) {
    static const char *const tile_goes[] = {"down", "right", "left", "up"};
    const recording *r = c->recording;
    if (c->made) printf("move %zu of %zu:", c->made, c->length);
    for (unsigned i = 0; i < c->moved_count; i++)
        if (i < MOST_NAMED_TILES || i + 1 == c->moved_count)
            printf("%s %u", i > MOST_NAMED_TILES ? " ..." : "", c->moved[i]);
    if (c->made)
        printf(" %s %s", c->moved_count > 1 ? "go" : "goes", tile_goes[r->steps[c->step - 1]]);
    else
        fputs("start", stdout);
    if (r->distances)
        printf("; %s to go%s", distance_text(r->distances[c->made]).text,
               c->made && moves_lost(r->distances, c->made) ? ", wasted" : "");
}

static bool is_at_home(const slide_target *target, unsigned tile, unsigned cell) {
    return !target->unnamed[cell] && target->colours[cell_of(&target->board, tile)] == target->colours[cell];
}

/* The tiles that have moved stand out, in red if that was wasted. With `mark_home`, those at home are green.
 */
static void print_step(const cursor *c, bool mark_home, const char *line_end) {
    const slide_board *board = &c->board;
    const recording *r = c->recording;
    const char *moved_style = r->distances && c->made && moves_lost(r->distances, c->made) ? "7;31" : "7";
    print_caption(c);
    fputs(line_end, stdout);
    const unsigned cells = slide_cells(board->size);
    const int digits = cells > 100 ? 3 : cells > 10 ? 2 : 1, gap = column_width(board->size) - digits;
    const bool colour = colour_allowed(stdout);
    for (unsigned cell = 0; cell < cells; cell++) {
        const unsigned tile = board->tiles[cell];
        const char *style = memchr(c->moved, (int)tile, c->moved_count)      ? moved_style
                            : mark_home && is_at_home(r->target, tile, cell) ? "32"
                                                                             : NULL;
        if (!tile)
            printf("%*s", gap + digits, "_");
        else if (colour && style)
            printf("%*s\033[%sm%*u\033[m", gap, "", style, digits, tile);
        else
            printf("%*u", gap + digits, tile);
        if ((cell + 1) % board->size.width == 0) fputs(line_end, stdout);
    }
}

/* 1, or else a round number. */
static unsigned usual_stride(size_t length) {
    unsigned stride = 1;
    for (unsigned i = 0; length > MOST_SHOWN_MOVES && length > MOST_THINNED_BOARDS * (size_t)stride; i++)
        stride = i % 3 == 1 ? stride / 2 * 5 : 2 * stride;
    return stride;
}

static void show(const settings *s, const recording *r) {
    cursor c = cursor_at_start(r);
    const unsigned stride = s->show_every ? (unsigned)s->show_every : usual_stride(c.length);
    if (stride > 1 && !s->show_every)
        printf("\na board every %u moves; --show-every 1 prints them all\n", stride);
    for (;; cursor_advance(&c, stride)) {
        putchar('\n');
        print_step(&c, false, "\n");
        if (c.made == c.length) break;
    }
    putchar('\n');
}

/* A picture that scrolls or wraps cannot be drawn over. */
static bool fits_terminal(slide_size size) {
    const unsigned columns = size.width * (unsigned)column_width(size) + 1, rows = size.height + 2U;
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) || !window.ws_col ||
        (window.ws_col >= columns && window.ws_row >= rows))
        return true;
    printf("--play needs a terminal of %u columns and %u rows for this board; --svg draws any\n", columns,
           rows);
    return false;
}

static void play(const recording *r, double delay, unsigned stride) {
    const double seconds = stride * delay;
    const struct timespec pause = {(time_t)seconds, (long)(1e9 * (seconds - (double)(time_t)seconds))};
    if (!fits_terminal(r->start->size)) return;
    for (cursor c = cursor_at_start(r); !interrupted(); cursor_advance(&c, stride)) {
        if (c.made) printf("\033[%uA", r->start->size.height + 1U);
        print_step(&c, true, "\033[K\n");
        if (fflush(stdout) || c.made == c.length) break;
        nanosleep(&pause, NULL);
    }
}

bool check_playback(const settings *s) {
    if ((s->show || s->play) && s->format != FORMAT_TEXT)
        return complain_of_usage("--show and --play need --format text");
    if (s->play && !isatty(STDOUT_FILENO))
        return complain_of_usage("--play needs a terminal; --show prints the boards");
    if (s->show_every && !s->show) return complain_of_usage("--show-every needs --show");
    if (s->delay > 0 && !s->play && !s->svg) return complain_of_usage("--delay needs --play or --svg");
    if (s->svg && strcmp(s->svg, "-") == 0) return complain_of_usage("--svg takes a file's name");
    return true;
}

static bool write_film(FILE *out, const void *r) { return film_write(out, r); }

bool playback(const settings *s, const recording *r) {
    recording timed = *r;
    timed.delay = s->delay;
    const double delay = recording_delay(&timed);
    slide_error error;
    if (s->show) show(s, r);
    if (s->play) play(r, delay, s->delay > 0 ? 1 : (unsigned)MAX(FRAME_SECONDS / delay, 1));
    return !s->svg || write_text(s->svg, write_film, &timed, &error) || complain(&error);
}
