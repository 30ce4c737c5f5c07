/* Checking that all ranks have the same copy of each table. */
#include "distributed/table_checksums.h"

#include "base/error.h"

static bool take_list(table_checksums *checksums, cursor *table_list, unsigned rank, slide_error *error) {
    while (table_list->left && !table_list->failed) {
        known_table told = {.rank = rank};
        get_text(table_list, told.name.text, sizeof told.name.text);
        told.fingerprint = get_number(table_list, 8, UINT64_MAX);
        size_t i = 0;
        while (i < checksums->count && strcmp(checksums->tables[i].name.text, told.name.text) != 0) i++;
        if (i < checksums->count && checksums->tables[i].fingerprint != told.fingerprint)
            return fail_wrong_table(error,
                                    "ranks %u and %u have different copies of the table %s, so one is wrong",
                                    checksums->tables[i].rank, rank, told.name.text);
        if (i < checksums->count) continue;
        known_table *larger = reallocarray(checksums->tables, i + 1, sizeof *larger);
        if (!larger) return fail_memory(error);
        checksums->tables = larger;
        checksums->tables[checksums->count++] = told;
    }
    return true;
}

bool checksums_compare(table_checksums *checksums, const slide_store *own, cursor *table_list, unsigned rank,
                       slide_error *error) {
    buffer ours = {0};
    put_checksums(&ours, own);
    const bool ok = take_list(checksums, &(cursor){ours.bytes, ours.size, ours.failed}, 0, error) &&
                    take_list(checksums, table_list, rank, error);
    free(ours.bytes);
    return ok;
}
