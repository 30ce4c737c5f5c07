/* The boards that a command line names: typed ones, files, and standard input. */
#include "input.h"

#include "cli/advice.h"
#include "unsolvable.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_columns(const char *text, slide_read_options *options) {
    char *end = NULL;
    const unsigned long first = strtoul(text, &end, 10), last = *end == '-' ? strtoul(end + 1, &end, 10) : 0;
    options->first_column = (unsigned)first;
    options->last_column = (unsigned)last;
    return (!*end && first >= 1 && last >= first + 3 && last <= UINT16_MAX) ||
           complain_of_usage("--columns takes the first and last column of the tiles, from 1, such as 2-17");
}

static bool is_one_tile(const char *text) {
    return *text && strlen(text) <= 4 && !text[strspn(text, "0123456789_xX,/")] && access(text, F_OK) != 0;
}

/* `ida 1 2 3 0`, without quotes. */
static bool join_tiles(input *in) {
    for (int i = 0; i < in->rest.count; i++)
        if (!is_one_tile(in->rest.items[i])) return true;
    const size_t bytes = 5 * (size_t)in->rest.count + 1;
    if (!(in->joined = calloc(bytes, 1))) return complain_of_memory();
    for (char *at = in->joined; in->rest.count; in->rest.count--) at += sprintf(at, "%s ", *in->rest.items++);
    in->rest = (operands){1, &in->joined};
    return true;
}

/* What is no file is a board if it is mostly digits, and otherwise a file that is missing. */
static bool is_typed_board(const char *text) {
    size_t digits = 0, letters = 0;
    for (const char *c = text; *c; c++) {
        digits += isdigit((unsigned char)*c) != 0;
        letters += isalpha((unsigned char)*c) != 0;
    }
    const char *dot = strrchr(text, '.');
    if (strchr(text, '/') && !strpbrk(text, " ,") && !isdigit((unsigned char)*text)) return false;
    return digits && (digits > letters || strchr("[{", *text)) && !(dot && isalpha((unsigned char)dot[1])) &&
           access(text, F_OK) != 0;
}

/* Under --pairs, a start and its goal may be typed as two arguments. */
static bool join_pairs(input *in) {
    for (int i = 0; i < in->rest.count; i++)
        if (!in->options.pairs || !is_typed_board(in->rest.items[i])) return true;
    size_t size = 0;
    FILE *joined = in->rest.count > 1 ? open_memstream(&in->joined, &size) : NULL;
    for (int i = 0; joined && i < in->rest.count; i++) fprintf(joined, "%s\n\n", in->rest.items[i]);
    if (in->rest.count > 1 && (!joined || fclose(joined))) return complain_of_memory();
    if (joined) in->rest = (operands){1, &in->joined};
    return true;
}

/* The reader sees one operand at a time, so it cannot tell that two are a start and a goal. */
static void suggest_pairs(const input *in) {
    slide_board boards[2];
    if (in->rest.count != 2 || in->options.pairs || in->options.goal) return;
    for (int i = 0; i < 2; i++)
        if (!is_typed_board(in->rest.items[i]) ||
            !slide_board_parse(in->rest.items[i], in->options.size, &boards[i], &(slide_error){0}))
            return;
    if (boards[0].size.width == boards[1].size.width && boards[0].size.height == boards[1].size.height)
        inform("if the second board is the goal of the first, add --pairs");
}

bool input_open(input *in, const settings *s, operands given) {
    static char dash[] = "-", *standard_input[] = {dash};
    *in = (input){.settings = s,
                  .rest = given,
                  .options = {.size = s->common.size,
                              .goal = s->common.goal_text ? &s->common.goal : NULL,
                              .pairs = s->pairs,
                              .has_metric = s->common.metrics.count,
                              .has_stage = s->common.stages.count,
                              .has_alike = s->common.alike.count,
                              .notice = given.count > 1 ? NULL : terminal_monitor().notice}};
    if (s->pairs && s->common.goal_text)
        return complain_of_usage("--pairs gives each board its goal, and cannot go with --goal");
    if (!given.count && isatty(STDIN_FILENO))
        return complain_of_usage("name a board or a file, or - for standard input; see --help");
    if (!given.count) in->rest = (operands){1, standard_input};
    suggest_pairs(in);
    return (!s->columns || read_columns(s->columns, &in->options)) && join_tiles(in) && join_pairs(in);
}

