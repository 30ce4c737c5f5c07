/* Filling a record: its text, and what its fields state about size and goal. */
#include "text/records/record.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { SMALLEST_SURE_BOARD = 6, LONGEST_SIZE = 8 /* bytes */ };

void record_clear(record *r, const place *at) {
    r->kind = RECORD_BOARD;
    r->line = at->line;
    r->offset = at->offset;
    r->text.length = r->cells = r->numbers = r->lead = 0;
    tokens_clear(&r->tokens);
    r->label = LABEL_NONE;
    r->by_position = false;
    r->own.size = r->onward.size = (stated_size){0};
    r->own.rules = r->onward.rules = 0;
    r->own.names_length = r->own.has_length = false;
    r->id[0] = r->own.goal[0] = r->onward.goal[0] = r->problem[0] = 0;
}

void record_refuse(record *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!r->problem[0]) vsnprintf(r->problem, sizeof r->problem, format, arguments);
    va_end(arguments);
}

void record_append(record *r, text_buffer *text, window *w, int c) {
    if (!c) error_set(&w->failure, SLIDE_ERROR_INPUT, "this is not text, or not in UTF-8");
    if (text->length == SLIDE_MAX_LINE_BYTES) {
        record_refuse(r, "a line or record is limited to %d bytes", SLIDE_MAX_LINE_BYTES);
        return;
    }
    if (text->length + 1 >= text->capacity) {
        char *larger = realloc(text->bytes, 2 * text->capacity + 256);
        if (!larger) {
            (void)fail_memory(&w->failure);
            return;
        }
        *text = (text_buffer){larger, text->length, 2 * text->capacity + 256};
    }
    text->bytes[text->length++] = (char)c;
    text->bytes[text->length] = 0;
}

void record_append_line(record *r, text_buffer *text, place *at) {
    for (int c; !at->window->failure.status && (c = place_take(at)) != EOF && c != '\n';)
        record_append(r, text, at->window, c);
}

bool holds_tiles(const char *text, size_t length) {
    token_line line;
    tokens_read(&line, text, length);
    const size_t side = square_root(line.count);
    /* Ten different digits are more likely a time in seconds than a board. */
    return count_up_to(line.tokens, line.count, TOKEN_BLANK) >= 4 &&
           (!line.unpacked || side * side == line.count || line.tokens[line.count / 2].joint & JOINT_ROW);
}

static void state_goal(record *r, statement *s, const char *value, size_t length) {
    char goal[sizeof s->goal];
    size_t kept = 0;
    for (size_t i = 0; i < length && kept < sizeof goal; i++)
        if (value[i] != ' ' || (kept && goal[kept - 1] != ' ')) goal[kept++] = value[i];
    if (kept == sizeof goal) {
        record_refuse(r, "the goal is past the limit of %d cells", SLIDE_MAX_CELLS);
        return;
    }
    goal[kept] = 0;
    if (s->goal[0] && strcmp(s->goal, goal) != 0) record_refuse(r, "it states two goals");
    memcpy(s->goal, goal, kept + 1);
}

/* "4x3", "4 by 3", "4 3" or "4". Returns how many numbers it has, or 0 for anything else. */
static size_t read_size(const token_line *line, unsigned numbers[2], bool *ordered) {
    const token *t = line->tokens;
    if (line->count == 1 && t->kind == TOKEN_SIZE) {
        char *rest = NULL;
        numbers[0] = (unsigned)strtoul(t->text, &rest, 10);
        numbers[1] = (unsigned)strtoul(rest + strcspn(rest, "0123456789"), NULL, 10);
        *ordered = true;
        return 2;
    }
    *ordered = line->count == 3 && (token_is(t + 1, "x") || token_is(t + 1, "×") || token_is(t + 1, "by"));
    if (line->count > 2U + *ordered) return 0;
    size_t count = 0;
    for (; t < line->tokens + line->count; t += 1 + *ordered) {
        if (t->kind != TOKEN_NUMBER || t->value < 2 || t->value > SLIDE_MAX_CELLS) return 0;
        numbers[count++] = t->value;
    }
    return count;
}

static void state_side(record *r, unsigned *side, unsigned value) {
    if (*side && *side != value) record_refuse(r, "it states two sizes");
    *side = value;
}

