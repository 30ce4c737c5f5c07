/* Taking one board from its entry to its result. */
#pragma once

#include "solve/call.h"

/* Gives the problem of any valid board, and says whether it needs a search. If not, the state is finished:
 * the board is invalid, for the reason in the entry, or unsolvable, or was solved before. */
bool board_needs_search(slide_entry *entry, const slide_rules *given, search_state *state, problem *p);

/* The same for a call to which an invalid or unsolvable board is an error. */
bool board_require_solvable(slide_entry *entry, const slide_rules *given, problem *p, slide_error *error);

/* Runs the search on this thread, with the help of the call's others, and concludes it. A limit is no
 * failure. */
bool board_solve(solver_call *call, worker *w, search *s, slide_error *error);
/* The same from a state to a state, for a search that no other thread needs to see. */
bool board_solve_alone(solver_call *call, worker *w, const slide_entry *entry, const problem *p,
                       search_state *state, slide_error *error);
