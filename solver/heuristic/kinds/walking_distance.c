/* Walking distance (Takahashi): the vertical moves needed if tiles were told apart only by their goal rows
 * and any tile of a row could take the blank's place, plus the same for columns. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/machine.h"
#include "heuristic/registry.h"

#include <sys/param.h>

enum { WALKING_MAX_LINES = 5, WALKING_MAX_STATES = UINT16_MAX, WALKING_SLOTS = 1 << 17 };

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

static void *prepare(slide_size size, unsigned home, slide_error *error) {
    if (MAX(size.width, size.height) > 4 && slide_cells(size) != 10)
        return (void)fail_input(error, "wd is for boards up to 4x4 and for 5x2, not %ux%u", size.width,
                                size.height),
               NULL;
    walking *w = calloc(1, sizeof *w);
    if (!w) return (void)fail_memory(error), NULL;
    const double begun = machine_seconds();
    build_axis(&w->axes[AXIS_ROWS], size.height, size.width, home / size.width);
    build_axis(&w->axes[AXIS_COLUMNS], size.width, size.height, home % size.width);
    w->build_seconds = machine_seconds() - begun;
    return w;
}

/* A node's state is each axis's state, in two bytes. */
static size_t axis_state(const uint8_t *state, size_t axis) { return number_load(state + 2 * axis, 2); }

static unsigned distance_along(const walking *w, const uint8_t *state, unsigned axis) {
    return w->axes[axis].distance[axis_state(state, axis)];
}

static unsigned start(const component *c, const position *p, uint8_t *state) {
    const walking *w = c->tables;
    for (size_t a = 0; a < AXES; a++) {
        uint64_t key = 0;
        for (unsigned tile = 0; tile < slide_cells(p->size); tile++)
            if (tile != p->home)
                key += w->axes[a].weight[c->lines->of[a][p->where[tile]]][c->lines->of[a][tile]];
        number_store(state + 2 * a, 2, w->axes[a].slots[slot_of(&w->axes[a], key)] - 1U);
    }
    return distance_along(w, state, AXIS_ROWS) + distance_along(w, state, AXIS_COLUMNS);
}

static unsigned step(const component *c, const position *p, tile_step s, unsigned before, uint8_t *state) {
    const size_t axis = s.axis, old = axis_state(state, axis);
    const walking_axis *walks = &((const walking *)c->tables)->axes[axis];
    const size_t next = walks->next[old][s.from > s.to][c->lines->of[axis][s.tile]];
    number_store(state + 2 * axis, 2, next);
    return before - walks->distance[old] + walks->distance[next];
}

static void step_lanes(const lane_batch *batch, const lane_component *c) {
    const walking *w = c->component->tables;
    const board_lines *lines = c->component->lines;
    const planes nodes = batch->nodes;
    const lane_list *live = batch->live;
    const uint8_t *moves = plane_at(nodes, batch->fields->move),
                  *tiles = plane_at(nodes, batch->fields->tile);
    uint8_t *slack = plane_at(nodes, c->slack), *states = plane_at(nodes, c->state);
    for (size_t i = 0, count = live->count; i < count; i++) {
        const size_t lane = live->lanes[i], move = moves[lane],
                     axis = (move ^ move >> 1) & 1; /* 0 for up and down */
        const walking_axis *walks = &w->axes[axis];
        uint8_t *low = states + 2 * axis * nodes.stride + lane, *high = low + nodes.stride;
        const size_t old = *low | (size_t)*high << 8;
        const size_t next = walks->next[old][move >= SLIDE_RIGHT][lines->of[axis][tiles[lane]]];
        *low = (uint8_t)next;
        *high = (uint8_t)(next >> 8);
        slack[lane] = (uint8_t)(slack[lane] - 1 + walks->distance[old] - walks->distance[next]);
    }
}

static void explain(const component *c, const position *p, const uint8_t *state, slide_estimation *report) {
    const walking *w = c->tables;
    report->walking_rows = distance_along(w, state, AXIS_ROWS);
    report->walking_columns = distance_along(w, state, AXIS_COLUMNS);
    report->table_bytes += (w->axes[0].state_count + w->axes[1].state_count) *
                           (sizeof w->axes->next[0] + sizeof w->axes->distance[0]);
    report->build_seconds += w->build_seconds;
}

const heuristic_kind WALKING_DISTANCE = {"wd",
                                         "walking distance",
                                         start,
                                         step,
                                         .synonyms = {"walking", "walking-distance"},
                                         .dominates = &MANHATTAN,
                                         .state_bytes = 2 * AXES,
                                         .prepare = prepare,
                                         .explain = explain,
                                         .lanes = SAME_FOR_EVERY_ISA(step_lanes)};
