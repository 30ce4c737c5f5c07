/* Writing classic tables as NumPy files, for other people's solvers. docs/tables.md gives the index. */
#include "base/arguments.h"
#include "base/bytes.h"
#include "base/pages.h"
#include "base/text.h"
#include "builder/build.h"
#include "pdb/partition.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/param.h>

#define DESCRIPTION_ENDING ".export.json"

enum { NPY_HEADER_BYTES = 128, NPY_PREAMBLE_BYTES = 10, CHUNK = 1 << 24, RUN = 1 << 14 };

/* The exported index lists the cells of the group's tiles, in ascending order of tile, lexicographically. */
typedef struct {
    const classic_table *classic;
    const projection *projected;
    uint8_t table_tile[SLIDE_MAX_GROUP_TILES]; /* which of the table's tiles each exported one is */
} exporter;

/* Writes the entries from `index` on, an odometer in which digit i counts the free cells before tile i. */
static void fill_run(const exporter *e, size_t index, size_t count, uint8_t *out) {
    const layout *l = e->classic->layout;
    const unsigned cells = slide_cells(l->size);
    unsigned digits[SLIDE_MAX_GROUP_TILES] = {0};
    for (unsigned i = l->tiles; i--; index /= cells - i) digits[i] = (unsigned)(index % (cells - i));
    uint32_t unused[SLIDE_MAX_GROUP_TILES + 1] = {UINT32_MAX};
    uint8_t places[SLIDE_MAX_GROUP_TILES] = {0};
    for (unsigned changed = 0; count--;) {
        for (unsigned i = changed; i < l->tiles; i++) {
            uint32_t rest = unused[i];
            for (unsigned skipped = 0; skipped < digits[i]; skipped++) rest &= rest - 1;
            unused[i + 1] = unused[i] ^ bit(lowest_bit(rest));
            places[e->table_tile[i]] = e->projected->place[lowest_bit(rest)];
        }
        *out++ = (uint8_t)classic_distance(e->classic, layout_index(l, places, 0));
        for (changed = l->tiles - 1; ++digits[changed] == cells - changed && changed; changed--)
            digits[changed] = 0;
    }
}

typedef struct {
    const exporter *exporter;
    size_t start, count;
    uint8_t *bytes;
} export_chunk;

static uint64_t fill_task(const void *context, size_t task) {
    const export_chunk *c = context;
    fill_run(c->exporter, c->start + task * RUN, MIN(RUN, c->count - task * RUN), c->bytes + task * RUN);
    return 0;
}

static bool write_entries(store_call *call, const exporter *e, output_file *file, slide_error *error) {
    const size_t entries = classic_bytes(e->classic->layout);
    uint8_t *chunk = malloc(CHUNK);
    if (!chunk) return fail_memory(error);
    char header[NPY_HEADER_BYTES + 1] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER_BYTES - NPY_PREAMBLE_BYTES, 0};
    char fields[NPY_HEADER_BYTES - NPY_PREAMBLE_BYTES];
    snprintf(fields, sizeof fields, "{'descr': '|u1', 'fortran_order': False, 'shape': (%zu,), }", entries);
    snprintf(header + NPY_PREAMBLE_BYTES, sizeof fields + 1, "%-*s\n", (int)sizeof fields - 1, fields);
    bool ok = output_write(file, header, NPY_HEADER_BYTES, error);
    for (size_t start = 0; ok && start < entries; start += CHUNK) {
        const size_t count = MIN(CHUNK, entries - start);
        team_loop(&call->team, howmany(count, RUN), fill_task, &(export_chunk){e, start, count, chunk});
        ok = observer_cancelled(&call->observer) ? fail_cancelled(error)
                                                 : output_write(file, chunk, count, error);
    }
    free(chunk);
    return ok;
}

/* The group's tiles in ascending order, as a list of numbers and as its file's name. */
static json_t *describe_group(const projection *projected, const slide_board *goal,
                              uint8_t table_tile[SLIDE_MAX_GROUP_TILES]) {
    char name[SLIDE_NAME_BYTES] = "";
    json_t *tiles = json_array();
    for (unsigned tile = 1, count = 0; tile < slide_cells(goal->size); tile++)
        for (uint8_t i = 0; i < projected->tile_count; i++)
            if (goal->tiles[projected->tiles[i]] == tile) {
                text_append(name, sizeof name, "%s%u", count ? "-" : "", tile);
                json_array_append_new(tiles, json_integer(tile));
                table_tile[count++] = i;
            }
    return json_pack("{s:o, s:s+}", "tiles", tiles, "file", name, ".npy");
}

static const char *file_of(const json_t *group) { return json_string_value(json_object_get(group, "file")); }

/* NULL if memory fails. */
static json_t *describe_export(const slide_partition *partition, const slide_board *goal) {
    json_t *tiles = json_array(), *groups = json_array(), *uncovered = json_array();
    for (uint32_t cells = partition_uncovered(partition); cells; cells &= cells - 1)
        json_array_append_new(uncovered, json_integer(goal->tiles[lowest_bit(cells)]));
    for (unsigned cell = 0; cell < slide_cells(goal->size); cell++)
        json_array_append_new(tiles, json_integer(goal->tiles[cell]));
    for (unsigned g = 0; g < partition->group_count; g++) {
        const projection projected = projection_of(partition, g);
        json_array_append_new(groups, describe_group(&projected, goal, (uint8_t[SLIDE_MAX_GROUP_TILES]){0}));
    }
    return json_pack("{s:s, s:o, s:i, s:i, s:o, s:o, s:o, s:s, s:i}", "partition", partition->name, "size",
                     json_sprintf("%ux%u", goal->size.width, goal->size.height), "width", goal->size.width,
                     "height", goal->size.height, "goal", tiles, "groups", groups, "uncovered", uncovered,
                     "index",
                     "List the cells of a group's tiles, in the order of its tiles and counting cells row by "
                     "row from 0. The index is the "
                     "rank of that list among all lists of distinct cells, in lexicographic order.",
                     "impossible", CLASSIC_UNREACHABLE);
}

