/* Writing classic tables as NumPy files, for other people's solvers. docs/tables.md gives the index. */
#include "base/bytes.h"
#include "base/machine.h"
#include "base/text.h"
#include "build.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

enum { NPY_HEADER_BYTES = 128, NPY_PREAMBLE_BYTES = 10, CHUNK = 1 << 24, RUN = 1 << 14 };

/* The exported index lists the cells of the group's tiles, in ascending order of tile, lexicographically. */
typedef struct {
    const classic_table *classic;
    const projection *view;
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
            places[e->table_tile[i]] = e->view->place[lowest_bit(rest)];
        }
        *out++ = (uint8_t)classic_distance(e->classic, layout_index(l, places, 0));
        for (changed = l->tiles - 1; ++digits[changed] == cells - changed && changed; changed--)
            digits[changed] = 0;
    }
}

static bool write_entries(const slide_store *store, const exporter *e, draft *file, slide_error *error) {
    const size_t entries = classic_bytes(e->classic->layout);
    uint8_t *chunk = malloc(CHUNK);
    if (!chunk) return fail_memory(error);
    char header[NPY_HEADER_BYTES + 1] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, NPY_HEADER_BYTES - NPY_PREAMBLE_BYTES, 0};
    char fields[NPY_HEADER_BYTES - NPY_PREAMBLE_BYTES];
    snprintf(fields, sizeof fields, "{'descr': '|u1', 'fortran_order': False, 'shape': (%zu,), }", entries);
    snprintf(header + NPY_PREAMBLE_BYTES, sizeof fields + 1, "%-*s\n", (int)sizeof fields - 1, fields);
    bool ok = draft_write(file, header, NPY_HEADER_BYTES, error);
    for (size_t start = 0; ok && start < entries; start += CHUNK) {
        const size_t count = MIN(CHUNK, entries - start);
#pragma omp parallel for num_threads(store->threads) schedule(dynamic)
        for (size_t run = 0; run < count; run += RUN)
            fill_run(e, start + run, MIN(RUN, count - run), chunk + run);
        ok = monitor_cancelled(&store->monitor) ? fail_cancelled(error)
                                                : draft_write(file, chunk, count, error);
    }
    free(chunk);
    return ok;
}

static bool export_group(slide_store *store, const projection *view, const slide_board *goal, const char *dir,
                         slide_error *error) {
    const store_entry *entry = store_entry_for(store, &view->pattern, error);
    if (!entry) return false;
    const layout *l = entry->table.layout;
    classic_table classic = {0};
    exporter e = {.classic = &classic, .view = view};
    path name = path_of("%s", dir);
    for (unsigned tile = 1, count = 0; tile < slide_cells(goal->size); tile++)
        for (uint8_t i = 0; i < view->tile_count; i++)
            if (goal->tiles[view->tiles[i]] == tile) {
                text_append(name.text, sizeof name.text, "%c%u", count ? '-' : '/', tile);
                e.table_tile[count++] = i;
            }
    name = path_of("%s.npy", name.text);
    if (classic_bytes(l) > folder_free_bytes(dir))
        return fail(error, SLIDE_ERROR_IO, "%s needs %s of disk, and only %s is free", name.text,
                    bytes_text(classic_bytes(l)).text, bytes_text(folder_free_bytes(dir)).text);
    draft file = {.descriptor = -1};
    const bool ok = store_check_memory(store, name.text, build_classic_bytes(l), error) &&
                    folder_create(dir, error) &&
                    draft_open(path_of("%s.slide-tmp", name.text).text, &store->monitor, &file, error) &&
                    build_classic(store, &entry->table, &classic, error) &&
                    write_entries(store, &e, &file, error) && draft_commit(&file, name.text, error);
    if (ok)
        monitor_notice(&store->monitor, "wrote %s (%s)", name.text, bytes_text(file_bytes(name.text)).text);
    draft_discard(&file);
    pages_free(classic.distances, classic_bytes(l));
    return ok;
}

bool slide_store_export(slide_store *store, const slide_partition *partition, const slide_board *goal,
                        const char *dir, slide_error *error) {
    if (!slide_board_check(goal, error)) return false;
    if (!size_equal(goal->size, partition->size) || board_blank(goal) != partition->blank)
        return fail_input(error, "the partition %s was fitted to another goal", partition->name);
    bool ok = true;
    pthread_mutex_lock(&store->lock);
    for (unsigned g = 0; ok && g < partition->group_count; g++) {
        const projection view = projection_of(partition, g);
        ok = export_group(store, &view, goal, dir, error);
    }
    pthread_mutex_unlock(&store->lock);
    return ok;
}
