/* Tables against a naive search of the abstract puzzle, and their files against damage. */
#include "base/bytes.h"
#include "base/pages.h"
#include "open_or_build.h"
#include "pdb/presets.h"
#include "support.h"

#include <sys/param.h>

/* Size, goal and groups. */
static const char *const CASES[][3] = {
    {"2x2", "last", "1,2,3"},
    {"3x2", "first", "1,2,3,4,5"}, /* half of the entries cannot be reached */
    {"2x3", "last", "1,2,3,4/5"},  /* nor can some with one tile left over */
    {"3x3", "first",
     "1,3/5,7/2,4,6,8"}, /* the first encloses the blank; the second has its shape and does not */
    {"3x3", "spiral", "2,4,6,8/1,3,5,7"}, /* the blank enclosed in the middle */
    {"3x3", "last", "1,2,3,4,5,6/7,8"},
    {"3x3", "last", "1,2,3,4,6,7,8"},
    {"3x3", "spiral", "1-8,"},
    {"4x2", "first", "2,6/1,4,5/3,7"}, /* a wall across the board */
    {"2x5", "last", "1,2,3,4,5/7,8,9"},
    {"4x4", "first", "1,4,5/3,6,9,12"},
    {"5x5", "last", "20,24,19/1,13"},
    {"16x2", "first", "1,16,31"},
    {"4x8", "spiral", "1,30"}};

static void get_tables(slide_store *store, const slide_partition *partition, table_source source,
                       const store_entry **entries) {
    store_call call = store_call_begin(store, NULL);
    must(open_or_build, &call, partition, source, entries);
    store_call_end(&call);
}

static void check_group(const slide_partition *partition, unsigned group, const table *t,
                        const classic_table *classic) {
    const projection projected = projection_of(partition, group);
    uint8_t cells[ORACLE_MAX_ITEMS] = {partition->blank};
    memcpy(cells + 1, projected.tiles, projected.tile_count);
    oracle o = oracle_search(partition->size.width, partition->size.height, projected.tile_count + 1U, cells);
    uint8_t *least = test_malloc(classic_bytes(t->layout));
    memset(least, CLASSIC_UNREACHABLE, classic_bytes(t->layout));
    for (size_t rank = 0, walk_every = thinning(); rank < o.count; rank++) {
        oracle_cells(&o, rank, cells);
        for (unsigned i = 0; i < o.items; i++) cells[i] = projected.place[cells[i]];
        const state_index index = layout_index(t->layout, cells + 1, cells[0]);
        const unsigned expected = o.distances[rank];
        uint8_t *entry = &least[(size_t)index.set * t->layout->orders + index.order];
        *entry = (uint8_t)MIN(*entry, expected);
        assert_int_equal(table_bit(t, index), expected != ORACLE_UNREACHED && expected & 2);
        if (expected == ORACLE_UNREACHED || rank % walk_every) continue;
        unsigned distance = 0;
        assert_true(table_distance(t, cells + 1, cells[0], &distance));
        assert_int_equal(distance, expected);
    }
    assert_memory_equal(least, classic->distances, classic_bytes(t->layout));
    test_free(least);
    oracle_free(&o);
}

static void entries_equal_a_naive_search(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const slide_partition partition = partition_of(store, CASES[i][2], CASES[i][0], CASES[i][1]);
        const store_entry *entries[SLIDE_MAX_GROUPS];
        get_tables(store, &partition, TABLES_BUILT_IF_MISSING, entries);
        get_tables(store, &partition, TABLES_CLASSIC, entries);
        for (unsigned g = 0; g < partition.group_count; g++)
            check_group(&partition, g, &entries[g]->table, &entries[g]->classic);
        must(slide_store_verify, store, &partition, true);
    }
    slide_store_close(store);
}

static void images_do_not_depend_on_kernel_or_threads(void **state) {
    slide_store *stores[] = {scratch_store(SLIDE_ISA_PORTABLE, 1), scratch_store(SLIDE_ISA_AUTO, 3)};
    const char *const groups[] = {"1,2,3", "1-4,", "1-5,", "1-6,", "3-9,", "1-8,"};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const slide_partition partition = partition_of(stores[0], groups[i], "5x2", "last");
        const store_entry *entries[2];
        for (size_t s = 0; s < 2; s++)
            get_tables(stores[s], &partition, TABLES_BUILT_IF_MISSING, &entries[s]);
        assert_int_equal(
            memcmp(entries[0]->table.image, entries[1]->table.image, table_image_bytes(&entries[0]->table)),
            0);
    }
    for (size_t s = 0; s < 2; s++) slide_store_close(stores[s]);
}

