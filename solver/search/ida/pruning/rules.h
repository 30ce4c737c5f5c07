/* The moves that a search may skip because another way is as good. */
#pragma once

#include "puzzle/rules.h"
#include "search/ida/pruning/automaton.h"

typedef struct {
    const automaton *automaton;
    unsigned first_moves;
} pruning;

/* Without `duplicates`, only the move that undoes the last is skipped, so every solution is kept. */
pruning pruning_for(const problem *p, bool duplicates);
