/* Solves the board given as an argument: cc solve.c $(pkg-config --cflags --libs slide) */
#include <slide/slide.h>

#include <stdlib.h>

static void print_notice(void *context, const char *text) {
    (void)context;
    fprintf(stderr, "%s\n", text);
}

static bool solve(slide_solver *solver, const char *text, slide_error *error) {
    const slide_size unknown = {0, 0};
    slide_board board;
    slide_result result;
    if (!slide_board_parse(text, unknown, &board, error) ||
        !slide_solve(solver, &board, NULL, &result, error))
        return false;
    char *moves =
        result.moves ? slide_moves_format(&board, result.moves, result.length, SLIDE_NOTATION_BLANK) : NULL;
    if (moves)
        printf("%u moves: %s\n", result.length, moves);
    else
        puts("no solution");
    free(moves);
    slide_result_free(&result);
    return true;
}

int main(int argc, char **argv) {
    static slide_store_options options; /* zeros are the defaults */
    options.monitor.notice = print_notice;
    slide_error error;
    slide_store *store = slide_store_open(&options, &error);
    slide_solver *solver = store ? slide_solver_open(store, NULL, &error) : NULL;
    const bool ok = solver && solve(solver, argc > 1 ? argv[1] : "8 6 7/2 5 4/3 0 1", &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    slide_solver_close(solver);
    slide_store_close(store);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
