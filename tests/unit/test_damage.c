/* A valid input with one token or field damaged gives the right boards or an error, and never another board.
 */
#include "base/text.h"
#include "support.h"

enum { BOARDS = 4, MAX_PIECES = 1024, TRIALS = 40000 };

typedef enum {
    FLAT,
    NUMBERED,
    WITH_LENGTHS,
    SLASHES,
    GRIDS,
    TOUCHING_GRIDS,
    TITLED_GRIDS,
    SPREADSHEET_GRIDS,
    NESTED_LISTS,
    SIZE_PREFIX,
    START_ABOVE_GOAL,
    START_BESIDE_GOAL,
    CSV_TABLE,
    JSON_LINES,
    FORMS
} form;

typedef enum { FIXED, TILE, FIELD } piece_kind;

/* An input as pieces of text, of which the tiles and the fields that state a size or a goal may be damaged.
 */
typedef struct {
    slide_board boards[BOARDS], goals[BOARDS];
    size_t count;
    struct {
        piece_kind kind;
        char text[48];
    } pieces[MAX_PIECES];
} sample;

#define ADD(s, piece_kind, ...)                                                                              \
    ((s)->pieces[(s)->count].kind = (piece_kind), snprintf((s)->pieces[(s)->count++].text, 48, __VA_ARGS__))

static void add_row(sample *s, const slide_board *b, unsigned y, const char *between) {
    for (unsigned x = 0; x < b->size.width; x++) {
        if (x) ADD(s, FIXED, "%s", between);
        ADD(s, TILE, "%u", b->tiles[y * b->size.width + x]);
    }
}

static void add_board(sample *s, const slide_board *b, const char *between, const char *between_rows,
                      const char *end) {
    for (unsigned y = 0; y < b->size.height; y++) {
        add_row(s, b, y, between);
        ADD(s, FIXED, "%s", y + 1 < b->size.height ? between_rows : end);
    }
}

static void add_entry(sample *s, form f, unsigned i, uint64_t *seed) {
    const slide_board *b = &s->boards[i], *goal = &s->goals[i];
    switch (f) {
    case NUMBERED: ADD(s, FIXED, "%u ", i + 1); /* fall through */
    case FLAT: add_board(s, b, " ", " ", "\n"); break;
    case WITH_LENGTHS:
        add_board(s, b, ",", ",", ","), ADD(s, FIXED, "%u\n", 4 + random_below(seed, 14));
        break;
    case SLASHES: add_board(s, b, " ", "/", "\n"); break;
    case GRIDS: add_board(s, b, " ", "\n", "\n\n"); break;
    case TITLED_GRIDS: ADD(s, FIXED, "Puzzle %u\n", i + 1); /* fall through */
    case TOUCHING_GRIDS: add_board(s, b, " ", "\n", "\n"); break;
    case SPREADSHEET_GRIDS: add_board(s, b, ";", ";\n", ";\n;;\n"); break;
    case NESTED_LISTS: ADD(s, FIXED, "[["), add_board(s, b, ", ", "], [", "]]\n"); break;
    case SIZE_PREFIX:
        ADD(s, FIXED, "%ux%u:", b->size.width, b->size.height), add_board(s, b, ",", ",", "\n");
        break;
    case START_ABOVE_GOAL:
        ADD(s, FIXED, "Start:\n"), add_board(s, b, " ", "\n", "\n");
        ADD(s, FIELD, "Goal"), ADD(s, FIXED, ":\n"), add_board(s, goal, " ", "\n", "\n\n");
        break;
    case START_BESIDE_GOAL:
        ADD(s, FIXED, "Start    Goal\n");
        for (unsigned y = 0; y < b->size.height; y++)
            add_row(s, b, y, " "), ADD(s, FIXED, "   "), add_row(s, goal, y, " "), ADD(s, FIXED, "\n");
        break;
    case CSV_TABLE:
        ADD(s, FIXED, "%s#%u,", i ? "" : "id,size,board,goal,note\n", i);
        ADD(s, FIELD, "%ux%u", b->size.width, b->size.height), ADD(s, FIXED, ",");
        add_board(s, b, " ", " ", ","), add_board(s, goal, " ", " ", ",\"a; b\n1 2 3 0\"\n");
        break;
    default:
        ADD(s, FIXED, "{\"width\": "), ADD(s, FIELD, "%u", b->size.width), ADD(s, FIXED, ", \"height\": ");
        ADD(s, FIELD, "%u", b->size.height), ADD(s, FIXED, ", \"board\": [");
        add_board(s, b, ",", ",", "], \"goal\": ["), add_board(s, goal, ",", ",", "]}\n");
    }
}

