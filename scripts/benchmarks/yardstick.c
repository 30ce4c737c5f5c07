/* The textbook solver that the project is timed against, and an oracle that shares no code
 * with it: one byte an entry, minimum over blank positions, plain recursive IDA* with the
 * reflected look-up, one thread, huge pages. Goal: blank first.
 *
 *   cc -O3 -march=native -fopenmp -DW=4 yardstick.c    (7-8)      -DW=5    (6-6-6-6)
 *   yardstick TABLE_DIR < boards      prints "length generated" a board, then the totals
 */
#define _GNU_SOURCE
#include <omp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifndef W
#define W 4
#endif

enum { N = W * W };
#if W == 4
enum { GROUPS = 2 };
static const int size[] = {7, 8}, tiles[][8] = {{1, 2, 3, 4, 5, 6, 7}, {8, 9, 10, 11, 12, 13, 14, 15}};
#else
enum { GROUPS = 4 };
static const int size[] = {6, 6, 6, 6}, tiles[][8] = {{1, 2, 5, 6, 7, 12},
                                                      {3, 4, 8, 9, 13, 14},
                                                      {10, 11, 15, 16, 20, 21},
                                                      {17, 18, 19, 22, 23, 24}};
#endif

static uint8_t *table[GROUPS], where[2][GROUPS][8];
static int group[N], slot[N], mirror[N], degree[N], next[N][4], board[N], part[2][GROUPS];
static uint32_t not_left, not_right;
static uint64_t generated;

static void *huge(size_t bytes) {
    void *p = aligned_alloc(2 << 20, (bytes | ((2 << 20) - 1)) + 1);
    if (!p) exit(1);
    madvise(p, bytes, MADV_HUGEPAGE);
    return p;
}

/* 5x5 indexes directly (25^6); 4x4 ranks, as 16^8 is too sparse. */
static inline size_t index_of(const uint8_t *at, int k) {
    size_t x = 0;
    uint32_t used = 0;
    for (int i = 0; i < k; i++) {
        x = W == 5 ? x * N + at[i] : x * (N - i) + at[i] - __builtin_popcount(used & ((1u << at[i]) - 1));
        used |= 1u << at[i];
    }
    return x;
}

static uint32_t cells_of(size_t x, uint8_t *at, int k) {
    uint32_t used = 0;
    for (int i = k - 1; i >= 0; i--) {
        unsigned base = W == 5 ? N : N - i;
        at[i] = x % base;
        x /= base;
    }
    for (int i = 0; i < k; i++) {
        if (W == 4) {
            uint32_t open = ~used;
            for (int n = at[i]; n; n--) open &= open - 1;
            at[i] = __builtin_ctz(open);
        }
        used |= 1u << at[i];
    }
    return used;
}

static uint32_t flood(uint32_t r, uint32_t open) {
    for (uint32_t old = 0; old != r;) {
        old = r;
        r = (r | (r & not_right) << 1 | (r & not_left) >> 1 | r << W | r >> W) & open;
    }
    return r;
}

static void build(int q, size_t n) {
    const int k = size[q];
    const uint32_t all = (1u << N) - 1;
    uint32_t *seen = memset(huge(n * 4), 0, n * 4), *fresh = memset(huge(n * 4), 0, n * 4), used = 0;
    uint8_t *level = memset(huge(n), 255, n), home[8];
    memset(table[q], 255, n);
    for (int i = 0; i < k; i++) used |= 1u << (home[i] = tiles[q][i]);
    size_t root = index_of(home, k);
    seen[root] = fresh[root] = flood(1, all & ~used);
    table[q][root] = level[root] = 0;
    for (int depth = 0, more = 1; more; depth++) {
        more = 0;
#pragma omp parallel for schedule(dynamic, 65536) reduction(| : more)
        for (size_t x = 0; x < n; x++) {
            if (level[x] != depth) continue; /* a placement's depths share a parity: no clash with writers */
            uint8_t at[8];
            uint32_t open = all & ~cells_of(x, at, k), blanks = fresh[x];
            fresh[x] = 0;
            struct {
                size_t x;
                int from, to;
            } edge[32];
            int edges = 0;
            for (int i = 0; i < k; i++)
                for (int from = at[i], d = 0; d < degree[from]; d++) {
                    if (!(blanks >> next[from][d] & 1)) continue;
                    edge[edges].from = from;
                    edge[edges].to = at[i] = next[from][d];
                    __builtin_prefetch(seen + (edge[edges++].x = index_of(at, k)));
                    at[i] = from;
                }
            for (int e = 0; e < edges; e++) {
                size_t y = edge[e].x;
                if (seen[y] >> edge[e].from & 1) continue;
                uint32_t region = flood(1u << edge[e].from, open ^ 1u << edge[e].from ^ 1u << edge[e].to);
                __atomic_fetch_or(seen + y, region, __ATOMIC_RELAXED);
                __atomic_fetch_or(fresh + y, region, __ATOMIC_RELAXED);
                level[y] = depth + 1;
                if (table[q][y] == 255) table[q][y] = depth + 1;
                more = 1;
            }
        }
    }
    free(seen), free(fresh), free(level);
}