/* Moves, whether as tiles or as the states on the way, lack the blank or repeat many tiles. */
static bool holds_one_board(const char *text, size_t length) {
    token_line line;
    tokens_read(&line, text, length);
    bool has_blank = false;
    for (const token *t = line.tokens; t < line.tokens + line.count; t++)
        has_blank |= t->kind <= TOKEN_BLANK && !t->value;
    return has_blank && line.count >= SMALLEST_SURE_BOARD && count_repeats(line.tokens, line.count) <= 1 &&
           count_up_to(line.tokens, line.count, TOKEN_BLANK) + 1 >= line.count;
}

/* These fields have other uses too, as in "metric": "manhattan" or "stage": 3. */
static bool names_other_rule(field_role role, const char *value, size_t length) {
    if (role == FIELD_METRIC) return ascii_equal(value, length, "multi") || ascii_equal(value, length, "mtm");
    if (role == FIELD_STAGE)
        return ascii_equal(value, length, "row") || ascii_equal(value, length, "column") ||
               ascii_equal(value, length, "fringe");
    return role == FIELD_ALIKE && length && ascii_digit(*value) && *value != '0';
}

static void state_length(statement *s, const char *value, size_t length) {
    token_line line;
    tokens_clear(&line);
    tokens_scan(&line, value, length, 0);
    s->names_length = true;
    s->has_length = line.count == 1 && line.tokens->kind == TOKEN_NUMBER;
    if (s->has_length) s->length = line.tokens->value;
}

void record_state(record *r, statement *s, field_role role, const char *value, size_t length) {
    if (names_other_rule(role, value, length)) s->rules |= 1U << role;
    if (role == FIELD_LENGTH) state_length(s, value, length);
    const bool may_be_size = role != FIELD_ID && length >= 3 && length <= LONGEST_SIZE && ascii_digit(*value);
    if (!field_states(role) && !may_be_size) return;
    token_line line;
    tokens_clear(&line);
    tokens_scan(&line, value, length, 0);
    if (!line.count) return;
    if (field_states(role) && !field_states_size(role)) {
        if (role == FIELD_GOAL || (line.count == 1 && goal_named(line.tokens, &(slide_goal){0})) ||
            (role == FIELD_OUTCOME ? holds_one_board : holds_tiles)(value, length))
            state_goal(r, s, value, length);
        return;
    }
    stated_size *size = &s->size;
    unsigned numbers[2] = {0, 0};
    bool ordered = false;
    const size_t count = read_size(&line, numbers, &ordered);
    if (!field_states(role)) {
        if (count == 2 && ordered) memcpy(size->mentioned, numbers, sizeof numbers);
    } else if (role == FIELD_W || role == FIELD_H) {
        size->mentioned[role == FIELD_H] = count == 1 ? numbers[0] : 0;
    } else if (role != FIELD_SIZE && count == 1) {
        state_side(r, role == FIELD_WIDTH ? &size->width : &size->height, numbers[0]);
    } else if (role == FIELD_SIZE && count == 1) {
        state_side(r, &size->number, numbers[0]);
    } else if (role == FIELD_SIZE && count) {
        state_side(r, ordered ? &size->width : &size->sides[0], numbers[0]);
        state_side(r, ordered ? &size->height : &size->sides[1], numbers[1]);
    } else {
        record_refuse(r, "the %s '%.*s' is not %s",
                      role == FIELD_SIZE    ? "size"
                      : role == FIELD_WIDTH ? "width"
                                            : "height",
                      (int)MIN(length, 40), value,
                      role == FIELD_SIZE ? "one such as 4x3" : "a number from 2 to 256");
    }
}

void size_update(stated_size *size, const stated_size *later) {
    const stated_size earlier = *size;
    if (size_is_stated(later)) *size = *later;
    if (!later->width != !later->height) { /* the other side may have a line of its own */
        size->width = later->width ? later->width : earlier.width;
        size->height = later->height ? later->height : earlier.height;
    }
    /* One side alone may be a weight or an estimate, so it only adds to a size that is incomplete. */
    const bool replaces =
        (later->mentioned[0] && later->mentioned[1]) || !earlier.mentioned[0] || !earlier.mentioned[1];
    for (unsigned i = 0; i < 2; i++)
        size->mentioned[i] = replaces && later->mentioned[i] ? later->mentioned[i] : earlier.mentioned[i];
}
