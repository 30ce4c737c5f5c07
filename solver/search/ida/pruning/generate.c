/* The build's generator of pruning automata: generate OUTPUT.c BOX DEPTH [BOX DEPTH]...
 *
 * It walks all move sequences in order of length and then of slide_move, forbids those that an earlier one
 * replaces (see automaton.h), compiles the forbidden ones as Aho and Corasick do, and minimises the result.
 */
#include "search/ida/pruning/automaton.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { MAX_BOX = 8, MAX_DEPTH = 30, SIDE = 2 * MAX_BOX + 1, CENTRE = SIDE * SIDE / 2, DEAD = -1 };

/* Two bits a move, the last one lowest, beneath a leading 1. */
typedef uint64_t sequence;

typedef struct {
    uint16_t tiles[SIDE * SIDE]; /* each cell's tile, XOR the cell: 0 where nothing changed */
    int left, right, top, bottom;
    uint64_t hash; /* of the tiles */
} effect;

typedef struct {
    uint64_t key;
    uint64_t value; /* 0 in an empty slot */
} slot;

/* A hash table that keeps every value of a key. */
typedef struct {
    slot *slots;
    size_t capacity, count;
} multimap;

typedef struct {
    sequence *items;
    size_t count;
} sequences;

typedef struct {
    int32_t (*next)[MOVES];
    size_t count;
} machine;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (memory) return memory;
    perror("generate");
    exit(EXIT_FAILURE);
}

static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 31) * UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return x ^ x >> 32;
}

static multimap multimap_for(size_t count) {
    size_t capacity = 16;
    while (capacity < count + count / 2) capacity *= 2;
    return (multimap){allocate(capacity, sizeof(slot)), capacity, 0};
}

/* The first slot after `from` (NULL to start) that has the key or is empty. */
static slot *probe(const multimap *map, uint64_t key, const slot *from) {
    size_t at = from ? (size_t)(from - map->slots) + 1 : mix(key);
    while (at &= map->capacity - 1, map->slots[at].value && map->slots[at].key != key) at++;
    return &map->slots[at];
}

static void put(multimap *map, slot entry) {
    slot *at = probe(map, entry.key, NULL);
    while (at->value) at = probe(map, entry.key, at);
    *at = entry;
    map->count++;
}

static void insert(multimap *map, uint64_t key, uint64_t value) {
    if (4 * map->count > 3 * map->capacity) {
        multimap larger = multimap_for(map->capacity);
        for (size_t i = 0; i < map->capacity; i++)
            if (map->slots[i].value) put(&larger, map->slots[i]);
        free(map->slots);
        *map = larger;
    }
    put(map, (slot){key, value});
}

static unsigned length_of(sequence s) { return (63U - (unsigned)__builtin_clzll(s)) / 2; }

static void place(effect *e, int cell, unsigned tile) {
    const uint64_t old = e->tiles[cell];
    e->tiles[cell] = (uint16_t)(tile ^ (unsigned)cell);
    e->hash ^= mix(old << 16 | (unsigned)cell) ^ mix((uint64_t)e->tiles[cell] << 16 | (unsigned)cell);
}

static void play(sequence s, effect *e) {
    memset(e, 0, sizeof *e);
    int blank = CENTRE;
    for (unsigned i = length_of(s); i--;) {
        const int target = blank + move_offset((slide_size){SIDE, SIDE}, s >> 2 * i & 3);
        place(e, blank, e->tiles[target] ^ (unsigned)target);
        place(e, target, CENTRE);
        blank = target;
        e->left = MIN(e->left, blank % SIDE - MAX_BOX);
        e->right = MAX(e->right, blank % SIDE - MAX_BOX);
        e->top = MIN(e->top, blank / SIDE - MAX_BOX);
        e->bottom = MAX(e->bottom, blank / SIDE - MAX_BOX);
    }
}

/* The hash only proposes: each rule is checked here by playing both of its sides. */
static bool has_replacement(const multimap *allowed, sequence s, const effect *e) {
    for (const slot *at = probe(allowed, e->hash, NULL); at->value; at = probe(allowed, e->hash, at)) {
        effect other;
        play(at->value, &other);
        if (at->value < s && memcmp(other.tiles, e->tiles, sizeof e->tiles) == 0 && other.left >= e->left &&
            other.right <= e->right && other.top >= e->top && other.bottom <= e->bottom)
            return true;
    }
    return false;
}

/* Whether the sequence less its first move is among `level`, which is sorted. */
static bool tail_allowed(const sequences *level, sequence s) {
    const sequence lead = UINT64_C(1) << 2 * (length_of(s) - 1), tail = lead | (s & (lead - 1));
    size_t low = 0;
    for (size_t span = level->count; span > 1; span -= span / 2)
        low += level->items[low + span / 2] <= tail ? span / 2 : 0;
    return level->items[low] == tail;
}

/* Returns the forbidden sequences, as keys, that contain no shorter one. */
static multimap find_rules(int box, unsigned depth) {
    multimap allowed = multimap_for(1), rules = multimap_for(1);
    sequences level = {allocate(1, sizeof(sequence)), 1};
    level.items[0] = 1;
    insert(&allowed, 0, 1);
    for (unsigned length = 1; length <= depth; length++) {
        sequences next = {allocate(level.count * MOVES, sizeof(sequence)), 0};
        for (size_t i = 0; i < level.count * MOVES; i++) {
            const sequence s = level.items[i / MOVES] << 2 | i % MOVES;
            if (!tail_allowed(&level, s)) continue;
            effect e;
            play(s, &e);
            if (e.right - e.left >= box || e.bottom - e.top >= box) continue;
            if (has_replacement(&allowed, s, &e)) {
                insert(&rules, s, 1);
            } else {
                insert(&allowed, e.hash, s);
                next.items[next.count++] = s;
            }
        }
        free(level.items);
        level = next;
    }
    free(level.items);
    free(allowed.slots);
    return rules;
}

