/* Moves as pictures: printed boards, an animation in the terminal, and an animated SVG file. */
#pragma once

#include "recording.h"
#include "settings.h"

/* Whether the settings' options for pictures go together. False after complaining. */
bool check_playback(const settings *s);
/* Makes the pictures that they ask for. Without `show_every` and `delay`, the pace follows the number of
 * moves. False after complaining. */
bool playback(const settings *s, const recording *r);
