/* What `ida check` has found of someone's moves, as text or as a record. */
#pragma once

#include "recording.h"
#include "settings.h"

typedef struct {
    slide_entry entry;
    slide_target target;
    slide_replay replay;
    uint8_t *steps;       /* those that are legal */
    size_t length;        /* their moves, in the metric */
    size_t further_steps; /* after a partial goal was reached, which are left out of those */
    bool solvable, solved;
    bool deduced;          /* the board is the one that the moves solve */
    bool solved_other_way; /* they would solve it in the other notation of letters */
    bool has_optimum;
    slide_distance optimum;    /* of the board */
    slide_limit limit;         /* that kept it from being proven, if that is known */
    slide_distance *distances; /* with --review */
} verdict;

static inline slide_notation other_letters(slide_notation notation) {
    return notation == SLIDE_NOTATION_BLANK ? SLIDE_NOTATION_TILE : SLIDE_NOTATION_BLANK;
}

/* In text, what needs no search is printed first, and the rest when it is known. */
void print_replay(const settings *s, const verdict *v);
/* False after complaining. */
bool print_findings(const settings *s, const verdict *v);
