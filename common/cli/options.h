/* Commands and their options: one table yields the parsing, the range checks, the help and the manual page.
 */
#pragma once

#include "base/error.h"

enum { MAX_REPEATS = 32, MAX_OPTION_GROUPS = 16 };

/* What each kind writes into the settings. */
typedef enum {
    OPTION_FLAG,    /* bool */
    OPTION_TEXT,    /* const char * */
    OPTION_TEXTS,   /* text_list; may be repeated */
    OPTION_COUNT,   /* uint64_t, also written as 5e9 or 20M */
    OPTION_BYTES,   /* uint64_t, written as 500M, 2GB or 2GiB */
    OPTION_REAL,    /* double */
    OPTION_CHOICE,  /* unsigned: the place of the value among the words of `argument` */
    OPTION_CHOICES, /* choice_list; may be repeated */
} option_kind;

typedef struct {
    size_t count;
    const char *items[MAX_REPEATS];
} text_list;

typedef struct {
    size_t count;
    unsigned items[MAX_REPEATS];
} choice_list;

/* A group of options ends with one that has no name. */
typedef struct {
    const char *name;
    char letter;
    option_kind kind;
    size_t offset;        /* in the settings */
    const char *argument; /* for choices, the words joined by '|' */
    const char *help;
    double least, most;
} option;

typedef struct {
    int count;
    char **items;
} operands;

typedef struct {
    const char *name; /* NULL for what the tool does when no command is named */
    const char *operands, *summary;
    const char *examples; /* a line each */
    const char *notes;    /* may be NULL */
    const option *groups[MAX_OPTION_GROUPS];
    bool (*run)(void *settings, operands given); /* false once it has complained */
} command;

typedef struct {
    const char *name, *summary;
    const command *const *commands; /* the unnamed one first; NULL last */
    const char *verb;               /* another name for the unnamed command; may be NULL */
    bool assistant; /* another process has the same arguments, and does all but the unnamed command */
} tool;

typedef enum { PARSED, PARSE_ANSWERED, PARSE_FAILED } parse_outcome;

/* Finds the command and reads its options. --help, --version and --manual it answers itself. */
parse_outcome options_parse(const tool *t, int argc, char **argv, void *settings, const command **chosen,
                            operands *given, slide_error *error);

/* Reads words that are all options of `c`, from argv[1]. */
bool options_parse_only(const command *c, int argc, char **argv, void *settings, slide_error *error);
/* Appends, as they would be typed, the options of `c` in which `settings` differ from `base`. */
void options_format(const command *c, const void *settings, const void *base, char *text, size_t bytes);

/* Word number `index` of a choice's `argument`, and its length; NULL past the last. */
const char *choice_word(const char *words, unsigned index, int *length);

/* The options that every command has. They write to no settings. */
extern const option HELP_OPTIONS[];
/* Writes a paragraph from column `indent`, where the cursor is. */
void print_wrapped(const char *text, int indent);
void print_help(const tool *t, const command *c);
void print_manual(const tool *t);
