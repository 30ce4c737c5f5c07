/* Lines that are about the boards: titles, and headers that name columns. */
#include "puzzle/text/titles.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_word(const token *t, const char *word) {
    return t->kind == TOKEN_WORD && t->length == strlen(word) && strncasecmp(t->text, word, t->length) == 0;
}

static bool is_among(const token *t, const char *const *words) {
    while (*words && !is_word(t, *words)) words++;
    return *words;
}

bool mentions(const record *r, const char *word) {
    for (size_t i = 0; i < r->count; i++)
        if (is_word(&r->tokens[i], word)) return true;
    return false;
}

static void count_kinds(const record *r, size_t counts[TOKEN_WORD + 1]) {
    for (size_t i = 0; i < r->count; i++) counts[r->tokens[i].kind]++;
}

bool is_title(const record *r, bool above_boards) {
    size_t counts[TOKEN_WORD + 1] = {0}, first = 0;
    count_kinds(r, counts);
    const size_t words = counts[TOKEN_WORD], numbers = counts[TOKEN_NUMBER];
    if (r->is_element || !words || (numbers >= 4 && longest_run(r, &first) >= 4 + counts[TOKEN_EMPTY]))
        return false;
    return words >= numbers || (above_boards && numbers < 4 && r->tokens[0].kind != TOKEN_NUMBER);
}

bool is_goal_title(const record *r) {
    size_t counts[TOKEN_WORD + 1] = {0};
    count_kinds(r, counts);
    return counts[TOKEN_WORD] && is_among(r->tokens, GOAL_NAMES) && !counts[TOKEN_NUMBER] &&
           counts[TOKEN_WORD] == 1U + (mentions(r, "state") || mentions(r, "board")) &&
           r->tokens[counts[TOKEN_WORD] - 1].field == 0;
}

bool is_numbered_header(const record *r) {
    static const char *const labels[] = {"id", "name", "no", "index", "instance", "label", NULL};
    const token *t = r->tokens;
    if (r->count < 10 || !(is_among(t, labels) || t->kind == TOKEN_EMPTY)) return false;
    size_t end = 2;
    while (end < r->count && t[end].kind == TOKEN_NUMBER && t[end].value == t[end - 1].value + 1) end++;
    return end >= 10 && t[1].value <= (t->kind != TOKEN_EMPTY) &&
           (end == r->count || t[end].kind >= TOKEN_EMPTY);
}

bool is_shuffled_header(const record *r) {
    size_t numbered = 0, descents = 0;
    for (const token *t = r->tokens, *last = NULL; t < r->tokens + r->count; t++) {
        size_t stem = t->length;
        while (stem && isdigit((unsigned char)t->text[stem - 1])) stem--;
        if (t->kind != TOKEN_WORD || !stem || stem == t->length) continue;
        if (last && last->length > stem && strncmp(last->text, t->text, stem) == 0 &&
            isdigit((unsigned char)last->text[stem])) {
            numbered++;
            descents += strtoul(t->text + stem, NULL, 10) < strtoul(last->text + stem, NULL, 10);
        }
        last = t;
    }
    return numbered >= 5 && descents;
}

void header_read(const record *r, named_columns *columns) {
    named_columns found = {.fields = r->tokens[r->count - 1].field + 1U};
    for (size_t i = r->count; i--;) {
        const token *t = &r->tokens[i];
        if ((i && t[-1].field == t->field) || (i + 1 < r->count && t[1].field == t->field)) continue;
        if (is_among(t, ID_NAMES)) found.id = t->field + 1U;
        if (is_among(t, GOAL_NAMES)) found.goal = t->field + 1U;
        if (is_word(t, "size")) found.size = t->field + 1U;
        if (is_among(t, BOARD_NAMES) && (!found.board || !is_word(t, "puzzle"))) found.board = t->field + 1U;
    }
    if (found.board && found.fields > 1) *columns = found;
}

void copy_tokens(const record *r, size_t first, size_t last, char *to, size_t bytes) {
    const token *from = &r->tokens[first], *end = &r->tokens[last];
    const bool in_line = from->text >= r->text && end->text >= from->text && end->text < r->text + r->length;
    copy_as_text(to, bytes, from->text,
                 in_line ? (size_t)(end->text - from->text) + end->length : from->length);
    for (char *pair = to; (pair = strstr(pair, "\"\"")); pair++)
        memmove(pair, pair + 1, strlen(pair)); /* CSV doubles them */
}

/* Returns the number of the field's tokens. */
static size_t find_field(const record *r, size_t field, size_t *first) {
    size_t count = 0;
    for (size_t i = r->count; i--;)
        if (r->tokens[i].field + 1U == field) *first = i, count++;
    return count;
}

static void copy_field(const record *r, size_t field, char *to, size_t bytes) {
    size_t first = 0;
    const size_t count = find_field(r, field, &first);
    if (count) copy_tokens(r, first, first + count - 1, to, bytes);
}

void header_apply(const named_columns *columns, record *r) {
    size_t first = 0;
    if (!columns->board || r->is_object || !r->count || r->tokens[r->count - 1].field + 1U != columns->fields)
        return;
    const size_t count = find_field(r, columns->board, &first);
    /* A column called "board" may only number the boards, and a header may come again. */
    if (count < 4 &&
        !(count == 1 && r->tokens[first].length >= 9 && isdigit((unsigned char)*r->tokens[first].text)))
        return;
    copy_field(r, columns->id ? columns->id : columns->board > 1, r->id, sizeof r->id);
    copy_field(r, columns->size, r->size, sizeof r->size);
    copy_field(r, columns->goal, r->goal, sizeof r->goal);
    memmove(r->tokens, r->tokens + first, count * sizeof *r->tokens);
    r->count = count;
    r->is_object = true;
}
