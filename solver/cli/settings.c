/* ida's settings, and the groups of options that several commands share. */
#include "settings.h"

#include "base/text.h"
#include "cli/advice.h"

#include <string.h>

/* These are filled from the library's lists. */
static char heuristic_help[1024], algorithm_words[128];

static void list_heuristics_and_algorithms(void) {
    const char *name, *summary;
    text_append(heuristic_help, sizeof heuristic_help, "The maximum of these: ");
    for (size_t i = 0; slide_heuristic(i, &name, &summary); i++)
        text_append(heuristic_help, sizeof heuristic_help, "%s (%s), ", name, summary);
    text_append(heuristic_help, sizeof heuristic_help,
                "a partition's name or file, or auto (the default), which builds tables when they pay");
    for (slide_algorithm a = SLIDE_IDA; (name = slide_algorithm_name(a)); a++)
        text_append(algorithm_words, sizeof algorithm_words, "%s%s", a ? "|" : "", name);
}

const option INPUT_OPTIONS[] = {
    {"columns", 0, OPTION_TEXT, AT(columns), "A-B",
     .help = "Which columns of a line hold the tiles, from 1, where that is ambiguous"},
    {"pairs", 0, OPTION_FLAG, AT(pairs), .help = "Boards come in twos: a start, then its goal"},
    {0}};

const option HEURISTIC_OPTIONS[] = {
    {"heuristic", 'H', OPTION_TEXTS, AT(heuristics), "A,B,...", .help = heuristic_help},
    {"no-build", 0, OPTION_FLAG, AT(no_build), .help = "Fail rather than build a missing table"},
    {"no-reflect", 0, OPTION_FLAG, AT(no_reflect), .help = "Leave out the reflected look-up"},
    {"textbook", 0, OPTION_FLAG, AT(textbook),
     .help = "Classic tables and the papers' search, one thread a board, so that node counts compare with "
             "theirs"},
    {0}};

const option IDA_OPTIONS[] = {
    {"direction", 0, OPTION_CHOICE, AT(direction), DIRECTION_WORDS,
     .help = "Search from the cheaper end, from the start, or from the goal. The moves always lead from the "
             "start (default auto, but forward with -H, another algorithm than ida, and in compare)"},
    {"no-prune", 0, OPTION_FLAG, AT(no_prune),
     .help = "Leave out the automaton that prunes duplicate move sequences"},
    {0}};

const option SEARCH_OPTIONS[] = {
    {"algorithm", 'a', OPTION_CHOICES, AT(algorithms), algorithm_words, .help = "The search (default ida)"},
    {"time-limit", 0, OPTION_REAL, AT(time_limit), "S", "Seconds for each board", 1e-6, 1e9},
    {"node-limit", 0, OPTION_COUNT, AT(node_limit), "N", "Generated nodes for each board, such as 5e9", 1,
     1e19},
    {"no-scout", 0, OPTION_FLAG, AT(no_scout),
     .help = "Leave out the beam search that looks for solutions early"},
    {0}};

const option INEXACT_OPTIONS[] = {
    {"fast", 0, OPTION_FLAG, AT(fast),
     .help = "The shortest solution found in --time-limit (default 1 s), without waiting for a proof"},
    {"weight", 0, OPTION_REAL, AT(weight), "W", "Stop at a solution of at most W times the optimum", 1, 100},
    {0}};

const option LENGTH_OPTIONS[] = {
    {"check-lengths", 0, OPTION_FLAG, AT(check_lengths),
     .help = "Compare with the lengths that the input gives, in a field length or after the tiles. A "
             "difference gives exit code 1"},
    {0}};

const option NOTATION_OPTIONS[] = {{"notation", 0, OPTION_CHOICE, AT(notation), NOTATION_WORDS,
                                    .help = "Where the blank goes (the default); where the tile goes; that, "
                                            "with runs counted (R2D3); the tiles moved"},
                                   {0}};

const option FORMAT_OPTIONS[] = {
    {"format", 0, OPTION_CHOICE, AT(format), "text|jsonl|csv", .help = "The output's format (default text)"},
    {0}};

const option PLAYBACK_OPTIONS[] = {
    {"show", 0, OPTION_FLAG, AT(show), .help = "Print the boards along the moves"},
    {"show-every", 0, OPTION_COUNT, AT(show_every), "N",
     "Moves between the boards of --show (default 1, but more past 1000 moves)", 1, 1e9},
    {"play", 0, OPTION_FLAG, AT(play), .help = "Animate the moves in the terminal"},
    {"svg", 0, OPTION_TEXT, AT(svg), "FILE", .help = "Write one board's moves as an animated picture"},
    {"delay", 0, OPTION_REAL, AT(delay), "S",
     "Seconds for each move of --play or --svg (default 0.25, or less to end within a minute)", 0.001, 60},
    {0}};

