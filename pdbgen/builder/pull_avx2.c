/* The pull kernel for AVX2: a matrix is one vector, or three. */
#include "base/bytes.h"
#include "builder/pull.h"

#include <immintrin.h>

enum { VECTOR_WORDS = 8 };

static inline size_t padded(size_t rows) { return rows <= VECTOR_WORDS ? VECTOR_WORDS : MAX_ROWS; }
static inline __m256i load(const uint32_t *words) { return _mm256_loadu_si256((const __m256i *)words); }
static inline __m256i splat(uint32_t word) { return _mm256_set1_epi32((int)word); }

static inline __m256i rows_at(const __m256i *in, size_t vectors, __m256i rows) {
    __m256i out = _mm256_permutevar8x32_epi32(in[0], rows);
    for (uint32_t v = 1; v < vectors; v++)
        out = _mm256_blendv_epi8(out, _mm256_permutevar8x32_epi32(in[v], rows),
                                 _mm256_cmpgt_epi32(rows, splat(v * VECTOR_WORDS - 1)));
    return out;
}

static inline void pull_matrix(const word_map *map, matrix_source from, const uint32_t *source, uint32_t *sum,
                               size_t rows) {
    const size_t vectors = padded(rows) / VECTOR_WORDS;
    __m256i in[MAX_ROWS / VECTOR_WORDS], out[MAX_ROWS / VECTOR_WORDS];
    for (size_t v = 0; v < vectors; v++) {
        in[v] = load(source + v * VECTOR_WORDS);
        out[v] = load(sum + v * VECTOR_WORDS);
    }
    if (from.column_rotation) {
        const column_shifts *shifts = &map->column_shifts[from.column_rotation];
        for (unsigned i = 0; i < shifts->count; i++) {
            const __m256i mask = splat(shifts->terms[i].mask);
            const __m256i left = splat(shifts->terms[i].left), right = splat(shifts->terms[i].right);
            for (size_t v = 0; v < vectors; v++)
                out[v] |= _mm256_srlv_epi32(_mm256_sllv_epi32(in[v] & mask, left), right);
        }
    } else if (from.row_rotation) {
        for (size_t v = 0; v < vectors; v++)
            out[v] |= rows_at(in, vectors, load(map->rotated[from.row_rotation] + v * VECTOR_WORDS));
    } else {
        for (size_t v = 0; v < vectors; v++) out[v] |= in[v];
    }
    for (size_t v = 0; v < vectors; v++) _mm256_storeu_si256((__m256i *)(sum + v * VECTOR_WORDS), out[v]);
}

#include "builder/pull_body.h"

uint32_t pull_avx2(const word_map *map, const pull_source *sources, size_t count, uint32_t *seen,
                   uint32_t *fresh) {
    return pull_block(map, sources, count, seen, fresh);
}
