/* The score by which the wide beam ranks boards. */
#include "search/anytime/score.h"

#include "base/random.h"

#include <assert.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

/* Where each kind of weight starts. A distance adds a weight for each of its steps, and the last of a kind
 * serves all further steps. */
enum {
    AXIS_STEPS = 7,
    DISTANCE_STEPS = 11,
    BLANK_STEPS = 8,
    CLOSE_DISPLACEMENTS = (CODE_REACH + 1) * (CODE_REACH + 2) / 2,
    FIRST_AXIS_STEP = 0,
    FIRST_DISTANCE_STEP = FIRST_AXIS_STEP + AXIS_STEPS,
    FIRST_BLANK_STEP = FIRST_DISTANCE_STEP + DISTANCE_STEPS,
    FIRST_CLOSE_TILE = FIRST_BLANK_STEP + BLANK_STEPS,
    FIRST_CLOSE_BLANK = FIRST_CLOSE_TILE + CLOSE_DISPLACEMENTS,
    FIRST_PAIR = FIRST_CLOSE_BLANK + CLOSE_DISPLACEMENTS
};

enum { SHAKE = SCORE_UNIT * 3 / 8 }; /* the most noise that makes beams no worse */
static const double URGENT_STEPS = 8, URGENCY = 1.5;

enum { SMALL_SIDE = 7 };
static const int16_t SMALL_WEIGHTS[SCORE_WEIGHT_COUNT] = {
#include "score/small.txt"
};
static const int16_t LARGE_WEIGHTS[SCORE_WEIGHT_COUNT] = {
#include "score/large.txt"
};

typedef struct {
    int x, y;
} offset;

static const offset NEAR[NEAR_CELLS] = {{0, -1}, {-1, 0}, {1, 0},  {0, 1},  {-1, -1}, {1, -1},
                                        {-1, 1}, {1, 1},  {0, -2}, {-2, 0}, {2, 0},   {0, 2}};

static unsigned code_of(offset displacement) {
    const int x = MAX(-CODE_REACH, MIN(displacement.x, CODE_REACH)),
              y = MAX(-CODE_REACH, MIN(displacement.y, CODE_REACH));
    return (unsigned)((y + CODE_REACH) * CODE_SIDE + x + CODE_REACH);
}

static unsigned near_index(unsigned code) {
    unsigned i = 0;
    while (i + 1 < NEAR_CELLS && code_of(NEAR[i]) != code) i++;
    return i;
}

void score_pair_terms(pair_table terms) {
    enum { HALF_TURN = 3 };
    const slide_size square = {CODE_SIDE, CODE_SIDE};
    uint8_t codes[SYMMETRIES][CODES], nears[SYMMETRIES][NEAR_CELLS];
    for (unsigned s = 0; s < SYMMETRIES; s++) {
        for (unsigned c = 0; c < CODES; c++)
            codes[s][c] = (uint8_t)(c < BLANK_CODE ? symmetry_cell(s, square, c) : c);
        for (unsigned i = 0; i < NEAR_CELLS; i++)
            nears[s][i] = (uint8_t)near_index(codes[s][code_of(NEAR[i])]);
    }
    memset(terms, 0, sizeof(pair_table));
    int16_t next = FIRST_PAIR;
    for (unsigned i = 0; i < NEAR_CELLS; i++)
        for (unsigned a = 0; a < CODES; a++)
            for (unsigned b = 0; b < CODES; b++) {
                if (terms[i][a][b]) continue;
                for (unsigned s = 0; s < SYMMETRIES; s++)
                    terms[nears[s][i]][codes[s][a]][codes[s][b]] =
                        terms[nears[s ^ HALF_TURN][i]][codes[s][b]][codes[s][a]] = next;
                next++;
            }
    assert(next == SCORE_WEIGHT_COUNT);
}

void score_model_init(score_model *model, const int16_t weights[SCORE_WEIGHT_COUNT]) {
    model->weights = weights;
    score_pair_terms(model->pairs);
    for (unsigned i = 0; i < NEAR_CELLS; i++) {
        int16_t with_blank[CODES];
        for (unsigned b = 0; b < CODES; b++) with_blank[b] = weights[model->pairs[i][BLANK_CODE][b]];
        for (unsigned a = 0; a < CODES; a++)
            for (unsigned b = 0; b < CODES; b++)
                model->pairs[i][a][b] = (int16_t)(weights[model->pairs[i][a][b]] - with_blank[b]);
    }
}

const score_model *score_model_for(score_models *models, slide_size size) {
    const bool large = MAX(size.width, size.height) > SMALL_SIDE;
    score_model *known = models->by_size[large], *made = known ? NULL : malloc(sizeof *made);
    if (!made) return known;
    score_model_init(made, large ? LARGE_WEIGHTS : SMALL_WEIGHTS);
    if (atomic_compare_exchange_strong(&models->by_size[large], &known, made)) return made;
    free(made);
    return known;
}

void score_models_free(score_models *models) {
    free(models->by_size[0]);
    free(models->by_size[1]);
}

