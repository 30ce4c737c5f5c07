/* A board's result as ida prints it. */
#include "report.h"

#include "cli/advice.h"
#include "unsolvable.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *limit_text(slide_limit limit) {
    static const char *const texts[] = {"",
                                        "stopped by the time limit",
                                        "stopped by the node limit",
                                        "stopped by the memory limit",
                                        "stopped by a signal",
                                        "a proof is out of reach"};
    return texts[limit];
}

const char *limit_name(slide_limit limit) {
    static const char *const names[] = {NULL, "time", "nodes", "memory", "signal", "out-of-reach"};
    return names[limit];
}

const char *notation_meaning(slide_notation notation) {
    static const char *const meanings[] = {"where the blank goes", "where the tile goes",
                                           "where the tile goes, with runs counted", "the tiles moved"};
    return meanings[notation];
}

const char *direction_name(slide_direction direction) {
    return direction == SLIDE_REVERSE ? "reverse" : "forward";
}

/* NULL for no moves, or if memory fails. */
static char *moves_text(report *r, const slide_entry *entry, const uint8_t *moves, unsigned steps) {
    char *text = moves ? slide_moves_format(&entry->board, moves, steps, notation_of(r->settings)) : NULL;
    r->failed |= moves && !text;
    return text;
}

/* A listed solution, or under --next its first move. */
static char *listed_text(report *r, const slide_entry *entry, const slide_result *result, uint64_t index) {
    unsigned steps;
    const uint8_t *moves = slide_result_solution(result, index, &steps);
    return moves_text(r, entry, moves,
                      r->settings->next
                          ? (unsigned)slide_move_steps(moves, steps, r->settings->common.rules.metric)
                          : steps);
}

static void list_field(report *r, row *out, const slide_entry *entry, const slide_result *result) {
    const char *key = r->settings->next ? "next" : "solutions";
    if (r->settings->next && result->outcome != SLIDE_SOLVED && result->outcome != SLIDE_UNSOLVABLE) {
        row_text(out, key, NULL);
        return;
    }
    row_list_begin(out, key);
    for (uint64_t i = 0; i < result->listed; i++) {
        char *text = listed_text(r, entry, result, i);
        if (text) row_list_item(out, i, text);
        free(text);
    }
    row_list_end(out);
}

void report_goal(const settings *s, row *out, const slide_entry *entry) {
    const slide_target target = entry ? target_of(s, entry) : (slide_target){0};
    row_target(out, "goal", entry ? &target : NULL);
}

void report_rules(const settings *s, row *out) {
    char groups[SLIDE_BOARD_TEXT_BYTES];
    row_text(out, "metric", slide_metric_name(s->common.rules.metric));
    if (s->common.alike.count) row_text(out, "alike", slide_alike_format(&s->common.rules, groups));
}

/* `d` is NULL for a board that is not unsolvable. */
static void diagnosis_fields(row *out, const diagnosis *d) {
    char reason[sizeof d->reason + sizeof d->rule + 2] = "";
    if (d) text_append(reason, sizeof reason, "%s; %s", d->reason, d->rule);
    row_text(out, "reason", reason);
    row_count(out, "inversions", d, d ? d->parity.inversions : 0);
    row_list_begin(out, "swap");
    for (size_t i = 0; d && i < COUNT_OF(d->parity.swap); i++)
        row_list_count(out, i, true, d->parity.swap[i]);
    row_list_end(out);
}

void report_fields(report *r, row *out, const slide_entry *entry, const slide_result *result) {
    static const char *const outcomes[] = {"solved", "unsolvable", "limit", "invalid"};
    const settings *s = r->settings;
    const bool valid = result->outcome != SLIDE_INVALID,
               searched = valid && result->outcome != SLIDE_UNSOLVABLE;
    char *moves = moves_text(r, entry, result->moves, result->steps);
    diagnosis found;
    const diagnosis *d = valid && !searched ? (found = diagnose(&s->common.rules, entry), &found) : NULL;
    row_text(out, "id", entry->id);
    row_size(out, "size", valid ? &entry->board : NULL);
    row_board(out, "board", valid ? &entry->board : NULL);
    report_goal(s, out, valid ? entry : NULL);
    row_text(out, "status", outcomes[result->outcome]);
    row_count(out, "length", moves, result->length);
    row_text(out, "moves", moves);
    row_text(out, "notation", word_of(NOTATION_WORDS, notation_of(s)).text);
    row_flag(out, "optimal", result->optimal);
    row_count(out, "lower_bound", searched, result->lower_bound);
    row_text(out, "algorithm", searched ? slide_algorithm_name(result->algorithm) : NULL);
    row_text(out, "heuristic", searched ? result->heuristic : NULL);
    row_count(out, "h0", searched, result->h0);
    row_count(out, "generated", true, result->generated);
    row_count(out, "expanded", true, result->expanded);
    row_real(out, "seconds", !(r->untimed_limits && result->limit), result->seconds);
    if (s->all || s->count)
        row_count(out, "count", result->count || result->outcome == SLIDE_UNSOLVABLE, result->count);
    if (s->all || s->next) list_field(r, out, entry, result);
    /* JSON has these only where they apply. */
    const bool always = out->format == FORMAT_CSV;
    if (always || result->stored_nodes) row_count(out, "stored", result->stored_nodes, result->stored_nodes);
    if (always || result->limit) row_text(out, "limit", limit_name(result->limit));
    if (always || (d && d->hint[0])) row_text(out, "hint", d ? d->hint : "");
    if (always || !valid) row_text(out, "error", with_flags(entry->problem).text);
    row_text(out, "direction", searched ? direction_name(result->direction) : NULL);
    report_rules(s, out);
    if (always || d) diagnosis_fields(out, d);
    if (s->common.verbose) row_iterations(out, "iterations", result->iterations, result->iteration_count);
    free(moves);
}

