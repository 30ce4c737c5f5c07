/* Partitions as text: typed groups of tiles, and drawings of the board. */
#include "base/bytes.h"
#include "base/file.h"
#include "base/text.h"
#include "pdb/partition.h"
#include "text/groups.h"

#include <ctype.h>
#include <limits.h>
#include <sys/param.h>

static const char GROUP_LABELS[SLIDE_MAX_GROUPS + 1] = "abcdefghijklmnopqrstuvwxyz12345";

static bool check_groups(const slide_partition *partition, slide_error *error) {
    for (unsigned g = 0; g < partition->group_count && !partition->coloured; g++)
        if (bit_count(partition->groups[g]) > SLIDE_MAX_GROUP_TILES)
            return fail_input(error, "group %u has %u tiles, and the limit is %d", g + 1,
                              bit_count(partition->groups[g]), SLIDE_MAX_GROUP_TILES);
    return partition->group_count || fail_input(error, "the partition has no group");
}

bool partition_is_typed(const char *text) {
    return isdigit((unsigned char)text[strspn(text, " ")]) && !text[strspn(text, "0123456789,/- ")] &&
           (strpbrk(text, ",/ ") || !strchr(text, '-')); /* "6-6-3" is a name */
}

/* The length of the "single:" or "multi:" that the text starts with, or 0. */
static size_t read_metric(const char *text, size_t length, slide_metric *metric) {
    const char *colon = memchr(text, ':', length);
    for (*metric = SLIDE_SINGLE_TILE; colon && slide_metric_name(*metric); ++*metric)
        if (ascii_equal(text, (size_t)(colon - text), slide_metric_name(*metric)))
            return (size_t)(colon - text) + 1;
    return 0;
}

bool partition_is_drawn(const char *text) { return read_metric(text, strlen(text), &(slide_metric){0}); }

static int label_of(const slide_partition *partition, unsigned cell) {
    for (unsigned g = 0; g < partition->group_count && g < SLIDE_MAX_GROUPS; g++)
        if (partition->groups[g] & bit(cell)) return GROUP_LABELS[g];
    return cell == partition->blank && !partition->blank_free ? '_' : '.';
}

bool partition_read_typed(const char *text, const slide_board *goal, slide_partition *partition,
                          slide_error *error) {
    if (!partition_size_check(goal->size, error)) return false;
    *partition = (slide_partition){.size = goal->size, .blank = (uint8_t)board_blank(goal)};
    uint8_t group_of[SLIDE_MAX_CELLS];
    if (!groups_read(text, goal->size, group_of, error)) return false;
    for (unsigned cell = 0; cell < slide_cells(goal->size); cell++) {
        const uint8_t group = group_of[goal->tiles[cell]];
        if (group) partition->groups[group - 1] |= bit(cell);
        partition->group_count = MAX(partition->group_count, group);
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
    if (partition->coloured && slide_metric_name(partition->metric)) {
        text_append(text, SLIDE_NAME_BYTES, "%s:", slide_metric_name(partition->metric));
        for (unsigned cell = 0; cell < slide_cells(goal->size); cell++)
            text_append(text, SLIDE_NAME_BYTES, "%s%c", !cell || cell % goal->size.width ? "" : "/",
                        label_of(partition, cell));
        return text;
    }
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
    bool spaced, coloured;
    slide_metric metric;
} drawing;

static bool is_separator(char c) { return isspace((unsigned char)c) || (c && strchr(",;|\"", c)); }

static bool read_row(const char *line, const char *end, drawing *d, slide_error *error) {
    while (line < end && is_separator(*line)) line++;
    slide_metric metric;
    const size_t heading = d->count > d->width ? 0 : read_metric(line, (size_t)(end - line), &metric);
    if (heading) *d = (drawing){.coloured = true, .metric = metric}; /* what stood above it was a title */
    line += heading;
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

/* A colouring may have several rows on a line. */
static bool read_rows(const char *line, const char *end, drawing *d, slide_error *error) {
    const bool coloured = d->coloured || read_metric(line, (size_t)(end - line), &(slide_metric){0});
    for (const char *slash; coloured && (slash = memchr(line, '/', (size_t)(end - line))); line = slash + 1)
        if (!read_row(line, slash, d, error)) return false;
    return read_row(line, end, d, error);
}

static bool group_labels(const drawing *d, slide_partition *partition, slide_error *error) {
    *partition = (slide_partition){.coloured = d->coloured, .metric = d->metric};
    if (!d->count) return fail_input(error, "no board is drawn");
    if (!size_check(d->width, d->count / d->width, &partition->size, error)) return false;
    uint32_t cells[UCHAR_MAX + 1] = {0};
    for (unsigned cell = 0; cell < d->count; cell++) cells[(unsigned char)d->labels[cell]] |= bit(cell);
    partition->blank_free = d->coloured && !cells['_'] && cells['.'];
    if (bit_count(cells['_']) != 1 && !partition->blank_free)
        return fail_input(error, "exactly one cell must be marked '_' as the blank, and %u are%s",
                          bit_count(cells['_']), d->coloured ? "; or none, if some are '.'" : "");
    partition->blank = (uint8_t)lowest_bit(cells[partition->blank_free ? '.' : '_']);
    for (unsigned label = 0; label <= UCHAR_MAX; label++)
        if (cells[label] && label != '_' && label != '.')
            partition->groups[partition->group_count++] = cells[label];
    partition_place_free_blank(partition);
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
        if (!read_rows(text + start, comment ? comment : text + end, &d, error)) {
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
    if (partition->coloured) text_append(text, DRAWING_BYTES, "%s:\n", slide_metric_name(partition->metric));
    for (unsigned cell = 0; cell < slide_cells(partition->size); cell++)
        text_append(text, DRAWING_BYTES, "%c%c", label_of(partition, cell),
                    (cell + 1) % partition->size.width ? ' ' : '\n');
}