static offset way_between(slide_size size, unsigned from, unsigned to) {
    return (offset){(int)(to % size.width) - (int)(from % size.width),
                    (int)(to / size.width) - (int)(from / size.width)};
}

static uint16_t *list_steps(uint16_t *terms, unsigned distance, unsigned first, unsigned count) {
    for (unsigned step = 0; step < distance; step++) *terms++ = (uint16_t)(first + MIN(step, count - 1));
    return terms;
}

static unsigned list_terms(offset displacement, bool is_blank, uint16_t terms[MOST_TILE_TERMS]) {
    const unsigned x = (unsigned)abs(displacement.x), y = (unsigned)abs(displacement.y),
                   more = MIN(MAX(x, y), CODE_REACH), less = MIN(MIN(x, y), CODE_REACH);
    uint16_t *end = terms;
    *end++ = (uint16_t)((is_blank ? FIRST_CLOSE_BLANK : FIRST_CLOSE_TILE) + more * (more + 1) / 2 + less);
    if (is_blank) return (unsigned)(list_steps(end, x + y, FIRST_BLANK_STEP, BLANK_STEPS) - terms);
    end = list_steps(end, x, FIRST_AXIS_STEP, AXIS_STEPS);
    end = list_steps(end, y, FIRST_AXIS_STEP, AXIS_STEPS);
    return (unsigned)(list_steps(end, x + y, FIRST_DISTANCE_STEP, DISTANCE_STEPS) - terms);
}

unsigned score_tile_terms(slide_size size, unsigned home, unsigned cell, unsigned tile,
                          uint16_t terms[MOST_TILE_TERMS]) {
    return list_terms(way_between(size, cell, tile), tile == home, terms);
}

static int32_t sum_terms(const score_model *model, offset displacement, bool is_blank) {
    uint16_t terms[MOST_TILE_TERMS];
    int32_t sum = 0;
    for (unsigned i = list_terms(displacement, is_blank, terms); i--;) sum += model->weights[terms[i]];
    return sum;
}

/* Further than on the boards that the weights are fitted to, each step is made a little dearer than the last,
 * so that a tile with far to go overtakes one with less. */
static int32_t urgency(unsigned distance) {
    const double steps = MAX(distance, URGENT_STEPS);
    return (int32_t)(URGENCY * SCORE_UNIT * (steps * log(steps / URGENT_STEPS) - steps + URGENT_STEPS));
}

void score_tables_init(score_tables *t, const score_model *model, slide_size size, unsigned home) {
    t->model = model;
    t->size = size;
    t->cells = slide_cells(size);
    t->home = home;
    t->blank_free = false;
    list_legal_moves(size, t->legal);
    const board_lines lines = board_lines_of(size);
    const uint8_t *row = lines.of[AXIS_ROWS], *column = lines.of[AXIS_COLUMNS];
    int32_t from_corner[SLIDE_MAX_CELLS]; /* a tile's score, if cell 0 is its home */
    for (unsigned cell = 0; cell < t->cells; cell++)
        from_corner[cell] = sum_terms(model, (offset){column[cell], row[cell]}, false) +
                            urgency(column[cell]) + urgency(row[cell]);
    for (unsigned cell = 0; cell < t->cells; cell++) {
        for (unsigned i = 0; i < NEAR_CELLS; i++) {
            const int x = column[cell] + NEAR[i].x, y = row[cell] + NEAR[i].y;
            const bool on_board = x >= 0 && x < size.width && y >= 0 && y < size.height;
            t->near[cell][i] = (uint16_t)(on_board ? (unsigned)(y * size.width + x) : t->cells);
        }
        for (unsigned tile = 0; tile < t->cells; tile++) {
            const offset way = {column[tile] - column[cell], row[tile] - row[cell]};
            t->codes[cell][tile] = (uint8_t)code_of(way);
            t->to_go[cell][tile] = t->distances[cell][tile] = (uint8_t)(abs(way.x) + abs(way.y));
            t->tile_scores[cell][tile] = from_corner[abs(way.y) * size.width + abs(way.x)];
        }
        t->codes[cell][home] = BLANK_CODE;
        t->to_go[cell][home] = 0;
        t->tile_scores[cell][home] = sum_terms(model, way_between(size, cell, home), true);
    }
    memset(t->codes[t->cells], WALL_CODE, sizeof *t->codes);
}

void score_tables_neglect(score_tables *t, const rules *r, unsigned filler) {
    t->blank_free = r->blank_free;
    for (unsigned tile = 0; tile < t->cells; tile++)
        for (unsigned cell = 0; r->colours[tile] == filler && cell < t->cells; cell++) {
            t->to_go[cell][tile] = 0;
            t->tile_scores[cell][tile] = 0;
            if (tile != t->home) t->codes[cell][tile] = t->codes[tile][tile];
        }
}

void score_tables_shake(score_tables *t, uint64_t *random) {
    for (unsigned cell = 0; cell < t->cells; cell++)
        for (unsigned tile = 0; tile < t->cells; tile++)
            t->tile_scores[cell][tile] += (int32_t)(random_fraction(random) * SHAKE);
}
