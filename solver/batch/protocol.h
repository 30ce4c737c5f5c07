/* The messages between rank 0, which has the batch, and the ranks that serve it.
 *
 * Each starts with its kind and a ticket, which names a piece of work. An empty message dismisses a rank. */
#pragma once

#include "batch/wire.h"
#include "solver.h"

#include <slide/link.h>

#define LINK_POLL_SECONDS 0.001

typedef enum {
    MESSAGE_HELLO,    /* to rank 0: threads, settings */
    MESSAGE_BOARD,    /* from it: entry, standing, seconds between progress messages */
    MESSAGE_UNITS,    /* from it: entry, standing, a parcel, the views */
    MESSAGE_RECALL,   /* from it: give this work back at once */
    MESSAGE_PROGRESS, /* to it: standing, inventory */
    MESSAGE_RECEIPT   /* to it: standing, limit, status, message, inventory */
} message_kind;

/* A run of units of an iteration. */
typedef struct {
    unsigned bound, depth;
    uint32_t first, count;
} parcel;

buffer message_begin(message_kind kind, uint64_t ticket);
/* Frees the message. */
bool message_send(const slide_link *link, unsigned to, buffer message, slide_error *error);

/* The version and the options that all ranks must share. */
void put_signature(buffer *b, const slide_solver_options *options);

void put_views(buffer *b, const heuristic *h);
/* Returns their number. */
unsigned get_views(cursor *c, const position *p, slide_partition partitions[SLIDE_MAX_VIEWS]);

/* The name and checksum of each table that is open. Returns false, and writes nothing, while the store is
 * busy and `wait` is not set. */
bool put_inventory(buffer *b, slide_store *store, bool wait);
