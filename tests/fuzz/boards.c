/* Whatever the board reader calls valid is a board, reads the same once it is written out, and comes the same
 * from a pipe as from a file. */
#include "fuzz.h"

#include <string.h>
#include <unistd.h>

static void check_entry(const slide_entry *entry) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    slide_board again;
    slide_error error;
    require(slide_board_check(&entry->board, &error) &&
            slide_goal_board(&entry->goal, entry->board.size, &again, &error));
    require(slide_board_parse(slide_board_format(&entry->board, text), (slide_size){0}, &again, &error) &&
            slide_board_equal(&again, &entry->board));
}

static bool same_entry(const slide_entry *a, const slide_entry *b) {
    char first[SLIDE_BOARD_TEXT_BYTES], second[SLIDE_BOARD_TEXT_BYTES];
    return strcmp(a->id, b->id) == 0 && strcmp(a->problem, b->problem) == 0 &&
           (a->problem[0] ||
            (slide_board_equal(&a->board, &b->board) &&
             strcmp(slide_goal_format(&a->goal, first), slide_goal_format(&b->goal, second)) == 0));
}

static FILE *pipe_of(const uint8_t *data, size_t size) {
    int ends[2];
    require(pipe(ends) == 0 && write(ends[1], data, size) == (ssize_t)size);
    close(ends[1]);
    return fdopen(ends[0], "r");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    const uint8_t choices = data[--size];
    slide_read_options options = {.pairs = (choices & 96) == 96};
    if ((choices & 7) == 7) options.size = (slide_size){3, 2};
    if ((choices & 24) == 24) options = (slide_read_options){.first_column = 2, .last_column = 10};
    FILE *file = fmemopen((void *)data, size, "r"), *piped = pipe_of(data, size);
    slide_error error;
    slide_reader *reader = slide_reader_open(file, "fuzz", &options, &error);
    slide_reader *other = slide_reader_open(piped, "fuzz", &options, &error);
    slide_entry entry, twin;
    while (slide_reader_next(reader, &entry, &error)) {
        require(slide_reader_next(other, &twin, &error) && same_entry(&entry, &twin));
        if (!entry.problem[0]) check_entry(&entry);
    }
    require(!slide_reader_next(other, &twin, &error));
    slide_reader_close(reader);
    slide_reader_close(other);
    fclose(piped);
    fclose(file);
    return 0;
}
