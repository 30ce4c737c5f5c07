/* pdbgen: builds, lists, checks, exports and removes pattern databases. */
#include "base/file.h"
#include "base/text.h"
#include "cli/tool.h"
#include "show.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HIGHEST_LEVEL = 19 };

typedef struct {
    common_settings common;
    const char *name, *compress, *only, *output;
    bool dry_run, force, deep, presets;
} settings;

typedef bool partition_action(const settings *s, const slide_partition *partition, const slide_goal *goal,
                              slide_error *error);

static const command BUILD, AUTO, LIST, INFO, VERIFY, EXPORT, REMOVE;
static const command *const COMMANDS[] = {&BUILD, &AUTO, &LIST, &INFO, &VERIFY, &EXPORT, &REMOVE, NULL};

static suggestion nearest_command(const char *word) {
    suggestion meant = suggestion_for(word);
    for (const command *const *c = COMMANDS + 1; *c; c++) suggestion_offer(&meant, (*c)->name);
    return meant;
}

static bool find(const settings *s, const char *spec, slide_partition *partition, slide_error *error) {
    if (slide_partition_find(s->common.store, spec, s->common.size, &s->common.goal, partition, error))
        return true;
    if (strcmp(spec, AUTO.name) == 0)
        return fail_input(error, "auto is several partitions; `pdbgen list` names them");
    const suggestion meant = nearest_command(spec);
    if (!meant.nearest[0] || !meant.distance || file_exists(spec)) return false;
    error_set(error, SLIDE_ERROR_INPUT, "'%.200s' is not a command or a partition", spec);
    suggestion_append(&meant, "", error);
    return false;
}

static bool rename_to(slide_partition *partition, const char *name, slide_error *error) {
    return (nearest_command(name).distance ||
            fail_input(error, "the name %s already has a meaning; choose another", name)) &&
           slide_partition_rename(partition, name, error);
}

/* Without --goal or --size, a name stands for each partition that is kept under it. */
static bool act_on(const settings *s, const char *spec, partition_action *act, slide_error *error) {
    slide_partition partition, *kept = NULL;
    size_t count = 0, matches = 0;
    bool ok =
        s->common.goal_text || s->common.size_text || slide_store_list(s->common.store, &kept, &count, error);
    for (size_t i = 0; ok && i < count; i++) {
        if (strcmp(kept[i].name, spec) != 0) continue;
        slide_goal goal;
        slide_partition_goal(&kept[i], &goal);
        ok = act(s, &kept[i], &goal, error);
        matches++;
    }
    free(kept);
    return ok &&
           (matches || (find(s, spec, &partition, error) && act(s, &partition, &s->common.goal, error)));
}

static bool act_on_each(const settings *s, operands given, partition_action *act) {
    if (!given.count) return complain_of_usage("name a partition; `pdbgen list` shows those that are kept");
    slide_error error;
    bool ok = true;
    for (int i = 0; i < given.count && !interrupted(); i++)
        if (!act_on(s, given.items[i], act, &error)) ok = complain(&error);
    return ok;
}

static bool read_compression(const char *text, int *level, slide_error *error) {
    char *end = NULL;
    const long number = text ? strtol(text, &end, 10) : 0;
    *level = text && strcasecmp(text, "none") == 0 ? SLIDE_COMPRESS_NONE : (int)number;
    return !text || strcasecmp(text, "none") == 0 || (!*end && number >= 1 && number <= HIGHEST_LEVEL) ||
           fail_input(error, "--compress takes none or a level from 1 to %d, not '%.40s'", HIGHEST_LEVEL,
                      text);
}

static bool is_preset(const char *name) {
    slide_partition preset;
    for (size_t i = 0; slide_preset(i, &preset); i++)
        if (strcmp(preset.name, name) == 0) return true;
    return false;
}

/* Only a colouring can count multi-tile moves, so under that metric the groups that a user has given are
 * colours. */
static bool apply_metric(const settings *s, slide_partition *partition, slide_error *error) {
    if (slide_metric_within(partition->metric, s->common.rules.metric)) return true;
    if (partition->coloured || is_preset(partition->name))
        return fail_input(error,
                          "%s counts single tiles; for --metric multi, draw a colouring or run pdbgen auto",
                          partition->name);
    return slide_partition_colour(partition, s->common.rules.metric, error);
}

