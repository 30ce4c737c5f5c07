/* ida's settings, the groups of options that fill them, and its commands. */
#pragma once

#include "cli/tool.h"

#define DIRECTION_WORDS "auto|forward|reverse"
#define NOTATION_WORDS "blank|tile|slidy|numbers"

typedef enum { FORMAT_TEXT, FORMAT_JSONL, FORMAT_CSV } output_format;

typedef struct {
    common_settings common;
    text_list heuristics, rows, summaries;
    choice_list algorithms;
    const char *columns, *checkpoint, *svg, *html;
    bool no_build, no_reflect, no_prune, no_scout, textbook, all, count, show, play, optimal, scout, share,
        pairs, fast, next, review, check_lengths;
    double time_limit, weight, checkpoint_every, delay;
    uint64_t node_limit, max_solutions, boards, seed, walk, length, show_every, baseline;
    unsigned notation, format, direction;
    const char *command_line;      /* as it could be typed again */
    const struct slide_link *link; /* to the other ranks, under ida-mpi */
    unsigned host_ranks;           /* that share this machine */
} settings;

#define AT(field) offsetof(settings, field)

/* For a count, a notation and a direction that were not given. */
#define UNSET UINT64_MAX
enum { NO_NOTATION = SLIDE_NOTATION_NUMBERS + 1, NO_DIRECTION = SLIDE_REVERSE };

static inline slide_notation notation_of(const settings *s) {
    return s->notation == NO_NOTATION ? SLIDE_NOTATION_BLANK : (slide_notation)s->notation;
}

/* Whether this is a rank that only works for rank 0. */
static inline bool is_worker_rank(const settings *s) { return s->link && s->link->rank; }

extern const option INPUT_OPTIONS[], HEURISTIC_OPTIONS[], IDA_OPTIONS[], SEARCH_OPTIONS[], INEXACT_OPTIONS[],
    LENGTH_OPTIONS[], NOTATION_OPTIONS[], FORMAT_OPTIONS[], PLAYBACK_OPTIONS[];
extern const command SOLVE, COMPARE, ESTIMATE, FORECAST, CHECK, SCRAMBLE;
/* The one without a name comes first, and NULL last. */
extern const command *const IDA_COMMANDS[];

/* Before any option is read. */
extern const settings DEFAULT_SETTINGS;

/* The options for one heuristic and algorithm. `heuristic` is NULL for the default. */
slide_solver_options solver_options(const settings *s, const char *heuristic, slide_algorithm algorithm);
/* For a valid entry. */
slide_target target_of(const settings *s, const slide_entry *entry);
typedef struct {
    char text[MAX_REPEATS * SLIDE_PATH_BYTES];
} heuristic_list;

/* Every -H, joined by commas, or by a semicolon where typed groups would run together. */
void join_heuristics(const settings *s, heuristic_list *names);
/* A solver for the maximum of every -H. NULL after complaining. */
slide_solver *open_solver(const settings *s);

typedef struct {
    char text[16];
} word;

word word_of(const char *words, unsigned index);

/* `link` is NULL but under ida-mpi. */
int ida_main(const char *name, const struct slide_link *link, unsigned host_ranks, int argc, char **argv);
