/* A solution as pictures: printed boards, an animation in the terminal, and an animated SVG file. */
#pragma once

#include "settings.h"

void playback_show(const slide_board *start, const slide_result *result);
void playback_play(const slide_board *start, const slide_result *result, double delay);
bool playback_svg(const slide_board *start, const slide_board *goal, const slide_result *result, double delay,
                  const char *file, slide_error *error);
