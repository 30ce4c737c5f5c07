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

/* Copies the value of "key: value", which a spreadsheet may have quoted and padded with separators. */
static bool value_of(const char *line, const char *key, char value[SLIDE_BOARD_TEXT_BYTES]) {
    line += strspn(line, " \t\",;#");
    if (strncasecmp(line, key, strlen(key)) != 0) return false;
    line += strlen(key);
    line += strspn(line, " \t");
    if (*line != ':' && *line != '=') return false;
    line += 1 + strspn(line + 1, " \t\",;");
    size_t length = strcspn(line, "#");
    while (length && strchr(" \t\",;.", line[length - 1])) length--;
    copy_as_text(value, SLIDE_BOARD_TEXT_BYTES, line, length);
    for (size_t i = 0; value[i]; i++)
        if (line[i] == '\t') value[i] = ' ';
    return length;
}

bool directive_read(const record *r, directives *d, slide_error *error) {
    error->status = SLIDE_OK;
    if (!r->length || r->is_object) return false;
    char value[SLIDE_BOARD_TEXT_BYTES];
    if (value_of(r->text, "goal", value)) {
        memcpy(d->goal, value, sizeof value);
        return true;
    }
    if (value_of(r->text, "size", value)) {
        size_t kept = 0;
        for (size_t i = 0; i == 0 || value[i - 1]; i++)
            if (value[i] != ' ') value[kept++] = value[i];
        size_read(value, &d->size, error);
        return true;
    }
    return false;
}
