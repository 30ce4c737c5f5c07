/* Breadth-first search backwards from a colouring's goals, an arrangement at a time.
 *
 * Each arrangement has two masks of the blank's cells: the *frontier*, which are the states of this level,
 * and those that a move along a column has *reached*. A level has two passes. The first finds the new
 * frontier, for which moves along rows are shifts of the old one. The second makes the frontier's moves along
 * columns. */
#include "builder/coloured_bfs.h"

#include "base/pages.h"
#include "base/specialised.h"
#include "pdb/coloured_table.h"

#include <sys/param.h>

enum { RANKS_PER_TASK = 1 << 15, BLOCK = 64, USUAL_COLOURS = 5, STRIPES = 64, SAVED_MARKS = 128 };

typedef struct {
    const arrangements *arrangements;
    grid board;
    bool multi_tile;
    size_t mask_bytes;
    uint8_t *rows, *frontier, *reached;
    mutex *locks; /* by stripe */
    unsigned level;
    const observer *observer;
} search;

/* The functions that take `bytes`, which is the search's mask_bytes, are made once for each value of it. */

SPECIALISED uint32_t mask_at(const uint8_t *masks, size_t bytes, size_t index) {
    return bytes == 2 ? __atomic_load_n((const uint16_t *)masks + index, __ATOMIC_RELAXED)
                      : __atomic_load_n((const uint32_t *)masks + index, __ATOMIC_RELAXED);
}

/* Only one thread at a time may write a mask. */
SPECIALISED void mark_reached(uint8_t *reached, size_t bytes, uint32_t rank, uint32_t blanks) {
    blanks |= mask_at(reached, bytes, rank);
    if (bytes == 2)
        __atomic_store_n((uint16_t *)reached + rank, (uint16_t)blanks, __ATOMIC_RELAXED);
    else
        __atomic_store_n((uint32_t *)reached + rank, blanks, __ATOMIC_RELAXED);
}

/* Spreads the masks of half a word apart, to where their rows have bit 0 of the codes; and the reverse. */
SPECIALISED uint64_t spread(uint64_t masks, size_t bytes) {
    return bytes == 2 ? (masks | masks << 16) & 0x0000FFFF0000FFFF : masks;
}
SPECIALISED uint64_t gather_coded(uint64_t rows, size_t bytes) {
    rows = (rows | rows >> 8 * bytes) & (bytes == 2 ? 0x0000FFFF0000FFFF : UINT32_MAX);
    return (rows | (bytes == 2 ? rows >> 16 : 0)) & UINT32_MAX;
}

/* Makes the states that are new the frontier, gives them their code, and returns their number. It takes a
 * word of masks at a time, and so two words of rows. */
SPECIALISED uint64_t advance_words(const search *s, size_t bytes, size_t first, size_t end) {
    uint64_t *rows = (uint64_t *)s->rows, *frontier = (uint64_t *)s->frontier, found = 0;
    const uint64_t *reached = (const uint64_t *)s->reached,
                   each = UINT64_MAX / (UINT32_MAX >> (32 - 8 * bytes)), has_left = each * s->board.has_left,
                   has_right = each * s->board.has_right, code = code_of_distance(s->level),
                   code_bits = (code & 1) | (code & 2) << (8 * bytes - 1);
    const unsigned steps = s->multi_tile ? s->board.width - 1 : 1;
    for (size_t i = first; i < end; i++) {
        uint64_t fresh = frontier[i];
        if (!(fresh | reached[i])) continue;
        for (unsigned step = 0; step < steps; step++)
            fresh |= (fresh & has_right) << 1 | (fresh & has_left) >> 1;
        fresh = (fresh | reached[i]) &
                ~(gather_coded(rows[2 * i], bytes) | gather_coded(rows[2 * i + 1], bytes) << 32);
        if (!(fresh | frontier[i])) continue;
        frontier[i] = fresh;
        rows[2 * i] |= spread(fresh & UINT32_MAX, bytes) * code_bits;
        rows[2 * i + 1] |= spread(fresh >> 32, bytes) * code_bits;
        found += bit_count(fresh);
    }
    return found;
}

static size_t words_of(const search *s, size_t ranks) {
    return howmany(MIN(ranks, s->arrangements->count) * s->mask_bytes, sizeof(uint64_t));
}

static uint64_t advance_task(const void *context, size_t task) {
    const search *s = context;
    const size_t first = words_of(s, task * RANKS_PER_TASK), end = words_of(s, (task + 1) * RANKS_PER_TASK);
    return s->mask_bytes == 2 ? advance_words(s, 2, first, end) : advance_words(s, 4, first, end);
}

