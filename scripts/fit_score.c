/* Fits the weights of the wide beam's score, and prints them as data/score has them.
 *
 *     cmake --build build --target fit_score && build/bin/fit_score 64000 6 7 > weights.txt
 *
 * It solves that many random boards, with sides from the second number to the third, by a beam under the
 * weights so far. At each depth, the board on the way to the solution should have scored lower than others
 * that the beam held. So each solution moves the weights down the gradient of a softmax loss over that board
 * and a few others, by AdaGrad. It starts from a power of the Manhattan distance on small boards, and goes on
 * to larger ones as it learns to solve them. */
#include "base/machine.h"
#include "base/pages.h"
#include "base/random.h"
#include "search/anytime/wide_beam.h"
#include "search/thread_pool.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { RIVALS = 6, LONGEST = 6000, BOARDS_IN_A_STEP = 8, MOST_TERMS = 1 << 14, WEIGHTS_IN_A_LINE = 24 };
enum { FIRST_SIDE = 5, FIRST_WIDTH = 100, LAST_WIDTH = 2000 };
static const double LEARNING_RATE = 0.25, DAMPING = 100;

/* One board, and what it teaches. */
typedef struct {
    uint64_t random;
    score_tables tables;
    uint8_t rivals[LONGEST][RIVALS][SLIDE_MAX_CELLS + 1];
    size_t width, counts[LONGEST];
    double gradient[SCORE_WEIGHT_COUNT];
} lesson;

typedef struct {
    double weights[SCORE_WEIGHT_COUNT], squared_gradients[SCORE_WEIGHT_COUNT];
    int16_t rounded[SCORE_WEIGHT_COUNT];
    score_model model;
    pair_table pair_terms;
    unsigned least_side, most_side;
    double progress; /* from 0 to 1 */
    lesson lessons[BOARDS_IN_A_STEP];
} fit;

static size_t draw_rivals(void *context, const beam_level *level) {
    lesson *l = context;
    l->counts[level->depth] = level->count;
    for (unsigned i = 0; level->count && i < RIVALS; i++)
        memcpy(l->rivals[level->depth][i],
               level->boards + random_next(&l->random) % level->count * level->stride, l->tables.cells);
    return l->width;
}

/* Only the terms that touch a cell in which the boards differ, since the others cancel. */
static size_t list_terms(const fit *f, const score_tables *t, const uint8_t *at, const bool *differs,
                         uint16_t terms[MOST_TERMS]) {
    size_t count = 0;
    for (unsigned cell = 0; cell < t->cells; cell++) {
        if (!differs[cell]) continue;
        count += score_tile_terms(t->size, t->home, cell, at[cell], terms + count);
        for (unsigned i = 0; i < NEAR_CELLS; i++) {
            const unsigned other = t->near[cell][i];
            if (other > cell || !differs[other])
                terms[count++] =
                    (uint16_t)f->pair_terms[i][t->codes[cell][at[cell]]][t->codes[other][at[other]]];
        }
    }
    return count;
}

static void learn_at(const fit *f, lesson *l, const position *p, unsigned depth) {
    uint8_t winner[SLIDE_MAX_CELLS + 1] = {0};
    memcpy(winner, p->at, sizeof p->at);
    bool differs[SLIDE_MAX_CELLS + 1] = {0};
    for (unsigned i = 0; i < RIVALS; i++)
        for (unsigned cell = 0; cell < l->tables.cells; cell++)
            differs[cell] |= l->rivals[depth][i][cell] != winner[cell];
    uint16_t terms[RIVALS + 1][MOST_TERMS];
    size_t counts[RIVALS + 1];
    double scores[RIVALS + 1] = {0}, lowest = HUGE_VAL, total = 0;
    for (unsigned i = 0; i <= RIVALS; i++) {
        counts[i] = list_terms(f, &l->tables, i < RIVALS ? l->rivals[depth][i] : winner, differs, terms[i]);
        for (size_t j = 0; j < counts[i]; j++) scores[i] += f->weights[terms[i][j]];
        lowest = MIN(lowest, scores[i]);
    }
    for (unsigned i = 0; i <= RIVALS; i++) total += exp(lowest - scores[i]);
    for (unsigned i = 0; i <= RIVALS; i++) {
        const double slope = (i == RIVALS) - exp(lowest - scores[i]) / total;
        for (size_t j = 0; j < counts[i]; j++) l->gradient[terms[i][j]] += slope;
    }
}

/* Mostly square. Half have the blank's home in a corner, and the rest anywhere, as a search from the goal
 * has. */
