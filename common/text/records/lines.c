/* What kind of line the tokens make, its label, and its directives. */
#include "text/records/lines.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static unsigned meaning_of(const token *tokens, size_t count) {
    return count ? phrase_meaning(tokens->text, text_length(tokens, count)) : 0;
}

/* Such a line must be refused, since passing over it would give a board the next one as its goal. */
static bool is_partial_goal(const token_line *line) {
    size_t unnamed = 0;
    for (const token *t = line->tokens; t < line->tokens + line->count; t++) unnamed += token_is(t, "?");
    return unnamed && unnamed + count_up_to(line->tokens, line->count, TOKEN_LETTER) ==
                          count_up_to(line->tokens, line->count, TOKEN_SIZE);
}

bool line_is_wordy(const record *r, token_kind least_word) {
    const token_line *line = &r->tokens;
    if (r->cells - count_up_to(line->tokens, line->count, least_word - 1) < MAX(r->numbers, 1)) return false;
    if (r->numbers && is_partial_goal(line)) return false;
    for (const token *t = line->tokens; t < line->tokens + line->count; t++) {
        const bool quoted_board =
            t->kind == TOKEN_WORD && t->joint & JOINT_OPEN && holds_tiles(t->text, t->length);
        if (quoted_board || (t->joint & JOINT_ROW && t->joint & JOINT_CLOSE)) return false;
    }
    const span run = longest_run(line, TOKEN_EMPTY);
    return count_up_to(line->tokens + run.first, run.count, TOKEN_BLANK) < 4;
}

/* `emphasised` is whether the words stand apart by a colon. */
static label label_of(unsigned meaning, bool emphasised, bool before_tiles) {
    const bool plain = !(meaning & SAYS_UNKNOWN);
    emphasised |= (meaning & (SAYS_BOARD | SAYS_FILLER | SAYS_POSITIONS | SAYS_ARROW)) != 0;
    if (plain && meaning & SAYS_START && meaning & SAYS_ANY_GOAL && !before_tiles)
        return meaning & SAYS_GOAL_FIRST ? LABEL_GOAL_BESIDE_START : LABEL_START_BESIDE_GOAL;
    if (meaning & SAYS_GOAL) {
        if (plain && (emphasised || !before_tiles)) return LABEL_GOAL;
        return plain || emphasised || !before_tiles ? LABEL_UNCLEAR_GOAL : LABEL_LIKELY_GOAL;
    }
    if (meaning & SAYS_START && (plain || emphasised))
        return meaning & SAYS_PLURAL ? LABEL_STARTS : LABEL_START;
    if (!plain || !(meaning & SAYS_ANY_GOAL)) return LABEL_OTHER;
    if (!emphasised || meaning & SAYS_PLURAL) return LABEL_LIKELY_GOAL;
    return meaning & (SAYS_END | SAYS_ARROW) ? LABEL_GOAL : LABEL_OUTCOME;
}

label label_of_note(const char *text, size_t length) {
    const unsigned meaning = phrase_meaning(text, length) & ~(unsigned)(SAYS_BOARD | SAYS_FILLER);
    return meaning == SAYS_START                         ? LABEL_START
           : meaning == SAYS_GOAL || meaning == SAYS_END ? LABEL_LIKELY_GOAL
                                                         : LABEL_NONE;
}

/* A label before tiles runs to a colon, or else to the last of the words that the line starts with. */
void line_relabel(record *r) {
    const token *t = r->tokens.tokens;
    size_t lead = 0;
    for (size_t i = 0, numbers = 0; i < r->tokens.count && numbers < 2; i++) {
        const bool is_arrow = t[i].kind == TOKEN_SLIP && meaning_of(t + i, 1) == SAYS_ARROW;
        if (t[i].is_key || ((t[i].kind >= TOKEN_WORD || is_arrow) && !numbers)) lead = i + 1;
        numbers += t[i].kind == TOKEN_NUMBER;
    }
    r->lead = lead;
    const unsigned meaning = meaning_of(t, lead);
    r->label = !meaning || r->id[0] ? LABEL_NONE : label_of(meaning, t[lead - 1].is_key, true);
}