/* An arrangement, with the stock and the part of the rank that stand before each of its tiles. */
typedef struct {
    uint32_t colours[SLIDE_MAX_TABLE_CELLS], stocks[SLIDE_MAX_TABLE_CELLS], ranks[SLIDE_MAX_TABLE_CELLS],
        ends[SLIDE_MAX_TABLE_CELLS];
} reading;

/* Goes on to a later arrangement, keeping the tiles that the two start with. */
SPECIALISED void read_on(const arrangements *a, reading *r, uint32_t rank) {
    const unsigned last = a->cells - 1, colours = a->colours;
    unsigned tile = last;
    while (tile && rank >= r->ends[tile]) tile--;
    for (uint32_t stock = r->stocks[tile], start = r->ranks[tile]; tile < last; tile++) {
        const uint32_t *before = a->before + stock, within = rank - start;
        unsigned colour = 0;
#pragma GCC unroll 5
        for (unsigned c = 1; c <= USUAL_COLOURS; c++)
            colour += before[MIN(c, colours)] <= within; /* with no branch */
        while (before[colour + 1] <= within) colour++;
        r->colours[tile] = colour;
        r->ends[tile + 1] = start + before[colour + 1];
        r->ranks[tile + 1] = start += before[colour];
        r->stocks[tile + 1] = stock -= a->strides[colour];
    }
}

/* What a step along a column adds to the rank. It rotates the `width` tiles from `first` on: the last becomes
 * the first if the blank goes down. */
SPECIALISED uint32_t rank_change(const arrangements *a, const reading *r, unsigned first, bool down,
                                 unsigned width) {
    uint32_t change = r->ranks[first] - r->ranks[first + width];
    const uint32_t moved = r->colours[down ? first + width - 1 : first], stride = a->strides[moved];
    if (down) {
        change += a->before[r->stocks[first] + moved];
        for (unsigned tile = first; tile + 1 < first + width; tile++)
            change += a->before[r->stocks[tile] - stride + r->colours[tile]];
    } else {
        change += a->before[r->stocks[first + width] + stride + moved];
        for (unsigned tile = first + 1; tile < first + width; tile++)
            change += a->before[r->stocks[tile] + stride + r->colours[tile]];
    }
    return change;
}

/* An atomic update of each mask would wait for its cache miss. So the arrangements are dealt into
 * *stripes* that have a lock each, and a thread saves up its marks for each stripe while their masks are
 * fetched. */
typedef struct {
    uint32_t counts[STRIPES];
    struct {
        uint32_t rank, blanks;
    } marks[STRIPES][SAVED_MARKS];
} mark_queue;

static void flush_marks(const search *s, mark_queue *q, size_t stripe) {
    uint8_t *reached = s->reached;
    const size_t count = q->counts[stripe];
    if (!count) return;
    mutex_lock(&s->locks[stripe]);
    for (size_t i = 0; s->mask_bytes == 2 && i < count; i++)
        mark_reached(reached, 2, q->marks[stripe][i].rank, q->marks[stripe][i].blanks);
    for (size_t i = 0; s->mask_bytes == 4 && i < count; i++)
        mark_reached(reached, 4, q->marks[stripe][i].rank, q->marks[stripe][i].blanks);
    mutex_unlock(&s->locks[stripe]);
    q->counts[stripe] = 0;
}

SPECIALISED void queue_mark(const search *s, size_t bytes, mark_queue *q, uint32_t rank, uint32_t blanks) {
    const size_t stripe = rank / RANKS_PER_TASK % STRIPES, slot = q->counts[stripe]++;
    __builtin_prefetch(s->reached + bytes * rank, 1);
    q->marks[stripe][slot].rank = rank;
    q->marks[stripe][slot].blanks = blanks;
    if (slot + 1 == SAVED_MARKS) flush_marks(s, q, stripe);
}

SPECIALISED void slide_along_column(const search *s, size_t bytes, unsigned width, const reading *r,
                                    uint32_t rank, unsigned blank, mark_queue *q) {
    const arrangements *a = s->arrangements;
    for (uint32_t cell = blank, moved = rank; cell >= width && (cell == blank || s->multi_tile);
         cell -= width)
        queue_mark(s, bytes, q, moved += rank_change(a, r, cell - width, false, width), bit(cell - width));
    for (uint32_t cell = blank, moved = rank; cell + width < a->cells && (cell == blank || s->multi_tile);
         cell += width)
        queue_mark(s, bytes, q, moved += rank_change(a, r, cell, true, width), bit(cell + width));
}

/* A multi-tile move that has reached a state has reached all of its column, so that state is left out. Other
 * threads are marking states meanwhile, but each marks a whole column, so it is safe to see or to miss their
 * marks. */
SPECIALISED uint32_t unexpanded(const search *s, size_t bytes, uint32_t rank) {
    return mask_at(s->frontier, bytes, rank) &
           ~(s->multi_tile && s->level ? mask_at(s->reached, bytes, rank) : 0);
}

