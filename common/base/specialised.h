/* A function that is compiled afresh in each caller, so that arguments which are constant there cost nothing.
 */
#pragma once

#define SPECIALISED static inline __attribute__((always_inline))
