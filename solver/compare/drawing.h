/* A partition as SVG that stands alone. */
#pragma once

#include <slide/slide.h>

/* Its cells show the tiles of `goal`, if that is what it was fitted to. */
void draw_partition(FILE *out, const slide_partition *partition, const slide_board *goal);
