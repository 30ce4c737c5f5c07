/* `pdbgen PARTITION` and `pdbgen auto`: building tables. */
#include "base/text.h"
#include "settings.h"
#include "show.h"

#include <string.h>

/* Only a colouring can count multi-tile moves, so under that metric the groups that a user has given are
 * colours. */
static bool apply_metric(const settings *s, slide_partition *partition, slide_error *error) {
    return slide_metric_within(partition->metric, s->common.rules.metric) ||
           slide_partition_colour(partition, s->common.rules.metric, error);
}

static bool build_one(const settings *s, const char *spec, slide_error *error) {
    slide_partition partition;
    slide_table_info tables[SLIDE_MAX_GROUPS];
    slide_board goal;
    slide_build_options options = {.force = s->force, .only = s->only};
    if (!read_compression(s->compress, &options.compression, error) ||
        !find_partition(s, spec, &partition, error) || !apply_metric(s, &partition, error) ||
        (s->name && !rename_partition(&partition, s->name, error)) ||
        !slide_goal_board(&s->common.goal, partition.size, &goal, error) ||
        !slide_store_describe(s->common.store, &partition, false, tables, error))
        return false;
    if (s->dry_run || s->common.verbose) show_plan(&partition, &goal, tables);
    uint64_t entries, memory, disk;
    partition_needs(&partition, tables, &entries, &memory, &disk);
    if (s->dry_run && s->common.memory_limit && memory > s->common.memory_limit)
        puts("that is more memory than the limit allows");
    if (s->dry_run) return true;
    inform("%s on %ux%u: %s entries, %s of memory to build, at most %s on disk", partition.name,
           goal.size.width, goal.size.height, count_text((double)entries).text, bytes_text(memory).text,
           bytes_text(disk).text);
    if (!slide_store_build(s->common.store, &partition, &options, error)) return false;
    show_ready(s->common.store, &partition);
    return true;
}

/* Counts a table once, however many partitions share it. */
static bool count_auto_tables(const settings *s, const slide_target *target, uint64_t *disk, size_t *count,
                              slide_error *error) {
    enum { MOST_TABLES = 1024 };
    static char names[MOST_TABLES][SLIDE_NAME_BYTES];
    slide_partition partition;
    for (size_t i = 0; slide_auto_partition_for(target, i, &partition); i++) {
        slide_table_info tables[SLIDE_MAX_GROUPS];
        if (!slide_store_describe(s->common.store, &partition, false, tables, error)) return false;
        for (const slide_table_info *t = tables; t < tables + partition.group_count && *count < MOST_TABLES;
             t++) {
            size_t known = 0;
            while (known < *count && strcmp(names[known], t->name) != 0) known++;
            if (known < *count) continue;
            memcpy(names[(*count)++], t->name, sizeof t->name);
            *disk += t->image_bytes;
        }
    }
    return true;
}

static bool run_auto(void *context, operands given) {
    const settings *s = context;
    const slide_size size = size_given(&s->common);
    if (given.count || !size.width)
        return complain_of_usage("auto takes a size, such as --size 5x5, and no name");
    slide_build_options options = {.force = s->force};
    slide_target target;
    slide_error error;
    uint64_t disk = 0;
    size_t count = 0;
    if (!slide_target_of(&s->common.goal, &s->common.rules, size, &target, &error) ||
        !read_compression(s->compress ? s->compress : "none", &options.compression, &error) ||
        !count_auto_tables(s, &target, &disk, &count, &error))
        return complain(&error);
    if (!count) {
        if (slide_cells(size) > SLIDE_MAX_TABLE_CELLS)
            printf("auto needs no tables on %ux%u: ida solves boards of over %d cells without any\n",
                   size.width, size.height, SLIDE_MAX_TABLE_CELLS);
        else
            printf("auto has no tables for these rules on %ux%u: none that is small enough would help\n",
                   size.width, size.height);
        return true;
    }
    char summary[128] = "";
    text_append(summary, sizeof summary, "auto on %ux%u: %zu table%s, %s on disk%s", size.width, size.height,
                count, count == 1 ? "" : "s", bytes_text(disk).text,
                options.compression == SLIDE_COMPRESS_NONE ? "" : " before compression");
    if (s->dry_run) return puts(summary), true;
    inform("%s", summary);
    slide_partition partition;
    for (size_t i = 0; slide_auto_partition_for(&target, i, &partition); i++)
        if (!slide_store_build(s->common.store, &partition, &options, &error)) return complain(&error);
    output_begin();
    printf("the tables of auto on %ux%u are ready in %s\n", size.width, size.height,
           cleaned(slide_store_dir(s->common.store)).text);
    return output_end();
}

