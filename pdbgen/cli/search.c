/* `pdbgen search`: looking for a good partition. */
#include "base/output.h"
#include "base/text.h"
#include "cli/advice.h"
#include "settings.h"
#include "show.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const settings *settings;
    slide_partition announced;
    bool begun;
} session;

static const char *groups_of(const settings *s, const slide_partition *partition,
                             char text[SLIDE_NAME_BYTES]) {
    slide_board goal;
    slide_goal_board(&s->common.goal, partition->size, &goal, NULL);
    return slide_partition_format(partition, &goal, text);
}

static void show_search(void *context, const slide_partition_findings *f) {
    session *run = context;
    char groups[SLIDE_NAME_BYTES];
    groups_of(run->settings, &f->best.partition, groups);
    if (!run->begun)
        inform("starting from %s; Ctrl-C ends the search with its best so far", groups);
    else if (memcmp(run->announced.groups, f->best.partition.groups, sizeof run->announced.groups) != 0)
        inform("after %s: %s needs %.0f%% of the nodes", seconds_text(f->seconds).text, groups,
               100 * f->best.nodes);
    run->begun = true;
    run->announced = f->best.partition;
    if (f->tried > 1)
        show_progress("%" PRIu64 " partitions tried in %s; the best needs %.0f%% of the nodes", f->tried,
                      seconds_text(f->seconds).text, 100 * f->best.nodes);
}

static void print_score(const settings *s, const char *role, const slide_partition_score *score) {
    char groups[SLIDE_NAME_BYTES];
    printf("%-6s %8.2f %9.1f%% %7.1f%% +-%4.1f  %s\n", role, score->mean_estimate, 100 * score->nodes,
           100 * score->typical_nodes, 100 * score->typical_error, groups_of(s, &score->partition, groups));
}

static void print_findings(const settings *s, const slide_partition_findings *f) {
    slide_board goal;
    slide_goal_board(&s->common.goal, f->best.partition.size, &goal, NULL);
    printf("%" PRIu64 " partition%s tried on %u random boards in %s%s. The best:\n\n", f->tried,
           f->tried == 1 ? "" : "s", f->tuning_boards, seconds_text(f->seconds).text,
           f->exhausted ? ", and then no new one was found" : "");
    show_drawing(&f->best.partition, &goal);
    printf("\nSampled on %u other boards, which it was not tuned on:\n\n", f->unseen_boards);
    printf("%-6s %8s %10s %15s  %s\n", "", "estimate", "all nodes", "typical board", "groups");
    print_score(s, "start", &f->start);
    print_score(s, "best", &f->best);
    if (f->best.typical_nodes + 2 * f->best.typical_error >= 1)
        puts("\nThat is no clear gain. A longer search has more boards, and tries more partitions.");
    putchar('\n');
}

/* The signal that ended the search does not stop this, though another does. */
static bool keep(const settings *s, slide_partition *best, const slide_build_options *options,
                 slide_error *error) {
    forget_interruption();
    if (!rename_partition(best, s->name, error) || !slide_store_build(s->common.store, best, options, error))
        return false;
    show_ready(s->common.store, best);
    return true;
}

static void advise_on_keeping(const settings *s, const slide_partition *best) {
    char groups[SLIDE_NAME_BYTES], goal[SLIDE_BOARD_TEXT_BYTES], words[2 * SLIDE_BOARD_TEXT_BYTES] = "";
    append_shell_word(words, sizeof words, slide_goal_format(&s->common.goal, goal));
    inform("nothing is kept without --name; to keep it: pdbgen %s --size %ux%u --goal%s --name NAME",
           groups_of(s, best, groups), best->size.width, best->size.height, words);
}

/* So that a long search is not made in vain. */
static bool check_keeping(const settings *s, slide_error *error) {
    const char *dir = slide_store_dir(s->common.store);
    return rename_partition(&(slide_partition){0}, s->name, error) && folder_create(dir, error) &&
           file_check_writable(path_of("%s/%s.partition", dir, s->name).text, error);
}

static bool run_search(void *context, operands given) {
    settings *s = context;
    if (given.count != 1)
        return complain_of_usage(
            "search takes the sizes of the groups, such as 6-6-3, or a partition to start from");
    if (s->compress && !s->name) return complain_of_usage("--compress needs --name");
    slide_build_options build = {0};
    slide_partition_findings f;
    slide_error error;
    session run = {.settings = s};
    const slide_partition_search_options options = {s->time_limit, s->seed, s->no_reflect, show_search,
                                                    .context = &run};
    if (!read_compression(s->compress, &build.compression, &error) ||
        (s->name && !check_keeping(s, &error)) || !find_goal_of(s, given.items[0], &s->common.goal, &error) ||
        !slide_partition_search(s->common.store, given.items[0], s->common.size, &s->common.goal, &options,
                                &f, &error))
        return complain(&error);
    if (!f.tried)
        return complain_with(EXIT_STOPPED, "%s before the first partition was scored, so nothing is kept",
                             interrupted() ? "interrupted" : "--time-limit ran out");
    output_begin();
    print_findings(s, &f);
    output_end();
    if (interrupted()) complain_with(EXIT_STOPPED, "interrupted; that is the best so far");
    if (!s->name) advise_on_keeping(s, &f.best.partition);
    return !s->name || keep(s, &f.best.partition, &build, &error) || complain(&error);
}

static const option SEARCH_OPTIONS[] = {
    {"name", 0, OPTION_TEXT, AT(name), "NAME",
     .help = "Build the best and keep it under this name, for ida -H NAME"},
    {"time-limit", 0, OPTION_REAL, AT(time_limit), "S", "Seconds for the search (default 60)", 0.001, 1e9},
    {"seed", 0, OPTION_COUNT, AT(seed), "N", "Other boards and other choices (default 0)", 0, 1e19},
    {"no-reflect", 0, OPTION_FLAG, AT(no_reflect), .help = "Score partitions without the reflected look-up"},
    {"compress", 0, OPTION_TEXT, AT(compress), "none|LEVEL", .help = "As for a build"},
    {0}};

const command SEARCH = {
    "search",
    "SIZES|PARTITION",
    "Looks for the partition with these group sizes that makes IDA* generate the fewest nodes.",
    "pdbgen search 6-6-3 --size 4x4 --name best\n"
    "pdbgen search 5-5-4 --size 5x3 --goal spiral --time-limit 10\n"
    "pdbgen search best --time-limit 600 --name better\n",
    "It swaps tiles between groups, and scores each partition by sampling its searches of random boards. It "
    "starts from the partition that is named, or else from compact groups. Its trial tables stay in memory.",
    {SEARCH_OPTIONS, BOARD_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
    run_search};
