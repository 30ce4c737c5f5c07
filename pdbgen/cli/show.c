/* Partitions and their tables as pdbgen shows them. */
#include "show.h"

#include "base/text.h"
#include "cli/tool.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum { BAR_WIDTH = 40 };

static bool is_preset(const char *name) {
    slide_partition preset;
    for (size_t i = 0; slide_preset(i, &preset); i++)
        if (strcmp(preset.name, name) == 0) return true;
    return false;
}

static void print_group(const slide_partition *partition, unsigned group, const slide_board *goal) {
    char tiles[SLIDE_NAME_BYTES];
    if (partition->coloured) {
        printf("colouring %s", slide_partition_format(partition, goal, tiles));
        return;
    }
    slide_partition alone = *partition;
    alone.groups[0] = partition->groups[group];
    alone.group_count = 1;
    printf("group %c: tiles %s", group_letter(group), slide_partition_format(&alone, goal, tiles));
}

static unsigned tables_shown(const slide_partition *partition) {
    return partition->coloured ? 1 : partition->group_count;
}

void partition_needs(const slide_partition *partition, const slide_table_info *tables, uint64_t *entries,
                     uint64_t *memory, uint64_t *disk) {
    *entries = *memory = *disk = 0;
    for (const slide_table_info *t = tables; t < tables + partition->group_count; t++) {
        if (t->shared) continue;
        *entries += t->entries;
        *memory = MAX(*memory, t->build_bytes);
        *disk += t->image_bytes;
    }
}

void show_plan(const slide_partition *partition, const slide_board *goal, const slide_table_info *tables) {
    for (unsigned g = 0; g < tables_shown(partition); g++) {
        const slide_table_info *t = &tables[g];
        print_group(partition, g, goal);
        if (t->shared)
            printf(": shares %s\n", t->name);
        else
            printf(": %" PRIu64 " entries, %s of memory, %s on disk%s\n", t->entries,
                   bytes_text(t->build_bytes).text, bytes_text(t->image_bytes).text,
                   t->pdb_bytes || t->zstd_bytes ? " (exists)" : "");
    }
    uint64_t entries, memory, disk;
    partition_needs(partition, tables, &entries, &memory, &disk);
    printf("%s on %ux%u: %" PRIu64 " entries, %s of memory, %s on disk before compression\n", partition->name,
           partition->size.width, partition->size.height, entries, bytes_text(memory).text,
           bytes_text(disk).text);
}

void show_ready(const slide_store *store, const slide_partition *partition) {
    output_begin();
    printf("%s is ready in %s\n", partition->name, cleaned(slide_store_dir(store)).text);
    output_end();
}

void show_drawing(const slide_partition *partition, const slide_board *goal) {
    const bool colour = colour_allowed(stdout);
    for (unsigned cell = 0; cell < slide_cells(goal->size); cell++) {
        const unsigned group = group_of_cell(partition, cell);
        const bool covered = group < partition->group_count;
        if (colour && covered) printf("\033[%um", 31 + group % 6);
        if (partition->blank_free && !covered)
            printf("    ? ");
        else if (cell == partition->blank)
            printf("    _ ");
        else
            printf("%5u%c", goal->tiles[cell], covered ? group_letter(group) : ' ');
        printf("%s%s", colour ? "\033[m" : "", (cell + 1) % goal->size.width ? "" : "\n");
    }
}

static void draw_histogram(const slide_table_info *t) {
    uint64_t reachable = 0, sum = 0, most = 0;
    for (unsigned d = 0; d <= t->maximum; d++) {
        reachable += t->histogram[d];
        sum += d * t->histogram[d];
        most = MAX(most, t->histogram[d]);
    }
    printf("  %" PRIu64 " entries, %" PRIu64 " reachable; maximum %u, mean %.4f\n", t->entries, reachable,
           t->maximum, (double)sum / (double)reachable);
    for (unsigned d = 0; d <= t->maximum; d++) {
        printf("  %3u %13" PRIu64 " ", d, t->histogram[d]);
        for (long bar = (long)(0.5 + BAR_WIDTH * (double)t->histogram[d] / (double)most); bar > 0; bar--)
            putchar('#');
        putchar('\n');
    }
}

void show_info(const slide_partition *partition, const slide_goal *goal, const slide_table_info *tables) {
    slide_board target;
    slide_error unused;
    char text[SLIDE_BOARD_TEXT_BYTES];
    slide_goal_board(goal, partition->size, &target, &unused);
    const char *publication = slide_preset_publication(partition->name);
    printf("%s: %ux%u, goal %s\n", partition->name, target.size.width, target.size.height,
           slide_goal_format(goal, text));
    if (is_preset(partition->name))
        printf(publication ? "a preset, published by %s\n"
                           : "a preset of this project's own, not a published partition\n",
               publication);
    putchar('\n');
    show_drawing(partition, &target);
    for (unsigned g = 0; g < tables_shown(partition); g++) {
        const slide_table_info *t = &tables[g];
        putchar('\n');
        print_group(partition, g, &target);
        printf("\n  table %s%s\n", t->name, t->shared ? ", shared with an earlier group" : "");
        if (t->shared) continue;
        if (t->pdb_bytes) printf("  .pdb: %s\n", bytes_text(t->pdb_bytes).text);
        if (t->zstd_bytes) printf("  .pdb.zst: %s\n", bytes_text(t->zstd_bytes).text);
        if (t->histogram[0])
            draw_histogram(t);
        else
            printf("  not built: %" PRIu64 " entries, %s\n", t->entries, bytes_text(t->image_bytes).text);
    }
}