/* The tokens of the value after a key: a word, or the numbers and marks that follow. */
static size_t value_count(const token *t, const token *end) {
    size_t count = 0;
    while (t + count < end && (t[count].kind <= TOKEN_SLIP || (!count && !t->is_key)) &&
           t->kind != TOKEN_WORD && t->kind != TOKEN_SIZE)
        count++;
    return count ? span_trimmed(t, (span){0, count}).count : t < end && !t->is_key;
}

/* Reads "key: value" at `key`, and returns the token after it, or NULL if that is no directive. Within a
 * sentence, and without its colon, only a clear value counts. */
static const token *read_clause(record *r, const token_line *line, const token *start, const token *key) {
    const token *end = line->tokens + line->count;
    field_role role = field_role_of(start->text, text_length(start, (size_t)(key - start) + 1));
    const bool in_sentence = role != FIELD_GOAL && !field_states_size(role);
    if (in_sentence)
        role = meaning_of(key, 1) & SAYS_GOAL || role == FIELD_LIKELY_GOAL ? FIELD_LIKELY_GOAL : FIELD_OTHER;
    const token *value = key + 1;
    while (value < end && (value->kind == TOKEN_EMPTY || token_is(value, "is"))) value++;
    const size_t count = value_count(value, end);
    if (!field_states(role) || !count) return NULL;
    const token *after = value + count;
    const bool is_all =
        start == line->tokens && after == end && count == 1 && role != FIELD_SIZE; /* "width 8" */
    const bool spelt = key->is_key || key[1].joint & JOINT_FIELD || is_all;
    if (field_states_size(role)) {
        /* "size: 100 boards" and "size, board" are prose. */
        const bool prose =
            after < end && after->kind == TOKEN_WORD && after->joint == JOINT_SPACE && !after->is_key;
        if (value->kind != TOKEN_SIZE && (!spelt || prose || value->kind != TOKEN_NUMBER)) return NULL;
    } else if ((!key->is_key || role == FIELD_LIKELY_GOAL) && !goal_named(value, &(slide_goal){0}) &&
               !holds_tiles(value->text, text_length(value, count))) {
        return NULL;
    }
    record_state(r, &r->onward, role, value->text, text_length(value, count));
    return after;
}

/* Notes "2 rows, 8 columns" or "width 8 height 2" as mentioned. */
static void read_sides_in_prose(record *r, const token_line *line) {
    unsigned sides[2] = {0, 0};
    for (const token *t = line->tokens, *end = t + line->count, *used = NULL; t < end; t++) {
        const unsigned meaning = t->kind == TOKEN_WORD ? meaning_of(t, 1) : 0;
        if (meaning != SAYS_WIDTH && meaning != SAYS_HEIGHT) continue;
        const bool counts = t > line->tokens && t - 1 != used && t[-1].kind == TOKEN_NUMBER &&
                            !token_is(t, "width") && !token_is(t, "height");
        used = counts ? t - 1 : t + 1;
        if (used < end && used->kind == TOKEN_NUMBER) sides[meaning == SAYS_HEIGHT] = used->value;
    }
    if (sides[0] > 1 && sides[1] > 1) memcpy(r->onward.size.mentioned, sides, sizeof sides);
}

/* Reads the directives among the tokens, and notes a size that they only mention. Returns whether it found a
 * directive. */
