/* Groups of tiles as they are typed. */
#include "text/groups.h"

#include "base/arguments.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Adds "5" or "5-8" to the group, and moves `text` past it. */
static bool read_tiles(const char **text, slide_size size, uint8_t group, uint8_t *group_of,
                       slide_error *error) {
    char *end = NULL;
    const unsigned long first = strtoul(*text, &end, 10);
    const unsigned long last = *end == '-' && ascii_digit(end[1]) ? strtoul(end + 1, &end, 10) : first;
    if (!ascii_digit(**text) || last < first)
        return fail_input(error, "cannot read the groups at '%.20s'; write them as 1,2,3/4-8", *text);
    *text = end;
    for (unsigned long tile = first; tile <= last; tile++) {
        if (!tile) return fail_input(error, "0 is the blank, which belongs to no group");
        if (size.width && tile >= slide_cells(size))
            return fail_input(error, "a %ux%u board has no tile %lu", size.width, size.height, tile);
        if (tile >= SLIDE_MAX_CELLS) return fail_input(error, "no board has a tile %lu", tile);
        if (group_of[tile])
            return fail_input(error, "tile %lu is listed twice; groups must be disjoint", tile);
        group_of[tile] = group;
    }
    return true;
}

/* A group past the 255th has no tile left to take, so it is refused. */
bool groups_read(const char *text, slide_size size, uint8_t group_of[SLIDE_MAX_CELLS], slide_error *error) {
    memset(group_of, 0, SLIDE_MAX_CELLS);
    uint8_t group = 0;
    for (bool new_group = true; *(text += strspn(text, ", "));) {
        if (*text == '/') {
            new_group = true;
            text++;
            continue;
        }
        group = (uint8_t)(group + new_group);
        new_group = false;
        if (!read_tiles(&text, size, group, group_of, error)) return false;
    }
    return true;
}

bool slide_alike_parse(const char *text, slide_rules *rules, slide_error *error) {
    REQUIRE_ARGUMENTS(false, text, rules);
    if (!groups_read(text, (slide_size){0, 0}, rules->alike, error)) return false;
    uint8_t counts[SLIDE_MAX_CELLS] = {0};
    for (unsigned tile = 1; tile < SLIDE_MAX_CELLS; tile++)
        if (rules->alike[tile] && counts[rules->alike[tile]]++) return true;
    return fail_input(error, "'%.40s' has no group of two tiles; write them as 1-4/5,6", text);
}

const char *slide_alike_format(const slide_rules *rules, char text[SLIDE_BOARD_TEXT_BYTES]) {
    if (!text) return "";
    text[0] = 0;
    bool written[UINT8_MAX + 1] = {true};
    for (unsigned lowest = 1; rules && lowest < SLIDE_MAX_CELLS; lowest++) {
        const uint8_t group = rules->alike[lowest];
        for (unsigned first = lowest, last; !written[group] && first < SLIDE_MAX_CELLS; first = last + 1) {
            last = first;
            if (rules->alike[first] != group) continue;
            while (last + 1 < SLIDE_MAX_CELLS && rules->alike[last + 1] == group) last++;
            text_append(text, SLIDE_BOARD_TEXT_BYTES, last > first ? "%s%u-%u" : "%s%u",
                        first > lowest ? ","
                        : text[0]      ? "/"
                                       : "",
                        first, last);
        }
        written[group] = true;
    }
    return text;
}