SPECIALISED void expand_ranks(const search *s, size_t bytes, unsigned width, uint32_t first, uint32_t end) {
    reading r = {.stocks = {s->arrangements->all_tiles}};
    mark_queue q;
    memset(q.counts, 0, sizeof q.counts);
    for (uint32_t block = first, count; block < end; block += count) {
        uint64_t any = 0, busy = 0;
        count = MIN(BLOCK, end - block);
        for (size_t i = 0; i < BLOCK * bytes / sizeof any; i++)
            any |= ((const uint64_t *)(s->frontier + block * bytes))[i];
        for (uint32_t i = 0; any && i < count; i++)
            busy |= (uint64_t)(unexpanded(s, bytes, block + i) != 0) << i;
        for (; busy; busy &= busy - 1) {
            const uint32_t rank = block + lowest_bit(busy);
            read_on(s->arrangements, &r, rank);
            for (uint32_t blanks = unexpanded(s, bytes, rank); blanks; blanks &= blanks - 1)
                slide_along_column(s, bytes, width, &r, rank, lowest_bit(blanks), &q);
        }
    }
    for (size_t stripe = 0; stripe < STRIPES; stripe++) flush_marks(s, &q, stripe);
}

static uint64_t expand_task(const void *context, size_t task) {
    const search *s = context;
    const uint32_t first = (uint32_t)(task * RANKS_PER_TASK),
                   end = first + MIN(RANKS_PER_TASK, s->arrangements->count - first);
    const unsigned width = s->board.width;
    if (observer_cancelled(s->observer)) return 0;
    if (s->mask_bytes == 4)
        expand_ranks(s, 4, width, first, end);
    else
        width == 4 ? expand_ranks(s, 2, 4, first, end) : expand_ranks(s, 2, width, first, end);
    return 0;
}

static bool run_levels(search *s, store_call *call, const table *t, uint64_t *histogram, slide_error *error) {
    const arrangements *a = t->arrangements;
    for (unsigned blank = 0; blank < a->cells; blank++)
        if (!t->pattern.colours[blank])
            mark_reached(s->reached, s->mask_bytes, arrangement_rank(a, t->pattern.colours, blank),
                         bit(blank));
    const pattern_text name = pattern_name(&t->pattern);
    const size_t tasks = howmany((size_t)a->count, RANKS_PER_TASK);
    slide_build_progress progress = {name.text, .entries = table_entries(t)};
    for (uint64_t found; (found = team_loop(&call->team, tasks, advance_task, s));
         progress.level = ++s->level) {
        if (s->level > SLIDE_MAX_DISTANCE)
            return fail_input(error, "%s has distances past the limit of %d", name.text, SLIDE_MAX_DISTANCE);
        progress.reached += histogram[s->level] = found;
        observer_building(&call->observer, &progress);
        team_loop(&call->team, tasks, expand_task, s);
        if (observer_cancelled(&call->observer)) return fail_cancelled(error);
    }
    return true;
}

/* Of one mask for each arrangement, in whole blocks. */
static size_t masks_bytes(const arrangements *a) {
    return roundup((size_t)a->count, (size_t)BLOCK) * coloured_mask_bytes(a->cells);
}

uint64_t build_coloured_bytes(const table *t) {
    return TABLE_HEADER_BYTES + 4 * masks_bytes(t->arrangements);
}

bool build_coloured(store_call *call, table *t, slide_error *error) {
    const size_t masks = masks_bytes(t->arrangements), padded_bytes = TABLE_HEADER_BYTES + 2 * masks;
    uint8_t *image = pages_alloc(padded_bytes);
    mutex locks[STRIPES];
    for (size_t i = 0; i < STRIPES; i++) mutex_init(&locks[i]);
    search s = {t->arrangements,
                grid_of(t->pattern.size),
                t->pattern.metric == SLIDE_MULTI_TILE,
                coloured_mask_bytes(t->arrangements->cells),
                .rows = image ? image + TABLE_HEADER_BYTES : NULL,
                .frontier = pages_alloc(masks),
                .reached = pages_alloc(masks),
                .locks = locks,
                .observer = &call->observer};
    uint64_t histogram[SLIDE_MAX_DISTANCE + 1] = {0};
    const bool ok = ((image && s.frontier && s.reached) || fail_memory(error)) &&
                    run_levels(&s, call, t, histogram, error);
    for (size_t i = 0; i < STRIPES; i++) mutex_destroy(&locks[i]);
    pages_free(s.frontier, masks);
    pages_free(s.reached, masks);
    if (!ok) return pages_free(image, padded_bytes), false;
    pages_shrink(image, padded_bytes, table_image_bytes(t));
    format_seal(t, image, histogram, &call->team);
    t->image = image;
    t->file = (mapping){0};
    return true;
}
