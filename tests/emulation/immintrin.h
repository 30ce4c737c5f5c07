/* Stands in for the compiler's header, so that the AVX-512 kernel's source runs on any processor, by SIMDe.
 */
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
