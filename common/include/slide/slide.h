/* libslide: optimal solutions of sliding-tile puzzles. This header includes all the others. */
#ifndef SLIDE_SLIDE_H
#define SLIDE_SLIDE_H

#include <slide/link.h>
#include <slide/partition_search.h>

#endif
