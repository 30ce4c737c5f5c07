/* Moves as an animated SVG file. */
#pragma once

#include "recording.h"

/* `delay` is the seconds for each move. */
bool film_write(const char *file, const recording *r, double delay, slide_error *error);
