/* Whatever the board reader calls valid is a board, and reads the same once it is written out. */
#include "fuzz.h"

static ssize_t read_as_pipe(void *file, char *bytes, size_t size) {
    return (ssize_t)fread(bytes, 1, size, file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    const uint8_t choices = data[size - 1];
    FILE *file = fmemopen((void *)data, size - 1, "r");
    FILE *pipe = choices & 1 ? fopencookie(file, "r", (cookie_io_functions_t){.read = read_as_pipe}) : NULL;
    slide_read_options options = {0};
    if ((choices & 6) == 6) options.size = (slide_size){3, 2};
    if ((choices & 24) == 24) options = (slide_read_options){.first_column = 2, .last_column = 10};
    slide_error error;
    slide_reader *reader = slide_reader_open(pipe ? pipe : file, "fuzz", &options, &error);
    for (slide_entry entry; reader && slide_reader_next(reader, &entry, &error);) {
        if (entry.problem[0]) continue;
        char text[SLIDE_BOARD_TEXT_BYTES];
        slide_board again;
        require(slide_board_check(&entry.board, &error) &&
                slide_goal_board(&entry.goal, entry.board.size, &again, &error));
        require(slide_board_parse(slide_board_format(&entry.board, text), (slide_size){0}, &again, &error) &&
                slide_board_equal(&again, &entry.board));
    }
    slide_reader_close(reader);
    if (pipe) fclose(pipe);
    fclose(file);
    return 0;
}
