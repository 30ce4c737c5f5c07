/* A checkpoint file, and its records in memory. docs/formats.md describes the format. */
#include "batch/checkpoint.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/output.h"
#include "puzzle/rules.h"

#include <stdlib.h>
#include <xxhash.h>

static const char MAGIC[8] = {'S', 'L', 'I', 'D', 'E', 'C', 'K', 'P'};
enum { CHECKSUM_BYTES = 8 };

#define refuse(file, error, what, ...)                                                                       \
    fail(error, SLIDE_ERROR_STORED, "the checkpoint %s " what "; it is left as it is", (file)->name.text,    \
         __VA_ARGS__)

static buffer *record_at(checkpoint *file, size_t number) {
    if (number == file->capacity) {
        buffer *larger = reallocarray(file->records, 2 * file->capacity + 16, sizeof *larger);
        if (!larger) return NULL;
        file->records = larger;
        file->capacity = 2 * file->capacity + 16;
    }
    if (number == file->count) file->records[file->count++] = (buffer){0};
    return &file->records[number];
}

static void skip_boards(cursor *c, unsigned version) {
    const uint8_t *size = get_bytes(c, 2);
    const size_t cells = size ? (size_t)size[0] * size[1] : 0;
    get_bytes(c, 2 * cells);
    if (version > 1 && get_number(c, 1, 1)) get_bytes(c, cells);
}

static cursor at_state(const buffer *record) {
    cursor c = {record->bytes, record->size, false};
    skip_boards(&c, ENCODING_VERSION);
    return c;
}

static size_t boards_bytes(const buffer *record) { return record->size - at_state(record).left; }

/* A search goes on adding to these lists, and so needs them in its own shape. */
static bool lists_fit(const search_state *s, slide_size size, slide_metric metric) {
    const solution_list *found = &s->subtrees.found;
    return (!found->listed || found->stride == most_steps_on(size, metric, s->subtrees.pass.bound)) &&
           (!s->openings.listed || s->openings.stride == most_steps_on(size, metric, s->result.length));
}

/* Records are kept in the latest version. */
static bool parse_record(checkpoint *file, unsigned version, slide_metric metric, cursor *c) {
    const uint8_t *start = c->at;
    skip_boards(c, version);
    const size_t board_bytes = (size_t)(c->at - start);
    search_state s;
    get_state(c, version, &s);
    c->failed = c->failed || !lists_fit(&s, (slide_size){start[0], start[1]}, metric);
    buffer *record = c->failed ? NULL : record_at(file, file->count);
    if (record && version == ENCODING_VERSION) {
        put_bytes(record, start, (size_t)(c->at - start));
    } else if (record) {
        put_bytes(record, start, board_bytes);
        put_number(record, 1, false); /* no partial goal */
        put_state(record, &s);
    }
    search_state_free(&s);
    return record && !record->failed;
}

bool checkpoint_parse(checkpoint *file, const uint8_t *bytes, size_t size, slide_error *error) {
    cursor c = {bytes, size < CHECKSUM_BYTES ? 0 : size - CHECKSUM_BYTES, false};
    const uint8_t *magic = get_bytes(&c, sizeof MAGIC);
    if (!magic || memcmp(magic, MAGIC, sizeof MAGIC) != 0)
        return refuse(file, error, "%s", "is no checkpoint, or is damaged");
    const unsigned version = (unsigned)get_number(&c, 4, UINT32_MAX);
    if (version > ENCODING_VERSION)
        return refuse(file, error, "has format version %u, newer than this program's %d", version,
                      ENCODING_VERSION);
    const size_t metric_at = file->settings.size - 1;
    const uint8_t *settings = get_bytes(&c, metric_at);
    const slide_metric metric =
        version == 1 ? SLIDE_SINGLE_TILE : (slide_metric)get_number(&c, 1, SLIDE_MULTI_TILE);
    if (!settings || c.failed || !version ||
        number_load(c.at + c.left, CHECKSUM_BYTES) != XXH3_64bits(bytes, size - CHECKSUM_BYTES))
        return refuse(file, error, "%s", "is truncated or damaged");
    if (metric != file->settings.bytes[metric_at])
        return refuse(file, error, "%s", "was made with another `metric`");
    if (memcmp(settings, file->settings.bytes, metric_at) != 0)
        return refuse(
            file, error, "%s",
            "was made with another `algorithm`, `no_prune`, `textbook`, `weight`, `max_solutions`, `wanted`");
    while (c.left)
        if (!parse_record(file, version, metric, &c))
            return c.failed ? refuse(file, error, "is damaged in record %zu", file->count + 1)
                            : fail_memory(error);
    return true;
}