static position random_position(const fit *f, uint64_t *random) {
    const unsigned most = (unsigned)MIN(FIRST_SIDE + 100 * f->progress, f->most_side),
                   least = MIN(most - 1, f->least_side);
    const double skew = pow(random_fraction(random), 1.5);
    const unsigned width = least + (unsigned)(skew * (most - least + 1)),
                   height = random_next(random) % 4
                                ? width
                                : width - 1 - (unsigned)(random_next(random) % (width / 3));
    slide_board goal = {.size = {(uint8_t)width, (uint8_t)height}}, board;
    const unsigned cells = slide_cells(goal.size),
                   turn = random_next(random) % 2 ? (unsigned)(random_next(random) % cells) : 0;
    for (unsigned cell = 0; cell < cells; cell++) goal.tiles[cell] = (uint8_t)((cell + turn) % cells);
    slide_scramble(&goal, random, &board);
    return position_of(&board, &goal);
}

static void take_lesson(void *context, size_t index, worker *w) {
    (void)w;
    fit *f = context;
    lesson *l = &f->lessons[index];
    position p = random_position(f, &l->random);
    score_tables_init(&l->tables, &f->model, p.size, p.home);
    l->width = (size_t)(FIRST_WIDTH + (LAST_WIDTH - FIRST_WIDTH) * f->progress);
    const wide_beam_request request = {&l->tables,  &p, LONGEST - 1,      l->width,
                                       draw_rivals, l,  SLIDE_SINGLE_TILE};
    const size_t bytes = wide_beam_bytes(&request);
    void *memory = pages_alloc(bytes);
    move_list way = {0};
    const bool solved = memory && wide_beam_search(&request, memory, &way) && !way.failed;
    for (unsigned depth = 0; solved && depth < way.length; position_move(&p, way.moves[depth++]))
        if (depth % 3 == 0 && l->counts[depth] >= l->width / 2) learn_at(f, l, &p, depth);
    move_list_free(&way);
    pages_free(memory, bytes);
}

static void round_weights(fit *f) {
    for (size_t i = 0; i < SCORE_WEIGHT_COUNT; i++)
        f->rounded[i] = (int16_t)lround(SCORE_UNIT * f->weights[i]);
    score_model_init(&f->model, f->rounded);
}

static void step(fit *f, worker *w) {
    pool_for(w, BOARDS_IN_A_STEP, take_lesson, f);
    for (size_t i = 0; i < SCORE_WEIGHT_COUNT; i++) {
        double gradient = 0;
        for (lesson *l = f->lessons; l < f->lessons + BOARDS_IN_A_STEP; l->gradient[i] = 0, l++)
            gradient += l->gradient[i];
        f->squared_gradients[i] += gradient * gradient;
        f->weights[i] -=
            LEARNING_RATE * (1.05 - f->progress) * gradient / sqrt(f->squared_gradients[i] + DAMPING);
    }
    round_weights(f);
}

/* The last term of a tile is that of its last step. */
static void set_first_weights(fit *f) {
    for (unsigned distance = 1; distance < 12; distance++) {
        uint16_t terms[MOST_TILE_TERMS];
        const unsigned count = score_tile_terms((slide_size){64, 2}, 64, distance, 0, terms);
        f->weights[terms[count - 1]] = 0.45 * sqrt(distance);
    }
    round_weights(f);
}

int main(int argc, char **argv) {
    long numbers[3] = {0};
    for (int i = 0; argc == 4 && i < 3; i++) numbers[i] = strtol(argv[i + 1], NULL, 10);
    const long boards = numbers[0], least = numbers[1], most = numbers[2];
    fit *f = boards > 0 && least >= FIRST_SIDE && most >= least && most <= 16 ? calloc(1, sizeof *f) : NULL;
    if (!f)
        return fputs("usage: fit_score BOARDS LEAST_SIDE MOST_SIDE, with sides from 5 to 16\n", stderr), 2;
    f->least_side = (unsigned)least;
    f->most_side = (unsigned)most;
    score_pair_terms(f->pair_terms);
    set_first_weights(f);
    for (size_t i = 0; i < BOARDS_IN_A_STEP; i++) f->lessons[i].random = (uint64_t)i << 56;
    thread_pool pool;
    pool_init(&pool, machine_cores() - 1, NULL);
    for (long done = 0; done < boards; done += BOARDS_IN_A_STEP) {
        f->progress = (double)done / (double)boards;
        step(f, &(worker){.pool = &pool});
    }
    pool_close(&pool);
    printf("/* Weights for solver/search/anytime/score.h, from `fit_score %ld %ld %ld`. */\n", boards, least,
           most);
    for (size_t i = 0; i < SCORE_WEIGHT_COUNT; i++)
        printf("%d,%s", f->rounded[i], (i + 1) % WEIGHTS_IN_A_LINE && i + 1 < SCORE_WEIGHT_COUNT ? "" : "\n");
    free(f);
    return 0;
}
