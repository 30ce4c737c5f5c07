/* Cells, their neighbours, and the symmetries of a board. */
#include "puzzle/geometry.h"

#include "base/bytes.h"

enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4 };

board_lines board_lines_of(slide_size size) {
    board_lines lines = {0};
    for (unsigned cell = 0; cell < slide_cells(size); cell++) {
        lines.of[AXIS_ROWS][cell] = (uint8_t)(cell / size.width);
        lines.of[AXIS_COLUMNS][cell] = (uint8_t)(cell % size.width);
    }
    return lines;
}

void list_legal_moves(slide_size size, uint8_t *moves) {
    for (unsigned cell = 0; cell < slide_cells(size); cell++) moves[cell] = (uint8_t)legal_moves(size, cell);
}

slide_size symmetry_size(unsigned symmetry, slide_size size) {
    return symmetry & TRANSPOSE ? (slide_size){size.height, size.width} : size;
}

unsigned symmetry_cell(unsigned symmetry, slide_size size, unsigned cell) {
    unsigned x = cell % size.width, y = cell / size.width;
    if (symmetry & MIRROR_X) x = size.width - 1U - x;
    if (symmetry & MIRROR_Y) y = size.height - 1U - y;
    return symmetry & TRANSPOSE ? x * size.height + y : y * size.width + x;
}

unsigned symmetry_move(unsigned symmetry, unsigned move) {
    if (symmetry & (move_vertical(move) ? MIRROR_Y : MIRROR_X)) move = move_opposite(move);
    return symmetry & TRANSPOSE ? move ^ 1 : move; /* up with left, right with down */
}

uint32_t symmetry_cells(unsigned symmetry, slide_size size, uint32_t cells) {
    uint32_t image = 0;
    for (; cells; cells &= cells - 1) image |= bit(symmetry_cell(symmetry, size, lowest_bit(cells)));
    return image;
}

bool symmetry_fixes(unsigned symmetry, slide_size size, unsigned cell) {
    return size_equal(symmetry_size(symmetry, size), size) && symmetry_cell(symmetry, size, cell) == cell;
}

grid grid_of(slide_size size) {
    grid g = {.width = size.width};
    for (unsigned cell = 0; cell < slide_cells(size); cell++) {
        g.all |= bit(cell);
        if (cell % size.width) g.has_left |= bit(cell);
        if ((cell + 1) % size.width) g.has_right |= bit(cell);
    }
    return g;
}