word word_of(const char *words, unsigned index) {
    word w = {""};
    int length = 0;
    const char *found = choice_word(words, index, &length);
    text_append(w.text, sizeof w.text, "%.*s", length, found);
    return w;
}

slide_solver_options solver_options(const settings *s, const char *heuristic, slide_algorithm algorithm) {
    return (slide_solver_options){.heuristic = heuristic,
                                  .algorithm = algorithm,
                                  .no_build = s->no_build,
                                  .no_reflect = s->no_reflect,
                                  .no_prune = s->no_prune,
                                  .no_scout = s->no_scout,
                                  .textbook = s->textbook,
                                  .fast = s->fast,
                                  .direction = s->direction == NO_DIRECTION
                                                   ? SLIDE_DIRECTION_DEFAULT
                                                   : (slide_direction)(SLIDE_DIRECTION_AUTO + s->direction),
                                  .time_limit = s->time_limit,
                                  .node_limit = s->node_limit,
                                  .memory_limit = s->common.memory_limit,
                                  .processes = s->host_ranks,
                                  .weight = s->weight,
                                  .wanted = s->all     ? SLIDE_ALL_SOLUTIONS
                                            : s->count ? SLIDE_COUNT_SOLUTIONS
                                            : s->next  ? SLIDE_NEXT_MOVES
                                                       : SLIDE_ONE_SOLUTION,
                                  .rules = &s->common.rules,
                                  .max_solutions = s->max_solutions,
                                  .monitor = is_worker_rank(s) ? (slide_monitor){0} : terminal_monitor()};
}

slide_target target_of(const settings *s, const slide_entry *entry) {
    slide_target target;
    slide_target_of(&entry->goal, &s->common.rules, entry->board.size, &target, NULL);
    return target;
}

static bool is_typed(const char *groups) {
    return strchr(groups, '/') && !groups[strspn(groups, "0123456789,/- ")];
}

void join_heuristics(const settings *s, heuristic_list *names) {
    names->text[0] = 0;
    const char *const *items = s->heuristics.items;
    for (size_t i = 0; i < s->heuristics.count; i++)
        text_append(names->text, sizeof names->text, "%s%s",
                    !i                                             ? ""
                    : is_typed(items[i - 1]) && is_typed(items[i]) ? ";"
                                                                   : ",",
                    items[i]);
}

slide_solver *open_solver(const settings *s) {
    if (s->algorithms.count > 1)
        return (void)complain_of_usage("only `ida compare` takes several algorithms"), NULL;
    heuristic_list names;
    join_heuristics(s, &names);
    const slide_solver_options options =
        solver_options(s, names.text[0] ? names.text : NULL, (slide_algorithm)s->algorithms.items[0]);
    slide_error error;
    slide_solver *solver = slide_solver_open(s->common.store, &options, &error);
    if (!solver) complain(&error);
    return solver;
}

const command *const IDA_COMMANDS[] = {&SOLVE, &COMPARE, &ESTIMATE, &FORECAST, &CHECK, &SCRAMBLE, NULL};

const settings DEFAULT_SETTINGS = {.boards = 1,
                                   .seed = UNSET,
                                   .walk = UNSET,
                                   .length = UNSET,
                                   .notation = NO_NOTATION,
                                   .direction = NO_DIRECTION};

/* A very long one is cut, and ends in dots. */
static clean_text command_line(const char *name, int argc, char **argv) {
    clean_text line = cleaned(name);
    const size_t room = sizeof line.text - sizeof "...";
    for (int i = 1; i < argc && strlen(line.text) + 1 < room; i++)
        append_shell_word(line.text, room, argv[i]);
    if (strlen(line.text) + 1 == room) text_append(line.text, sizeof line.text, "...");
    return cleaned(line.text);
}

int ida_main(const char *name, const slide_link *link, unsigned host_ranks, int argc, char **argv) {
    const clean_text typed = command_line(name, argc, argv);
    settings s = DEFAULT_SETTINGS;
    s.command_line = typed.text;
    s.link = link;
    s.host_ranks = host_ranks;
    list_heuristics_and_algorithms();
    const tool ida = {name, "solve sliding-tile puzzles optimally", IDA_COMMANDS, "solve",
                      is_worker_rank(&s)};
    return tool_main(&ida, &s.common, argc, argv);
}
