/* Where a search's tree starts. */
#include "search/root.h"

bool root_estimate(search_root *root, slide_error *error) {
    const position *start = &root->problem->start;
    assert(size_equal(root->heuristic.size, start->size) && root->heuristic.home == start->home);
    if (!estimate_start(&root->heuristic, start, &root->estimate, error)) return false;
    search_raise_lower_bound(root->search, estimate_value(&root->heuristic, &root->estimate));
    if (position_is_goal(start, &root->problem->rules))
        search_update_incumbent(root->search, (const uint8_t *)"", 0);
    return true;
}

void root_announce(const search_root *root) {
    search_note_heuristic(root->search, root->heuristic.name,
                          estimate_value(&root->heuristic, &root->estimate), root->reversed);
}

void root_orient(const search_root *root, uint8_t *moves, unsigned steps) {
    if (root->reversed) moves_reverse(moves, steps);
}

void root_report_solution(const search_root *root, uint8_t *moves, unsigned steps) {
    root_orient(root, moves, steps);
    search_update_incumbent(root->search, moves, steps);
}
