/* What the unit tests share. */
#pragma once

#include "base/error.h"
#include "oracle.h"

#include <slide/slide.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#undef fail
#include <cmocka.h>

/* Runs a call whose last argument is an error, and fails the test with its message. */
#define must(call, ...)                                                                                      \
    do {                                                                                                     \
        slide_error must_error;                                                                              \
        if (!call(__VA_ARGS__, &must_error)) fail_msg("%s: %s", #call, must_error.message);                  \
    } while (0)

#define assert_contains(text, part)                                                                          \
    do {                                                                                                     \
        if (!strstr(text, part)) fail_msg("'%s' lacks '%s'", text, part);                                    \
    } while (0)

/* A store in a folder of its own, which is deleted when the program ends. */
slide_store *scratch_store(slide_isa isa, unsigned threads);
slide_solver *solver_with(slide_store *store, slide_solver_options options);

slide_size size_of(const char *text);
slide_board board_of(const char *text);
slide_goal goal_of(const char *text);
slide_board goal_board(const char *goal, slide_size size);
slide_partition partition_of(const slide_store *store, const char *spec, const char *size, const char *goal);
slide_board oracle_board(const oracle *o, size_t rank);

unsigned random_below(uint64_t *state, unsigned bound);
/* 1, or the factor by which $SLIDE_TEST_THINNING thins the exhaustive tests for slow builds. */
size_t thinning(void);