static bool read_directives(record *r, const token_line *line) {
    const token *end = line->tokens + line->count, *start = line->tokens;
    bool found = false;
    for (const token *t = start, *after; t < end; t = after ? (start = after) : t + 1) {
        if (t->joint & (JOINT_FIELD | JOINT_OPEN)) start = t;
        const field_role role = t->is_key && t + 1 < end ? field_role_of(t->text, t->length) : FIELD_OTHER;
        if (field_is_rule(role)) record_state(r, &r->onward, role, t[1].text, t[1].length);
        after = t->kind == TOKEN_WORD || t->is_key ? read_clause(r, line, start, t) : NULL;
        found |= after || r->onward.rules;
        const bool spaced = end - t > 2 && t->kind == TOKEN_NUMBER && t[1].length <= 2 &&
                            t[2].kind == TOKEN_NUMBER && t[1].kind != TOKEN_NUMBER && t->value > 1 &&
                            t[2].value > 1;
        if (after || (t->kind != TOKEN_SIZE && !spaced)) continue;
        statement mention = {0};
        record_state(&(record){0}, &mention, FIELD_SIZE, t->text, text_length(t, spaced ? 3 : 1));
        unsigned *mentioned = r->onward.size.mentioned;
        if (!mentioned[0] || mentioned[0] == mentioned[1]) { /* a square is what a flat board is anyway */
            mentioned[0] = mention.size.width;
            mentioned[1] = mention.size.height;
        }
    }
    if (!found) read_sides_in_prose(r, line);
    return found;
}

static void read_comment(record *r) {
    token_line comment;
    const char *text = r->tokens.comment + strspn(r->tokens.comment, "# ");
    tokens_clear(&comment);
    tokens_scan(&comment, text, strlen(text), 0);
    if (read_directives(r, &comment) || !comment.count) return;
    if (r->kind == RECORD_LINE && !r->label) r->label = label_of_note(text, strlen(text));
    if (r->kind != RECORD_NOTE) return;
    for (size_t i = 1; i < comment.count; i++) /* a remark in brackets, as in "Goal (blank first)" */
        if (comment.tokens[i].joint & JOINT_OPEN && comment.tokens[i].kind != TOKEN_NUMBER) comment.count = i;
    const unsigned meaning = meaning_of(comment.tokens, comment.count);
    const size_t numbers = count_up_to(comment.tokens, comment.count, TOKEN_NUMBER);
    if (numbers > 1 || meaning & (SAYS_UNKNOWN | SAYS_WIDTH)) return;
    const label said = label_of(meaning, comment.tokens[comment.count - 1].is_key, false);
    if (said != LABEL_OTHER) r->label = said;
}

/* Borders such as +---+ have none. */
static bool has_content(const token_line *line) {
    for (const token *t = line->tokens; t < line->tokens + line->count; t++)
        for (size_t i = 0; i < t->length; i++)
            if (!strchr("+-=_*.~:#", t->text[i])) return true;
    return line->count == 1 && line->tokens->length == 1 && strchr("_.*", *line->tokens->text);
}

/* A header that calls its tile columns 0, 1, 2, ... */
static bool is_numbered_header(const token_line *line) {
    const token *t = line->tokens;
    if (line->count <= SMALLEST_NUMBERED_HEADER || t->kind < TOKEN_EMPTY ||
        t[1].value > (t->kind != TOKEN_EMPTY))
        return false;
    size_t end = 2;
    while (end < line->count && t[end].kind == TOKEN_NUMBER && t[end].value == t[end - 1].value + 1) end++;
    return end > SMALLEST_NUMBERED_HEADER && (end == line->count || t[end].kind >= TOKEN_EMPTY) &&
           t[1].kind == TOKEN_NUMBER &&
           (t->kind == TOKEN_EMPTY || meaning_of(t, 1) == SAYS_ID || token_is(t, "no") ||
            token_is(t, "index") || token_is(t, "instance") || token_is(t, "label"));
}

bool line_is_shuffled_header(const record *r) {
    size_t numbered = 0, descents = 0;
    for (const token *t = r->tokens.tokens, *last = NULL; t < r->tokens.tokens + r->tokens.count; t++) {
        size_t stem = t->length;
        while (stem && ascii_digit(t->text[stem - 1])) stem--;
        if (t->kind < TOKEN_SLIP || !stem || stem == t->length) continue;
        if (last && last->length > stem && strncmp(last->text, t->text, stem) == 0 &&
            ascii_digit(last->text[stem])) {
            numbered++;
            descents += strtoul(t->text + stem, NULL, 10) < strtoul(last->text + stem, NULL, 10);
        }
        last = t;
    }
    return numbered >= 5 && descents;
}

