/* What the unit tests share. */
#include "support.h"

#include "base/file.h"

#include <ftw.h>

static char scratch[] = "scratch-XXXXXX";

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(name);
}

static void remove_scratch(void) { nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

slide_store *scratch_store(slide_isa isa, unsigned threads) {
    static unsigned made;
    if (!made++) {
        assert_non_null(mkdtemp(scratch));
        atexit(remove_scratch);
    }
    const path dir = path_of("%s/%u", scratch, made);
    slide_error error;
    slide_store *store =
        slide_store_open(&(slide_store_options){.dir = dir.text, .isa = isa, .threads = threads}, &error);
    assert_non_null(store);
    return store;
}

slide_solver *solver_with(slide_store *store, slide_solver_options options) {
    slide_error error;
    slide_solver *solver = slide_solver_open(store, &options, &error);
    if (!solver) fail_msg("%s", error.message);
    return solver;
}

slide_size size_of(const char *text) {
    slide_size size;
    must(slide_size_parse, text, &size);
    return size;
}

slide_board board_of(const char *text) {
    slide_board board;
    must(slide_board_parse, text, (slide_size){0}, &board);
    return board;
}

slide_goal goal_of(const char *text) {
    slide_goal goal;
    must(slide_goal_parse, text, (slide_size){0}, &goal);
    return goal;
}

slide_board goal_board(const char *goal, slide_size size) {
    const slide_goal parsed = goal_of(goal);
    slide_board board;
    must(slide_goal_board, &parsed, size, &board);
    return board;
}

slide_partition partition_of(const slide_store *store, const char *spec, const char *size, const char *goal) {
    const slide_goal parsed = goal_of(goal);
    slide_partition partition;
    must(slide_partition_find, store, spec, size_of(size), &parsed, &partition);
    return partition;
}

slide_board oracle_board(const oracle *o, size_t rank) {
    slide_board board = {.size = {(uint8_t)o->width, (uint8_t)o->height}};
    oracle_tiles(o, rank, board.tiles);
    return board;
}

unsigned random_below(uint64_t *state, unsigned bound) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((*state >> 32) * bound >> 32);
}

size_t thinning(void) {
    const char *factor = getenv("SLIDE_TEST_THINNING");
    return factor ? strtoul(factor, NULL, 10) : 1;
}
