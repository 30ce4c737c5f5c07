/* The partitions with given group sizes, and the swaps of two tiles that lead from one to the next. */
#pragma once

#include "pdb/partition.h"

enum { MOST_NEIGHBOURS = 3 * SLIDE_MAX_TABLE_CELLS };

/* Whether the text has the form of group sizes, such as "6-5-4". */
bool is_group_sizes(const char *text);
/* A partition with such sizes, whose groups are compact. */
bool partition_of_sizes(const char *text, slide_size size, unsigned blank, slide_partition *partition,
                        slide_error *error);

/* Lists partitions that are one swap away, and returns their number. A group sees little if its tiles lie far
 * apart, so it lists only the most compact, and those roughly first. */
size_t partition_neighbours(const slide_partition *from, uint64_t *random,
                            slide_partition neighbours[MOST_NEIGHBOURS]);
/* Makes a few of those swaps at random, half of the time in compact groups that are drawn afresh. A greater
 * `reach` allows less compact ones. */
void partition_perturb(slide_partition *partition, unsigned reach, uint64_t *random);

/* Orders the groups by size, and then by their first cell. */
void partition_sort(slide_partition *partition);
