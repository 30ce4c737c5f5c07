/* The library's messages in the tools' terms: flags for its options, and a command for its remedies. */
#pragma once

#include "base/text.h"

/* The text with each `option` that it names written as the flag that sets it. */
clean_text with_flags(const char *text);

/* Appends the command that would cure the error, if there is one. `dir` is the table folder. */
void append_remedy(char *text, size_t bytes, const slide_error *error, const char *dir);
/* Appends a space and the word, quoted if a shell needs that. */
void append_shell_word(char *text, size_t bytes, const char *word);