bool checkpoint_open(checkpoint *file, const char *name, const slide_solver_options *options,
                     slide_error *error) {
    *file = (checkpoint){.name = path_followed(name), .rules = options->rules};
    put_settings(&file->settings, options);
    if (file->settings.failed) return fail_memory(error);
    if (file_exists(name) && !file_is_regular(name))
        return refuse(file, error, "%s", "is not a regular file");
    if (!lock_try(file->name.text, &file->lock))
        return refuse(file, error, "%s", "is in use by another process");
    if (!file_check_writable(name, error)) return false;
    if (!file_exists(name)) return true;
    mapping stored;
    const bool ok =
        mapping_open(name, &stored, error) && checkpoint_parse(file, stored.bytes, stored.size, error);
    mapping_close(&stored);
    return ok;
}

static void free_records(checkpoint *file) {
    for (size_t i = 0; i < file->count; i++) free(file->records[i].bytes);
    free(file->records);
}

void checkpoint_close(checkpoint *file) {
    free_records(file);
    free(file->settings.bytes);
    lock_release(&file->lock);
}

bool checkpoint_expects_more(const checkpoint *file, checkpoint_match *m) {
    for (; m->next < file->count && !file->records[m->next].bytes[0]; m->next++) m->vacant++;
    return m->next < file->count;
}

bool checkpoint_match_next(checkpoint *file, checkpoint_match *m, const slide_entry *entry,
                           slide_error *error) {
    const size_t number = m->matched.count;
    m->matched.rules = file->rules;
    if (!checkpoint_put(&m->matched, number, entry, &(search_state){0}, error)) return false;
    buffer *fresh = &m->matched.records[number], *stored = &file->records[m->next];
    const size_t cells = (size_t)fresh->bytes[0] * fresh->bytes[1], boards = boards_bytes(fresh);
    const bool same_board =
        memcmp(stored->bytes, fresh->bytes, 2) == 0 && memcmp(stored->bytes, fresh->bytes, 2 + cells) == 0;
    if (boards_bytes(stored) == boards && memcmp(stored->bytes, fresh->bytes, boards) == 0) {
        free(fresh->bytes);
        *fresh = *stored;
        *stored = (buffer){0};
        m->next++;
        return true;
    }
    return m->vacant-- ||
           refuse(file, error, "is for %s: see board %zu of the input",
                  same_board ? "another goal, `alike` or `stage`" : "other boards", number + 1);
}

void checkpoint_end_match(checkpoint *file, checkpoint_match *m) {
    free_records(file);
    file->records = m->matched.records;
    file->count = m->matched.count;
    file->capacity = m->matched.capacity;
}

bool checkpoint_get(const checkpoint *file, size_t number, search_state *s, slide_error *error) {
    cursor c = at_state(&file->records[number]);
    get_state(&c, ENCODING_VERSION, s);
    return !c.failed || fail_memory(error);
}

bool checkpoint_put(checkpoint *file, size_t number, const slide_entry *entry, const search_state *s,
                    slide_error *error) {
    buffer *record = record_at(file, number);
    if (!record) return fail_memory(error);
    record->size = 0;
    put_boards(record, entry, file->rules);
    /* Only a search is worth keeping: whether a board is valid is settled afresh. */
    put_state(record, s->result.outcome == SLIDE_INVALID || s->result.outcome == SLIDE_UNSOLVABLE
                          ? &(search_state){0}
                          : s);
    return !record->failed || fail_memory(error);
}

void checkpoint_end_pass(checkpoint *file) {
    for (buffer *record = file->records; record < file->records + file->count; record++) {
        if (record->failed) continue;
        cursor c = at_state(record);
        search_state s;
        get_state(&c, ENCODING_VERSION, &s);
        s.earlier_seconds = s.result.seconds;
        s.earlier_nodes = s.result.generated;
        if (!c.failed) {
            record->size = boards_bytes(record);
            put_state(record, &s);
        }
        search_state_free(&s);
    }
}

buffer checkpoint_image(const checkpoint *file) {
    buffer image = {0};
    put_bytes(&image, MAGIC, sizeof MAGIC);
    put_number(&image, 4, ENCODING_VERSION);
    put_bytes(&image, file->settings.bytes, file->settings.size);
    for (size_t i = 0; i < file->count; i++) {
        put_bytes(&image, file->records[i].bytes, file->records[i].size);
        image.failed |= file->records[i].failed;
    }
    return image;
}

bool checkpoint_save(const checkpoint *file, buffer image, slide_error *error) {
    put_number(&image, CHECKSUM_BYTES, XXH3_64bits(image.bytes, image.size));
    const bool ok = (!image.failed || fail_memory(error)) &&
                    file_write(file->name.text, image.bytes, image.size, NULL, error);
    free(image.bytes);
    return ok;
}
