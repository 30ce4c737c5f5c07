/* What both tools have in common: their shared options, and their way from main() to an exit code. */
#include "cli/tool.h"

#define AT(field) offsetof(common_settings, field)

const option BOARD_OPTIONS[] = {{"size", 0, OPTION_TEXT, AT(size_text), "WxH",
                                 .help = "Width, then height. Needed only where the input cannot tell"},
                                {"goal", 0, OPTION_TEXT, AT(goal_text), "last|first|spiral|BOARD",
                                 .help = "last is 1 2 ... 0 (the default); first is 0 1 2 ...; spiral runs "
                                         "clockwise and inward, blank at the end"},
                                {0}};

const option STORE_OPTIONS[] = {
    {"dir", 0, OPTION_TEXT, AT(dir), "DIR",
     .help = "Where tables live (default $SLIDE_PDB_DIR, else $XDG_CACHE_HOME/slide, else ~/.cache/slide)"},
    {0}};

const option MACHINE_OPTIONS[] = {
    {"threads", 'j', OPTION_COUNT, AT(threads), "N", "Threads (default: the cores that the process may use)",
     1, SLIDE_MAX_THREADS},
    {"memory-limit", 0, OPTION_BYTES, AT(memory_limit), "SIZE",
     "The most memory for building a table or storing nodes, such as 4G (default: a safe share of what is "
     "free)",
     1, 1e18},
    {"isa", 0, OPTION_CHOICE, AT(isa), "auto|portable|avx2|avx512", .help = "Which kernel runs"},
    {0}};

const option VOICE_OPTIONS[] = {
    {"quiet", 'q', OPTION_FLAG, AT(quiet), .help = "Leave out progress and notices"},
    {"verbose", 'v', OPTION_FLAG, AT(verbose), .help = "Say more"},
    {0}};

static bool prepare(common_settings *s, slide_error *error) {
    terminal_set_quiet(s->quiet);
    if (s->size_text && !slide_size_parse(s->size_text, &s->size, error)) return false;
    if (s->goal_text && !slide_goal_parse(s->goal_text, s->size, &s->goal, error)) return false;
    const slide_store_options options = {s->dir, (unsigned)s->threads, (slide_isa)s->isa, s->memory_limit,
                                         terminal_monitor()};
    if (!(s->store = slide_store_open(&options, error))) return false;
    slide_isa isa;
    int length = 0;
    slide_isa_resolve(options.isa, &isa, error);
    const char *kernel = choice_word(MACHINE_OPTIONS[2].argument, isa, &length);
    if (s->verbose) inform("kernel %.*s; tables in %s", length, kernel, slide_store_dir(s->store));
    return true;
}

int tool_main(const tool *t, common_settings *settings, int argc, char **argv) {
    terminal_start(t->name);
    const command *chosen = NULL;
    operands given;
    slide_error error;
    const parse_outcome parsed = options_parse(t, argc, argv, settings, &chosen, &given, &error);
    if (t->assistant && (parsed != PARSED || chosen->name)) return EXIT_DONE;
    if (parsed == PARSE_FAILED || (parsed == PARSED && !prepare(settings, &error)))
        complain(&error);
    else if (parsed == PARSED)
        chosen->run(settings, given);
    slide_store_close(settings->store);
    return terminal_finish();
}
