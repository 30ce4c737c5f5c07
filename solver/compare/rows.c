/* The rows of a comparison: which there are, and the words that record their settings. */
#include "base/machine.h"
#include "base/platform.h"
#include "cli/overwrite_guard.h"
#include "cli/report.h"
#include "compare/comparison.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>
#include <wordexp.h>

/* The ladder's default limit gives a row this long in all, and no board more than the second figure. */
static const double ROW_SECONDS = 100, BOARD_SECONDS = 10;

const option SHARING_OPTIONS[] = {
    {"scout", 0, OPTION_FLAG, AT(scout), .help = "Use the scout, which compare leaves out by default"},
    {"share-boards", 0, OPTION_FLAG, AT(share),
     .help = "Let threads share a board; by default each has its own"},
    {0}};

/* What --row takes, and what the record of a row's settings names. */
static const command ROW = {.groups = {HEURISTIC_OPTIONS, SEARCH_OPTIONS, IDA_OPTIONS, INEXACT_OPTIONS,
                                       SHARING_OPTIONS, MACHINE_OPTIONS}},
                     RECORD = {.groups = {HEURISTIC_OPTIONS, SEARCH_OPTIONS, IDA_OPTIONS, INEXACT_OPTIONS,
                                          MACHINE_OPTIONS, BOARD_OPTIONS, RULE_OPTIONS}};

static text_list ladder_for(const settings *s, const comparison *c) {
    if (s->common.rules.metric == SLIDE_MULTI_TILE)
        return (text_list){s->textbook ? 2 : 3, {"zero", "crossings", "auto"}};
    text_list ladder = {3, {"hamming", "manhattan", "lc"}};
    bool partial = s->common.rules.stage || s->common.alike.count;
    for (size_t b = 0; b < c->board_count; b++) partial |= c->boards[b]->goal == SLIDE_GOAL_PARTIAL;
    if (partial) {
        if (!s->textbook) ladder.items[ladder.count++] = "auto";
        return ladder;
    }
    bool fifteen = true, twenty_four = true;
    for (size_t b = 0; b < c->board_count; b++) {
        const slide_size size = c->boards[b]->size;
        if (slide_cells(size) > SLIDE_MAX_TABLE_CELLS) return ladder;
        fifteen &= size.width == 4 && size.height == 4;
        twenty_four &= size.width == 5 && size.height == 5;
    }
    if (fifteen || twenty_four) ladder.items[ladder.count++] = fifteen ? "6-6-3" : "6-6-6-6";
    ladder.items[ladder.count++] = fifteen ? "7-8" : "default";
    ladder.items[ladder.count++] = fifteen ? "7-8,lc" : "default,lc";
    return ladder;
}

static void describe_boards(comparison *c) {
    char goal[SLIDE_BOARD_TEXT_BYTES], size[32] = "";
    const kept_board *first = c->boards[0];
    bool one_goal = first->goal < SLIDE_GOAL_CUSTOM;
    text_append(size, sizeof size, "%ux%u", first->size.width, first->size.height);
    for (size_t b = 0; b < c->board_count; b++) {
        one_goal &= c->boards[b]->goal == first->goal;
        if (memcmp(&c->boards[b]->size, &first->size, sizeof(slide_size)) != 0)
            snprintf(size, sizeof size, "mixed sizes");
    }
    platform_processor(c->processor, sizeof c->processor);
    const unsigned threads = machine_threads((unsigned)c->given->common.threads);
    text_append(
        c->description, sizeof c->description, "%zu board%s (%s), goal %s%s; slide %s on %s, %u thread%s.",
        c->board_count, c->board_count == 1 ? "" : "s", size,
        one_goal ? slide_goal_format(&(slide_goal){.kind = first->goal}, goal) : "as given",
        describe_rules(c->given).text, slide_version(), c->processor, threads, threads == 1 ? "" : "s");
}

