/* ida: solves sliding-tile puzzles optimally. */
#include "settings.h"

int main(int argc, char **argv) { return terminal_exit(ida_main("ida", NULL, 1, argc, argv)); }
