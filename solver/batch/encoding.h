/* Boards and their states as bytes, for checkpoints and for messages between ranks.
 * docs/formats.md describes them, since checkpoints must open in every later release. */
#pragma once

#include "search/state.h"

enum { ENCODING_VERSION = 2 };

/* Both remember a failure, so that a caller checks once at the end. A cursor that has failed reads zeros. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed;
} cursor;

void put_bytes(buffer *b, const void *bytes, size_t size);
void put_number(buffer *b, size_t width, uint64_t number);
void put_real(buffer *b, double real);
void put_text(buffer *b, const char *text);
/* The size, both boards' tiles and the colours of a partial goal; or 0x0 for an invalid entry. */
void put_boards(buffer *b, const slide_entry *entry, const slide_rules *given);
void put_entry(buffer *b, const slide_entry *entry);
void put_pass(buffer *b, pass p);
void put_solutions(buffer *b, const solution_list *list);
void put_state(buffer *b, const search_state *s);
/* The options that decide what a result means. The last byte is the metric, which version 1 lacks. */
void put_settings(buffer *b, const slide_solver_options *options);

/* NULL if there are not that many. */
const uint8_t *get_bytes(cursor *c, size_t size);
/* Fails if the number is above `most`. */
uint64_t get_number(cursor *c, size_t width, uint64_t most);
/* Fails unless the number is finite and not negative. */
double get_real(cursor *c);
void get_text(cursor *c, char *text, size_t bytes);
void get_entry(cursor *c, slide_entry *entry);
pass get_pass(cursor *c);
/* Fails on any unless they are `allowed`. The caller frees the list. */
solution_list get_solutions(cursor *c, bool allowed);
/* The caller frees the state, whether or not this fails. */
void get_state(cursor *c, unsigned version, search_state *s);
