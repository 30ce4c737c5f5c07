/* Groups of tiles as they are typed: "1,2,3/4-8". */
#pragma once

#include <slide/rules.h>

/* Gives each tile the number of its group, from 1, or 0. `size` may be 0x0 for any. */
bool groups_read(const char *text, slide_size size, uint8_t group_of[SLIDE_MAX_CELLS], slide_error *error);