static void load(int q, const char *dir) {
    size_t n = 1;
    for (int i = 0; i < size[q]; i++) n *= W == 5 ? N : N - i;
    char path[4096];
    snprintf(path, sizeof path, "%s/%dx%d-%d.bytes", dir, W, W, q);
    table[q] = huge(n);
    FILE *f = fopen(path, "rb");
    size_t got = f ? fread(table[q], 1, n, f) : 0;
    if (f) fclose(f);
    if (got == n) return;
    double start = omp_get_wtime();
    build(q, n);
    fprintf(stderr, "built %s in %.1f s\n", path, omp_get_wtime() - start);
    if (!(f = fopen(path, "wb")) || fwrite(table[q], 1, n, f) != n || fclose(f)) exit(1);
}

static inline int lookup(int view, int q) {
    return W == 5 ? table[q][index_of(where[view][q], 6)]
           : q    ? table[1][index_of(where[view][1], 8)]
                  : table[0][index_of(where[view][0], 7)];
}

static int search(int blank, int parent, int left, int h0, int h1) {
    for (int d = 0; d < degree[blank]; d++) {
        int to = next[blank][d];
        if (to == parent) continue;
        generated++;
        int t = board[to], q = group[t];
        where[0][q][slot[t]] = blank;
        int old0 = part[0][q], new0 = lookup(0, q), g0 = h0 - old0 + new0;
        if (g0 < left) {
            if (!g0) return 1;
            int m = mirror[t], r = group[m];
            where[1][r][slot[m]] = mirror[blank];
            int old1 = part[1][r], new1 = lookup(1, r), g1 = h1 - old1 + new1;
            if (g1 < left) {
                board[blank] = t, part[0][q] = new0, part[1][r] = new1;
                if (search(to, blank, left - 1, g0, g1)) return 1;
                board[to] = t, part[0][q] = old0, part[1][r] = old1;
            }
            where[1][r][slot[m]] = mirror[to];
        }
        where[0][q][slot[t]] = to;
    }
    return 0;
}

static int solve(void) {
    int blank = 0, h[2] = {0, 0};
    for (int c = 0; c < N; c++) {
        int t = board[c], m = mirror[t];
        if (!t)
            blank = c;
        else
            where[0][group[t]][slot[t]] = c, where[1][group[m]][slot[m]] = mirror[c];
    }
    for (int v = 0; v < 2; v++)
        for (int q = 0; q < GROUPS; q++) h[v] += part[v][q] = lookup(v, q);
    int bound = h[0] > h[1] ? h[0] : h[1];
    while (bound && !search(blank, -1, bound, h[0], h[1])) bound += 2;
    return bound;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    for (int c = 0; c < N; c++) {
        mirror[c] = c % W * W + c / W;
        if (c >= W) next[c][degree[c]++] = c - W;
        if (c % W) next[c][degree[c]++] = c - 1, not_left |= 1u << c;
        if (c % W < W - 1) next[c][degree[c]++] = c + 1, not_right |= 1u << c;
        if (c < N - W) next[c][degree[c]++] = c + W;
    }
    for (int q = 0; q < GROUPS; q++) {
        for (int i = 0; i < size[q]; i++) group[tiles[q][i]] = q, slot[tiles[q][i]] = i;
        load(q, argv[1]);
    }
    double start = omp_get_wtime();
    uint64_t total = 0;
    for (;;) {
        int c = 0;
        while (c < N && scanf("%d,", board + c) == 1) c++;
        if (c < N) break;
        generated = 0;
        int length = solve();
        printf("%d %lu\n", length, generated);
        total += generated;
    }
    printf("# generated %lu seconds %.4f\n", total, omp_get_wtime() - start);
}
