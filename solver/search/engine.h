/* The two depth-first searches beneath a node. The lane engine keeps hundreds of nodes in flight through a
 * kernel. The plain one takes a node at a time in textbook order, on any board and with any heuristic. */
#pragma once

#include "search/crew.h"

enum { PATH_WORDS = 5, LANE_PATH_MOVES = PATH_WORDS * 31 };

/* Each returns whether it searched everything that it did not give away. */
bool lanes_search(task *t, const origin *o, const uint8_t *moves);
bool lanes_resume(task *t, const share *s);
bool plain_search(task *t, origin *o, const uint8_t *moves);
bool plain_resume(task *t, const share *s);