/* Frees the text. */
static void print_moves(const char *before, char *text) {
    printf("%s%s", text && *text ? before : "", text ? text : "");
    free(text);
}

static void print_statistics(const slide_result *result) {
    printf("    %s with %s%s: estimate %u, %" PRIu64 " nodes generated, %" PRIu64 " expanded, %s",
           slide_algorithm_name(result->algorithm), result->heuristic,
           result->direction == SLIDE_REVERSE ? ", from the goal" : "", result->h0, result->generated,
           result->expanded, seconds_text(result->seconds).text);
    if (result->stored_nodes)
        printf("; %" PRIu64 " stored, at %.1f bytes each", result->stored_nodes,
               (double)result->stored_bytes / (double)result->stored_nodes);
    putchar('\n');
    uint64_t rest = result->generated;
    for (unsigned i = 0; i < result->iteration_count; i++) {
        printf("    bound %u: %.0f nodes\n", result->iterations[i].bound, result->iterations[i].nodes);
        rest -= (uint64_t)result->iterations[i].nodes;
    }
    if (rest && result->iteration_count) printf("    between and after those: %" PRIu64 " nodes\n", rest);
}

static void print_search(report *r, const slide_entry *entry, const slide_result *result) {
    if (result->outcome == SLIDE_LIMIT) printf("%s; ", limit_text(result->limit));
    if (result->moves) printf("%u move%s, ", result->length, result->length == 1 ? "" : "s");
    if (result->optimal)
        printf("optimal");
    else
        printf("%s (the optimum is at least %u)", result->moves ? "not proven optimal" : "no solution yet",
               result->lower_bound);
    const bool next = r->settings->next, lists = result->listed && !next;
    if (result->count && !next)
        printf(", %" PRIu64 " solution%s", result->count, result->count == 1 ? "" : "s");
    if (result->listed && result->listed < result->count)
        printf(", of which the first %" PRIu64, result->listed);
    if (!lists) print_moves(": ", moves_text(r, entry, result->moves, result->steps));
    for (uint64_t i = 0; i < result->listed; i++)
        print_moves(lists ? "\n    " : i ? ", " : "\n    next: ", listed_text(r, entry, result, i));
    putchar('\n');
    if (r->settings->common.verbose) print_statistics(result);
}

goal_text describe_rules(const settings *s) {
    const slide_rules *rules = &s->common.rules;
    char text[SLIDE_BOARD_TEXT_BYTES];
    goal_text out;
    out.text[0] = 0;
    if (rules->stage)
        text_append(out.text, sizeof out.text, "; stage: %s",
                    word_of(STAGE_WORDS, rules->stage - SLIDE_STAGE_ROW).text);
    if (s->common.alike.count)
        text_append(out.text, sizeof out.text, "; alike: %s", slide_alike_format(rules, text));
    if (rules->metric)
        text_append(out.text, sizeof out.text, "; metric: %s", slide_metric_name(rules->metric));
    return out;
}

goal_text describe_goal(const settings *s, const slide_goal *goal) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    goal_text out;
    out.text[0] = 0;
    text_append(out.text, sizeof out.text, "%s%s", slide_goal_format(goal, text), describe_rules(s).text);
    return out;
}

void report_heading(const goal_text *goal, slide_notation notation) {
    printf("# goal: %s; notation: %s (%s)\n", goal->text, word_of(NOTATION_WORDS, notation).text,
           notation_meaning(notation));
}

static void print_text(report *r, const slide_entry *entry, const slide_result *result) {
    const goal_text goal = describe_goal(r->settings, &entry->goal);
    if (result->outcome != SLIDE_INVALID && strcmp(goal.text, r->goal.text) != 0) {
        r->goal = goal;
        report_heading(&goal, notation_of(r->settings));
    }
    printf("%s: ", entry->id);
    if (result->outcome == SLIDE_INVALID) {
        puts("invalid");
    } else if (result->outcome == SLIDE_UNSOLVABLE) {
        const diagnosis d = diagnose(&r->settings->common.rules, entry);
        puts(d.verdict);
        print_diagnosis(&d);
    } else {
        print_search(r, entry, result);
    }
}

void report_result(report *r, const slide_entry *entry, const slide_result *result) {
    row out = row_first((output_format)r->settings->format, !r->printed++);
    if (out.format == FORMAT_TEXT)
        print_text(r, entry, result);
    else
        do report_fields(r, &out, entry, result);
        while (!row_end(&out));
}
