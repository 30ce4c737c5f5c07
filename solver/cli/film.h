/* Moves as an animated SVG file. */
#pragma once

#include "recording.h"

/* False if memory fails. */
bool film_write(FILE *out, const recording *r);
