/* Exhaustive searches that share no code with the product. */
#include "oracle.h"

#include <stdlib.h>
#include <string.h>

int oracle_beside(unsigned width, unsigned height, unsigned cell, unsigned direction) {
    const int x = (int)(cell % width) + (direction == 2) - (direction == 1);
    const int y = (int)(cell / width) + (direction == 3) - (direction == 0);
    return x < 0 || y < 0 || x >= (int)width || y >= (int)height ? -1 : y * (int)width + x;
}

size_t oracle_rank(const oracle *o, const uint8_t *cells) {
    size_t rank = 0;
    for (unsigned i = 0; i < o->items; i++) {
        unsigned digit = cells[i];
        for (unsigned j = 0; j < i; j++) digit -= cells[j] < cells[i];
        rank = rank * (o->width * o->height - i) + digit;
    }
    return rank;
}

void oracle_cells(const oracle *o, size_t rank, uint8_t *cells) {
    for (unsigned i = o->items; i--;) {
        cells[i] = (uint8_t)(rank % (o->width * o->height - i));
        rank /= o->width * o->height - i;
        for (unsigned j = i + 1; j < o->items; j++) cells[j] += cells[j] >= cells[i];
    }
}

void oracle_tiles(const oracle *o, size_t rank, uint8_t *tiles) {
    uint8_t cells[ORACLE_MAX_ITEMS];
    oracle_cells(o, rank, cells);
    for (unsigned i = 0; i < o->items; i++) tiles[cells[i]] = (uint8_t)i;
}

/* Returns the move's cost, or -1 if it leaves the board. */
static int step(const oracle *o, size_t rank, unsigned direction, size_t *next) {
    uint8_t cells[ORACLE_MAX_ITEMS] = {0};
    oracle_cells(o, rank, cells);
    const int target = oracle_beside(o->width, o->height, cells[0], direction);
    if (target < 0) return -1;
    uint8_t *tile = memchr(cells, target, o->items);
    if (tile) *tile = cells[0];
    cells[0] = (uint8_t)target;
    *next = oracle_rank(o, cells);
    return tile != NULL;
}

oracle oracle_search(unsigned width, unsigned height, unsigned items, const uint8_t *goal_cells) {
    oracle o = {width, height, items, 1, NULL};
    for (unsigned i = 0; i < items; i++) o.count *= width * height - i;
    o.distances = malloc(o.count);
    size_t *queue = malloc(o.count * sizeof *queue), tail = 0;
    if (!o.distances || !queue) abort();
    memset(o.distances, ORACLE_UNREACHED, o.count);
    o.distances[queue[tail++] = oracle_rank(&o, goal_cells)] = 0;
    /* Each level first takes in all that it reaches for free, and only then pays for a move. */
    for (size_t level = 0, end = 0; level < tail; level = end)
        for (int cost = 0; cost < 2; cost++) {
            end = tail;
            for (size_t i = level; i < (cost ? end : tail); i++)
                for (unsigned direction = 0; direction < 4; direction++) {
                    size_t next;
                    if (step(&o, queue[i], direction, &next) == cost && o.distances[next] == ORACLE_UNREACHED)
                        o.distances[queue[tail++] = next] = (uint8_t)(o.distances[queue[i]] + cost);
                }
        }
    free(queue);
    return o;
}

oracle oracle_puzzle(unsigned width, unsigned height, const uint8_t *goal_tiles) {
    uint8_t cells[ORACLE_MAX_ITEMS] = {0};
    for (unsigned cell = 0; cell < width * height; cell++) cells[goal_tiles[cell]] = (uint8_t)cell;
    return oracle_search(width, height, width * height, cells);
}

void oracle_free(oracle *o) { free(o->distances); }

uint64_t oracle_paths(const oracle *o, size_t rank) {
    uint64_t paths = !o->distances[rank];
    for (unsigned direction = 0; direction < 4; direction++) {
        size_t next;
        if (step(o, rank, direction, &next) > 0 && o->distances[next] < o->distances[rank])
            paths += oracle_paths(o, next);
    }
    return paths;
}

/* Offers a board's paths to each that is one move from it, and adds those that are new to the queue. */
static void spread_paths(rules_oracle *r, size_t rank, size_t *queue, size_t *tail) {
    const oracle *o = &r->boards;
    uint8_t cells[ORACLE_MAX_ITEMS] = {0};
    oracle_cells(o, rank, cells);
    for (unsigned direction = 0; direction < 4; direction++)
        for (size_t next = rank, slid = 0; (r->multi_tile || !slid) && step(o, next, direction, &next) > 0;
             slid++) {
            if (o->distances[next] == ORACLE_UNREACHED)
                o->distances[queue[(*tail)++] = next] = (uint8_t)(o->distances[rank] + 1);
            if (o->distances[next] != o->distances[rank] + 1) continue;
            r->paths[next] += r->paths[rank];
            r->firsts[next] |= (uint16_t)(1U << cells[0]);
        }
}

rules_oracle rules_oracle_search(unsigned width, unsigned height, const char *of_cells, const char *of_tiles,
                                 bool multi_tile) {
    oracle o = {width, height, width * height, 1, NULL};
    for (unsigned i = 1; i <= o.items; i++) o.count *= i;
    o.distances = malloc(o.count);
    rules_oracle r = {o, multi_tile, calloc(o.count, sizeof *r.paths), calloc(o.count, sizeof *r.firsts)};
    size_t *queue = malloc(o.count * sizeof *queue), tail = 0;
    if (!o.distances || !r.paths || !r.firsts || !queue) abort();
    for (size_t rank = 0; rank < o.count; rank++) {
        uint8_t cells[ORACLE_MAX_ITEMS];
        oracle_cells(&o, rank, cells);
        bool solved = true;
        for (unsigned tile = 0; tile < o.items; tile++) solved &= of_cells[cells[tile]] == of_tiles[tile];
        o.distances[rank] = solved ? 0 : ORACLE_UNREACHED;
        if (solved) r.paths[queue[tail++] = rank] = 1;
    }
    for (size_t head = 0; head < tail; head++) spread_paths(&r, queue[head], queue, &tail);
    free(queue);
    return r;
}

void rules_oracle_free(rules_oracle *o) {
    oracle_free(&o->boards);
    free(o->paths);
    free(o->firsts);
}
