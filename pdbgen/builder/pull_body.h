/* The pull kernel, written once. The file that includes it first defines
 *   padded(rows)   the words that it wants for a matrix of the sum
 *   pull_matrix()  sum |= the source matrix, rotated
 * and gets pull_block(). */

static inline __attribute__((always_inline)) uint32_t pull_rows(const word_map *map,
                                                                const pull_source *sources, size_t count,
                                                                uint32_t *restrict seen,
                                                                uint32_t *restrict fresh, const size_t rows) {
    _Alignas(32) uint32_t sum[MAX_WORDS];
    const size_t matrices = map->matrices, stride = padded(rows), words = matrices * rows;
    memset(sum, 0, matrices * stride * sizeof *sum);
    for (size_t i = 0; i < count; i++) {
        const matrix_source *from = map->sources[sources[i].slot_move];
        const uint32_t *source = sources[i].seen;
        for (size_t m = 0; m < matrices; m++)
            pull_matrix(map, from[m], source + from[m].matrix * rows, sum + m * stride, rows);
    }
    for (size_t m = 0; m < matrices; m++) memcpy(fresh + m * rows, sum + m * stride, rows * sizeof *sum);
    for (size_t w = 0; w < words; w++) {
        fresh[w] &= ~seen[w];
        seen[w] |= fresh[w];
    }
    uint32_t found = words % 2 ? bit_count(fresh[words - 1]) : 0;
    for (size_t w = 0; w + 1 < words; w += 2)
        found += bit_count(number_load((const uint8_t *)(fresh + w), 8));
    return found;
}

static uint32_t pull_block(const word_map *map, const pull_source *sources, size_t count, uint32_t *seen,
                           uint32_t *fresh) {
    switch (map->rows) {
    case 1: return pull_rows(map, sources, count, seen, fresh, 1);
    case 2: return pull_rows(map, sources, count, seen, fresh, 2);
    case 6: return pull_rows(map, sources, count, seen, fresh, 6);
    default: return pull_rows(map, sources, count, seen, fresh, MAX_ROWS);
    }
}
