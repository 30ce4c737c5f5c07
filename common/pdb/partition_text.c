/* Partitions as text: typed groups of tiles, and drawings of the board. */
#include "base/bytes.h"
#include "base/file.h"
#include "base/text.h"
#include "pdb/partition.h"

#include <ctype.h>
#include <limits.h>

static const char GROUP_LABELS[SLIDE_MAX_GROUPS + 1] = "abcdefghijklmnopqrstuvwxyz12345";

static bool check_groups(const slide_partition *partition, slide_error *error) {
    for (unsigned g = 0; g < partition->group_count; g++)
        if (bit_count(partition->groups[g]) > SLIDE_MAX_GROUP_TILES)
            return fail_input(error, "group %u has %u tiles, and the limit is %d", g + 1,
                              bit_count(partition->groups[g]), SLIDE_MAX_GROUP_TILES);
    return partition->group_count || fail_input(error, "the partition has no group");
}

bool partition_is_typed(const char *text) {
    return isdigit((unsigned char)text[strspn(text, " ")]) && !text[strspn(text, "0123456789,/- ")] &&
           (strpbrk(text, ",/ ") || !strchr(text, '-')); /* "6-6-3" is a name */
}

/* Adds "5" or "5-8" to the last group, and moves `text` past it. */
static bool read_tiles(const char **text, const slide_board *goal, slide_partition *partition,
                       slide_error *error) {
    const unsigned cells = slide_cells(goal->size);
    char *end = NULL;
    const unsigned long first = strtoul(*text, &end, 10);
    const unsigned long last =
        *end == '-' && isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : first;
    if (!isdigit((unsigned char)**text) || last < first)
        return fail_input(error, "cannot read the groups at '%.20s'; write them as 1,2,3/4-8", *text);
    *text = end;
    for (unsigned long tile = first; tile <= last; tile++) {
        if (!tile) return fail_input(error, "0 is the blank, which belongs to no group");
        if (tile >= cells)
            return fail_input(error, "a %ux%u board has no tile %lu", goal->size.width, goal->size.height,
                              tile);
        const uint32_t cell =
            bit((unsigned)((const uint8_t *)memchr(goal->tiles, (int)tile, cells) - goal->tiles));
        if (!(partition_uncovered(partition) & cell))
            return fail_input(error, "tile %lu is listed twice; groups must be disjoint", tile);
        partition->groups[partition->group_count - 1] |= cell;
    }
    return true;
}

bool partition_read_typed(const char *text, const slide_board *goal, slide_partition *partition,
                          slide_error *error) {
    if (!partition_size_check(goal->size, error)) return false;
    *partition = (slide_partition){.size = goal->size, .blank = (uint8_t)board_blank(goal)};
    for (bool new_group = true; *(text += strspn(text, ", "));) {
        if (*text == '/') {
            new_group = true;
            text++;
            continue;
        }
        /* A group past the last that fits has no tile left to take, so read_tiles refuses it. */
        if (new_group && partition->group_count < SLIDE_MAX_GROUPS) partition->group_count++;
        new_group = false;
        if (!read_tiles(&text, goal, partition, error)) return false;
    }
    partition_name_by_content(partition);
    return check_groups(partition, error);
}

const char *slide_partition_format(const slide_partition *partition, const slide_board *goal,
                                   char text[SLIDE_NAME_BYTES]) {
    if (!text) return "";
    text[0] = 0;
    if (!partition || !slide_board_check(goal, NULL) || slide_cells(goal->size) > SLIDE_MAX_TABLE_CELLS)
        return text;
    for (unsigned g = 0; g < partition->group_count && g < SLIDE_MAX_GROUPS; g++) {
        uint32_t tiles = 0;
        for (uint32_t cells = partition->groups[g] & grid_of(goal->size).all; cells; cells &= cells - 1)
            tiles |= bit(goal->tiles[lowest_bit(cells)]);
        for (const char *before = g ? "/" : ""; tiles; tiles &= tiles - 1, before = ",")
            text_append(text, SLIDE_NAME_BYTES, "%s%u", before, lowest_bit(tiles));
    }
    return text;
}

typedef struct {
    char labels[SLIDE_MAX_TABLE_CELLS];
    unsigned count, width;
    bool spaced;
} drawing;

static bool is_separator(char c) { return isspace((unsigned char)c) || (c && strchr(",;|\"", c)); }

