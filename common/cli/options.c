/* Reading a command line by its command's option table. */
#include "cli/options.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_OPTIONS = 64, FIRST_LONG_CODE = 256 };

const option HELP_OPTIONS[] = {{"help", 'h', .help = "Show this help"},
                               {"version", .help = "Show the version"},
                               {"manual", .help = "Write the manual page, in roff"},
                               {0}};

typedef struct {
    size_t count;
    const option *options[MAX_OPTIONS + 1]; /* NULL last */
    struct option longs[MAX_OPTIONS + 1];
    char shorts[2 * MAX_OPTIONS + 3];
} option_index;

static void index_group(option_index *index, const option *group) {
    for (const option *o = group; o && o->name; o++) {
        const bool has_value = o->kind != OPTION_FLAG;
        index->longs[index->count] =
            (struct option){o->name, has_value, NULL, FIRST_LONG_CODE + (int)index->count};
        index->options[index->count++] = o;
        if (o->letter)
            text_append(index->shorts, sizeof index->shorts, "%c%s", o->letter, has_value ? ":" : "");
    }
}

static void index_own_options(option_index *index, const command *c) {
    *index = (option_index){.shorts = ":"};
    for (size_t g = 0; g < MAX_OPTION_GROUPS; g++) index_group(index, c->groups[g]);
}

static void index_command(option_index *index, const command *c) {
    index_own_options(index, c);
    index_group(index, HELP_OPTIONS);
}

static const option *option_for(const option_index *index, int code) {
    for (size_t i = 0; index->options[i]; i++)
        if (code == FIRST_LONG_CODE + (int)i || (code && code == index->options[i]->letter))
            return index->options[i];
    return NULL;
}

const char *choice_word(const char *words, unsigned index, int *length) {
    for (; words && index; index--) words = strchr(words, '|') ? strchr(words, '|') + 1 : NULL;
    *length = words ? (int)strcspn(words, "|") : 0;
    return words;
}

static bool read_choice(const option *o, const char *text, unsigned *value, slide_error *error) {
    suggestion meant = suggestion_for(text);
    int length = 0;
    const char *word = NULL;
    for (*value = 0; (word = choice_word(o->argument, *value, &length)); ++*value) {
        char copy[32] = "";
        text_append(copy, sizeof copy, "%.*s", length, word);
        if (strcasecmp(copy, text) == 0) return true;
        suggestion_offer(&meant, copy);
    }
    error_set(error, SLIDE_ERROR_INPUT, "--%s takes %s, not '%.40s'", o->name, o->argument, text);
    suggestion_append(&meant, "", error);
    return false;
}

/* k, M, G and T are powers of 1000; for bytes, KiB, MiB and so on are powers of 1024. */
static double read_scale(const char *suffix, bool bytes) {
    static const char units[] = "kmgt";
    const char *unit = *suffix ? strchr(units, tolower((unsigned char)*suffix)) : NULL;
    suffix += unit != NULL;
    const bool binary = bytes && unit && tolower((unsigned char)*suffix) == 'i';
    suffix += binary;
    suffix += bytes && tolower((unsigned char)*suffix) == 'b';
    return *suffix ? (double)NAN : pow(binary ? 1024 : 1000, unit ? (double)(unit - units + 1) : 0);
}

static bool read_number(const option *o, const char *text, void *field, slide_error *error) {
    char *end = NULL;
    double value = strtod(text, &end);
    value *= end == text              ? (double)NAN
             : o->kind != OPTION_REAL ? read_scale(end, o->kind == OPTION_BYTES)
             : *end                   ? (double)NAN
                                      : 1;
    errno = 0;
    const uint64_t exact = strtoull(text, &end, 10); /* a double would round a large seed */
    const bool is_exact = !*end && !errno;
    if (!(value >= o->least && value <= o->most) || (o->kind == OPTION_COUNT && value > floor(value)) ||
        (o->kind != OPTION_REAL && !is_exact && value >= 0x1p64))
        return fail_input(error, "--%s takes %s from %.10g to %.10g, not '%.40s'", o->name,
                          o->kind == OPTION_COUNT   ? "a whole number"
                          : o->kind == OPTION_BYTES ? "bytes, such as 500M or 2G,"
                                                    : "a number",
                          o->least, o->most, text);
    if (o->kind == OPTION_REAL)
        *(double *)field = value;
    else
        *(uint64_t *)field = is_exact ? exact : (uint64_t)value;
    return true;
}