/* Half of the boards are near the goal, where the top rows are often a board by themselves. */
static void make_sample(sample *s, form f, uint64_t *seed) {
    static const slide_size sizes[] = {{3, 3}, {4, 4}, {5, 5}, {3, 2}, {4, 3},
                                       {3, 4}, {8, 2}, {2, 3}, {2, 5}, {2, 2}};
    /* A flat board is square. Where grids two wide touch, a row that lost a tile is a valid count of boards.
     */
    const slide_size size = sizes[random_below(seed, f <= WITH_LENGTHS     ? 3
                                                     : f == TOUCHING_GRIDS ? 7
                                                                           : COUNT_OF(sizes))];
    const slide_board last = goal_board("last", size), first = goal_board("first", size);
    s->count = 0;
    for (unsigned i = 0; i < BOARDS; i++) {
        slide_scramble_walk(random_below(seed, 2) ? &first : &last, random_below(seed, 2) ? 6 : 200, seed,
                            &s->boards[i]);
        s->goals[i] = last;
        if (f >= START_ABOVE_GOAL) slide_scramble(&last, seed, &s->goals[i]);
        add_entry(s, f, i, seed);
    }
}

static void damage(sample *s, uint64_t *seed) {
    static const char *const slips[] = {"l2", "?", "five", "1O", "99", "#N/A", "2.5", "q", "-3", "_"};
    size_t at;
    do at = random_below(seed, (unsigned)s->count);
    while (s->pieces[at].kind == FIXED);
    char *text = s->pieces[at].text;
    const unsigned tile = random_below(seed, slide_cells(s->boards->size));
    const char *between = s->pieces[at + 1].text[0] == ','   ? ","
                          : s->pieces[at + 1].text[0] == ';' ? ";"
                                                             : " ";
    const unsigned how = random_below(seed, s->pieces[at].kind == TILE ? 5 : 1);
    if (how == 0)
        snprintf(text, 48, "%s", slips[random_below(seed, COUNT_OF(slips) - (s->pieces[at].kind != TILE))]);
    if (how == 1) snprintf(text, 48, "%u", tile);
    if (how == 2) text_append(text, 48, "%s%u", between, tile);
    if (how >= 3) text[0] = 0;
    if (how == 4 && strlen(s->pieces[at + 1].text) == 1 && s->pieces[at + 1].text[0] == *between)
        s->pieces[at + 1].text[0] = 0;
}

/* Each valid entry must be one of the sample's, in order, and only an error may account for one that is
 * missing. */
static void check(const sample *s, bool damaged) {
    static char text[MAX_PIECES * 48];
    size_t length = 0;
    for (size_t i = 0; i < s->count; i++) length += (size_t)sprintf(text + length, "%s", s->pieces[i].text);
    FILE *file = fmemopen(text, length, "r");
    slide_error error;
    slide_reader *reader = slide_reader_open(file, "in", NULL, &error);
    size_t next = 0, valid = 0, errors = 0;
    for (slide_entry entry; slide_reader_next(reader, &entry, &error);) {
        if (entry.problem[0] && !damaged) fail_msg("%s\nis refused: %s", text, entry.problem);
        if (entry.problem[0] && ++errors) continue;
        slide_board goal;
        must(slide_goal_board, &entry.goal, entry.board.size, &goal);
        while (next < BOARDS && !(slide_board_equal(&entry.board, &s->boards[next]) &&
                                  slide_board_equal(&goal, &s->goals[next])))
            next++;
        char got[SLIDE_BOARD_TEXT_BYTES];
        if (next++ == BOARDS) fail_msg("%s\ngave %s", text, slide_board_format(&entry.board, got));
        valid++;
    }
    if (valid < BOARDS && !(damaged && (errors || error.status))) fail_msg("%s\nlost a board", text);
    slide_reader_close(reader);
    fclose(file);
}

static void one_slip_never_makes_another_board(void **state) {
    static sample s;
    uint64_t seed = 1;
    for (size_t trial = 0; trial < TRIALS / thinning(); trial++) {
        make_sample(&s, (form)(trial % FORMS), &seed);
        check(&s, false);
        damage(&s, &seed);
        check(&s, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_slip_never_makes_another_board)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
