/* The messages between the coordinator, which is rank 0 and has the batch, and the worker ranks.
 *
 * Each starts with its kind and a ticket, which names an *assignment*: a board, or a run of one iteration's
 * subtrees. An empty message dismisses a rank. */
#pragma once

#include "batch/encoding.h"
#include "heuristic/heuristic.h"

#include <slide/link.h>

#define LINK_POLL_SECONDS 0.001

typedef enum {
    MESSAGE_HELLO,    /* to rank 0: threads, signature */
    MESSAGE_BOARD,    /* from it: entry, state, seconds between progress messages, limits */
    MESSAGE_SUBTREES, /* from it: entry, an empty state, limits, the pass, the run, the partitions, any cuts
                       */
    MESSAGE_RECALL,   /* from it: give this assignment back at once; whether the whole batch is stopping */
    MESSAGE_PROGRESS, /* to it: state, tables' checksums */
    MESSAGE_RECEIPT   /* to it: state, limit, error, a run's counted solutions, tables' checksums */
} message_kind;

typedef struct {
    unsigned depth;
    uint32_t first, count;
} subtree_run;

bool check_link(const slide_link *link, bool is_coordinator, slide_error *error);

buffer message_begin(message_kind kind, uint64_t ticket);
/* Frees the message. */
bool message_send(const slide_link *link, unsigned to, buffer message, slide_error *error);

/* The version and the options that all ranks must share. */
void put_signature(buffer *b, const slide_solver_options *options);

/* The limits of the coordinator's call, which hold for the work that it sends. */
void put_limits(buffer *b, const slide_solver_options *options);
slide_call_options get_limits(cursor *c);

void put_run(buffer *b, subtree_run run);
subtree_run get_run(cursor *c);
/* NULL for one that has no table. */
const slide_partition *partition_of_component(const component *c);

void put_partitions(buffer *b, const heuristic *h);
/* Returns their number. */
unsigned get_partitions(cursor *c, const position *p, slide_partition partitions[SLIDE_MAX_VIEWS]);

void put_error(buffer *b, const slide_error *error);
void get_error(cursor *c, slide_error *error);

/* The name and checksum of each table that is open. */
void put_checksums(buffer *b, const slide_store *store);
