/* `pdbgen info`, `verify` and `remove`, which act on each partition that is named. */
#include "base/text.h"
#include "settings.h"
#include "show.h"

#include <stdlib.h>
#include <string.h>

typedef bool partition_action(const settings *s, const slide_partition *partition, const slide_goal *goal,
                              slide_error *error);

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
    return ok && (matches ||
                  (find_partition(s, spec, &partition, error) && act(s, &partition, &s->common.goal, error)));
}

static bool act_on_each(const settings *s, operands given, partition_action *act) {
    if (!given.count) return complain_of_usage("name a partition; `pdbgen list` shows those that are kept");
    slide_error error;
    bool ok = true;
    for (int i = 0; i < given.count && !interrupted(); i++)
        if (!act_on(s, given.items[i], act, &error)) ok = complain(&error);
    return ok;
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

static const option VERIFY_OPTIONS[] = {
    {"deep", 0, OPTION_FLAG, AT(deep),
     .help = "Also recompute every distance, at a byte of memory for each entry"},
    {0}};

const command INFO = {"info",
                      "PARTITION...",
                      "Draws a partition and its tables' histograms.",
                      "pdbgen info 7-8\n",
                      NULL,
                      {BOARD_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
                      run_info};
const command VERIFY = {"verify",
                        "PARTITION...",
                        "Checks a partition's tables.",
                        "pdbgen verify 7-8\npdbgen verify 6-6-3 --deep\n",
                        NULL,
                        {VERIFY_OPTIONS, BOARD_OPTIONS, STORE_OPTIONS, MACHINE_OPTIONS, VOICE_OPTIONS},
                        run_verify};
const command REMOVE = {"remove",
                        "NAME...",
                        "Forgets a partition, and deletes the tables that no other kept one needs.",
                        "pdbgen remove mine\n",
                        NULL,
                        {BOARD_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
                        run_remove};
