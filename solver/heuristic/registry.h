/* The heuristics that a name stands for. */
#pragma once

#include "heuristic/kind.h"

/* A line for each file of kinds/, in the order in which a node is put to them: the cheapest first. */
// clang-format off
#define EACH_KIND(KIND) \
    KIND(ZERO) \
    KIND(HAMMING) \
    KIND(MANHATTAN) \
    KIND(LINEAR_CONFLICT) \
    KIND(WALKING_DISTANCE) \
    KIND(CROSSINGS)
// clang-format on

#define DECLARE_KIND(kind) extern const heuristic_kind kind;
EACH_KIND(DECLARE_KIND)

#define NUMBER_KIND(kind) kind##_NUMBER,
enum { EACH_KIND(NUMBER_KIND) KIND_COUNT };
