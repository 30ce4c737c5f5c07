/* What an input says about its boards: "# goal: first" and "# size: 4x3". */
#include "puzzle/text/directive.h"

#include "base/error.h"
#include "puzzle/geometry.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool size_read(const char *text, slide_size *size, slide_error *error) {
    char *end = NULL;
    const unsigned long side = strtoul(text, &end, 10);
    return end != text && !*end ? size_check(side, side, size, error) : slide_size_parse(text, size, error);
}

/* Where the value of "key: value" starts, or NULL. */
static const char *value_after(const char *at, const char *key) {
    if (strncasecmp(at, key, strlen(key)) != 0) return NULL;
    at += strlen(key) + strspn(at + strlen(key), " \t");
    return *at == ':' || *at == '=' ? at + 1 + strspn(at + 1, " \t\",;") : NULL;
}

/* A name or a size ends with its word. A board runs on, less the padding that a spreadsheet gave it. */
static bool copy_value(const char *at, bool is_size, char value[SLIDE_BOARD_TEXT_BYTES]) {
    size_t length = strspn(at, is_size ? "0123456789xX " : "0123456789xX_ \t,;/|[]()-.");
    if (!is_size && isalpha((unsigned char)*at) && length < 3) length = strcspn(at, " \t,;.(#\"");
    while (length && strchr(" \t,;.(", at[length - 1])) length--;
    size_t kept = 0;
    for (size_t i = 0; i < length && kept + 1 < SLIDE_BOARD_TEXT_BYTES; i++)
        if (!is_size || at[i] != ' ') value[kept++] = at[i];
    value[kept] = 0;
    /* "size: 100 boards" is prose. */
    return kept && !(is_size && !strpbrk(value, "xX") &&
                     isalpha((unsigned char)at[length + strspn(at + length, " ")]));
}

static bool read_clause(const char *at, directives *d, slide_error *error) {
    char value[SLIDE_BOARD_TEXT_BYTES];
    at += strspn(at, " \t\",;#");
    const char *size = value_after(at, "size"), *goal = NULL;
    if (size && copy_value(size, true, value)) return size_read(value, &d->size, error), true;
    for (const char *const *name = GOAL_NAMES; !goal && *name; name++) goal = value_after(at, *name);
    if (!goal || !copy_value(goal, false, value)) return false;
    memcpy(d->goal, value, sizeof value);
    return true;
}

directive_kind directive_read(const record *r, directives *d, slide_error *error) {
    if (!r->length || r->is_object || !strpbrk(r->text, ":=")) return NO_DIRECTIVE;
    const bool whole_line = read_clause(r->text, d, error);
    bool found = whole_line;
    const char *at = whole_line ? r->text : strchr(r->text, '#');
    for (; at && !error->status; at = strpbrk(at + 1, ",;")) {
        at += strspn(at, " \t\",;#");
        if (!*at) break;
        found |= read_clause(at, d, error);
    }
    return whole_line ? DIRECTIVE_LINE : found ? DIRECTIVE_COMMENT : NO_DIRECTIVE;
}