static bool has_partial_goal(const common_settings *c) {
    return c->rules.stage || c->alike.count || c->goal.kind == SLIDE_GOAL_PARTIAL;
}

static bool run_build(void *context, operands given) {
    const settings *s = context;
    slide_error error;
    if (!given.count && !size_given(&s->common).width)
        return complain_of_usage("name a partition, such as 7-8, or a --size; see --help");
    if (!given.count && (s->common.rules.metric || has_partial_goal(&s->common)))
        return s->name || s->only ? complain_of_usage("--name and --only need a partition")
                                  : run_auto(context, given);
    if (s->common.rules.stage || s->common.alike.count)
        return complain_of_usage("--stage and --alike choose their own colourings, and take no partition");
    if (s->name && given.count > 1)
        return complain_of_usage("--name is for one partition; join its groups with '/'");
    for (int i = 0; i < given.count || !i; i++)
        if (!build_one(s, given.count ? given.items[i] : "default", &error)) return complain(&error);
    return true;
}

static const option BUILD_OPTIONS[] = {
    {"name", 0, OPTION_TEXT, AT(name), "NAME", .help = "Keep the partition under this name, for ida -H NAME"},
    {"compress", 0, OPTION_TEXT, AT(compress), "none|LEVEL",
     .help = "A zstd level from 1 (the default) to 19, or none for the image that ida maps"},
    {"dry-run", 0, OPTION_FLAG, AT(dry_run), .help = "Print entries, memory and disk, and build nothing"},
    {"force", 0, OPTION_FLAG, AT(force), .help = "Build what exists again"},
    {"only", 0, OPTION_TEXT, AT(only), "TABLE",
     .help = "Build only this one of the tables, named as pdbgen info shows it"},
    {0}};
static const option AUTO_OPTIONS[] = {
    {"compress", 0, OPTION_TEXT, AT(compress), "none|LEVEL",
     .help = "A zstd level from 1 to 19, or none (the default here) for the images that ida maps"},
    {"dry-run", 0, OPTION_FLAG, AT(dry_run),
     .help = "Print the number of tables and their size, and build nothing"},
    {0}};

const command BUILD = {
    NULL,
    "PARTITION...",
    "Builds the additive pattern databases of a partition, or the table of a colouring.",
    "pdbgen 7-8                        # the 15-puzzle's default\n"
    "pdbgen 6-6-3 --compress none\n"
    "pdbgen --size 5x3                 # the default for that size\n"
    "pdbgen --size 4x4 1,2,3,4,5,6/7,8,12/9,10,11,13,14,15 --name mine\n"
    "pdbgen multi:aabb/aabb/ccdd/ccd_ --name quarters\n",
    "A partition is a preset (pdbgen list --presets), a kept name, a file that "
    "draws the board, or groups of tiles as above, "
    "numbered as in --goal. A board has up to 32 cells and a group up to 8 tiles. "
    "Tiles in no group add their Manhattan distance. A drawing that starts with single: or multi: is a "
    "colouring, in which the tiles of a group are alike; so are the groups given under --metric multi.",
    {BUILD_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_build};
const command AUTO = {
    "auto",
    "--size WxH",
    "Builds every table that ida's heuristic auto may use for a size, goal and rules.",
    "pdbgen auto --size 5x5\npdbgen auto --size 4x4 --goal spiral --dry-run\npdbgen auto --size 4x4 --metric "
    "multi\npdbgen auto --size 5x5 --stage row\n",
    NULL,
    {AUTO_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_auto};
