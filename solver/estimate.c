/* A heuristic's value for a board, with the parts that make it up. */
#include "arsenal.h"
#include "base/bytes.h"
#include "base/error.h"

#include <math.h>

static void list_conflicts(const heuristic *h, const position *p, slide_estimation *out) {
    for (unsigned axis = 0; axis < AXES; axis++)
        for (unsigned line = 0; line < (axis == AXIS_ROWS ? h->size.height : h->size.width); line++) {
            const unsigned removed = line_conflicts(h, p, axis, line, h->home, 0);
            if (removed)
                out->conflicts[out->conflict_count++] =
                    (slide_conflict){axis == AXIS_ROWS, (uint8_t)line, (uint8_t)removed};
        }
}

static void list_views(const heuristic *h, const estimate *e, slide_estimation *out) {
    const store_entry *counted[MAX_TERMS];
    size_t counted_count = 0;
    for (const uint8_t *terms = e->terms; out->view_count < h->view_count;
         terms += h->views[out->view_count++]->group_count) {
        const view *v = h->views[out->view_count];
        slide_view_value *value = &out->views[out->view_count];
        *value = (slide_view_value){v->partition, v->reflected, view_sum(v, terms), view_sum(v, terms), {0}};
        for (unsigned g = 0; g < v->partition.group_count; g++) {
            value->uncovered -= value->group_values[g] = terms[g];
            const store_entry *entry = v->groups[g].entry;
            size_t i = 0;
            while (i < counted_count && counted[i] != entry) i++;
            if (i < counted_count) continue;
            counted[counted_count++] = entry;
            out->table_bytes +=
                v->classic ? classic_bytes(entry->table.layout) : table_image_bytes(entry->table.layout);
            const double seconds = v->classic ? entry->classic_seconds : entry->build_seconds;
            out->build_seconds = seconds > 0 && out->build_seconds >= 0 ? out->build_seconds + seconds : -1;
        }
    }
}

static bool describe(slide_solver *solver, const position *start, slide_estimation *out, slide_error *error) {
    const position p = *start;
    armament arms;
    heuristic h;
    estimate e;
    if (!arsenal_get(solver, &p, &(effort){.expected = HUGE_VAL}, &arms, error)) return false;
    armament_subset(&arms, solver->spec.automatic ? bit(arms.first_views) - 1 : 0, &h);
    if (!estimate_start(&h, &p, &e, error)) return false;
    *out = (slide_estimation){.value = estimate_value(&h, &e), .manhattan = e.manhattan};
    memcpy(out->heuristic, h.name, sizeof h.name);
    if (h.base == BASE_CONFLICTS) list_conflicts(&h, &p, out);
    if (h.walking) {
        out->walking_rows = h.walking->axes[AXIS_ROWS].distance[e.walk[AXIS_ROWS]];
        out->walking_columns = h.walking->axes[AXIS_COLUMNS].distance[e.walk[AXIS_COLUMNS]];
        out->table_bytes = walking_bytes(h.walking);
        out->build_seconds = h.walking->build_seconds;
    }
    list_views(&h, &e, out);
    return true;
}

bool slide_estimate(slide_solver *solver, const slide_board *board, const slide_goal *goal,
                    slide_estimation *out, slide_error *error) {
    slide_entry entry = {.board = *board, .goal = goal ? *goal : (slide_goal){0}};
    position p;
    if (settle_without_search(&entry, &(standing){0}, &p))
        return fail_input(error, "%s", entry.problem[0] ? entry.problem : "the board is unsolvable");
    struct arsenal *held = arsenal_hold(solver, &p, error);
    const bool ok = held && describe(solver, &p, out, error);
    arsenal_release(solver, held);
    return store_unchanged(solver->store, error) && ok;
}
