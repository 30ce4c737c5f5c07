/* Cuts a stream into records: lines, or the elements of a bracketed list, one at a time. */
#pragma once

#include "puzzle/text/tokens.h"

typedef struct {
    FILE *file;
    unsigned long line;      /* of the next character */
    unsigned depth;          /* of the lists that are open around the records */
    bool after_return;       /* the last character was a carriage return */
    struct json_t *document; /* the object that the current record came from */
    struct json_t *boards;   /* its list of boards, if it has one, of which `taken` are done */
    size_t taken;
} source;

/* False at the end, where error->status is SLIDE_OK unless the input cannot be read on. */
bool source_next(source *s, record *r, slide_error *error);
void source_free(source *s);
void record_free(record *r);
