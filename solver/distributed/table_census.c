/* Checking that all ranks have the same copy of each table. */
#include "distributed/table_census.h"

#include "base/error.h"

static bool take_inventory(table_census *census, cursor *inventory, unsigned rank, slide_error *error) {
    while (inventory->left && !inventory->failed) {
        known_table told = {.rank = rank};
        get_text(inventory, told.name.text, sizeof told.name.text);
        told.fingerprint = get_number(inventory, 8, UINT64_MAX);
        size_t i = 0;
        while (i < census->count && strcmp(census->tables[i].name.text, told.name.text) != 0) i++;
        if (i < census->count && census->tables[i].fingerprint != told.fingerprint)
            return fail_wrong_table(error,
                                    "ranks %u and %u have different copies of the table %s, so one is wrong",
                                    census->tables[i].rank, rank, told.name.text);
        if (i < census->count) continue;
        known_table *larger = reallocarray(census->tables, i + 1, sizeof *larger);
        if (!larger) return fail_memory(error);
        census->tables = larger;
        census->tables[census->count++] = told;
    }
    return true;
}

bool census_take(table_census *census, const slide_store *own, cursor *inventory, unsigned rank,
                 slide_error *error) {
    buffer ours = {0};
    put_inventory(&ours, own);
    const bool ok = take_inventory(census, &(cursor){ours.bytes, ours.size, ours.failed}, 0, error) &&
                    take_inventory(census, inventory, rank, error);
    free(ours.bytes);
    return ok;
}