static void describe_search(comparison *c, const slide_solver_options *o) {
    char *text = c->description;
    const size_t bytes = sizeof c->description;
    text_append(text, bytes,
                " %s: ", c->given->rows.count ? "Each row, unless its name says otherwise" : "Every row");
    if (o->textbook)
        text_append(text, bytes, "textbook search, one thread a board");
    else
        text_append(text, bytes, "%s, %s, %s",
                    o->one_thread_a_board ? "one thread a board" : "threads share boards",
                    o->no_scout ? "no scout" : "the scout",
                    o->no_prune ? "no duplicate pruning" : "duplicate pruning in IDA*");
    text_append(text, bytes, ", %s", o->no_reflect ? "no reflected look-ups" : "reflected look-ups");
    if (o->direction != SLIDE_FORWARD)
        text_append(text, bytes, ", %s",
                    o->direction == SLIDE_REVERSE ? "from the goal" : "from the cheaper end");
    if (o->weight > 1) text_append(text, bytes, ", solutions of up to %g times the optimum", o->weight);
    if (o->fast) text_append(text, bytes, ", short solutions without a proof");
    if (o->time_limit > 0) text_append(text, bytes, ", at most %.3g s a board", o->time_limit);
    if (o->node_limit) text_append(text, bytes, ", at most %" PRIu64 " nodes a board", o->node_limit);
    if (o->memory_limit)
        text_append(text, bytes, ", at most %s of memory, if that is free", bytes_text(o->memory_limit).text);
    text_append(text, bytes, ".");
    for (size_t i = 0; i < c->configuration_count; i++)
        if (c->configurations[i].options.algorithm == SLIDE_BIDIRECTIONAL && !strstr(text, "backward"))
            text_append(text, bytes, " The backward side of bidirectional uses %s.",
                        c->given->common.rules.metric == SLIDE_MULTI_TILE ? "crossings in place of tables"
                                                                          : "lc in place of tables and wd");
}

/* The settings under which ida searches as compare does under these. */
static settings as_for_ida(settings s) {
    if (s.direction == NO_DIRECTION) s.direction = SLIDE_FORWARD - SLIDE_DIRECTION_AUTO;
    s.no_scout |= !s.scout && !s.fast && !s.textbook;
    if (!s.share) s.common.threads = 1;
    return s;
}

static slide_solver_options options_of(const comparison *c, const settings *s, const char *heuristic) {
    const settings searching = as_for_ida(*s);
    slide_solver_options options =
        solver_options(&searching, heuristic, (slide_algorithm)s->algorithms.items[0]);
    options.rules = &c->given->common.rules;
    options.threads = (unsigned)s->common.threads;
    options.one_thread_a_board = !s->share;
    return options;
}

/* `own` has the row's one algorithm, and its heuristics. */
static bool add_row(comparison *c, const settings *shared, settings own) {
    heuristic_list names;
    join_heuristics(&own, &names);
    configuration *config = &c->configurations[c->configuration_count++];
    *config = (configuration){strdup(names.text), .runs = calloc(c->board_count + 1, sizeof *config->runs)};
    if (!config->spec || !config->runs) return complain_of_memory();
    config->options = options_of(c, &own, config->spec);
    c->algorithms_differ |= config->options.algorithm != c->configurations->options.algorithm;
    clean_text record = cleaned("ida");
    const settings searching = as_for_ida(own);
    options_format(&RECORD, &searching, &DEFAULT_SETTINGS, record.text, sizeof record.text);
    text_copy_clean(config->settings, sizeof config->settings, record.text, strlen(record.text));
    text_copy_clean(config->heuristic, sizeof config->heuristic, config->spec, strlen(config->spec));
    memcpy(config->name, config->heuristic, sizeof config->heuristic);
    own.heuristics = shared->heuristics;
    own.algorithms = shared->algorithms;
    options_format(&ROW, &own, shared, config->name, sizeof config->name);
    slide_error error;
    return own.common.isa == shared->common.isa || (config->store = open_store(&own.common, &error)) ||
           complain(&error);
}

static bool check_sharing(const settings *s, slide_error *error) {
    if (s->share && s->textbook) return fail_input(error, "--share-boards cannot go with --textbook");
    return !s->scout || !(s->no_scout || s->textbook) ||
           fail_input(error, "--scout cannot go with --no-scout or --textbook");
}

