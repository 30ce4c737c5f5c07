/* The tables of walking distance, by breadth-first search from the goal. */
#include "heuristic/walking.h"

#include "base/error.h"
#include "base/machine.h"

#include <sys/param.h>

static size_t slot_of(const walking_axis *axis, uint64_t key) {
    size_t slot = key * UINT64_C(0x9E3779B97F4A7C15) >> 47;
    while (axis->slots[slot] && axis->keys[axis->slots[slot] - 1] != key) slot = (slot + 1) % WALKING_SLOTS;
    return slot;
}

static uint16_t intern(walking_axis *axis, uint64_t key, unsigned distance) {
    uint16_t *slot = &axis->slots[slot_of(axis, key)];
    if (!*slot) {
        axis->keys[axis->state_count] = key;
        axis->distance[axis->state_count] = (uint8_t)distance;
        *slot = (uint16_t)++axis->state_count;
    }
    return (uint16_t)(*slot - 1);
}

static void expand(walking_axis *axis, unsigned state) {
    unsigned counts[WALKING_MAX_LINES][WALKING_MAX_LINES] = {{0}}, blank = 0;
    uint64_t rest = axis->keys[state];
    for (unsigned line = 0; line < axis->lines; line++) {
        unsigned tiles = 0;
        for (unsigned goal = 0; goal < axis->lines; goal++, rest /= axis->length + 1)
            tiles += counts[line][goal] = (unsigned)(rest % (axis->length + 1));
        if (tiles < axis->length) blank = line;
    }
    for (unsigned grows = 0; grows < 2; grows++) {
        const unsigned line = blank + 2 * grows - 1;
        for (unsigned goal = 0; line < axis->lines && goal < axis->lines; goal++)
            if (counts[line][goal])
                axis->next[state][grows][goal] =
                    intern(axis, axis->keys[state] - axis->weight[line][goal] + axis->weight[blank][goal],
                           axis->distance[state] + 1U);
    }
}

static void build_axis(walking_axis *axis, unsigned lines, unsigned length, unsigned home_line) {
    axis->lines = lines;
    axis->length = length;
    uint64_t weight = 1, goal_key = 0;
    for (unsigned line = 0; line < lines; line++) {
        for (unsigned goal = 0; goal < lines; goal++, weight *= length + 1) axis->weight[line][goal] = weight;
        goal_key += (length - (line == home_line)) * axis->weight[line][line];
    }
    intern(axis, goal_key, 0);
    for (unsigned state = 0; state < axis->state_count; state++) expand(axis, state);
}

walking *walking_new(slide_size size, unsigned home, slide_error *error) {
    if (MAX(size.width, size.height) > 4 && slide_cells(size) != 10)
        return (void)fail_input(error, "wd is for boards up to 4x4 and for 5x2, not %ux%u", size.width,
                                size.height),
               NULL;
    walking *w = calloc(1, sizeof *w);
    if (!w) return (void)fail_memory(error), NULL;
    const double start = machine_seconds();
    build_axis(&w->axes[AXIS_ROWS], size.height, size.width, home / size.width);
    build_axis(&w->axes[AXIS_COLUMNS], size.width, size.height, home % size.width);
    w->build_seconds = machine_seconds() - start;
    return w;
}

uint64_t walking_bytes(const walking *w) {
    return (w->axes[0].state_count + w->axes[1].state_count) *
           (sizeof w->axes->next[0] + sizeof w->axes->distance[0]);
}

void walking_states(const walking *w, const position *p, uint16_t states[AXES]) {
    const unsigned width = p->size.width;
    uint64_t keys[AXES] = {0};
    for (unsigned tile = 0; tile < slide_cells(p->size); tile++) {
        if (tile == p->home) continue;
        keys[AXIS_ROWS] += w->axes[AXIS_ROWS].weight[p->where[tile] / width][tile / width];
        keys[AXIS_COLUMNS] += w->axes[AXIS_COLUMNS].weight[p->where[tile] % width][tile % width];
    }
    for (unsigned a = 0; a < AXES; a++)
        states[a] = (uint16_t)(w->axes[a].slots[slot_of(&w->axes[a], keys[a])] - 1);
}
