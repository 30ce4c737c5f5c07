/* What an input says about its boards: "# goal: first" and "# size: 4x3". */
#pragma once

#include "puzzle/text/tokens.h"

typedef struct {
    slide_size size;
    char goal[SLIDE_BOARD_TEXT_BYTES]; /* as written, since a flat board needs the size; or empty */
} directives;

typedef enum { NO_DIRECTIVE, DIRECTIVE_LINE, DIRECTIVE_COMMENT /* perhaps after a board */ } directive_kind;

/* If a value is bad, `error`, whose status starts as SLIDE_OK, says why. */
directive_kind directive_read(const record *r, directives *d, slide_error *error);

/* Reads "4x3", or "4" for a square. */
bool size_read(const char *text, slide_size *size, slide_error *error);
