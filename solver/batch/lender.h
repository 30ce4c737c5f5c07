/* Rank 0's side of a batch over several ranks.
 *
 * It lends whole boards while it has more than its own threads can take. After that it lends runs of units of
 * the boards that its threads own, and a thread with no board recalls one so that all can share it. */
#pragma once

#include "batch/batch.h"
#include "batch/protocol.h"

typedef struct loan {
    struct loan *next;
    uint64_t ticket;
    unsigned rank;
    bool recalled;
    job *job;             /* a board, */
    iteration *iteration; /* or a parcel */
    parcel parcel;
} loan;

typedef struct {
    size_t threads, boards, parcels; /* no threads until it has said hello */
} borrower;

typedef struct {
    pattern_text name;
    uint64_t fingerprint;
    unsigned rank;
} known_table;

typedef struct {
    batch *batch;
    double save_interval;
    borrower *ranks;
    size_t threads; /* of all ranks */
    loan *loans;    /* newest first */
    uint64_t tickets;
    known_table *tables;
    size_t table_count;
} lender;

bool lender_init(lender *l, batch *b, double save_interval);
void lender_free(lender *l);

/* These need the batch's lock. The first returns whether it did anything. */
bool lender_step(lender *l);
void lender_finish(lender *l);