static bool contradicts(const json_t *old, const json_t *new) {
    if (json_equal(json_object_get(old, "goal"), json_object_get(new, "goal")) &&
        json_equal(json_object_get(old, "width"), json_object_get(new, "width")))
        return false;
    const json_t *theirs = json_object_get(old, "groups"), *ours = json_object_get(new, "groups");
    for (size_t i = 0; i < json_array_size(theirs) * json_array_size(ours); i++)
        if (json_equal(json_array_get(theirs, i / json_array_size(ours)),
                       json_array_get(ours, i % json_array_size(ours))))
            return true;
    return false;
}

static int is_description(const struct dirent *entry) {
    return fnmatch("*" DESCRIPTION_ENDING, entry->d_name, 0) == 0;
}

/* Another partition's export may have a file of the same name, which holds another table. */
static bool check_folder(const char *dir, const char *own_name, const json_t *description,
                         slide_error *error) {
    struct dirent **entries = NULL;
    bool ok = true;
    for (int i = scandir(dir, &entries, is_description, alphasort); i-- > 0; free(entries[i])) {
        const path name = path_of("%s/%s", dir, entries[i]->d_name);
        json_t *old = file_is_regular(name.text) && strcmp(name.text, own_name) != 0
                          ? json_load_file(name.text, 0, NULL)
                          : NULL;
        if (contradicts(old, description))
            ok = fail_input(
                error, "%s lists tables of the same names for another goal or size; export to another folder",
                name.text);
        json_decref(old);
    }
    free(entries);
    return ok;
}

static bool export_group(store_call *call, const projection *projected, const slide_board *goal,
                         const char *dir, slide_error *error) {
    const store_entry *entry = store_entry_for(call->store, &projected->pattern, error);
    if (!entry) return false;
    const layout *l = entry->table.layout;
    classic_table classic = {0};
    exporter e = {.classic = &classic, .projected = projected};
    json_t *group = describe_group(projected, goal, e.table_tile);
    if (!group) return fail_memory(error);
    const path name = path_of("%s/%s", dir, file_of(group));
    json_decref(group);
    if (classic_bytes(l) > folder_free_bytes(dir))
        return fail(error, SLIDE_ERROR_IO, "%s needs %s of disk, and only %s is free", name.text,
                    bytes_text(classic_bytes(l)).text, bytes_text(folder_free_bytes(dir)).text);
    output_file file = {0};
    const bool ok = store_check_memory(call, name.text, build_classic_bytes(l), error) &&
                    folder_create(dir, error) && output_open(name.text, &call->observer, &file, error) &&
                    build_classic(call, &entry->table, &classic, error) &&
                    write_entries(call, &e, &file, error) && output_commit(&file, error);
    if (ok)
        observer_notice(&call->observer, "wrote %s (%s)", name.text, bytes_text(file_bytes(name.text)).text);
    output_discard(&file);
    pages_free(classic.distances, classic_bytes(l));
    return ok;
}

static bool export_partition(store_call *call, const slide_partition *partition, const slide_board *goal,
                             const char *dir, slide_error *error) {
    const path name = path_of("%s/%s" DESCRIPTION_ENDING, dir, partition->name);
    json_t *description = describe_export(partition, goal);
    char *text = json_dumps(description, 0);
    /* An earlier description goes first, so that none is left that is untrue. */
    bool ok = (text || fail_memory(error)) && check_folder(dir, name.text, description, error) &&
              (!file_is_regular(name.text) || file_remove(path_followed(name.text).text, error));
    folder_sweep(dir, "");
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const projection projected = projection_of(partition, g);
        ok = export_group(call, &projected, goal, dir, error);
    }
    ok = ok && file_write(name.text, text, strlen(text), &call->observer, error);
    free(text);
    json_decref(description);
    return ok;
}

bool slide_store_export_with(slide_store *store, const slide_partition *partition, const slide_board *goal,
                             const char *dir, const slide_call_options *options, slide_error *error) {
    REQUIRE_ARGUMENTS(false, store, partition, goal, dir);
    if (!check_call_options(options, error) || !partition_check(partition, error) ||
        !slide_board_check(goal, error))
        return false;
    if (partition->coloured)
        return fail_input(error, "%s is a colouring, which has no classic tables to export", partition->name);
    if (!size_equal(goal->size, partition->size) || board_blank(goal) != partition->blank)
        return fail_input(error, "the partition %s was fitted to another goal", partition->name);
    store_call call = store_call_begin(store, options);
    if (!mutex_lock_patiently(&store->build_lock, &call.observer, error)) return false;
    const bool ok = export_partition(&call, partition, goal, dir, error);
    mutex_unlock(&store->build_lock);
    store_call_end(&call);
    return ok;
}

bool slide_store_export(slide_store *store, const slide_partition *partition, const slide_board *goal,
                        const char *dir, slide_error *error) {
    return slide_store_export_with(store, partition, goal, dir, NULL, error);
}
