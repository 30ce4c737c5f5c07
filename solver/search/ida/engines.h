/* The two depth-first searches beneath a node. The lane engine keeps hundreds of nodes in flight through a
 * kernel. The plain one takes a node at a time in textbook order, on any board and with any heuristic. */
#pragma once

#include "search/ida/task.h"

/* Each returns whether it searched everything that it did not give away. `moves` lead to the node. */
bool lane_engine_search(task *t, const tree_node *node, const uint8_t *moves);
bool lane_engine_resume(task *t, const stolen_work *work);
bool plain_engine_search(task *t, tree_node *node, const uint8_t *moves);
bool plain_engine_resume(task *t, const stolen_work *work);
