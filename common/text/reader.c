/* Stage 5: each board with its goal, as the entries that a caller gets. docs/boards.md gives the rules. */
#include "base/arguments.h"
#include "base/text.h"
#include "puzzle/geometry.h"
#include "text/boards/boards.h"

#include <stdarg.h>
#include <string.h>

#define LATE_GOAL "a goal must stand above the boards that it is for, or be given with `goal`"

struct slide_reader {
    board_source source;
    char name[SLIDE_ID_BYTES];
    slide_read_options options;
    slide_goal goal_option;
    unsigned long entries;
    bool goals_above, goals_below; /* where the first labelled goal stood; the others stand likewise */
    bool under_start;              /* the last label was that of a start */
    bool start_had_goal;
    label last_label;
    bool gave_default_goal, all_plain, told_of_option;
    slide_size last_size;
};

static bool is_valid(const written_board *b) { return !b->entry.problem[0]; }

PRINTF_LIKE(3, 4) static void refuse(written_board *b, unsigned long line, const char *format, ...) {
    if (!is_valid(b)) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(b->entry.problem, sizeof b->entry.problem, format, arguments);
    va_end(arguments);
    b->line = line;
}

static void notify(const slide_reader *reader, const char *text) {
    if (reader->options.notice) reader->options.notice(reader->options.context, text);
}

/* Reads the next board as the goal of `start`. */
static void read_goal(slide_reader *reader, written_board *start) {
    written_board goal = {0};
    if (!boards_next(&reader->source, start->entry.board.size, &goal))
        refuse(start, start->line,
               "no board follows as this one's goal; one in a file of its own is given with `goal`");
    else if (!is_valid(&goal))
        refuse(start, goal.line, "in the goal: %s", goal.entry.problem);
    else if (start->has_goal || goal.has_goal)
        refuse(start, goal.line, "this board is given two goals");
    else if (reader->options.pairs && goal.label == LABEL_START)
        refuse(start, goal.line, "a start stands where the goal of the pair should");
    else
        start->entry.goal = (slide_goal){SLIDE_GOAL_CUSTOM, .custom = goal.entry.board};
    start->has_goal = true;
    if (start->entry.has_length) return;
    start->entry.has_length = goal.entry.has_length;
    start->entry.length = goal.entry.length;
}

/* A goal stands under its board. A labelled start waits for one; any other board only if earlier ones had
 * one. */
static void read_goal_below(slide_reader *reader, written_board *b) {
    const bool is_start = b->label == LABEL_START, expected = is_start || reader->goals_below;
    const label next =
        reader->goals_above ? LABEL_NONE : boards_next_label(&reader->source, expected && !b->has_goal);
    const bool among_starts = !label_has_role(b->label) && reader->under_start;
    const bool is_goal = next == LABEL_GOAL || next == LABEL_OUTCOME ||
                         ((label_is_start(b->label) || among_starts) &&
                          (next == LABEL_LIKELY_GOAL || next == LABEL_UNCLEAR_GOAL));
    if (!is_goal && !(is_start && next == LABEL_OTHER && !b->has_goal)) return;
    if (!is_goal)
        refuse(b, b->line,
               "this start is followed by a board with another label; call that one Goal or Start");
    if (among_starts)
        refuse(b, b->line,
               "several starts stand above a goal; put each goal under its start, or one above them all");
    reader->goals_below = true;
    reader->start_had_goal |= is_start;
    read_goal(reader, b);
}

/* A board that has no goal of its own gets the default only if the input cannot have meant another. */
static void check_default_goal(slide_reader *reader, written_board *b) {
    const survey *s = &reader->source.survey;
    if (s->goal_line > b->line && !reader->goals_below)
        records_fail(&reader->source.in, s->goal_line, LATE_GOAL);
    else if (reader->start_had_goal)
        refuse(b, b->line, "this board has no goal, and the starts above it have");
    else if (b->label == LABEL_START && reader->last_label && !label_is_start(reader->last_label))
        refuse(b, b->line, "this start follows a board with another label; call that one Goal or Start");
    reader->gave_default_goal = true;
}

