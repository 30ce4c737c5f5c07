/* What the names of heuristics and partitions stand for. The two share one space of names. */
#include "heuristic/names.h"

#include "base/arguments.h"
#include "heuristic/kinds/additive_pdb.h"
#include "pdb/lookup.h"
#include "pdb/partition.h"

#include <strings.h>

#define AUTO "auto"
#define LIST_KIND(kind) &(kind),
static const heuristic_kind *const KINDS[] = {EACH_KIND(LIST_KIND)};

bool slide_heuristic(size_t index, const char **name, const char **summary) {
    if (index >= KIND_COUNT) return false;
    if (name) *name = KINDS[index]->name;
    if (summary) *summary = KINDS[index]->summary;
    return true;
}

/* KIND_COUNT if there is none. */
static size_t kind_named(const char *name) {
    size_t i = 0;
    while (i < KIND_COUNT && strcasecmp(name, KINDS[i]->name) != 0) i++;
    return i;
}

static bool names_heuristic(const char *name) {
    return kind_named(name) < KIND_COUNT || strcasecmp(name, AUTO) == 0;
}

/* Writes a name such as "4-4-4-3" as groups that could be typed. False for any other name. */
static bool read_group_sizes(const char *name, char typed[SLIDE_NAME_BYTES]) {
    typed[0] = 0;
    for (unsigned tiles = 0;
         *name >= '1' && *name <= '0' + SLIDE_MAX_GROUP_TILES && tiles < SLIDE_MAX_TABLE_CELLS; name += 2) {
        const unsigned last = tiles + (unsigned)(*name - '0');
        text_append(typed, SLIDE_NAME_BYTES, last > tiles + 1 ? "%s%u-%u" : "%s%u", tiles ? "/" : "",
                    tiles + 1, last);
        if (name[1] != '-') return tiles && !name[1];
        tiles = last;
    }
    return false;
}

static bool refuse_name(const char *name, suggestion meant, slide_error *error) {
    char typed[SLIDE_NAME_BYTES];
    error_set(error, SLIDE_ERROR_INPUT, "'%.200s' is not a heuristic, a preset, a kept partition or a file",
              name);
    if (read_group_sizes(name, typed)) {
        error_append(error, "; the sizes of groups do not say which tiles they have, so type those, as in %s",
                     typed);
        return false;
    }
    suggestion_offer(&meant, AUTO);
    for (const heuristic_kind *const *kind = KINDS; kind < KINDS + KIND_COUNT; kind++) {
        suggestion_offer(&meant, (*kind)->name);
        for (size_t i = 0; i < COUNT_OF((*kind)->synonyms) && (*kind)->synonyms[i]; i++)
            suggestion_offer_as(&meant, (*kind)->synonyms[i], (*kind)->name);
    }
    if (strcmp(meant.nearest, name) != 0) suggestion_append(&meant, "", error);
    for (size_t i = 0; !meant.nearest[0] && i < KIND_COUNT; i++)
        error_append(error, "%s%s",
                     !i                   ? "; the heuristics are " AUTO ", "
                     : i + 1 < KIND_COUNT ? ", "
                                          : " and ",
                     KINDS[i]->name);
    return false;
}

bool slide_partition_find(const slide_store *store, const char *spec, slide_size size, const slide_goal *goal,
                          slide_partition *partition, slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, spec, partition);
    suggestion meant = suggestion_for(spec);
    const lookup_outcome outcome =
        partition_lookup(store, spec, size, goal ? goal : &(slide_goal){0}, partition, &meant, error);
    if (outcome == LOOKUP_FOUND && names_heuristic(partition->name)) partition_name_by_content(partition);
    return outcome == LOOKUP_UNKNOWN ? refuse_name(spec, meant, error) : outcome == LOOKUP_FOUND;
}

