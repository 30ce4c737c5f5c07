/* Refusing a command that would write over one of its own inputs. */
#pragma once

#include "settings.h"

/* Checks the files that the settings write against `inputs`, against the other files that they read, and
 * against each other, and that a picture or a page can be written. False after complaining. */
bool check_outputs(const settings *s, operands inputs);
