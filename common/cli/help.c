/* A tool's help and its manual page, both made from its option tables. */
#include "base/text.h"
#include "cli/options.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

static const char EXIT_CODES[] = "Exit code, the highest that applies: 0 done; 1 a board is unsolvable or a "
                                 "check failed; 2 bad usage or input; "
                                 "3 stopped by a limit or a signal; 4 a table or checkpoint is missing or "
                                 "damaged, or I/O or memory failed.";

static const char *const VARIABLES[][2] = {
    {"SLIDE_PDB_DIR", "The table folder, unless --dir names one."},
    {"XDG_CACHE_HOME, HOME",
     "Without either of those, tables go to $XDG_CACHE_HOME/slide, or else to $HOME/.cache/slide."},
    {"OMP_NUM_THREADS", "The number of threads, unless -j gives one."},
    {"NO_COLOR", "If it is set and not empty, the output has no colour."},
    {"TERM", "If it is dumb, there is no colour and no live line of progress."}};

static const char *const FILES[][2] = {
    {"~/.cache/slide", "The default table folder. Any table in it can be built again."},
    {"*.pdb, *.pdb.zst", "One group's table, as the image that is mapped, and compressed."},
    {"*.partition", "A kept partition, as a drawing of the board."},
    {"*.slide-tmp, *.slide-lock",
     "A file being written, and a lock. Those that a killed process leaves are cleared later."}};

typedef struct {
    char text[96];
} label;

static label option_label(const option *o) {
    label l = {"    "};
    if (o->letter) snprintf(l.text, sizeof l.text, "-%c, ", o->letter);
    text_append(l.text, sizeof l.text, "--%s%s%s", o->name, o->argument ? " " : "",
                o->argument ? o->argument : "");
    return l;
}

static label usage_label(const tool *t, const command *c) {
    label l = {""};
    text_append(l.text, sizeof l.text, "%s%s%s [OPTION]... %s", t->name, c->name ? " " : "",
                c->name ? c->name : "", c->operands);
    return l;
}

void print_wrapped(const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + length >= HELP_WIDTH) column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

static void print_item(const char *name, const char *help) {
    if (printf("  %-*s", HELP_COLUMN - 4, name) > HELP_COLUMN - 2) printf("\n%*s", HELP_COLUMN - 2, "");
    printf("  ");
    print_wrapped(help, HELP_COLUMN);
}

static void each_option(const command *c, void (*show)(const char *name, const char *help)) {
    for (size_t g = 0; g < MAX_OPTION_GROUPS; g++)
        for (const option *o = c->groups[g]; o && o->name; o++) show(option_label(o).text, o->help);
    for (const option *o = HELP_OPTIONS; o->name; o++) show(option_label(o).text, o->help);
}

void print_help(const tool *t, const command *c) {
    puts("Examples:");
    for (const char *line = c->examples; *line; line += strcspn(line, "\n") + 1)
        printf("  %.*s\n", (int)strcspn(line, "\n"), line);
    printf("\nUsage: %s\n", usage_label(t, c).text);
    print_wrapped(c->summary, 0);
    if (c->notes) putchar('\n'), print_wrapped(c->notes, 0);
    if (!c->name) {
        puts("\nCommands, each with its own --help:");
        for (const command *const *other = t->commands + 1; *other; other++)
            print_item((*other)->name, (*other)->summary);
    }
    puts("\nOptions:");
    each_option(c, print_item);
    putchar('\n');
    print_wrapped(EXIT_CODES, 0);
}

static void print_roff(const char *request, const char *text) {
    printf("%s\n\\&", request);
    for (text += strspn(text, " "); *text; text++) *text == '-' ? (void)printf("\\-") : (void)putchar(*text);
    putchar('\n');
}

static void print_roff_item(const char *name, const char *help) {
    print_roff(".TP\n.B", name);
    print_roff(".", help);
}

void print_manual(const tool *t) {
    printf(".TH %s 1 \"\" \"slide %s\"\n.SH NAME\n%s \\- %s\n", t->name, slide_version(), t->name,
           t->summary);
    puts(".SH SYNOPSIS");
    for (const command *const *c = t->commands; *c; c++) print_roff(".br", usage_label(t, *c).text);
    for (const command *const *c = t->commands; *c; c++) {
        print_roff(".SH", (*c)->name ? (*c)->name : "DESCRIPTION");
        print_roff(".B", usage_label(t, *c).text);
        print_roff(".PP", (*c)->summary);
        if ((*c)->notes) print_roff(".PP", (*c)->notes);
        print_roff(".PP\n.EX", (*c)->examples);
        puts(".EE");
        each_option(*c, print_roff_item);
    }
    print_roff(".SH EXIT STATUS", EXIT_CODES);
    puts(".SH ENVIRONMENT");
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) print_roff_item(VARIABLES[i][0], VARIABLES[i][1]);
    puts(".SH FILES");
    for (size_t i = 0; i < COUNT_OF(FILES); i++) print_roff_item(FILES[i][0], FILES[i][1]);
    printf(".SH SEE ALSO\n.BR %s (1),\n.BR zstd (1)\n", strcmp(t->name, "pdbgen") == 0 ? "ida" : "pdbgen");
    print_roff(".PP", "The manual is in share/doc/slide, under the prefix where slide is installed.");
}