static void choose_goal(slide_reader *reader, written_board *b, const char *directive) {
    const survey *s = &reader->source.survey;
    slide_entry *entry = &b->entry;
    slide_board goal, stated;
    slide_error error;
    if (!directive[0] && s->goal_closes_input) directive = s->goal;
    if (reader->options.goal) {
        const bool differs = b->has_goal &&
                             slide_goal_board(reader->options.goal, entry->board.size, &goal, &error) &&
                             slide_goal_board(&entry->goal, entry->board.size, &stated, &error) &&
                             !slide_board_equal(&goal, &stated);
        if (differs && !reader->told_of_option)
            notify(reader, "`goal` overrides the goals that the input gives its boards");
        reader->told_of_option |= differs;
        entry->goal = *reader->options.goal;
    } else if (!b->has_goal && !directive[0]) {
        check_default_goal(reader, b);
    } else if (!b->has_goal && is_valid(b) &&
               !goal_from_text(directive, entry->board.size, &entry->goal, &error)) {
        refuse(b, b->line, "%s", error.message);
    }
    if (is_valid(b) && !slide_goal_board(&entry->goal, entry->board.size, &goal, &error))
        refuse(b, b->line, "%s", error.message);
}

/* An entry has no rules of its own, so a board that is meant for others must not pass for a usual one. */
static void check_rules(const slide_read_options *options, written_board *b) {
    if (b->rules >> FIELD_METRIC & 1 && !options->has_metric)
        refuse(b, b->line,
               "the input counts multi-tile moves; say which to count, with `metric` multi or single");
    if (b->rules >> FIELD_STAGE & 1 && !options->has_stage)
        refuse(b, b->line, "the input names a stage; give that with `stage`");
    if (b->rules >> FIELD_ALIKE & 1 && !options->has_alike)
        refuse(b, b->line, "the input has tiles that are alike; give those with `alike`");
}

/* A goal that no board stands above is for the boards below it. */
static void take_goal_above(slide_reader *reader, const written_board *goal) {
    board_source *source = &reader->source;
    if (reader->entries && !reader->goals_above && !reader->options.goal) {
        records_fail(
            &source->in, goal->line,
            "this goal comes too late for the board above it; label that one Start, or put the goal first");
        return;
    }
    if (!is_valid(goal)) {
        records_fail(&source->in, goal->line, "in the goal: %s", goal->entry.problem);
        return;
    }
    reader->goals_above = true;
    slide_board_format(&goal->entry.board, source->directives.goal);
    source->directive_line = goal->line;
}

static bool has_failed(const slide_reader *reader) { return reader->source.in.window.failure.status; }

/* Reads on to a board that is no goal. */
static bool next_start(slide_reader *reader, written_board *b) {
    board_source *source = &reader->source;
    const slide_goal *option = reader->options.goal;
    slide_size like = option && option->kind >= SLIDE_GOAL_CUSTOM ? option->custom.size : (slide_size){0, 0};
    unsigned long unused_goal = 0, label_line;
    bool found;
    for (;;) {
        boards_next_label(source, true); /* takes in the heading, which the board then clears */
        label_line = source->heading.label_line;
        found = boards_next(source, like, b);
        if (!found || b->label != LABEL_GOAL) break;
        take_goal_above(reader, b);
        unused_goal = b->line;
        like = b->entry.board.size;
    }
    if (!found && has_failed(reader)) return false;
    if (found && b->label == LABEL_UNCLEAR_GOAL && !option)
        records_fail(
            &source->in, label_line ? label_line : b->line,
            "this speaks of a goal in words that are not understood; write 'Goal:', or put # before a title");
    else if (source->directives.goal[0] && reader->gave_default_goal)
        records_fail(&source->in, source->directive_line, LATE_GOAL);
    else if (!found && (unused_goal || source->heading.label == LABEL_GOAL))
        records_fail(&source->in, unused_goal ? unused_goal : label_line, "no board follows this goal");
    else
        return found;
    return false;
}

