/* Searching for a partition that makes IDA* fast. docs/partition-search.md explains the method. */
#ifndef SLIDE_PARTITION_SEARCH_H
#define SLIDE_PARTITION_SEARCH_H

#include <slide/tables.h>

/* How a partition does on the *unseen* boards, which have no part in choosing it. Nodes are sampled, and are
 * given as a multiple of those of the partition that the search started from. */
typedef struct {
    slide_partition partition;
    double mean_estimate;
    double nodes;         /* over all boards, so that the hardest count most */
    double typical_nodes; /* the geometric mean over the boards, */
    double typical_error; /* and its standard error */
    uint64_t reserved[3];
} slide_partition_score;

typedef struct {
    slide_partition_score start, best; /* without figures while `tried` is 0 */
    uint64_t tried;                    /* partitions that have been scored */
    unsigned tuning_boards, unseen_boards;
    double seconds;
    bool exhausted; /* it ended early, since it came to no more partitions that it had not tried */
    uint64_t reserved[8];
} slide_partition_findings;

typedef struct {
    double time_limit; /* seconds; default 60 */
    uint64_t seed;     /* of the boards and the choices. How far it comes still depends on the clock */
    bool no_reflect;   /* score the partitions without their reflected look-up */
    /* Runs on the calling thread after each trial. May be NULL. */
    void (*progress)(void *context, const slide_partition_findings *so_far);
    void *context;
    const slide_call_options *call; /* may be NULL */
    uint64_t reserved[16];
} slide_partition_search_options;

/* Looks for the best partition with the group sizes of `spec`, which is what slide_partition_find reads, or
 * sizes such as "6-5-4". Its tables stay in memory. The time limit and cancellation are no errors: they end
 * it with the best so far. `goal` and `options` may be NULL. */
SLIDE_API bool slide_partition_search(slide_store *store, const char *spec, slide_size size,
                                      const slide_goal *goal, const slide_partition_search_options *options,
                                      slide_partition_findings *findings, slide_error *error);

#endif
