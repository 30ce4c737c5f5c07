/* What both tools have in common: their shared options, and their way from main() to an exit code. */
#include "cli/tool.h"

#include "base/output.h"
#include "base/stream.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AT(field) offsetof(common_settings, field)

const option BOARD_OPTIONS[] = {{"size", 0, OPTION_TEXT, AT(size_text), "WxH",
                                 .help = "Width, then height. Needed only where the input cannot tell"},
                                {"goal", 0, OPTION_TEXT, AT(goal_text), "last|first|spiral|BOARD|FILE",
                                 .help = "last is 1 2 ... 0 (the default); first is 0 1 2 ...; spiral runs "
                                         "clockwise and inward, blank at the end. A file holds one board. ? "
                                         "stands for any tile that is not named"},
                                {0}};

const option RULE_OPTIONS[] = {
    {"metric", 0, OPTION_CHOICES, AT(metrics), "single|multi",
     .help = "Under multi, sliding several tiles of a line is one move (default single)"},
    {"alike", 0, OPTION_TEXTS, AT(alike), "GROUPS",
     .help = "Tiles of a group, typed as 1-4/5-8, may end in each other's cells"},
    {"stage", 0, OPTION_CHOICES, AT(stages), STAGE_WORDS,
     .help = "Only the goal's first row, its first column or both: those furthest from its blank"},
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
    {"isa", 0, OPTION_CHOICE, AT(isa), "auto|portable|avx2|avx512|neon", .help = "Which kernel runs"},
    {0}};

const option VOICE_OPTIONS[] = {
    {"quiet", 'q', OPTION_FLAG, AT(quiet), .help = "Leave out progress and notices"},
    {"verbose", 'v', OPTION_FLAG, AT(verbose), .help = "Say more"},
    {0}};

FILE *open_input(const char *name) {
    const int descriptor = open(name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file && descriptor >= 0) close(descriptor);
    if (!file) return NULL;
    while (!stream_ready(file, 0.05) && !interrupted()) continue;
    fcntl(descriptor, F_SETFL, 0);
    return file;
}

char *read_text(const char *name, size_t limit, slide_error *error) {
    FILE *file = strcmp(name, "-") == 0 ? stdin : open_input(name);
    char *text = file ? malloc(limit + 2) : NULL;
    if (text) interrupt_reads_of(fileno(file));
    const size_t length = text ? fread(text, 1, limit + 1, file) : 0;
    interrupt_reads_of(-1);
    bool ok = (text && !ferror(file)) || fail_input(error, "cannot read %s: %s", name, strerror(errno));
    ok = ok && (!interrupted() || fail_cancelled(error)) &&
         (length <= limit || fail_input(error, "%s is past the limit of %zu bytes", name, limit)) &&
         (!memchr(text, 0, length) || fail_input(error, "%s is not text, or not in UTF-8", name));
    if (file && file != stdin) fclose(file);
    if (!ok) return free(text), NULL;
    text[length] = 0;
    return text;
}

bool write_text(const char *name, text_writer *write, const void *context, slide_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    const bool written = out && write(out, context);
    const bool ok = ((out && !fclose(out) && written) || fail_memory(error)) &&
                    file_write(name, text, size, &(observer){.monitor = terminal_monitor()}, error);
    free(text);
    return ok;
}

/* A name or a board that is also a file's name is taken as typed. */
static bool read_goal(common_settings *s, slide_error *error) {
    if (slide_goal_parse(s->goal_text, s->size, &s->goal, error)) return true;
    if (!file_is_meant(s->goal_text)) return false;
    char *text = read_text(s->goal_file = s->goal_text, SLIDE_MAX_LINE_BYTES, error);
    const bool ok = text && slide_goal_parse(text, s->size, &s->goal, error);
    if (text && !ok) error_prepend(error, "%s: ", s->goal_file);
    free(text);
    return ok;
}

slide_size size_given(const common_settings *s) {
    return !s->size_text && s->goal.kind >= SLIDE_GOAL_CUSTOM ? s->goal.custom.size : s->size;
}

/* A row and a column are the fringe. */
static bool read_rules(common_settings *s, slide_error *error) {
    for (size_t i = 0; i < s->metrics.count; i++) s->rules.metric = (slide_metric)s->metrics.items[i];
    for (size_t i = 0; i < s->stages.count; i++) s->rules.stage |= SLIDE_STAGE_ROW + s->stages.items[i];
    char groups[8 * SLIDE_BOARD_TEXT_BYTES] = "";
    for (size_t i = 0; i < s->alike.count; i++)
        text_append(groups, sizeof groups, "%s%s", i ? "/" : "", s->alike.items[i]);
    if (strlen(groups) + 1 == sizeof groups)
        return fail_input(error, "--alike is limited to %zu bytes", sizeof groups - 2);
    if (!s->alike.count || slide_alike_parse(groups, &s->rules, error)) return true;
    error_prepend(error, "--alike: ");
    return false;
}

slide_store *open_store(const common_settings *s, slide_error *error) {
    return slide_store_open(&(slide_store_options){s->dir, (unsigned)s->threads, (slide_isa)s->isa,
                                                   s->memory_limit, .monitor = terminal_monitor()},
                            error);
}

static bool prepare(common_settings *s, slide_error *error) {
    terminal_set_quiet(s->quiet);
    if (s->size_text && !slide_size_parse(s->size_text, &s->size, error)) return false;
    if ((s->goal_text && !read_goal(s, error)) || !read_rules(s, error)) return false;
    if (!(s->store = open_store(s, error))) return false;
    terminal_set_store(s->store);
    slide_isa isa;
    int length = 0;
    slide_isa_resolve((slide_isa)s->isa, &isa, error);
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
    terminal_set_store(NULL);
    slide_store_close(settings->store);
    return terminal_finish();
}
