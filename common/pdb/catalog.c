/* The partitions that a store keeps by name, and what a partition's name on a command line stands for. */
#include "pdb/catalog.h"

#include "base/text.h"
#include "pdb/presets.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *const HEURISTIC_NAMES[] = {"auto", "zero", "hamming", "manhattan", "lc", "wd"};
static const char *const COMMAND_NAMES[] = {"default", "list", "info", "verify", "export", "remove"};

static path record_path(const slide_store *store, const slide_partition *partition) {
    return path_of("%s/%s.%ux%u.%u.partition", store->dir.text, partition->name, partition->size.width,
                   partition->size.height, partition->blank);
}

static bool write_record(const slide_store *store, const slide_partition *partition, slide_error *error) {
    char drawing[DRAWING_BYTES];
    partition_draw(partition, drawing);
    return file_write(record_path(store, partition).text, drawing, strlen(drawing), NULL, error);
}

bool catalog_keep(const slide_store *store, const slide_partition *partition, slide_error *error) {
    slide_partition old;
    if (partition_read_file(record_path(store, partition).text, &old, error)) {
        if (partition_equal(&old, partition)) return true;
        partition_name_by_content(&old);
        if (!write_record(store, &old, error)) return false;
        monitor_notice(&store->monitor, "%s had other groups; they are now kept as %s", partition->name,
                       old.name);
    }
    /* In a shared folder, another user's may have come first, and cannot be replaced. */
    return write_record(store, partition, error) ||
           (partition_read_file(record_path(store, partition).text, &old, &(slide_error){0}) &&
            partition_equal(&old, partition));
}

static int is_record(const struct dirent *entry) {
    return fnmatch("?*.[1-9]*x[1-9]*.[0-9]*.partition", entry->d_name, 0) == 0;
}

static bool read_record(const slide_store *store, const char *file, slide_partition *partition,
                        slide_error *error) {
    if (!partition_read_file(path_of("%s/%s", store->dir.text, file).text, partition, error)) return false;
    size_t length = strlen(file);
    for (unsigned dots = 0; dots < 3;) dots += file[--length] == '.';
    snprintf(partition->name, sizeof partition->name, "%.*s", (int)length, file);
    if (partition_check(partition, error)) return true;
    error_prepend(error, "%s/%s: ", store->dir.text, file);
    return false;
}

bool slide_store_list(const slide_store *store, slide_partition **partitions, size_t *count,
                      slide_error *error) {
    *partitions = NULL;
    *count = 0;
    struct dirent **entries = NULL;
    const int found = scandir(store->dir.text, &entries, is_record, versionsort);
    if (found < 0)
        return errno == ENOENT || errno == ENOTDIR || fail_errno(error, "cannot read %s", store->dir.text);
    *partitions = calloc((size_t)found + 1, sizeof **partitions);
    for (int i = 0; i < found; i++) {
        slide_error damage;
        if (*partitions && read_record(store, entries[i]->d_name, *partitions + *count, &damage))
            ++*count;
        else if (*partitions)
            monitor_notice(&store->monitor, "%s; it is left out, and can be deleted", damage.message);
        free(entries[i]);
    }
    free(entries);
    return *partitions || fail_memory(error);
}

static bool needed(const pattern *p, const slide_partition *partitions, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (unsigned g = 0; g < partitions[i].group_count; g++) {
            const pattern other = projection_of(&partitions[i], g).pattern;
            if (pattern_equal(p, &other)) return true;
        }
    return false;
}

bool slide_store_remove(slide_store *store, const slide_partition *partition, uint64_t *freed_bytes,
                        slide_error *error) {
    *freed_bytes = 0;
    slide_partition *kept = NULL;
    size_t count = 0, others = 0;
    if (!partition_check(partition, error) || !slide_store_list(store, &kept, &count, error)) return false;
    for (size_t i = 0; i < count; i++)
        if (strcmp(kept[i].name, partition->name) != 0 || !partition_equal(&kept[i], partition))
            kept[others++] = kept[i];
    bool ok =
        others < count || fail_input(error, "%s keeps no partition %s", store->dir.text, partition->name);
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const pattern p = projection_of(partition, g).pattern;
        for (unsigned form = 0; ok && form < TABLE_FORMS && !needed(&p, kept, others); form++) {
            const path file = store_path(store, &p, (table_form)form);
            *freed_bytes += file_bytes(file.text);
            ok = file_remove(file.text, error);
        }
    }
    free(kept);
    return ok && file_remove(record_path(store, partition).text, error);
}

