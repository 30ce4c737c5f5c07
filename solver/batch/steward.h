/* The thread that saves a batch's checkpoint and deals with the other ranks, beside those that search. */
#pragma once

#include "batch/lender.h"

typedef struct {
    batch *batch;
    lender lender;
    bool running, dismissed;
    pthread_cond_t wake;
    pthread_t thread;
} steward;

/* Starts no thread for a batch that has neither a checkpoint nor a link. */
bool steward_start(steward *s, batch *b, slide_error *error);
/* After the batch has ended; it saves once more. */
void steward_stop(steward *s);