/* A row has the options of the command, but for those that it gives itself. */
static bool read_row(const settings *shared, const wordexp_t *words, settings *own, slide_error *error) {
    *own = *shared;
    own->heuristics = (text_list){0};
    own->algorithms = (choice_list){0};
    own->scout = own->no_scout = own->share = false;
    if (!options_parse_only(&ROW, (int)words->we_wordc, words->we_wordv, own, error))
        return error_prepend(error, "a row takes the options of a search; "), false;
    if (!check_sharing(own, error)) return false;
    if (!own->heuristics.count && shared->heuristics.count > 1)
        return fail_input(error, "the command has several -H, so the row must give its own");
    if ((own->algorithms.count ? own->algorithms.count : shared->algorithms.count) > 1)
        return fail_input(error, "a row has one algorithm; give it one -a");
    if (!own->heuristics.count)
        own->heuristics = shared->heuristics.count ? shared->heuristics : (text_list){1, {"auto"}};
    if (!own->algorithms.count) own->algorithms = (choice_list){1, {shared->algorithms.items[0]}};
    if (!own->scout && !own->no_scout) own->scout = shared->scout && !own->textbook;
    own->share |= shared->share && !own->textbook;
    return true;
}

static bool add_own_row(comparison *c, const settings *shared, const char *text, operands inputs) {
    char *line; /* options start at the second word */
    if (asprintf(&line, "row %s", text) < 0) return complain_of_memory();
    wordexp_t words;
    settings own;
    slide_error error;
    const bool split = wordexp(line, &words, WRDE_NOCMD) == 0 ||
                       fail_input(&error, "a shell would not read this as words; check its quotes"),
               read = split && read_row(shared, &words, &own, &error),
               ok = read && check_outputs(&own, inputs) && add_row(c, shared, own);
    if (split) wordfree(&words);
    free(line);
    if (read) return ok;
    error_prepend(&error, "--row '%.200s': ", text);
    return complain(&error);
}

static bool choose_baseline(comparison *c) {
    const uint64_t number = c->given->baseline;
    if (number > c->configuration_count)
        return complain_of_usage("--baseline %" PRIu64 " is past the last row, which is %zu", number,
                                 c->configuration_count);
    const char *usual = c->given->common.rules.metric == SLIDE_MULTI_TILE ? "crossings" : "lc";
    c->baseline = &c->configurations[number ? number - 1 : 0];
    for (size_t i = number ? 0 : c->configuration_count; i--;)
        if (strcasecmp(c->configurations[i].name, usual) == 0) c->baseline = &c->configurations[i];
    return true;
}

bool plan_rows(comparison *c, operands inputs) {
    settings shared = *c->given;
    slide_error error;
    if (!check_sharing(&shared, &error)) return complain(&error);
    if (!shared.heuristics.count && !shared.rows.count) {
        shared.heuristics = ladder_for(&shared, c);
        if (shared.time_limit <= 0 && !shared.node_limit)
            shared.time_limit = MIN(BOARD_SECONDS, ROW_SECONDS / (double)c->board_count);
    }
    const size_t heuristics = shared.heuristics.count,
                 combinations = heuristics * MAX(shared.algorithms.count, 1);
    if (!(c->configurations = calloc(combinations + shared.rows.count, sizeof *c->configurations)))
        return complain_of_memory();
    for (size_t i = 0; i < combinations; i++) {
        settings own = shared;
        own.heuristics = (text_list){1, {shared.heuristics.items[i % heuristics]}};
        own.algorithms = (choice_list){1, {shared.algorithms.items[i / heuristics]}};
        if (!add_row(c, &shared, own)) return false;
    }
    for (size_t i = 0; i < shared.rows.count; i++)
        if (!add_own_row(c, &shared, shared.rows.items[i], inputs)) return false;
    for (configuration *config = c->configurations; config < c->configurations + c->configuration_count;
         config++)
        text_append(config->label, sizeof config->label, c->algorithms_differ ? "%s, %s" : "%s", config->name,
                    slide_algorithm_name(config->options.algorithm));
    const slide_solver_options common = options_of(c, &shared, NULL);
    describe_boards(c);
    describe_search(c, &common);
    return choose_baseline(c);
}
