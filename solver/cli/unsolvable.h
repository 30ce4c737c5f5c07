/* What ida says of a board that cannot be solved. */
#pragma once

#include <slide/slide.h>

/* Each is a sentence without its full stop. */
typedef struct {
    char verdict[192]; /* "unsolvable", with the hint */
    char hint[128];    /* which other standard goals would solve it, or empty */
    char rule[256], reason[256], cure[96];
    slide_parity parity;
} diagnosis;

/* For a valid entry that is unsolvable. */
diagnosis diagnose(const slide_rules *rules, const slide_entry *entry);
/* Prints all but the verdict, as indented lines. */
void print_diagnosis(const diagnosis *d);
