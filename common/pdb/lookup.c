/* What the name of a partition stands for: a preset, typed groups, a file, or one that a store keeps. */
#include "pdb/lookup.h"

#include "base/arguments.h"
#include "pdb/presets.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

static bool is_default(const char *spec) { return strcasecmp(spec, "default") == 0; }
static lookup_outcome found_if(bool ok) { return ok ? LOOKUP_FOUND : LOOKUP_FAILED; }

bool partition_name_check(const char *name, slide_error *error) {
    size_t length = 0;
    while (ascii_letter(name[length]) || ascii_digit(name[length]) ||
           (length && name[length] && strchr("-_.+", name[length])))
        length++;
    if (!length || name[length] || length >= SLIDE_NAME_BYTES)
        return fail_input(error,
                          "a name starts with a letter or digit, and has up to %d of those and - _ . +",
                          SLIDE_NAME_BYTES - 1);
    slide_partition preset;
    return !(preset_named(name, &preset) || partition_is_typed(name) || is_default(name)) ||
           fail_name_taken(error, name);
}

bool slide_partition_colour(slide_partition *partition, slide_metric metric, slide_error *error) {
    REQUIRE_ARGUMENTS(false, partition);
    slide_partition colouring = *partition;
    colouring.coloured = true;
    colouring.metric = metric;
    slide_partition unnamed = *partition;
    if (!partition_check(partition, error)) return false;
    if (partition->coloured || preset_named(partition->name, &(slide_partition){0}))
        return fail_input(error,
                          "%s counts %s; for `metric` %s, draw a colouring or build the tables of auto",
                          partition->name, partition->metric ? "multi-tile moves" : "single tiles",
                          metric ? "multi" : "single");
    if (!partition_check(&colouring, error)) return false;
    partition_name_by_content(&unnamed);
    if (strcmp(unnamed.name, partition->name) == 0) partition_name_by_content(&colouring);
    *partition = colouring;
    return true;
}

static bool read_named_file(const char *file, slide_partition *partition, slide_error *error) {
    if (fnmatch("*.pdb", file, 0) == 0 || fnmatch("*.pdb.zst", file, 0) == 0)
        return fail_input(error, "%.200s is one table; name its partition", file);
    if (!partition_read_file(file, partition, error)) return false;
    path stem = path_of("%s", basename(file));
    char *dot = strrchr(stem.text, '.');
    if (dot) *dot = 0;
    if (partition_name_check(stem.text, error))
        text_append(partition->name, sizeof partition->name, "%s", stem.text);
    else
        partition_name_by_content(partition);
    return true;
}

static bool read_drawn(const char *spec, slide_partition *partition, slide_error *error) {
    if (!partition_read_drawing(spec, strlen(spec), partition, error))
        return error_prepend(error, "in the colouring, "), false;
    partition_name_by_content(partition);
    return true;
}

/* Takes the file of this name, else the kept partition of this name that suits the goal best. */
static lookup_outcome find_kept(const slide_store *store, const char *name, const slide_board *goal,
                                slide_partition *partition, suggestion *meant, slide_error *error) {
    if (partition_is_drawn(name)) return found_if(read_drawn(name, partition, error));
    if (file_exists(name) && read_named_file(name, partition, error))
        return LOOKUP_FOUND; /* it may have been edited */
    slide_partition *kept = NULL;
    size_t count = 0;
    if (!slide_store_list(store, &kept, &count, error)) return LOOKUP_FAILED;
    unsigned best = 0;
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(meant, kept[i].name);
        const bool same_size = size_equal(kept[i].size, goal->size);
        const unsigned fit = 1U + same_size + (same_size && kept[i].blank == board_blank(goal));
        if (strcmp(kept[i].name, name) == 0 && fit > best) {
            best = fit;
            *partition = kept[i];
        }
    }
    free(kept);
    if (best || file_exists(name)) return found_if(best || read_named_file(name, partition, error));
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++) suggestion_offer(meant, PRESET_FILES[i].name);
    suggestion_offer(meant, "default");
    suggestion_offer_as(meant, "pdb", "default");
    return LOOKUP_UNKNOWN;
}

lookup_outcome partition_lookup_any(const slide_store *store, const char *spec, slide_partition *partition,
                                    suggestion *meant, slide_error *error) {
    *partition = (slide_partition){0};
    if (is_default(spec) || partition_is_typed(spec) || preset_named(spec, partition)) return LOOKUP_FOUND;
    return find_kept(store, spec, &(slide_board){0}, partition, meant, error);
}

lookup_outcome partition_lookup(const slide_store *store, const char *spec, slide_size size,
                                const slide_goal *goal, slide_partition *partition, suggestion *meant,
                                slide_error *error) {
    if (!size.width && goal->kind >= SLIDE_GOAL_CUSTOM) size = goal->custom.size;
    slide_board target = {0};
    if (size.width && !(partition_size_check(size, error) && slide_goal_board(goal, size, &target, error)))
        return LOOKUP_FAILED;
    if ((is_default(spec) || partition_is_typed(spec)) && !size.width)
        return found_if(
            fail_input(error, "'%.200s' does not tell the board's size; name it with `size`", spec));
    if (partition_is_typed(spec)) return found_if(partition_read_typed(spec, &target, partition, error));
    const lookup_outcome outcome =
        (is_default(spec) ? preset_default(size, partition) : preset_named(spec, partition))
            ? LOOKUP_FOUND
            : find_kept(store, spec, &target, partition, meant, error);
    if (outcome != LOOKUP_FOUND) return outcome;
    return found_if((size.width || slide_goal_board(goal, partition->size, &target, error)) &&
                    partition_fit(partition, target.size, board_blank(&target), error) &&
                    partition_check(partition, error));
}

void set_remedy(const slide_store *store, const slide_partition *partition, const pattern *damaged,
                slide_error *error) {
    slide_goal goal;
    slide_partition_goal(partition, &goal);
    slide_board target;
    slide_goal_board(&goal, partition->size, &target, NULL);
    slide_partition named;
    suggestion unused = suggestion_for("");
    const bool by_name = partition_lookup(store, partition->name, partition->size, &goal, &named, &unused,
                                          &(slide_error){0}) == LOOKUP_FOUND &&
                         partition_equal(&named, partition);
    char text[SLIDE_BOARD_TEXT_BYTES];
    error->remedy = damaged ? SLIDE_REBUILD_TABLE : SLIDE_BUILD_TABLES;
    snprintf(error->partition, sizeof error->partition, "%s",
             by_name ? partition->name : slide_partition_format(partition, &target, text));
    snprintf(error->size, sizeof error->size, "%ux%u", partition->size.width, partition->size.height);
    snprintf(error->goal, sizeof error->goal, "%s", slide_goal_format(&goal, text));
    snprintf(error->table, sizeof error->table, "%s", damaged ? pattern_name(damaged).text : "");
}

void blame_table(const slide_store *store, const slide_partition *partition, const pattern *wrong,
                 slide_error *error) {
    error_set(error, SLIDE_ERROR_STORED, "the table %s is wrong", pattern_name(wrong).text);
    set_remedy(store, partition, wrong, error);
}
