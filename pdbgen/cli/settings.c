/* How pdbgen's commands read the names of partitions, and the options that they share. */
#include "settings.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { HIGHEST_LEVEL = 19 };

const command *const COMMANDS[] = {&BUILD,  &AUTO,   &SEARCH, &LIST,  &INFO,
                                   &VERIFY, &EXPORT, &REMOVE, &CLEAN, NULL};

static suggestion nearest_command(const char *word) {
    suggestion meant = suggestion_for(word);
    for (const command *const *c = COMMANDS + 1; *c; c++) suggestion_offer(&meant, (*c)->name);
    return meant;
}

bool find_partition(const settings *s, const char *spec, slide_partition *partition, slide_error *error) {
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

bool rename_partition(slide_partition *partition, const char *name, slide_error *error) {
    return (nearest_command(name).distance ||
            fail_input(error, "the name %s already has a meaning; choose another", name)) &&
           slide_partition_rename(partition, name, error);
}

bool read_compression(const char *text, int *level, slide_error *error) {
    char *end = NULL;
    const long number = text ? strtol(text, &end, 10) : 0;
    *level = text && strcasecmp(text, "none") == 0 ? SLIDE_COMPRESS_NONE : (int)number;
    return !text || strcasecmp(text, "none") == 0 || (!*end && number >= 1 && number <= HIGHEST_LEVEL) ||
           fail_input(error, "--compress takes none or a level from 1 to %d, not '%.40s'", HIGHEST_LEVEL,
                      text);
}

bool find_goal_of(const settings *s, const char *spec, slide_goal *goal, slide_error *error) {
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
