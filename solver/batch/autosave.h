/* The thread that saves a batch's checkpoint while the others search. */
#pragma once

#include "batch/batch.h"

typedef struct {
    batch *batch;
    bool running, dismissed;
    pthread_cond_t wake;
    pthread_t thread;
} autosave;

/* Seconds between saves. */
double autosave_interval(const batch *b);

/* Starts no thread for a batch without a checkpoint. */
bool autosave_start(autosave *a, batch *b, slide_error *error);
/* After the batch has run; it saves once more. */
void autosave_stop(autosave *a);