static machine compile(const multimap *rules, unsigned depth) {
    machine m = {allocate(rules->count * depth, sizeof *m.next), 1};
    for (size_t i = 0; i < rules->capacity; i++) {
        if (!rules->slots[i].value) continue;
        const sequence s = rules->slots[i].key;
        int32_t state = 0;
        for (unsigned left = length_of(s); --left;) {
            int32_t *next = &m.next[state][s >> 2 * left & 3];
            state = *next = *next ? *next : (int32_t)m.count++;
        }
        m.next[state][s & 3] = DEAD;
    }
    int32_t *queue = allocate(m.count, sizeof *queue), *fallback = allocate(m.count, sizeof *fallback);
    for (size_t head = 0, tail = 1; head < tail; head++)
        for (unsigned move = 0; move < MOVES; move++) {
            int32_t *next = &m.next[queue[head]][move];
            const int32_t shorter = head ? m.next[fallback[queue[head]]][move] : 0;
            if (*next == 0) {
                *next = shorter;
            } else if (*next != DEAD) {
                fallback[*next] = shorter;
                queue[tail++] = *next;
            }
        }
    free(queue);
    free(fallback);
    return m;
}

/* One round of Moore's refinement. Two states share a class only after an exact comparison. */
static size_t refine(const machine *m, const int32_t *classes, int32_t *refined) {
    int32_t(*signatures)[MOVES + 1] = allocate(m->count, sizeof *signatures);
    multimap seen = multimap_for(m->count);
    size_t count = 0;
    for (size_t state = 0; state < m->count; state++) {
        int32_t *signature = signatures[count];
        uint64_t hash = (uint32_t)(signature[MOVES] = classes[state]);
        for (unsigned move = 0; move < MOVES; move++) {
            signature[move] = m->next[state][move] == DEAD ? DEAD : classes[m->next[state][move]];
            hash = mix(hash + 1) + (uint32_t)signature[move];
        }
        slot *at = probe(&seen, hash, NULL);
        while (at->value && memcmp(signatures[at->value - 1], signature, sizeof *signatures) != 0)
            at = probe(&seen, hash, at);
        if (!at->value) *at = (slot){hash, ++count};
        refined[state] = (int32_t)at->value - 1;
    }
    free(seen.slots);
    free(signatures);
    return count;
}

static unsigned allowed_moves(const machine *m, int32_t state) {
    unsigned moves = 0;
    for (unsigned move = 0; move < MOVES; move++) moves |= (unsigned)(m->next[state][move] != DEAD) << move;
    return moves;
}

/* Rows are numbered breadth first, which keeps the much-used ones together. */
static void write_minimised(FILE *out, const machine *m) {
    int32_t *classes = allocate(m->count, sizeof *classes), *refined = allocate(m->count, sizeof *refined);
    for (size_t before = 0, count; (count = refine(m, classes, refined)) != before; before = count)
        memcpy(classes, refined, m->count * sizeof *classes);
    int32_t *queue = refined;
    uint32_t *row = allocate(m->count, sizeof *row); /* 1 + the row of each class */
    queue[0] = 0;
    row[classes[0]] = 1;
    for (uint32_t head = 0, tail = 1; head < tail; head++)
        for (unsigned move = 0; move < MOVES; move++) {
            const int32_t next = m->next[queue[head]][move];
            if (next != DEAD && !row[classes[next]]) {
                queue[tail++] = next;
                row[classes[next]] = tail;
            }
            fprintf(out, "%s%u,%s", move ? "" : "{",
                    next == DEAD ? 0 : (row[classes[next]] - 1) << MOVES | allowed_moves(m, next),
                    move + 1 < MOVES ? "" : "},\n");
        }
    free(row);
    free(refined);
    free(classes);
}

int main(int argc, char **argv) {
    FILE *out = argc >= 4 && argc % 2 == 0 ? fopen(argv[1], "we") : NULL;
    if (!out) return fputs("usage: generate OUTPUT.c BOX DEPTH [BOX DEPTH]...\n", stderr), EXIT_FAILURE;
    fputs("#include \"search/ida/pruning/automaton.h\"\n", out);
    for (int i = 2; i < argc; i += 2) {
        const unsigned long box = strtoul(argv[i], NULL, 10), depth = strtoul(argv[i + 1], NULL, 10);
        const multimap rules = find_rules((int)MIN(box, MAX_BOX), (unsigned)MIN(depth, MAX_DEPTH));
        const machine m = compile(&rules, (unsigned)depth);
        fprintf(out, "/* %zu rules */\nstatic const uint32_t next%d[][MOVES] = {\n", rules.count, i);
        write_minimised(out, &m);
        fputs("};\n", out);
        free(m.next);
        free(rules.slots);
    }
    fputs("const automaton AUTOMATA[] = {", out);
    for (int i = 2; i < argc; i += 2) fprintf(out, "{next%d, %s, %s}, ", i, argv[i], argv[i + 1]);
    fprintf(out, "};\nconst size_t AUTOMATON_COUNT = %d;\n", argc / 2 - 1);
    return fclose(out) ? EXIT_FAILURE : EXIT_SUCCESS;
}
