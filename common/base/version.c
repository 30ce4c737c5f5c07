/* The library's version, as CMake gives it. */
#include <slide/base.h>

const char *slide_version(void) { return SLIDE_VERSION; }
