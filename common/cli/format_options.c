/* Writing settings as the options that give them. */
#include "base/text.h"
#include "cli/advice.h"
#include "cli/options.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const option *option;
    char *text;
    size_t bytes;
} writer;

static void append_option(const writer *w) {
    if (w->option->letter)
        text_append(w->text, w->bytes, " -%c", w->option->letter);
    else
        text_append(w->text, w->bytes, " --%s", w->option->name);
}

static void append_text(const writer *w, const char *value) {
    append_option(w);
    append_shell_word(w->text, w->bytes, value);
}

static void append_choice(const writer *w, unsigned choice) {
    int length = 0;
    const char *word = choice_word(w->option->argument, choice, &length);
    append_option(w);
    text_append(w->text, w->bytes, " %.*s", length, word);
}

static void append_field(const writer *w, const void *field) {
    const text_list *texts = field;
    const choice_list *choices = field;
    switch (w->option->kind) {
    case OPTION_FLAG:
        if (*(const bool *)field) append_option(w);
        break;
    case OPTION_TEXT: append_text(w, *(const char *const *)field); break;
    case OPTION_CHOICE: append_choice(w, *(const unsigned *)field); break;
    case OPTION_TEXTS:
        for (size_t i = 0; i < texts->count; i++) append_text(w, texts->items[i]);
        break;
    case OPTION_CHOICES:
        for (size_t i = 0; i < choices->count; i++) append_choice(w, choices->items[i]);
        break;
    case OPTION_REAL:
        append_option(w);
        text_append(w->text, w->bytes, " %.10g", *(const double *)field);
        break;
    default: append_option(w); text_append(w->text, w->bytes, " %" PRIu64, *(const uint64_t *)field);
    }
}

void options_format(const command *c, const void *settings, const void *base, char *text, size_t bytes) {
    static const size_t field_bytes[] = {
        [OPTION_FLAG] = sizeof(bool),       [OPTION_TEXT] = sizeof(char *),
        [OPTION_TEXTS] = sizeof(text_list), [OPTION_COUNT] = sizeof(uint64_t),
        [OPTION_BYTES] = sizeof(uint64_t),  [OPTION_REAL] = sizeof(double),
        [OPTION_CHOICE] = sizeof(unsigned), [OPTION_CHOICES] = sizeof(choice_list)};
    for (size_t g = 0; g < MAX_OPTION_GROUPS; g++)
        for (const option *o = c->groups[g]; o && o->name; o++) {
            const char *field = (const char *)settings + o->offset;
            if (memcmp(field, (const char *)base + o->offset, field_bytes[o->kind]) != 0)
                append_field(&(writer){o, text, bytes}, field);
        }
}