static bool among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, names[i]) == 0) return true;
    return false;
}

bool slide_partition_rename(slide_partition *partition, const char *name, slide_error *error) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || (length && name[length] && strchr("-_.+", name[length])))
        length++;
    if (!length || name[length] || length >= sizeof partition->name)
        return fail_input(error,
                          "a name starts with a letter or digit, and has up to %d of those and - _ . +",
                          SLIDE_NAME_BYTES - 1);
    slide_partition preset;
    if (preset_named(name, &preset) || partition_is_typed(name) ||
        among(name, HEURISTIC_NAMES, COUNT_OF(HEURISTIC_NAMES)) ||
        among(name, COMMAND_NAMES, COUNT_OF(COMMAND_NAMES)))
        return fail_input(error, "the name %s already has a meaning; choose another", name);
    memcpy(partition->name, name, length + 1);
    return true;
}

static bool read_named_file(const char *file, slide_partition *partition, slide_error *error) {
    if (fnmatch("*.pdb", file, 0) == 0 || fnmatch("*.pdb.zst", file, 0) == 0)
        return fail_input(error, "%.200s is one table; name its partition, as `pdbgen list` shows it", file);
    if (!partition_read_file(file, partition, error)) return false;
    path stem = path_of("%s", basename(file));
    char *dot = strrchr(stem.text, '.');
    if (dot) *dot = 0;
    if (!slide_partition_rename(partition, stem.text, error)) partition_name_by_content(partition);
    return true;
}

/* The tiles of a name such as "4-4-4-3", and those groups as they could be typed; 0 for another name. */
static unsigned read_group_sizes(const char *name, char typed[SLIDE_NAME_BYTES]) {
    unsigned tiles = 0;
    for (typed[0] = 0; *name >= '1' && *name <= '0' + SLIDE_MAX_GROUP_TILES && tiles < SLIDE_MAX_TABLE_CELLS;
         name += 2) {
        const unsigned last = tiles + (unsigned)(*name - '0');
        text_append(typed, SLIDE_NAME_BYTES, last > tiles + 1 ? "%s%u-%u" : "%s%u", tiles ? "/" : "",
                    tiles + 1, last);
        tiles = last;
        if (name[1] != '-') return name[1] ? 0 : tiles;
    }
    return 0;
}

static bool refuse_name(const char *name, suggestion meant, slide_error *error) {
    static const char *const synonyms[][2] = {{"misplaced", "hamming"},   {"taxicab", "manhattan"},
                                              {"md", "manhattan"},        {"linear-conflict", "lc"},
                                              {"conflict", "lc"},         {"walking", "wd"},
                                              {"walking-distance", "wd"}, {"dijkstra", "zero"},
                                              {"none", "zero"},           {"pdb", "default"}};
    char typed[SLIDE_NAME_BYTES];
    const unsigned tiles = read_group_sizes(name, typed);
    error_set(error, SLIDE_ERROR_INPUT, "'%.200s' is not a heuristic, a preset, a kept partition or a file",
              name);
    if (tiles && strchr(name, '-')) {
        error_append(error, "; the sizes of groups do not say which tiles they have, so type those, as in %s",
                     typed);
        return false;
    }
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++) suggestion_offer(&meant, PRESET_FILES[i].name);
    for (size_t i = 0; i < COUNT_OF(HEURISTIC_NAMES); i++) suggestion_offer(&meant, HEURISTIC_NAMES[i]);
    for (size_t i = 0; i < COUNT_OF(COMMAND_NAMES); i++) suggestion_offer(&meant, COMMAND_NAMES[i]);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        suggestion_offer_as(&meant, synonyms[i][0], synonyms[i][1]);
    if (strcmp(meant.nearest, name) != 0) suggestion_append(&meant, "", error);
    if (!meant.nearest[0])
        error_append(error, "; the heuristics are auto, zero, hamming, manhattan, lc and wd");
    return false;
}

