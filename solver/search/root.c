/* Where a search's tree starts. */
#include "search/root.h"

void root_init(search_root *root, search *s, slide_isa isa) {
    root->search = s;
    root->problem = search_setup_of(s)->problem;
    root->isa = isa;
}

bool root_adopt_heuristic(search_root *root, slide_error *error) {
    const position *start = &root->problem->start;
    assert(size_equal(root->heuristic.size, start->size) && root->heuristic.home == start->home);
    if (!estimate_start(&root->heuristic, start, &root->estimate, error)) return false;
    const unsigned value = estimate_value(&root->heuristic, &root->estimate);
    search_note_heuristic(root->search, root->heuristic.name, value);
    search_raise_lower_bound(root->search, value);
    if (position_is_goal(start)) search_update_incumbent(root->search, (const uint8_t *)"", 0);
    return true;
}
