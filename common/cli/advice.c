/* The library's messages in the tools' terms: flags for its options, and a command for its remedies. */
#include "cli/advice.h"

#include <string.h>

static const char *const FLAGS[][2] = {{"`algorithm`", "-a"},
                                       {"`alike`", "--alike"},
                                       {"`metric`", "--metric"},
                                       {"`stage`", "--stage"},
                                       {"`direction`", "--direction"},
                                       {"`fast`", "--fast"},
                                       {"`first_column`", "--columns"},
                                       {"`force`", "--force"},
                                       {"`goal`", "--goal"},
                                       {"`heuristic`", "-H"},
                                       {"`max_solutions`", "--max-solutions"},
                                       {"`no_build`", "--no-build"},
                                       {"`no_prune`", "--no-prune"},
                                       {"`no_scout`", "--no-scout"},
                                       {"`pairs`", "--pairs"},
                                       {"`size`", "--size"},
                                       {"`textbook`", "--textbook"},
                                       {"`wanted`", "--all, --count or --next"},
                                       {"`weight`", "--weight"}};

clean_text with_flags(const char *text) {
    clean_text out;
    out.text[0] = 0;
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(FLAGS) && strncmp(text, FLAGS[i][0], strlen(FLAGS[i][0])) != 0) i++;
        const size_t length = i < COUNT_OF(FLAGS) ? strlen(FLAGS[i][0]) : 1 + strcspn(text + 1, "`");
        if (i < COUNT_OF(FLAGS))
            text_append(out.text, sizeof out.text, "%s", FLAGS[i][1]);
        else
            text_append(out.text, sizeof out.text, "%.*s", (int)length, text);
        text += length;
    }
    return out;
}

void append_shell_word(char *text, size_t bytes, const char *word) {
    size_t plain = 0;
    while (ascii_letter(word[plain]) || ascii_digit(word[plain]) ||
           (word[plain] && strchr("-_./,+:=", word[plain])))
        plain++;
    const char *quote = word[plain] || !plain ? "'" : "";
    text_append(text, bytes, " %s", quote);
    for (; *word; word++)
        *word == '\'' ? text_append(text, bytes, "'\\''") : text_append(text, bytes, "%c", *word);
    text_append(text, bytes, "%s", quote);
}

void append_remedy(char *text, size_t bytes, const slide_error *error, const char *dir) {
    if (error->remedy == SLIDE_VERIFY_TABLES) text_append(text, bytes, "; find it with pdbgen verify --deep");
    const bool damaged = error->remedy == SLIDE_REBUILD_TABLE;
    if (!damaged && error->remedy != SLIDE_BUILD_TABLES) return;
    text_append(text, bytes, "; %s it with: pdbgen %s --size %s --goal", damaged ? "rebuild" : "build",
                error->partition, error->size);
    append_shell_word(text, bytes, error->goal);
    if (damaged) text_append(text, bytes, " --force --only %s", error->table);
    text_append(text, bytes, " --dir");
    append_shell_word(text, bytes, dir);
}
