/* Stage 4: records put together as boards, each with its label and with what was stated about it. */
#pragma once

#include "text/boards/source.h"

/* `s` starts zeroed. */
void boards_open(board_source *s, FILE *file, const slide_read_options *options);
void boards_close(board_source *s);

/* The label of the next board. Unless told to `wait`, it looks only at what has arrived. */
label boards_next_label(board_source *s, bool wait);
/* Reads the next board, valid or not. A flat one takes the size `like` if nothing else gives it one. False at
 * the end, where the window has any failure. */
bool boards_next(board_source *s, slide_size like, written_board *out);