/* Takes the file of this name, else the kept partition of this name that suits the goal best. */
static bool find_kept(const slide_store *store, const char *name, const slide_board *goal,
                      slide_partition *partition, slide_error *error) {
    if (file_exists(name) && read_named_file(name, partition, error))
        return true; /* it may have been edited */
    slide_partition *kept = NULL;
    size_t count = 0;
    if (!slide_store_list(store, &kept, &count, error)) return false;
    suggestion meant = suggestion_for(name);
    unsigned best = 0;
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&meant, kept[i].name);
        const bool same_size = size_equal(kept[i].size, goal->size);
        const unsigned fit = 1U + same_size + (same_size && kept[i].blank == board_blank(goal));
        if (strcmp(kept[i].name, name) == 0 && fit > best) {
            best = fit;
            *partition = kept[i];
        }
    }
    free(kept);
    if (best) return true;
    return file_exists(name) ? read_named_file(name, partition, error) : refuse_name(name, meant, error);
}

bool catalog_knows(const slide_store *store, const char *spec, slide_error *error) {
    slide_partition partition;
    return strcasecmp(spec, "default") == 0 || partition_is_typed(spec) || preset_named(spec, &partition) ||
           find_kept(store, spec, &(slide_board){0}, &partition, error);
}

bool slide_partition_find(const slide_store *store, const char *spec, slide_size size, const slide_goal *goal,
                          slide_partition *partition, slide_error *error) {
    if (!size.width && goal->kind == SLIDE_GOAL_CUSTOM) size = goal->custom.size;
    slide_board target = {0};
    if (size.width && !(partition_size_check(size, error) && slide_goal_board(goal, size, &target, error)))
        return false;
    const bool by_default = strcasecmp(spec, "default") == 0;
    if ((by_default || partition_is_typed(spec)) && !size.width)
        return fail_input(error, "'%.200s' does not tell the board's size; name it with --size", spec);
    if (partition_is_typed(spec)) return partition_read_typed(spec, &target, partition, error);
    if (by_default) preset_ranked(size, 1, partition);
    if (!by_default && !preset_named(spec, partition) && !find_kept(store, spec, &target, partition, error))
        return false;
    if (!size.width && !slide_goal_board(goal, partition->size, &target, error)) return false;
    return partition_fit(partition, target.size, board_blank(&target), error);
}

static void append_shell_word(slide_error *error, const char *word) {
    size_t plain = 0;
    while (isalnum((unsigned char)word[plain]) || (word[plain] && strchr("-_./,+", word[plain]))) plain++;
    const char *quote = word[plain] ? "'" : "";
    error_append(error, " %s", quote);
    for (; *word; word++) *word == '\'' ? error_append(error, "'\\''") : error_append(error, "%c", *word);
    error_append(error, "%s", quote);
}

void catalog_advise(const slide_store *store, const slide_partition *partition, const pattern *damaged,
                    slide_error *error) {
    slide_goal goal;
    slide_partition_goal(partition, &goal);
    slide_board target;
    slide_partition named;
    slide_error unused;
    slide_goal_board(&goal, partition->size, &target, &unused);
    const bool by_name =
        slide_partition_find(store, partition->name, partition->size, &goal, &named, &unused) &&
        partition_equal(&named, partition);
    char text[SLIDE_BOARD_TEXT_BYTES];
    error_append(error, "; %s it with: pdbgen %s --size %ux%u --goal", damaged ? "rebuild" : "build",
                 by_name ? partition->name : slide_partition_format(partition, &target, text),
                 partition->size.width, partition->size.height);
    append_shell_word(error, slide_goal_format(&goal, text));
    if (damaged) error_append(error, " --force --only %s", pattern_name(damaged).text);
    error_append(error, " --dir");
    append_shell_word(error, store->dir.text);
}