static void close_current(input *in) {
    interrupt_reads_of(-1);
    slide_reader_close(in->reader);
    if (in->file && in->file != stdin) fclose(in->file);
    in->reader = NULL;
    in->file = NULL;
}

static void open_next(input *in) {
    char *text = *in->rest.items++, label[32] = "";
    in->rest.count--;
    text_append(label, sizeof label, "argument %d", ++in->place);
    const bool dash = strcmp(text, "-") == 0, typed = !dash && is_typed_board(text);
    in->file = dash ? stdin : typed ? fmemopen(text, strlen(text), "r") : open_input(text);
    slide_error error;
    if (!in->file) {
        error_set_errno(&error, "cannot open %s", text);
        error.status = SLIDE_ERROR_INPUT;
        suggestion meant = suggestion_for(text);
        for (const command *const *c = IDA_COMMANDS + 1; *c; c++) suggestion_offer(&meant, (*c)->name);
        suggestion_append(&meant, "", &error);
    } else {
        interrupt_reads_of(fileno(in->file));
        in->reader = slide_reader_open(in->file,
                                       dash    ? "standard input"
                                       : typed ? label
                                               : text,
                                       &in->options, &error);
    }
    if (in->reader) return;
    complain(&error);
    close_current(in);
}

bool input_next(input *in, slide_entry *entry) {
    while (!interrupted() && (in->reader || in->rest.count)) {
        slide_error error;
        if (!in->reader) {
            open_next(in);
        } else if (slide_reader_next(in->reader, entry, &error)) {
            return !interrupted();
        } else {
            if (error.status && !interrupted()) in->failed = !complain(&error);
            close_current(in);
        }
    }
    return false;
}

/* The rules may not fit a board that the reader finds valid. */
static bool check_entry(const settings *s, const slide_entry *entry) {
    slide_error error;
    if (entry->problem[0]) return complain_of_usage("%s", with_flags(entry->problem).text);
    return slide_target_of(&entry->goal, &s->common.rules, entry->board.size, &(slide_target){0}, &error) ||
           complain(&error);
}

bool input_next_valid(input *in, slide_entry *entry, bool *solvable) {
    while (input_next(in, entry)) {
        in->boards++;
        if (!entry->id[0]) snprintf(entry->id, sizeof entry->id, "%" PRIu64, in->boards);
        if (!check_entry(in->settings, entry)) continue;
        const slide_target target = target_of(in->settings, entry);
        if ((*solvable = slide_target_solvable(&target, &entry->board))) return true;
        const diagnosis d = diagnose(&in->settings->common.rules, entry);
        complain_with(EXIT_UNSOLVABLE, "board %s is %s: %s; %s; %s", entry->id, d.verdict, d.reason, d.rule,
                      d.cure);
        return true;
    }
    return false;
}

bool input_next_solvable(input *in, slide_entry *entry) {
    bool solvable = false;
    while (!solvable && input_next_valid(in, entry, &solvable)) continue;
    return solvable;
}

void input_close(input *in) {
    close_current(in);
    free(in->joined);
}

bool input_single(const settings *s, operands given, slide_entry *entry) {
    input in;
    slide_entry more;
    bool ok = input_open(&in, s, given) && input_next(&in, entry);
    ok = ok && check_entry(s, entry);
    if (ok && input_next(&in, &more)) ok = complain_of_usage("this takes one board, and the input has more");
    input_close(&in);
    return ok && !in.failed;
}
