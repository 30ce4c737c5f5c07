/* ida: solves sliding-tile puzzles optimally. */
#include "settings.h"

int main(int argc, char **argv) { return ida_main("ida", NULL, argc, argv); }
