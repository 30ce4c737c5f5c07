/* A plain recursive IDA* for the 15-puzzle with incremental updates, to measure -H manhattan and -H lc
 * against. It reads blank-first boards as bare tiles and prints the nodes generated and the seconds.
 * -DCONFLICTS=1 adds linear conflict, from a table over each line's contents. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef CONFLICTS
#define CONFLICTS 0
#endif

enum { SIDE = 4, CELLS = SIDE * SIDE, LINES = 2 * SIDE, KEYS = 625 };

static int tiles[CELLS], degree[CELLS], beside[CELLS][4], distance[CELLS][CELLS];
/* A line's key has a base-5 digit for each cell: 1 + the goal place of a tile that belongs in the line. */
static int keys[LINES], penalty[KEYS], weight[2][CELLS][CELLS];
static uint64_t generated;

static int penalty_of(int key) {
    int longest[SIDE + 1] = {0}, present = 0, best = 0;
    for (; key; key /= 5) {
        const int digit = key % 5;
        if (!digit) continue;
        present++;
        for (int lower = 0; lower < digit; lower++)
            if (longest[lower] + 1 > longest[digit]) longest[digit] = longest[lower] + 1;
        if (longest[digit] > best) best = longest[digit];
    }
    return 2 * (present - best);
}

static void tabulate(void) {
    static const int power[SIDE] = {1, 5, 25, 125};
    for (int key = 0; key < KEYS; key++) penalty[key] = penalty_of(key);
    for (int cell = 0; cell < CELLS; cell++)
        for (int tile = 0; tile < CELLS; tile++) {
            const int dx = abs(cell % SIDE - tile % SIDE), dy = abs(cell / SIDE - tile / SIDE);
            if (dx + dy == 1) beside[cell][degree[cell]++] = tile;
            distance[tile][cell] = tile ? dx + dy : 0;
            weight[0][tile][cell] = tile && !dy ? (tile % SIDE + 1) * power[cell % SIDE] : 0;
            weight[1][tile][cell] = tile && !dx ? (tile / SIDE + 1) * power[cell / SIDE] : 0;
        }
}

static bool search(int blank, int parent, int left, int h) {
    for (int i = 0; i < degree[blank]; i++) {
        const int from = beside[blank][i], tile = tiles[from];
        if (from == parent) continue;
        generated++;
        int *row = &keys[tile / SIDE], *column = &keys[SIDE + tile % SIDE];
        const int old_row = *row, new_row = old_row + weight[0][tile][blank] - weight[0][tile][from];
        const int old_column = *column,
                  new_column = old_column + weight[1][tile][blank] - weight[1][tile][from];
        int next = h + distance[tile][blank] - distance[tile][from];
        next += CONFLICTS * (penalty[new_row] - penalty[old_row] + penalty[new_column] - penalty[old_column]);
        if (next >= left) continue;
        tiles[blank] = tile;
        if (CONFLICTS) *row = new_row, *column = new_column;
        if (!next || search(from, blank, left - 1, next)) return true;
        tiles[from] = tile;
        if (CONFLICTS) *row = old_row, *column = old_column;
    }
    return false;
}

static void solve(char *line) {
    int h = 0, blank = 0;
    for (int i = 0; i < LINES; i++) keys[i] = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const int tile = tiles[cell] = (int)(strtoul(line, &line, 10) % CELLS);
        if (!tile) blank = cell;
        h += distance[tile][cell];
        keys[tile / SIDE] += weight[0][tile][cell];
        keys[SIDE + tile % SIDE] += weight[1][tile][cell];
    }
    for (int i = 0; CONFLICTS && i < LINES; i++) h += penalty[keys[i]];
    for (int bound = h; h && !search(blank, -1, bound, h);) bound += 2;
}

int main(void) {
    tabulate();
    const clock_t start = clock();
    for (char line[128]; fgets(line, sizeof line, stdin);) solve(line);
    printf("%llu %.4f\n", (unsigned long long)generated, (double)(clock() - start) / CLOCKS_PER_SEC);
    return 0;
}
