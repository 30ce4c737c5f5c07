/* The colourings whose tables `auto` uses under other rules.
 *
 * The goal's own colouring gives exact distances. Where that table would be too large, giving more tiles one
 * colour makes a smaller one that is still admissible. */
#pragma once

#include "pdb/partition.h"

enum { MAX_AUTO_COLOURINGS = 6 };

/* Lists them in the order in which `auto` takes them up, and returns their number. */
size_t colourings_for_auto(slide_size size, unsigned home, const rules *r,
                           slide_partition colourings[MAX_AUTO_COLOURINGS]);

/* Whether a colouring that serves these rules gives their exact distances. */
bool colouring_is_exact(const slide_partition *colouring, const rules *r);