static bool end_input(slide_reader *reader, slide_error *error) {
    const records *in = &reader->source.in;
    *error = in->window.failure;
    if (error->status && reader->name[0])
        error_prepend(error, "%s, line %lu: ", reader->name, in->cursor.at.line);
    else if (!error->status && !reader->entries)
        error_set(error, SLIDE_ERROR_INPUT, "no board in %s", reader->name[0] ? reader->name : "the text");
    else if (!error->status && reader->entries == 2 && reader->all_plain)
        notify(reader, "if the second board is the goal of the first, add `pairs`");
    reader->all_plain = false;
    return false;
}

bool slide_reader_next(slide_reader *reader, slide_entry *entry, slide_error *error) {
    REQUIRE_ARGUMENTS(false, reader, entry);
    board_source *source = &reader->source;
    written_board b;
    if (!next_start(reader, &b)) return end_input(reader, error);
    char directive[sizeof source->directives.goal];
    memcpy(directive, source->directives.goal, strlen(source->directives.goal) + 1);
    if (reader->options.pairs && !b.has_goal && !source->beside)
        read_goal(reader, &b);
    else
        read_goal_below(reader, &b);
    const slide_status before = source->in.window.failure.status;
    choose_goal(reader, &b, directive);
    check_rules(&reader->options, &b);
    if (source->in.window.failure.status != before) return end_input(reader, error);
    if (label_has_role(b.label)) reader->under_start = label_is_start(b.label) && !b.has_goal;
    reader->last_label = b.has_goal ? LABEL_NONE : b.label;
    reader->all_plain &= is_valid(&b) && !label_has_role(b.label) && !b.has_goal && !directive[0] &&
                         !b.entry.goal.kind && !b.entry.id[0] &&
                         (!reader->entries || size_equal(reader->last_size, b.entry.board.size));
    reader->last_size = b.entry.board.size;
    reader->entries++;
    *entry = b.entry;
    if (is_valid(&b)) return true;
    error_set(error, SLIDE_ERROR_INPUT, "%s", b.entry.problem);
    if (reader->name[0]) error_prepend(error, "%s, line %lu: ", reader->name, b.line);
    text_copy_clean(entry->problem, sizeof entry->problem, error->message, strlen(error->message));
    return true;
}

slide_reader *slide_reader_open(FILE *file, const char *name, const slide_read_options *options,
                                slide_error *error) {
    REQUIRE_ARGUMENTS(NULL, file, name);
    slide_read_options given = options ? *options : (slide_read_options){0};
    if (!check_reserved(&given, error) ||
        ((given.size.width || given.size.height) &&
         !size_check(given.size.width, given.size.height, &given.size, error)))
        return NULL;
    if (given.first_column > given.last_column || !given.first_column != !given.last_column)
        return (void)fail_input(error, "columns count from 1, and the first comes before the last"), NULL;
    if (given.pairs && given.goal)
        return (void)fail_input(error, "`pairs` gives each board its goal, and cannot go with `goal`"), NULL;
    slide_reader *reader = calloc(1, sizeof *reader);
    if (!reader) return (void)fail_memory(error), NULL;
    text_copy_clean(reader->name, sizeof reader->name, name, strlen(name));
    reader->options = given;
    reader->all_plain = !given.goal;
    if (given.goal) {
        reader->goal_option = *given.goal;
        reader->options.goal = &reader->goal_option;
    }
    boards_open(&reader->source, file, &given);
    return reader;
}

void slide_reader_close(slide_reader *reader) {
    if (reader) boards_close(&reader->source);
    free(reader);
}
