/* The colourings whose tables `auto` uses under other rules. */
#include "pdb/coarsen.h"

#include "base/bytes.h"
#include "pdb/pattern.h"
#include "pdb/presets.h"

#include <sys/param.h>

/* A small table comes first, since it takes a moment to build and serves most boards. */
static const double SMALL_ENTRIES = 2e7, LARGE_ENTRIES = 1e9;
enum { FEWEST_COLOURS = 3 }; /* with less, a table does not repay its building */

/* The orders in which a board's cells are taken. */
typedef enum { BY_ROWS, BY_COLUMNS, BY_DIAGONALS, SWEEPS } sweep;

/* The goal's colours, as masks of cells. */
typedef struct {
    slide_partition base; /* without groups */
    unsigned count;
    uint32_t colours[SLIDE_MAX_TABLE_CELLS]; /* all but the blank's and `rest` */
    uint32_t
        rest; /* the tiles that are like the blank, or else a colour that fills half the board; or none */
} palette;

static palette palette_of(slide_size size, unsigned home, const rules *r) {
    palette p = {.base = {.size = size,
                          .blank = (uint8_t)home,
                          .coloured = true,
                          .blank_free = r->blank_free,
                          .metric = r->metric}};
    uint32_t cells_of[SLIDE_MAX_TABLE_CELLS] = {0};
    for (unsigned cell = 0; cell < slide_cells(size); cell++) cells_of[r->colours[cell]] |= bit(cell);
    p.rest = cells_of[r->colours[home]] & ~bit(home);
    for (unsigned colour = 0; colour < slide_cells(size); colour++) {
        if (!cells_of[colour] || colour == r->colours[home]) continue;
        if (!p.rest && 2 * bit_count(cells_of[colour]) >= slide_cells(size) &&
            bit_count(cells_of[colour]) + 1 < slide_cells(size))
            p.rest = cells_of[colour];
        else
            p.colours[p.count++] = cells_of[colour];
    }
    return p;
}

/* How early a sweep meets a colour. It starts far from the blank's home, where tiles take the most moves to
 * place. */
static double earliness(const palette *p, uint32_t cells, sweep order) {
    const slide_size size = p->base.size;
    const unsigned home = p->base.blank, count = bit_count(cells);
    double sum = 0;
    for (; cells; cells &= cells - 1) {
        const unsigned x = lowest_bit(cells) % size.width, y = lowest_bit(cells) / size.width,
                       column = 2 * (home % size.width) < size.width - 1U ? x : size.width - 1U - x,
                       row = 2 * (home / size.width) < size.height - 1U ? y : size.height - 1U - y;
        sum += order == BY_ROWS      ? row * size.width + column
               : order == BY_COLUMNS ? column * size.height + row
                                     : (row + column) * size.height + row;
    }
    return sum / count;
}

static void sort_colours(palette *p, sweep order) {
    for (unsigned sorted = 1; sorted < p->count; sorted++)
        for (unsigned i = sorted;
             i && earliness(p, p->colours[i], order) > earliness(p, p->colours[i - 1], order); i--) {
            const uint32_t cells = p->colours[i];
            p->colours[i] = p->colours[i - 1];
            p->colours[i - 1] = cells;
        }
}

/* With a `rest`, the first colours stay as they are and the others join that. Without, neighbours in the
 * order join each other, in runs that are as even as may be. */
static slide_partition with_groups(const palette *p, unsigned groups) {
    slide_partition colouring = p->base;
    const unsigned tiles = slide_cells(p->base.size) - 1;
    for (unsigned i = 0, before = 0, last_run = UINT32_MAX; i < (p->rest ? groups : p->count);
         before += bit_count(p->colours[i++])) {
        const unsigned run = p->rest || groups == p->count ? i : before * groups / tiles;
        colouring.group_count = (uint8_t)(colouring.group_count + (run != last_run));
        colouring.groups[colouring.group_count - 1] |= p->colours[i];
        last_run = run;
    }
    partition_place_free_blank(&colouring);
    partition_name_by_content(&colouring);
    return colouring;
}

static double entries_of(const slide_partition *colouring) {
    return partition_arrangements(colouring) * slide_cells(colouring->size);
}

static bool share_a_table(const slide_partition *a, const slide_partition *b) {
    const pattern own = projection_of(a, 0).pattern, other = projection_of(b, 0).pattern;
    return pattern_equal(&own, &other);
}

/* Adds the finest colouring within the entries, unless it is too coarse or listed already. */
static void add_finest(const palette *p, double entries, slide_partition *colourings, size_t *count) {
    for (unsigned groups = p->count;
         groups && (groups == p->count || groups + (p->rest != 0) >= FEWEST_COLOURS); groups--) {
        const slide_partition colouring = with_groups(p, groups);
        if (entries_of(&colouring) > entries) continue;
        size_t known = 0;
        while (known < *count && !share_a_table(&colourings[known], &colouring)) known++;
        if (known == *count) colourings[(*count)++] = colouring;
        return;
    }
}

size_t colourings_for_auto(slide_size size, unsigned home, const rules *r,
                           slide_partition colourings[MAX_AUTO_COLOURINGS]) {
    if (slide_cells(size) > SLIDE_MAX_TABLE_CELLS) return 0;
    size_t count = 0;
    while (!r->partial && count < MAX_AUTO_COLOURINGS &&
           preset_colouring(size, (unsigned)count + 1, &colourings[count]))
        partition_fit(&colourings[count++], size, home, &(slide_error){0});
    if (count) return count;
    palette p = palette_of(size, home, r);
    for (sweep order = BY_ROWS; order < SWEEPS; order++) {
        sort_colours(&p, order);
        if (order == BY_ROWS) add_finest(&p, SMALL_ENTRIES, colourings, &count);
        add_finest(&p, LARGE_ENTRIES, colourings, &count);
    }
    return count;
}

bool colouring_is_exact(const slide_partition *colouring, const rules *r) {
    uint8_t colours[SLIDE_MAX_TABLE_CELLS];
    partition_colours(colouring, colours);
    unsigned own = 0, goals = 0;
    for (unsigned cell = 0; cell < slide_cells(colouring->size); cell++) {
        own = MAX(own, colours[cell] + 1U);
        goals += r->colours[cell] == cell;
    }
    return own == goals && colouring->metric == r->metric;
}