static bool build_one(const settings *s, const char *spec, slide_error *error) {
    slide_partition partition;
    slide_table_info tables[SLIDE_MAX_GROUPS];
    slide_board goal;
    slide_build_options options = {.force = s->force, .only = s->only};
    if (!read_compression(s->compress, &options.compression, error) || !find(s, spec, &partition, error) ||
        !apply_metric(s, &partition, error) || (s->name && !rename_to(&partition, s->name, error)) ||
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
    output_begin();
    printf("%s is ready in %s\n", partition.name, cleaned(slide_store_dir(s->common.store)).text);
    output_end();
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

static bool list_presets(const settings *s) {
    slide_partition preset;
    slide_board goal;
    char groups[SLIDE_NAME_BYTES];
    printf("%-12s %-5s %s\n", "preset", "size", "groups, for --goal first");
    for (size_t i = 0; slide_preset(i, &preset); i++) {
        slide_goal_board(&(slide_goal){.kind = SLIDE_GOAL_FIRST}, preset.size, &goal, NULL);
        slide_partition_find(s->common.store, preset.name, preset.size,
                             &(slide_goal){.kind = SLIDE_GOAL_FIRST}, &preset, NULL);
        printf("%-12s %ux%-3u %s\n", preset.name, preset.size.width, preset.size.height,
               slide_partition_format(&preset, &goal, groups));
    }
    return true;
}

static bool run_list(void *context, operands given) {
    const settings *s = context;
    if (given.count) return complain_of_usage("list takes no name; for one partition, see info");
    if (s->presets) return list_presets(s);
    slide_partition *kept = NULL;
    size_t count = 0;
    slide_error error;
    bool ok = slide_store_list(s->common.store, &kept, &count, &error);
    if (count) show_list_header();
    if (ok && !count)
        inform("no tables in %s; `pdbgen list --presets` shows what can be built",
               slide_store_dir(s->common.store));
    for (size_t i = 0; ok && i < count; i++) {
        slide_table_info tables[SLIDE_MAX_GROUPS];
        ok = slide_store_describe(s->common.store, &kept[i], false, tables, &error);
        if (ok) show_list_row(&kept[i], tables);
    }
    free(kept);
    return ok || complain(&error);
}

static bool info(const settings *s, const slide_partition *partition, const slide_goal *goal,
                 slide_error *error) {
    slide_table_info tables[SLIDE_MAX_GROUPS];
    if (!slide_store_describe(s->common.store, partition, true, tables, error)) return false;
    show_info(partition, goal, tables);
    return true;
}

static bool verify(const settings *s, const slide_partition *partition, const slide_goal *goal,
                   slide_error *error) {
    if (!slide_store_verify(s->common.store, partition, s->deep, error)) return false;
    char text[SLIDE_BOARD_TEXT_BYTES];
    output_begin();
    printf("%s, goal %s: ok (%s)\n", partition->name, slide_goal_format(goal, text),
           s->deep ? "every distance recomputed" : "checksums");
    output_end();
    return true;
}

static bool remove_one(const settings *s, const slide_partition *partition, const slide_goal *goal,
                       slide_error *error) {
    uint64_t freed = 0;
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (!slide_store_remove(s->common.store, partition, &freed, error)) return false;
    printf("removed %s on %ux%u, goal %s; freed %s\n", partition->name, partition->size.width,
           partition->size.height, slide_goal_format(goal, text), bytes_text(freed).text);
    return true;
}

static bool run_info(void *s, operands given) { return act_on_each(s, given, info); }
static bool run_verify(void *s, operands given) { return act_on_each(s, given, verify); }
static bool run_remove(void *s, operands given) { return act_on_each(s, given, remove_one); }

static bool export_one(const settings *s, const slide_partition *partition, const slide_goal *goal,
                       slide_error *error) {
    slide_board board;
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (!slide_goal_board(goal, partition->size, &board, error) ||
        !slide_store_export(s->common.store, partition, &board, s->output, error))
        return false;
    output_begin();
    printf("%s, goal %s: exported to %s\n", partition->name, slide_goal_format(goal, text),
           cleaned(s->output).text);
    output_end();
    return true;
}

/* A name of the user's own stands for what is kept under it. A preset's goal does not depend on the folder.
 */
static bool find_export_goal(const settings *s, const char *spec, slide_goal *goal, slide_error *error) {
    slide_partition *kept = NULL, renamed;
    size_t count = 0, matches = 0;
    *goal = s->common.goal;
    if (s->common.goal_text || file_exists(spec) || !slide_partition_rename(&renamed, spec, error))
        return true;
    if (!slide_store_list(s->common.store, &kept, &count, error)) return false;
    for (size_t i = 0; i < count; i++) {
        const bool other_size =
            s->common.size_text && memcmp(&kept[i].size, &s->common.size, sizeof(slide_size)) != 0;
        if (strcmp(kept[i].name, spec) != 0 || other_size || (matches && goal->kind == SLIDE_GOAL_LAST))
            continue;
        slide_partition_goal(&kept[i], goal);
        matches++;
    }
    free(kept);
    return goal->kind == SLIDE_GOAL_LAST || (matches == 1 && goal->kind != SLIDE_GOAL_CUSTOM) ||
           fail_input(error, "%s is kept for a goal of its own, or for several; name it with --goal", spec);
}

static bool check_spared(const char *input, const char *dir, slide_error *error) {
    DIR *folder = input && file_exists(input) ? opendir(dir) : NULL;
    bool spared = true;
    for (const struct dirent *entry; folder && spared && (entry = readdir(folder));)
        spared = fnmatch("*.@(npy|export.json)", entry->d_name, FNM_EXTMATCH) != 0 ||
                 !file_is_same(input, path_of("%s/%s", dir, entry->d_name).text);
    if (folder) closedir(folder);
    return spared || fail_input(error, "the export could overwrite %s, which is an input", input);
}

static bool run_export(void *context, operands given) {
    const settings *s = context;
    if (given.count != 1 || !s->output)
        return complain_of_usage("export takes one partition, and a folder after -o");
    const char *spec = given.items[0];
    slide_partition partition;
    slide_goal goal;
    slide_error error;
    return (check_spared(spec, s->output, &error) && check_spared(s->common.goal_file, s->output, &error) &&
            find_export_goal(s, spec, &goal, &error) &&
            slide_partition_find(s->common.store, spec, s->common.size, &goal, &partition, &error) &&
            export_one(s, &partition, &goal, &error)) ||
           complain(&error);
}

#define AT(field) offsetof(settings, field)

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
static const option LIST_OPTIONS[] = {
    {"presets", 0, OPTION_FLAG, AT(presets), .help = "List the built-in partitions instead"}, {0}};
static const option VERIFY_OPTIONS[] = {
    {"deep", 0, OPTION_FLAG, AT(deep),
     .help = "Also recompute every distance, at a byte of memory for each entry"},
    {0}};
static const option EXPORT_OPTIONS[] = {
    {"output", 'o', OPTION_TEXT, AT(output), "DIR", .help = "The folder for the .npy files"}, {0}};

static const command BUILD = {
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
static const command AUTO = {
    "auto",
    "--size WxH",
    "Builds every table that ida's heuristic auto may use for a size, goal and rules.",
    "pdbgen auto --size 5x5\npdbgen auto --size 4x4 --goal spiral --dry-run\npdbgen auto --size 4x4 --metric "
    "multi\npdbgen auto --size 5x5 --stage row\n",
    NULL,
    {AUTO_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_auto};
static const command LIST = {"list",
                             "",
                             "Lists the partitions that the folder keeps.",
                             "pdbgen list\npdbgen list --presets\n",
                             NULL,
                             {LIST_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
                             run_list};
static const command INFO = {"info",
                             "PARTITION...",
                             "Draws a partition and its tables' histograms.",
                             "pdbgen info 7-8\n",
                             NULL,
                             {BOARD_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
                             run_info};
static const command VERIFY = {"verify",
                               "PARTITION...",
                               "Checks a partition's tables.",
                               "pdbgen verify 7-8\npdbgen verify 6-6-3 --deep\n",
                               NULL,
                               {VERIFY_OPTIONS, BOARD_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
                               run_verify};
static const command EXPORT = {
    "export",
    "PARTITION -o DIR",
    "Writes each group's classic table, a byte for each placement, as a NumPy file.",
    "pdbgen export 6-6-3 -o tables\n",
    "Without --goal, a preset is for the goal last, and a name of your own for the goal that it is kept for. "
    "NAME.export.json records the size, the goal and the groups. A file is named after its tiles, such as "
    "7-8-12.npy. "
    "List the cells of those tiles in that order, "
    "counting cells row by row from 0: "
    "the entry's index is the rank of that list among all such lists in lexicographic order. 255 marks a "
    "placement that cannot occur.",
    {EXPORT_OPTIONS, BOARD_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_export};
static const command REMOVE = {"remove",
                               "NAME...",
                               "Forgets a partition, and deletes the tables that no other kept one needs.",
                               "pdbgen remove mine\n",
                               NULL,
                               {BOARD_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
                               run_remove};

int main(int argc, char **argv) {
    settings s = {0};
    return terminal_exit(tool_main(
        &(tool){"pdbgen", "build pattern databases for sliding-tile puzzles", COMMANDS, NULL, false},
        &s.common, argc, argv));
}
