/* What ida says of a board that cannot be solved. */
#include "unsolvable.h"

#include "base/text.h"

#include <stdlib.h>

static void list_other_goals(const slide_rules *rules, const slide_entry *entry, diagnosis *d) {
    for (slide_goal other = {0}; other.kind < SLIDE_GOAL_CUSTOM; other.kind++) {
        slide_target target;
        char name[SLIDE_BOARD_TEXT_BYTES];
        if (slide_target_of(&other, rules, entry->board.size, &target, NULL) &&
            slide_target_solvable(&target, &entry->board))
            text_append(d->hint, sizeof d->hint, "%s --goal %s", d->hint[0] ? " or" : "solvable with",
                        slide_goal_format(&other, name));
    }
}

diagnosis diagnose(const slide_rules *rules, const slide_entry *entry) {
    diagnosis d = {0};
    slide_target target;
    slide_target_of(&entry->goal, rules, entry->board.size, &target, NULL);
    const slide_parity *p = &d.parity;
    const unsigned width = entry->board.size.width;
    slide_target_why_unsolvable(&target, &entry->board, &d.parity);
    list_other_goals(rules, entry, &d);
    text_append(d.verdict, sizeof d.verdict, "unsolvable%s%s", d.hint[0] ? " for this goal, but " : "",
                d.hint);
    text_append(d.reason, sizeof d.reason,
                "it has %u inversion%s (pairs of tiles that, read row by row, are not in the goal's order)",
                p->inversions, p->inversions == 1 ? "" : "s");
    text_append(d.rule, sizeof d.rule,
                "the width is %s, so a move up or down takes a tile past an %s number of others (%u), and ",
                width % 2 ? "odd" : "even", width % 2 ? "even" : "odd", width - 1);
    if (width % 2) {
        text_append(d.rule, sizeof d.rule, "the inversions stay odd, while the goal has 0");
    } else {
        const unsigned rows = (unsigned)abs((int)p->blank_row - (int)p->goal_row);
        text_append(d.reason, sizeof d.reason,
                    ", and the blank is in row %u, %u row%s from its place in the goal", p->blank_row + 1,
                    rows, rows == 1 ? "" : "s");
        text_append(d.rule, sizeof d.rule,
                    "the sum of those two stays odd (%u + %u = %u), while the goal has 0", p->inversions,
                    rows, p->inversions + rows);
    }
    text_append(d.cure, sizeof d.cure, "swapping tiles %u and %u makes it solvable", p->swap[0], p->swap[1]);
    return d;
}

void print_diagnosis(const diagnosis *d) { printf("    %s\n    %s\n    %s\n", d->reason, d->rule, d->cure); }
