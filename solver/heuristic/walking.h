/* Walking distance (Takahashi): the vertical moves needed if tiles were told apart only by their goal rows
 * and any tile of a row could take the blank's place, plus the same for columns. */
#pragma once

#include "heuristic/position.h"

enum { WALKING_MAX_LINES = 5, WALKING_MAX_STATES = UINT16_MAX, WALKING_SLOTS = 1 << 17 };
enum { AXIS_ROWS, AXIS_COLUMNS, AXES };

/* A state counts, for each line and goal line, the tiles in the one that belong in the other. */
typedef struct {
    unsigned lines, length, state_count;
    uint64_t weight[WALKING_MAX_LINES][WALKING_MAX_LINES]; /* of each count in a state's key */
    uint64_t keys[WALKING_MAX_STATES];
    uint16_t slots[WALKING_SLOTS]; /* a hash table of 1 + state */
    uint8_t distance[WALKING_MAX_STATES];
    uint16_t next[WALKING_MAX_STATES][2]
                 [WALKING_MAX_LINES]; /* by whether the blank's line grows, and goal line */
} walking_axis;

typedef struct {
    walking_axis axes[AXES];
    double build_seconds;
} walking;

/* Fails for a size whose table is not small. The result goes to free(). */
walking *walking_new(slide_size size, unsigned home, slide_error *error);
uint64_t walking_bytes(const walking *w);
void walking_states(const walking *w, const position *p, uint16_t states[AXES]);
