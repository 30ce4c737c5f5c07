/* Records of brackets: JSON, and lists as Python, NumPy or C write them. A list of boards is read an
 * element at a time, so that its length does not matter. */
#pragma once

#include "text/records/record.h"

typedef struct {
    unsigned depth; /* of the lists that are open around the records */
    /* Within the list of an object such as {"goal": "first", "boards": [...]}: */
    bool wrapped;
    unsigned outer_depth;
    place after_wrapper;
    statement wrapper;
} json_lists;

/* Reads the record at `at`, where a list is open or the next character is '[' or '{'. Returns false if that
 * is a line of text after all, whose start is then in the record. */
bool json_read(json_lists *lists, record *r, place *at);