static bool read_row(const char *line, const char *end, drawing *d, slide_error *error) {
    size_t words = 0, letters = 0;
    for (const char *at = line; at < end; at++) {
        letters += !is_separator(*at);
        words += !is_separator(*at) && (at == line || is_separator(at[-1]));
    }
    if (!words) return true;
    /* Above the drawing, several long words are a title. So is one word above rows whose cells are apart. */
    if (!d->count && words > 1 && letters >= 2 * words) return true;
    if (d->count == d->width && !d->spaced && words > 1 && !memchr(d->labels, '_', d->count)) d->count = 0;
    if (!d->count) d->spaced = words > 1;
    if (words != (d->spaced ? letters : 1))
        return fail_input(error, "each cell takes one letter or digit, '_' or '.'");
    const unsigned before = d->count;
    for (; line < end; line++) {
        if (is_separator(*line)) continue;
        if (!isalnum((unsigned char)*line) && *line != '_' && *line != '.')
            return fail_input(error, "each cell takes one letter or digit, '_' or '.'");
        if (d->count == SLIDE_MAX_TABLE_CELLS)
            return fail_input(error, "the drawing is past the limit of %d cells", SLIDE_MAX_TABLE_CELLS);
        d->labels[d->count++] = (char)(*line == '0' ? '_' : tolower((unsigned char)*line));
    }
    const unsigned width = d->count - before;
    if (!before) d->width = width;
    return width == d->width ||
           fail_input(error, "this row has %u cells and the first has %u", width, d->width);
}

static bool group_labels(const drawing *d, slide_partition *partition, slide_error *error) {
    *partition = (slide_partition){0};
    if (!d->count) return fail_input(error, "no board is drawn");
    if (!size_check(d->width, d->count / d->width, &partition->size, error)) return false;
    uint32_t cells[UCHAR_MAX + 1] = {0};
    for (unsigned cell = 0; cell < d->count; cell++) cells[(unsigned char)d->labels[cell]] |= bit(cell);
    if (bit_count(cells['_']) != 1)
        return fail_input(error, "exactly one cell must be marked '_' as the blank, and %u are",
                          bit_count(cells['_']));
    partition->blank = (uint8_t)lowest_bit(cells['_']);
    for (unsigned label = 0; label <= UCHAR_MAX; label++)
        if (cells[label] && label != '_' && label != '.')
            partition->groups[partition->group_count++] = cells[label];
    return check_groups(partition, error);
}

bool partition_read_drawing(const char *text, size_t length, slide_partition *partition, slide_error *error) {
    if (length > PARTITION_FILE_BYTES)
        return fail_input(error, "a partition file is limited to %d bytes", PARTITION_FILE_BYTES);
    if (length && memchr(text, 0, length)) return fail_input(error, "this is not UTF-8 or ASCII text");
    drawing d = {0};
    size_t start = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (unsigned line = 1; start < length; line++) {
        size_t end = start;
        while (end < length && text[end] != '\n' && text[end] != '\r') end++;
        const char *comment = memchr(text + start, '#', end - start);
        if (!read_row(text + start, comment ? comment : text + end, &d, error)) {
            error_prepend(error, "line %u: ", line);
            return false;
        }
        start = end + 1 + (end + 1 < length && text[end] == '\r' && text[end + 1] == '\n');
    }
    return group_labels(&d, partition, error);
}

bool partition_read_file(const char *name, slide_partition *partition, slide_error *error) {
    mapping file;
    if (!mapping_open(name, &file, error)) return false;
    const bool ok = partition_read_drawing((const char *)file.bytes, file.size, partition, error);
    mapping_close(&file);
    if (!ok) error_prepend(error, "%s: ", name);
    return ok;
}

void partition_draw(const slide_partition *partition, char text[DRAWING_BYTES]) {
    text[0] = 0;
    for (unsigned cell = 0; cell < slide_cells(partition->size); cell++) {
        int label = cell == partition->blank ? '_' : '.';
        for (unsigned g = 0; g < partition->group_count; g++)
            if (partition->groups[g] & bit(cell)) label = (unsigned char)GROUP_LABELS[g];
        text_append(text, DRAWING_BYTES, "%c%c", label, (cell + 1) % partition->size.width ? ' ' : '\n');
    }
}