bool slide_partition_rename(slide_partition *partition, const char *name, slide_error *error) {
    REQUIRE_ARGUMENTS(false, partition, name);
    if (names_heuristic(name)) return fail_name_taken(error, name);
    if (!partition_name_check(name, error)) return false;
    memmove(partition->name, name, strlen(name) + 1);
    return true;
}

/* Typed groups have commas of their own, so a run of parts that are only tiles stays together. A semicolon
 * ends it. */
static bool only_tiles(const char *part) {
    const size_t length = strcspn(part, ",;");
    return length && strspn(part, "0123456789/- ") >= length &&
           (memchr(part, '/', length) || !memchr(part, '-', length));
}

static char *end_of_part(char *part) { return part + strcspn(part, only_tiles(part) ? ",;" : ","); }

/* Cuts the next name off the list, and moves `rest` past it, to NULL after the last. */
static const char *next_name(char **rest) {
    char *name = *rest + strspn(*rest, " "), *end = end_of_part(name);
    while (*end == ',' && only_tiles(name) && only_tiles(end + 1)) end = end_of_part(end + 1);
    *rest = *end ? end + 1 : NULL;
    while (end > name && end[-1] == ' ') end--;
    *end = 0;
    return name;
}

bool refuse_inadmissible(const char *name, const rules *r, slide_error *error) {
    error_set(error, SLIDE_ERROR_INPUT,
              "%.200s can overestimate %s, and so would not give optimal solutions; take " AUTO, name,
              r->metric == SLIDE_MULTI_TILE
                  ? r->partial ? "multi-tile moves to this goal" : "multi-tile moves"
                  : "the moves to this goal");
    for (const heuristic_kind *const *kind = KINDS; kind < KINDS + KIND_COUNT; kind++)
        if (kind_under(*kind, r)) error_append(error, ", %s", (*kind)->name);
    error_append(error, " or a colouring that serves it");
    return false;
}

static bool add_partition(const slide_store *store, const char *name, const rules *r, heuristic_names *names,
                          slide_error *error) {
    if (!*name) return fail_input(error, "a heuristic's name is empty");
    if (names->partition_count == MAX_PARTITIONS)
        return fail_input(error, "the limit is %d partitions", MAX_PARTITIONS);
    names->partitions[names->partition_count++] = name;
    suggestion meant = suggestion_for(name);
    slide_partition partition;
    const lookup_outcome outcome = partition_lookup_any(store, name, &partition, &meant, error);
    if (outcome != LOOKUP_FOUND) return outcome == LOOKUP_UNKNOWN && refuse_name(name, meant, error);
    names->has_additive |= !partition.coloured;
    return slide_metric_within(partition.metric, r->metric) || refuse_inadmissible(name, r, error);
}

static void drop_dominated(const heuristic_kind *by, bool named[KIND_COUNT]) {
    for (by = by->dominates; by; by = by->dominates) named[kind_named(by->name)] = false;
}

bool heuristic_names_parse(const slide_store *store, const char *text, slide_metric metric,
                           heuristic_names *names, slide_error *error) {
    *names = (heuristic_names){.text = strdup(text)};
    if (!names->text) return fail_memory(error);
    bool named[KIND_COUNT] = {false};
    const rules r = {.metric = metric};
    for (char *rest = names->text; rest;) {
        const char *name = next_name(&rest);
        if (strcasecmp(name, AUTO) == 0)
            names->automatic = true;
        else if (kind_named(name) < KIND_COUNT && !kind_under(KINDS[kind_named(name)], &r))
            return refuse_inadmissible(name, &r, error);
        else if (kind_named(name) < KIND_COUNT)
            named[kind_named(name)] = true;
        else if (!add_partition(store, name, &r, names, error))
            return false;
    }
    if (names->has_additive) drop_dominated(&ADDITIVE_PDB, named);
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (named[i]) drop_dominated(KINDS[i], named);
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (named[i]) names->kinds[names->kind_count++] = KINDS[i];
    return !names->automatic || !(names->kind_count || names->partition_count) ||
           fail_input(error, "auto chooses its own heuristics and cannot be combined with others");
}
