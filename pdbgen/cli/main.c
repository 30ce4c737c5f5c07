/* pdbgen: builds, searches for, lists, checks, exports and removes pattern databases. */
#include "settings.h"

int main(int argc, char **argv) {
    settings s = {0};
    return terminal_exit(tool_main(
        &(tool){"pdbgen", "build pattern databases for sliding-tile puzzles", COMMANDS, NULL, false},
        &s.common, argc, argv));
}
