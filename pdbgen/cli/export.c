/* `pdbgen export`: tables for other programs. */
#include "base/file.h"
#include "base/text.h"
#include "settings.h"

#include <dirent.h>
#include <fnmatch.h>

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
            find_goal_of(s, spec, &goal, &error) &&
            slide_partition_find(s->common.store, spec, s->common.size, &goal, &partition, &error) &&
            export_one(s, &partition, &goal, &error)) ||
           complain(&error);
}

static const option EXPORT_OPTIONS[] = {
    {"output", 'o', OPTION_TEXT, AT(output), "DIR", .help = "The folder for the .npy files"}, {0}};

const command EXPORT = {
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