void line_make_title(record *r) {
    const token_line *line = &r->tokens;
    const span words = span_trimmed(line->tokens, (span){0, line->count});
    const token *t = line->tokens + words.first;
    const unsigned meaning = meaning_of(t, words.count);
    r->kind = RECORD_NOTE;
    if (read_directives(r, line)) return;
    if (r->onward.size.mentioned[0] && !(meaning & ~(unsigned)SAYS_FILLER) && words.count % 2 &&
        words.count < 4) {
        record_state(r, &r->onward, FIELD_SIZE, t->text, text_length(t, words.count)); /* "4x3" alone */
        return;
    }
    r->kind = RECORD_TITLE;
    r->label = label_of(meaning, t[words.count - 1].is_key, false);
    /* "Solution: R" has its value, and labels nothing below it. */
    if (r->label == LABEL_OUTCOME && line_has_key(r) && r->lead < words.first + words.count)
        r->label = LABEL_OTHER;
    r->by_position = meaning & SAYS_POSITIONS && (meaning & SAYS_EACH || strcasestr(t->text, "tile"));
}

/* A size, the name of a goal, or a label in brackets may stand beside the tiles. */
static void read_own_statements(record *r) {
    const token *tokens = r->tokens.tokens, *end = tokens + r->tokens.count;
    if (!r->label && !r->id[0] && end[-1].kind == TOKEN_WORD && end[-1].joint == JOINT_OPEN)
        r->label = label_of_note(end[-1].text, end[-1].length);
    for (const token *t = tokens; t < end; t++) {
        if (t->kind == TOKEN_SIZE && !r->id[0]) record_state(r, &r->own, FIELD_SIZE, t->text, t->length);
        if (t->kind != TOKEN_WORD || t < tokens + MAX(r->lead, 1) || !goal_named(t, &(slide_goal){0}))
            continue;
        const bool alone = t + 1 == end || t[1].joint != JOINT_SPACE || t[1].kind == TOKEN_NUMBER;
        if (meaning_of(t - 1, 1) & SAYS_GOAL ||
            (alone && (t->joint != JOINT_SPACE || t[-1].kind < TOKEN_WORD)))
            record_state(r, &r->own, FIELD_GOAL, t->text, t->length);
    }
}

/* Of a line that has words. A label may be longer than its row, and a size has more numbers than words. */
static bool is_title(const record *r) {
    const token *t = r->tokens.tokens;
    const size_t after = r->tokens.count - r->lead;
    const bool labelled_row = label_has_role(r->label) && after >= 2 &&
                              count_up_to(t + r->lead, after, TOKEN_SLIP) == after &&
                              count_up_to(t + r->lead, after, TOKEN_NUMBER);
    if (r->id[0] || labelled_row) return false;
    if (r->numbers <= 2 && meaning_of(t, r->lead) & (SAYS_SIZE | SAYS_WIDTH | SAYS_HEIGHT)) return true;
    return line_is_wordy(r, TOKEN_WORD) || (r->cells == 1 && meaning_of(t, r->tokens.count) & SAYS_ARROW);
}

void line_classify(record *r) {
    const token_line *line = &r->tokens;
    r->kind = RECORD_LINE;
    r->cells = count_up_to(line->tokens, line->count, TOKEN_SIZE);
    r->numbers = count_up_to(line->tokens, line->count, TOKEN_NUMBER);
    if (!has_content(line)) {
        const bool drawn = line->comment || r->cells || strstr(r->text.bytes, "─") ||
                           strstr(r->text.bytes, "━") || strstr(r->text.bytes, "═");
        r->kind = drawn ? RECORD_NOTE : RECORD_GAP;
    } else if (is_numbered_header(line)) {
        r->kind = RECORD_NOTE;
    } else if (r->cells > count_up_to(line->tokens, line->count, TOKEN_BLANK)) {
        line_relabel(r);
        is_title(r) ? line_make_title(r) : read_own_statements(r);
    }
    if (line->comment) read_comment(r);
}
