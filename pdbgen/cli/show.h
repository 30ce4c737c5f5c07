/* Partitions and their tables as pdbgen shows them. */
#pragma once

#include <slide/slide.h>

/* `tables` is what slide_store_describe gave. */
void show_plan(const slide_partition *partition, const slide_board *goal, const slide_table_info *tables);
void show_info(const slide_partition *partition, const slide_goal *goal, const slide_table_info *tables);

/* What building the partition takes: the peak of memory, and the disk before compression. */
void partition_needs(const slide_partition *partition, const slide_table_info *tables, uint64_t *entries,
                     uint64_t *memory, uint64_t *disk);

void show_drawing(const slide_partition *partition, const slide_board *goal);
void show_ready(const slide_store *store, const slide_partition *partition);
