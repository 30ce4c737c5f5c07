/* A sequence of moves that grows. */
#include "search/move_list.h"

void move_list_add(move_list *list, unsigned move) {
    if (list->length && list->moves[list->length - 1] == move_opposite(move)) {
        list->length--;
        return;
    }
    if (list->length == list->capacity) {
        const unsigned capacity = 2 * list->capacity + 256;
        uint8_t *larger = realloc(list->moves, capacity);
        if (!larger) {
            list->failed = true;
            return;
        }
        list->moves = larger;
        list->capacity = capacity;
    }
    list->moves[list->length++] = (uint8_t)move;
}

void move_list_append(move_list *list, const uint8_t *moves, unsigned count) {
    for (unsigned i = 0; i < count; i++) move_list_add(list, moves[i]);
}

void move_list_free(move_list *list) {
    free(list->moves);
    *list = (move_list){0};
}
