/* Taking one board from its entry to its result. */
#pragma once

#include "solve/call.h"

/* Gives the problem of a board that needs a search. Otherwise it returns false with the state finished: the
 * board is invalid, for the reason in the entry, or unsolvable, or was solved before. */
bool board_needs_search(slide_entry *entry, search_state *state, problem *p);

/* The same for a call to which an invalid or unsolvable board is an error. */
bool board_require_solvable(slide_entry *entry, problem *p, slide_error *error);

/* Runs the search on this thread, with the help of the call's others, and concludes it. A limit is no
 * failure. */
bool board_solve(solver_call *call, worker *w, search *s, slide_error *error);
/* The same from a state to a state, for a search that no other thread needs to see. */
bool board_solve_alone(solver_call *call, worker *w, const char *id, const problem *p, search_state *state,
                       slide_error *error);
