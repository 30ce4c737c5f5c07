/* The partitions with given group sizes, and the swaps of two tiles that lead from one to the next. */
#include "partition_search/swaps.h"

#include "base/bytes.h"
#include "base/random.h"
#include "base/text.h"
#include "pdb/pattern.h"

#include <sys/param.h>

enum { NEIGHBOURS_PER_TILE = MOST_NEIGHBOURS / SLIDE_MAX_TABLE_CELLS, FEWEST_PERTURBING_SWAPS = 2 };

typedef struct {
    uint32_t cells; /* the two whose tiles change groups */
    double spread;  /* of the partition after it */
} tile_swap;

enum { MOST_SWAPS = SLIDE_MAX_TABLE_CELLS * SLIDE_MAX_TABLE_CELLS / 2 };

static slide_partition swapped(slide_partition partition, uint32_t cells) {
    for (uint32_t *group = partition.groups; group < partition.groups + partition.group_count; group++)
        if (bit_count(*group & cells) == 1) *group ^= cells;
    return partition;
}

/* The sum over the tiles of their mean distance from those of their group. */
static double spread_of(const slide_partition *partition) {
    double spread = 0;
    for (const uint32_t *group = partition->groups; group < partition->groups + partition->group_count;
         group++) {
        unsigned sum = 0;
        for (uint32_t a = *group; a; a &= a - 1)
            for (uint32_t b = *group; b; b &= b - 1)
                sum += cell_distance(partition->size, lowest_bit(a), lowest_bit(b));
        spread += (double)sum / bit_count(*group);
    }
    return spread;
}

static int by_spread(const void *a, const void *b) {
    const double first = ((const tile_swap *)a)->spread, second = ((const tile_swap *)b)->spread;
    return (first > second) - (first < second);
}

/* The most compact first. With `random`, each spread gets up to 1 more. */
static size_t list_swaps(const slide_partition *from, uint64_t *random, tile_swap swaps[MOST_SWAPS]) {
    size_t count = 0;
    for (uint32_t a = grid_of(from->size).all & ~bit(from->blank); a; a &= a - 1)
        for (uint32_t b = a & (a - 1); b; b &= b - 1) {
            const uint32_t cells = bit(lowest_bit(a)) | bit(lowest_bit(b));
            const slide_partition to = swapped(*from, cells);
            if (!partition_equal(from, &to))
                swaps[count++] = (tile_swap){cells, spread_of(&to) + (random ? random_fraction(random) : 0)};
        }
    qsort(swaps, count, sizeof *swaps, by_spread);
    return count;
}

size_t partition_neighbours(const slide_partition *from, uint64_t *random,
                            slide_partition neighbours[MOST_NEIGHBOURS]) {
    tile_swap swaps[MOST_SWAPS];
    const size_t all = list_swaps(from, random, swaps),
                 count = MIN(all, (size_t)NEIGHBOURS_PER_TILE * slide_cells(from->size));
    for (size_t i = 0; i < count; i++) neighbours[i] = swapped(*from, swaps[i].cells);
    return count;
}

static void make_compact(slide_partition *partition) {
    tile_swap swaps[MOST_SWAPS];
    while (list_swaps(partition, NULL, swaps) && swaps[0].spread < spread_of(partition))
        *partition = swapped(*partition, swaps[0].cells);
}

/* Each swap is the most compact, or one of so many after it. */
static void swap_at_random(slide_partition *partition, uint64_t times, size_t choices, uint64_t *random) {
    tile_swap swaps[MOST_SWAPS];
    for (size_t count; times-- && (count = list_swaps(partition, random, swaps));)
        *partition = swapped(*partition, swaps[random_next(random) % MIN(count, choices + 1)].cells);
}

void partition_perturb(slide_partition *partition, unsigned reach, uint64_t *random) {
    const unsigned cells = slide_cells(partition->size);
    if (random_next(random) % 2) {
        swap_at_random(partition, cells, MOST_SWAPS, random);
        make_compact(partition);
    }
    swap_at_random(partition, FEWEST_PERTURBING_SWAPS + random_next(random) % cells / 4, cells / 2 + reach,
                   random);
}

static int by_size_and_first_cell(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return bit_count(first) != bit_count(second) ? (int)bit_count(second) - (int)bit_count(first)
                                                 : (int)lowest_bit(first) - (int)lowest_bit(second);
}

void partition_sort(slide_partition *partition) {
    qsort(partition->groups, partition->group_count, sizeof *partition->groups, by_size_and_first_cell);
}

bool is_group_sizes(const char *text) {
    while (ascii_digit(*text)) {
        while (ascii_digit(*text)) text++;
        if (!*text) return true;
        if (*text++ != '-') break;
    }
    return false;
}

bool partition_of_sizes(const char *text, slide_size size, unsigned blank, slide_partition *partition,
                        slide_error *error) {
    *partition = (slide_partition){.size = size, .blank = (uint8_t)blank};
    unsigned place = 0;
    for (char *end = NULL; !end || *end; partition->group_count++) {
        const unsigned long tiles = strtoul(end ? end + 1 : text, &end, 10);
        if (!tiles || tiles > SLIDE_MAX_GROUP_TILES)
            return fail_input(error, "in %.100s, each group must have 1 to %d tiles", text,
                              SLIDE_MAX_GROUP_TILES);
        uint32_t group = 0;
        for (; bit_count(group) < tiles && place < slide_cells(size); place++)
            group |= bit(snake(size, place)) & ~bit(blank);
        if (bit_count(group) < tiles)
            return fail_input(error, "%.100s has more than the %u tiles of %ux%u", text,
                              slide_cells(size) - 1, size.width, size.height);
        partition->groups[partition->group_count] = group;
    }
    make_compact(partition);
    partition_name_by_content(partition);
    return true;
}
