/* The pull kernel in plain C. */
#include "base/bytes.h"
#include "builder/pull.h"

static inline size_t padded(size_t rows) { return rows; }

static inline void pull_matrix(const word_map *map, matrix_source from, const uint32_t *restrict source,
                               uint32_t *restrict sum, size_t rows) {
    if (from.column_rotation) {
        const uint32_t(*bytes)[256] = map->column_bytes[from.column_rotation];
        for (size_t r = 0; r < rows; r++)
            sum[r] |= bytes[0][source[r] & 255] | bytes[1][source[r] >> 8 & 255] | bytes[2][source[r] >> 16];
    } else if (from.row_rotation) {
        for (size_t r = 0; r < rows; r++) sum[r] |= source[map->rotated[from.row_rotation][r]];
    } else {
        for (size_t r = 0; r < rows; r++) sum[r] |= source[r];
    }
}

#include "builder/pull_body.h"

uint32_t pull_portable(const word_map *map, const pull_source *sources, size_t count, uint32_t *seen,
                       uint32_t *fresh) {
    return pull_block(map, sources, count, seen, fresh);
}
