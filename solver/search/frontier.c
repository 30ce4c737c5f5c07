/* One direction of a best-first search: its packed nodes, the hash table that finds them, and its open list.
 */
#include "search/frontier.h"

#include "base/bytes.h"
#include "base/machine.h"

#include <sys/mman.h>
#include <xxhash.h>

enum { DEPTH_BYTES = 2, CLOSED = 4, MAX_NODES = INT32_MAX, LARGE_BYTES = 1 << 16 };

static bool draw(frontier *f, size_t bytes) {
    if (atomic_fetch_add(f->pool.used, bytes) + bytes > f->pool.limit) {
        *f->pool.used -= bytes;
        return false;
    }
    f->bytes += bytes;
    f->peak_bytes = MAX(f->peak_bytes, f->bytes);
    return true;
}

static void give_back(frontier *f, size_t bytes) {
    *f->pool.used -= bytes;
    f->bytes -= bytes;
}

/* Large arrays are pages of their own, which grow without a copy and which malloc's arenas cannot keep. */
static void array_free(void *array, size_t bytes) {
    bytes < LARGE_BYTES ? free(array) : (void)munmap(array, bytes);
}

static void *array_resize(void *array, size_t bytes, size_t wanted) {
    if (wanted < LARGE_BYTES) return realloc(array, MAX(wanted, 1));
    void *larger = bytes < LARGE_BYTES
                       ? mmap(NULL, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                       : mremap(array, bytes, wanted, MREMAP_MAYMOVE);
    if (larger == MAP_FAILED) return NULL;
    if (bytes && bytes < LARGE_BYTES) {
        memcpy(larger, array, bytes);
        free(array);
    }
    return larger;
}

/* Grows an array by an eighth. */
static bool grow(frontier *f, void *array_pointer, size_t *capacity, size_t element_bytes, size_t least) {
    const size_t wanted = MAX(*capacity + *capacity / 8 + 64, least),
                 more = (wanted - *capacity) * element_bytes;
    if (!draw(f, more)) return false;
    void *array;
    memcpy(&array, array_pointer, sizeof array);
    array = array_resize(array, *capacity * element_bytes, wanted * element_bytes);
    if (!array) return give_back(f, more), false;
    memcpy(array_pointer, &array, sizeof array);
    *capacity = wanted;
    return true;
}

void frontier_init(frontier *f, slide_size size, size_t term_count, memory_pool pool) {
    *f = (frontier){.pool = pool, .cells = slide_cells(size), .term_bytes = term_count};
    while (bit(f->cell_bits) < f->cells) f->cell_bits++;
    f->key_bytes = howmany(f->cells * f->cell_bits, 8);
    f->node_bytes = f->key_bytes + DEPTH_BYTES + 1 + term_count;
}

void frontier_free(frontier *f) {
    for (size_t i = 0; i < f->bucket_count; i++)
        array_free(f->buckets[i].nodes, f->buckets[i].capacity * sizeof(uint32_t));
    array_free(f->buckets, f->bucket_count * sizeof(bucket));
    array_free(f->nodes, f->capacity * f->node_bytes);
    pages_free(f->slots, f->slot_count * sizeof *f->slots);
    give_back(f, f->bytes);
}

static uint8_t *node_at(const frontier *f, uint32_t node) { return f->nodes + node * f->node_bytes; }
static uint8_t *flags_of(const frontier *f, uint32_t node) {
    return node_at(f, node) + f->key_bytes + DEPTH_BYTES;
}
static size_t home_slot(const frontier *f, uint64_t hash) { return (hash >> 32) * f->slot_count >> 32; }
static uint32_t tag_of(const frontier *f, uint64_t hash) { return (uint32_t)(hash << f->index_bits); }

void frontier_key(const frontier *f, const position *p, node_key *key) {
    uint64_t pending = 0;
    uint8_t *at = key->bytes;
    for (unsigned cell = 0, bits = 0; cell < f->cells; cell++) {
        pending |= (uint64_t)p->at[cell] << bits;
        if ((bits += f->cell_bits) < 32) continue;
        number_store(at, 4, pending);
        at += 4;
        pending >>= 32;
        bits -= 32;
    }
    number_store(at, 4, pending);
    key->hash = XXH3_64bits(key->bytes, f->key_bytes);
}

const uint8_t *frontier_load(const frontier *f, uint32_t node, position *p) {
    const uint8_t *bytes = node_at(f, node);
    for (unsigned cell = 0, at = 0; cell < f->cells; cell++, at += f->cell_bits) {
        p->at[cell] = (uint8_t)(number_load(bytes + at / 8, 2) >> at % 8 & (bit(f->cell_bits) - 1));
        p->where[p->at[cell]] = (uint8_t)cell;
    }
    return flags_of(f, node) + 1;
}

void frontier_prefetch(const frontier *f, const node_key *key) {
    if (f->slots) __builtin_prefetch(&f->slots[home_slot(f, key->hash)]);
}

uint32_t frontier_find(const frontier *f, const node_key *key) {
    if (!f->slots) return NO_NODE;
    const uint32_t tag = tag_of(f, key->hash);
    for (size_t at = home_slot(f, key->hash); f->slots[at]; at = at + 1 < f->slot_count ? at + 1 : 0) {
        const uint32_t untagged = f->slots[at] ^ tag;
        if (!((uint64_t)untagged >> f->index_bits) &&
            memcmp(node_at(f, untagged - 1), key->bytes, f->key_bytes) == 0)
            return untagged - 1;
    }
    return NO_NODE;
}

static void enter(const frontier *f, uint32_t node, uint64_t hash) {
    size_t at = home_slot(f, hash);
    while (f->slots[at]) at = at + 1 < f->slot_count ? at + 1 : 0;
    f->slots[at] = tag_of(f, hash) | (node + 1);
}

/* The nodes hold all the keys, so the old table goes before the new one comes. */
static bool rehash(frontier *f) {
    const size_t count = MAX(f->slot_count + f->slot_count / 2, 256);
    if (!draw(f, (count - f->slot_count) * sizeof *f->slots)) return false;
    pages_free(f->slots, f->slot_count * sizeof *f->slots);
    f->slots = pages_alloc(count * sizeof *f->slots);
    f->slot_count = count;
    while (count >> f->index_bits) f->index_bits++;
    enum { AHEAD = 16 };
    uint64_t hashes[AHEAD];
    for (size_t node = 0; f->slots && node < f->count + AHEAD; node++) {
        if (node >= AHEAD) enter(f, (uint32_t)(node - AHEAD), hashes[node % AHEAD]);
        if (node >= f->count) continue;
        hashes[node % AHEAD] = XXH3_64bits(node_at(f, (uint32_t)node), f->key_bytes);
        __builtin_prefetch(&f->slots[home_slot(f, hashes[node % AHEAD])]);
    }
    return f->slots;
}

uint32_t frontier_add(frontier *f, const node_key *key, const uint8_t *terms) {
    if (f->count == MAX_NODES || (5 * f->count >= 4 * f->slot_count && !rehash(f)) ||
        (f->count == f->capacity && !grow(f, &f->nodes, &f->capacity, f->node_bytes, 0)))
        return NO_NODE;
    const uint32_t node = (uint32_t)f->count++;
    memcpy(node_at(f, node), key->bytes, f->key_bytes);
    memcpy(flags_of(f, node) + 1, terms, f->term_bytes);
    enter(f, node, key->hash);
    return node;
}

bool frontier_open(frontier *f, uint32_t node, unsigned depth, unsigned move, size_t priority) {
    number_store(node_at(f, node) + f->key_bytes, DEPTH_BYTES, depth);
    *flags_of(f, node) = (uint8_t)move;
    const size_t before = f->bucket_count;
    if (depth > UINT16_MAX) return false;
    if (priority >= before) {
        if (!grow(f, &f->buckets, &f->bucket_count, sizeof(bucket), priority + 1)) return false;
        memset(f->buckets + before, 0, (f->bucket_count - before) * sizeof(bucket));
    }
    bucket *b = &f->buckets[priority];
    if (b->count == b->capacity && !grow(f, &b->nodes, &b->capacity, sizeof *b->nodes, 0)) return false;
    b->nodes[b->count++] = node;
    f->lowest = MIN(f->lowest, priority);
    return true;
}

size_t frontier_least(frontier *f) {
    for (; f->lowest < f->bucket_count; f->lowest++) {
        bucket *b = &f->buckets[f->lowest];
        /* A node that was reached again by a shorter path left an entry here, and is closed by now. */
        while (b->count && *flags_of(f, b->nodes[b->count - 1]) & CLOSED) b->count--;
        if (b->count) return f->lowest;
        give_back(f, b->capacity * sizeof *b->nodes);
        array_free(b->nodes, b->capacity * sizeof *b->nodes);
        *b = (bucket){0};
    }
    return SIZE_MAX;
}

uint32_t frontier_pop(frontier *f) {
    bucket *b = &f->buckets[frontier_least(f)];
    const uint32_t node = b->nodes[--b->count];
    *flags_of(f, node) |= CLOSED;
    if (b->count) __builtin_prefetch(node_at(f, b->nodes[b->count - 1]));
    return node;
}

unsigned frontier_depth(const frontier *f, uint32_t node) {
    return (unsigned)number_load(node_at(f, node) + f->key_bytes, DEPTH_BYTES);
}
unsigned frontier_move(const frontier *f, uint32_t node) { return *flags_of(f, node) % CLOSED; }
