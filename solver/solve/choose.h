/* Choosing, for one board, the PDBs whose lazy maximum searches it fastest. */
#pragma once

#include "solve/job.h"

/* Measures PDBs on an iteration with the given `bound`, which is already proven to hold no solution. `choice`
 * holds the current one and gets the new one. Sets `gain` to the factor by which that multiplies nodes. */
bool choose_pdbs(const board_job *job, unsigned bound, pdb_choice *choice, double *gain, slide_error *error);