static bool read_value(const option *o, const char *text, void *field, slide_error *error) {
    text_list *texts = field;
    choice_list *choices = field;
    if ((o->kind == OPTION_TEXTS && texts->count == MAX_REPEATS) ||
        (o->kind == OPTION_CHOICES && choices->count == MAX_REPEATS))
        return fail_input(error, "--%s is limited to %d uses", o->name, MAX_REPEATS);
    if (o->kind != OPTION_FLAG && !*text)
        return fail_input(error, "--%s needs a value: %s", o->name, o->argument);
    switch (o->kind) {
    case OPTION_FLAG: *(bool *)field = true; return true;
    case OPTION_TEXT: *(const char **)field = text; return true;
    case OPTION_TEXTS: texts->items[texts->count++] = text; return true;
    case OPTION_CHOICE: return read_choice(o, text, field, error);
    case OPTION_CHOICES: return read_choice(o, text, &choices->items[choices->count++], error);
    default: return read_number(o, text, field, error);
    }
}

static void refuse(const option_index *index, int code, const char *word, slide_error *error) {
    const option *known = option_for(index, optopt);
    if (known) {
        error_set(error, SLIDE_ERROR_INPUT, code == ':' ? "--%s needs a value: %s" : "--%s takes no value",
                  known->name, known->argument);
    } else if (optopt) {
        error_set(error, SLIDE_ERROR_INPUT, "there is no option -%c here; see --help", optopt);
    } else {
        char name[64] = "";
        text_append(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
        suggestion meant = suggestion_for(name);
        for (size_t i = 0; index->options[i]; i++) suggestion_offer(&meant, index->options[i]->name);
        error_set(error, SLIDE_ERROR_INPUT, "there is no option --%s here", name);
        suggestion_append(&meant, "--", error);
    }
}

/* The command is the first word that is not an option or an option's value. Returns its place, or 0. */
static int find_command(const tool *t, int argc, char **argv, const command **chosen) {
    option_index index;
    index_command(&index, *chosen = t->commands[0]);
    char in_order[sizeof index.shorts + 1] = "+";
    text_append(in_order, sizeof in_order, "%s", index.shorts);
    for (optind = 0; getopt_long(argc, argv, in_order, index.longs, NULL) != -1;) {
    }
    for (const command *const *c = t->commands + 1; optind < argc && *c; c++)
        if (strcmp(argv[optind], (*c)->name) == 0) return *chosen = *c, optind;
    return optind < argc && t->verb && strcmp(argv[optind], t->verb) == 0 && access(t->verb, F_OK) ? optind
                                                                                                   : 0;
}

/* Stops at the first of HELP_OPTIONS, if the index has those, and gives it through `asked`. */
static bool read_options(const option_index *index, int argc, char **argv, void *settings,
                         const option **asked, slide_error *error) {
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, index->shorts, index->longs, NULL)) != -1;) {
        const option *o = option_for(index, code);
        if (!o) return refuse(index, code, argv[optind - 1], error), false;
        if (o == &HELP_OPTIONS[0] || o == &HELP_OPTIONS[1] || o == &HELP_OPTIONS[2]) return *asked = o, true;
        if (!read_value(o, optarg, (char *)settings + o->offset, error)) return false;
    }
    return true;
}

bool options_parse_only(const command *c, int argc, char **argv, void *settings, slide_error *error) {
    option_index index;
    index_own_options(&index, c);
    return read_options(&index, argc, argv, settings, &(const option *){NULL}, error) &&
           (optind == argc || fail_input(error, "'%.100s' is not an option", argv[optind]));
}

parse_outcome options_parse(const tool *t, int argc, char **argv, void *settings, const command **chosen,
                            operands *given, slide_error *error) {
    const int place = find_command(t, argc, argv, chosen);
    if (place) memmove(argv + place, argv + place + 1, (size_t)(argc-- - place) * sizeof *argv);
    option_index index;
    index_command(&index, *chosen);
    const option *asked = NULL;
    if (!read_options(&index, argc, argv, settings, &asked, error)) return PARSE_FAILED;
    if (!asked) return *given = (operands){argc - optind, argv + optind}, PARSED;
    if (t->assistant) return PARSE_ANSWERED;
    if (asked == &HELP_OPTIONS[0]) print_help(t, *chosen);
    if (asked == &HELP_OPTIONS[1]) printf("%s %s\n", t->name, slide_version());
    if (asked == &HELP_OPTIONS[2]) print_manual(t);
    return PARSE_ANSWERED;
}