static unsigned distinct_tables(const slide_partition *partition) {
    unsigned count = 0;
    for (unsigned g = 0; g < partition->group_count; g++) count += !pattern_shared(partition, g);
    return count;
}

static void tables_are_shared_only_by_symmetry(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    const slide_partition korf = partition_of(store, "6-6-6-6", "5x5", "first"),
                          same_shape = partition_of(store, "1,3/5,7", "3x3", "first");
    assert_int_equal(distinct_tables(&korf), 2);
    assert_int_equal(distinct_tables(&same_shape), 2);
    const char *const pairs[][3] = {{"7-8", "4x4", "4x4"}, {"default", "5x3", "3x5"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const slide_partition first = partition_of(store, pairs[i][0], pairs[i][1], "first"),
                              last = partition_of(store, pairs[i][0], pairs[i][2], "last");
        for (unsigned g = 0; g < first.group_count; g++) {
            const pattern a = projection_of(&first, g).pattern, b = projection_of(&last, g).pattern;
            assert_true(pattern_equal(&a, &b));
        }
    }
    slide_store_close(store);
}

static void every_default_and_preset_covers_its_board_for_any_goal(void **state) {
    slide_partition preset;
    for (size_t i = 0; i < PRESET_FILE_COUNT; i++) {
        assert_true(slide_preset(i, &preset));
        assert_int_equal(partition_uncovered(&preset), 0);
    }
    for (uint8_t width = 2; width <= 16; width++)
        for (uint8_t height = 2; width * height <= SLIDE_MAX_TABLE_CELLS; height++)
            for (unsigned blank = 0; blank < (unsigned)width * height; blank++) {
                const slide_size size = {width, height};
                assert_true(preset_ranked(size, 1, &preset));
                must(partition_fit, &preset, size, blank);
                unsigned tiles = 0;
                for (unsigned g = 0; g < preset.group_count; g++)
                    tiles += bit_count(preset.groups[g] & ~bit(blank));
                assert_int_equal(tiles, slide_cells(size) - 1);
                assert_int_equal(partition_uncovered(&preset), 0);
            }
}

static void drawings_are_read_as_people_write_them(void **state) {
    const char *const same[] = {"_ a a\nb b .\n", "Map\n_ a a\nb b .",
                                "My partition, v2\r\n\r\n0,A,a\r\nB;b;.\r\n",
                                "\xEF\xBB\xBF# note\n_11 # row\n22."};
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        slide_partition p;
        must(partition_read_drawing, same[i], strlen(same[i]), &p);
        assert_true(partition_equal(&p, &(slide_partition){"", {3, 2}, 0, 2, {6, 24}}));
    }
    const char *const bad[][2] = {{"_aa\nbb\n", "line 2: this row has 2"},
                                  {"aaa\nbbb\n", "exactly one cell"},
                                  {"_aaaa\naaaaa\n", "has 9 tiles"},
                                  {"", "no board"},
                                  {"a a ab\n_ a b b\nb b b b", "line 1: each cell"},
                                  {"_..\n...\n", "no group"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        slide_error error;
        assert_false(partition_read_drawing(bad[i][0], strlen(bad[i][0]), &(slide_partition){0}, &error));
        assert_contains(error.message, bad[i][1]);
    }
}

static void write_file(const char *name, const uint8_t *bytes, size_t size) {
    FILE *file = fopen(name, "we");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void deep_check_catches_a_flip_with_repaired_checksums(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    const slide_partition partition = partition_of(store, "1,2,3,4,5", "3x3", "last");
    const store_entry *entry;
    get_tables(store, &partition, TABLES_BUILT_IF_MISSING, &entry);
    const table *t = &entry->table;
    const size_t size = table_image_bytes(t);
    uint8_t *image = memcpy(test_malloc(size), t->image, size);
    uint64_t histogram[SLIDE_MAX_DISTANCE + 1], seed = 1;
    format_histogram(image, histogram);
    for (unsigned trial = 0; trial < 20; trial++) {
        const unsigned flipped = random_below(&seed, 8 * (unsigned)(size - TABLE_HEADER_BYTES));
        image[TABLE_HEADER_BYTES + flipped / 8] ^= bit(flipped % 8);
        format_seal(t, image, histogram, NULL);
        must(file_write, store_path(store, &t->pattern, FORM_PDB).text, image, size, NULL);
        must(slide_store_verify, store, &partition, false);
        slide_error error;
        assert_false(slide_store_verify(store, &partition, true, &error));
        assert_contains(error.message, "wrong in 1 of its entries");
        image[TABLE_HEADER_BYTES + flipped / 8] ^= bit(flipped % 8);
    }
    test_free(image);
    slide_store_close(store);
}

static void flips_and_truncations_are_refused_or_harmless(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    const slide_partition partition = partition_of(store, "1,2,3,4,5,6", "3x3", "last");
    const store_entry *entry;
    must(slide_store_build, store, &partition, NULL);
    get_tables(store, &partition, TABLES_EXISTING, &entry);
    const path damaged = path_of("%s/damaged", slide_store_dir(store));
    uint64_t seed = 2;
    for (table_form form = FORM_PDB; form <= FORM_ZSTD; form++) {
        mapping file;
        must(mapping_open, store_path(store, &entry->table.pattern, form).text, &file);
        uint8_t *bytes = test_malloc(file.size);
        for (unsigned trial = 0; trial < 1000; trial++) {
            const unsigned place = random_below(&seed, 8 * (unsigned)file.size);
            memcpy(bytes, file.bytes, file.size);
            bytes[place / 8] ^= bit(place % 8);
            write_file(damaged.text, bytes, trial % 4 ? file.size : place / 8);
            table t = table_unread(&entry->table);
            slide_error error;
            if (format_read(&t, damaged.text, form, NULL, &error))
                assert_memory_equal(t.image, entry->table.image, table_image_bytes(&t));
            else
                assert_int_equal(error.status, SLIDE_ERROR_STORED);
            table_release(&t);
        }
        test_free(bytes);
        mapping_close(&file);
    }
    slide_store_close(store);
}

static void a_partition_filled_by_hand_is_checked(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    const slide_board goal = goal_board("first", size_of("4x4"));
    const slide_partition bad[] = {{"nine", {4, 4}, 0, 1, {0x3FE}},    {"../out", {4, 4}, 0, 1, {6}},
                                   {"overlap", {4, 4}, 0, 2, {6, 12}}, {"blank", {4, 4}, 0, 1, {3}},
                                   {"off", {4, 4}, 0, 1, {1 << 16}},   {"wide", {6, 6}, 0, 1, {6}},
                                   {"many", {4, 4}, 0, 200, {6}},      {"empty", {4, 4}, 0, 2, {6}}};
    for (const slide_partition *p = bad; p < bad + COUNT_OF(bad); p++) {
        slide_table_info tables[SLIDE_MAX_GROUPS];
        slide_error errors[5];
        assert_false(slide_store_build(store, p, NULL, &errors[0]) ||
                     slide_store_describe(store, p, false, tables, &errors[1]) ||
                     slide_store_verify(store, p, true, &errors[2]) ||
                     slide_store_remove(store, p, &(uint64_t){0}, &errors[3]) ||
                     slide_store_export(store, p, &goal, slide_store_dir(store), &errors[4]));
        for (size_t i = 0; i < COUNT_OF(errors); i++) assert_int_equal(errors[i].status, SLIDE_ERROR_INPUT);
    }
    slide_store_close(store);
}

static void memory_for_nodes_is_no_leave_to_build_more_tables(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 1);
    /* Four tables of 508 MB seem open, on pages that are never touched. */
    for (unsigned shift = 1; shift <= 4; shift++) {
        store_entry *entry = store_entry_for(store, &(pattern){{5, 5}, 0, 0x7FU << shift}, &(slide_error){0});
        entry->table.image = pages_alloc(table_image_bytes(&entry->table));
        entry->open = true;
    }
    slide_solver *solver = solver_with(store, (slide_solver_options){.memory_limit = 64000000000});
    const slide_board board = board_of("8 6 7/2 5 4/3 0 1");
    static slide_estimation estimation;
    must(slide_estimate, solver, &board, NULL, &estimation);
    assert_string_equal(estimation.heuristic, "lc");
    slide_solver_close(solver);
    slide_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_partition_filled_by_hand_is_checked),
        cmocka_unit_test(memory_for_nodes_is_no_leave_to_build_more_tables),
        cmocka_unit_test(entries_equal_a_naive_search),
        cmocka_unit_test(images_do_not_depend_on_kernel_or_threads),
        cmocka_unit_test(tables_are_shared_only_by_symmetry),
        cmocka_unit_test(every_default_and_preset_covers_its_board_for_any_goal),
        cmocka_unit_test(drawings_are_read_as_people_write_them),
        cmocka_unit_test(deep_check_catches_a_flip_with_repaired_checksums),
        cmocka_unit_test(flips_and_truncations_are_refused_or_harmless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
