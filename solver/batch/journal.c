/* A checkpoint file, and its records in memory. docs/long-runs.md describes the format. */
#include "batch/journal.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/output.h"

#include <xxhash.h>

static const char MAGIC[8] = {'S', 'L', 'I', 'D', 'E', 'C', 'K', 'P'};
enum { VERSION = 1, CHECKSUM_BYTES = 8 };

#define refuse(j, error, what, ...)                                                                          \
    fail(error, SLIDE_ERROR_STORED, "the checkpoint %s " what "; it is left as it is", (j)->name.text,       \
         __VA_ARGS__)

static buffer *record_at(journal *j, size_t number) {
    if (number == j->capacity) {
        buffer *larger = reallocarray(j->records, 2 * j->capacity + 16, sizeof *larger);
        if (!larger) return NULL;
        j->records = larger;
        j->capacity = 2 * j->capacity + 16;
    }
    if (number == j->count) j->records[j->count++] = (buffer){0};
    return &j->records[number];
}

static void skip_boards(cursor *c) {
    const uint8_t *size = get_bytes(c, 2);
    if (size) get_bytes(c, 2 * (size_t)size[0] * size[1]);
}

static bool parse_record(journal *j, cursor *c) {
    const uint8_t *start = c->at;
    skip_boards(c);
    standing s;
    get_standing(c, &s);
    standing_free(&s);
    buffer *record = c->failed ? NULL : record_at(j, j->count);
    if (record) put_bytes(record, start, (size_t)(c->at - start));
    return record && !record->failed;
}

bool journal_parse(journal *j, const uint8_t *bytes, size_t size, slide_error *error) {
    cursor c = {bytes, size < CHECKSUM_BYTES ? 0 : size - CHECKSUM_BYTES, false};
    const uint8_t *magic = get_bytes(&c, sizeof MAGIC);
    if (!magic || memcmp(magic, MAGIC, sizeof MAGIC) != 0)
        return refuse(j, error, "%s", "is no checkpoint, or is damaged");
    const unsigned version = (unsigned)get_number(&c, 4, UINT32_MAX);
    if (version > VERSION)
        return refuse(j, error, "has format version %u, newer than this program's %d", version, VERSION);
    const uint8_t *settings = get_bytes(&c, j->settings.size);
    if (!settings || version != VERSION ||
        number_load(c.at + c.left, CHECKSUM_BYTES) != XXH3_64bits(bytes, size - CHECKSUM_BYTES))
        return refuse(j, error, "%s", "is truncated or damaged");
    if (memcmp(settings, j->settings.bytes, j->settings.size) != 0)
        return refuse(
            j, error, "%s",
            "was made with another -a, --no-prune, --textbook, --weight, --all, --count or --max-solutions");
    while (c.left)
        if (!parse_record(j, &c))
            return c.failed ? refuse(j, error, "is damaged in record %zu", j->count + 1) : fail_memory(error);
    return true;
}

bool journal_open(journal *j, const char *name, const slide_solver_options *options, slide_error *error) {
    *j = (journal){.name = path_followed(name)};
    put_settings(&j->settings, options);
    if (j->settings.failed) return fail_memory(error);
    if (file_exists(name) && !file_is_regular(name)) return refuse(j, error, "%s", "is not a regular file");
    if (!lock_try(j->name.text, &j->lock)) return refuse(j, error, "%s", "is in use by another process");
    if (!file_check_writable(name, error)) return false;
    if (!file_exists(name)) return true;
    mapping file;
    const bool ok = mapping_open(name, &file, error) && journal_parse(j, file.bytes, file.size, error);
    mapping_close(&file);
    return ok;
}

static void free_records(journal *j) {
    for (size_t i = 0; i < j->count; i++) free(j->records[i].bytes);
    free(j->records);
}

void journal_close(journal *j) {
    free_records(j);
    free(j->settings.bytes);
    lock_release(&j->lock);
}

bool journal_expects_more(const journal *j, journal_match *m) {
    for (; m->next < j->count && !j->records[m->next].bytes[0]; m->next++) m->vacant++;
    return m->next < j->count;
}

bool journal_match_next(journal *j, journal_match *m, const slide_entry *entry, slide_error *error) {
    const size_t number = m->matched.count;
    if (!journal_put(&m->matched, number, entry, &(standing){0}, error)) return false;
    buffer *fresh = &m->matched.records[number], *stored = &j->records[m->next];
    const size_t cells = (size_t)fresh->bytes[0] * fresh->bytes[1];
    const bool same_board =
        memcmp(stored->bytes, fresh->bytes, 2) == 0 && memcmp(stored->bytes, fresh->bytes, 2 + cells) == 0;
    if (same_board && memcmp(stored->bytes, fresh->bytes, 2 + 2 * cells) == 0) {
        free(fresh->bytes);
        *fresh = *stored;
        *stored = (buffer){0};
        m->next++;
        return true;
    }
    return m->vacant-- || refuse(j, error, "is for %s: see board %zu of the input",
                                 same_board ? "another goal" : "other boards", number + 1);
}

void journal_end_match(journal *j, journal_match *m) {
    free_records(j);
    j->records = m->matched.records;
    j->count = m->matched.count;
    j->capacity = m->matched.capacity;
}

bool journal_get(const journal *j, size_t number, standing *s, slide_error *error) {
    cursor c = {j->records[number].bytes, j->records[number].size, false};
    skip_boards(&c);
    get_standing(&c, s);
    return !c.failed || fail_memory(error);
}

bool journal_put(journal *j, size_t number, const slide_entry *entry, const standing *s, slide_error *error) {
    buffer *record = record_at(j, number);
    if (!record) return fail_memory(error);
    record->size = 0;
    put_boards(record, entry);
    /* Only a search is worth keeping: whether a board is valid is settled afresh. */
    put_standing(record, s->result.outcome == SLIDE_INVALID || s->result.outcome == SLIDE_UNSOLVABLE
                             ? &(standing){0}
                             : s);
    return !record->failed || fail_memory(error);
}

void journal_end_pass(journal *j) {
    for (buffer *record = j->records; record < j->records + j->count; record++) {
        if (record->failed) continue;
        cursor c = {record->bytes, record->size, false};
        skip_boards(&c);
        const size_t boards = record->size - c.left;
        standing s;
        get_standing(&c, &s);
        s.earlier_seconds = s.result.seconds;
        s.earlier_nodes = s.result.generated;
        if (!c.failed) {
            record->size = boards;
            put_standing(record, &s);
        }
        standing_free(&s);
    }
}

buffer journal_image(const journal *j) {
    buffer image = {0};
    put_bytes(&image, MAGIC, sizeof MAGIC);
    put_number(&image, 4, VERSION);
    put_bytes(&image, j->settings.bytes, j->settings.size);
    for (size_t i = 0; i < j->count; i++) {
        put_bytes(&image, j->records[i].bytes, j->records[i].size);
        image.failed |= j->records[i].failed;
    }
    return image;
}

bool journal_save(const journal *j, buffer image, slide_error *error) {
    put_number(&image, CHECKSUM_BYTES, XXH3_64bits(image.bytes, image.size));
    const bool ok = (!image.failed || fail_memory(error)) &&
                    file_write(j->name.text, image.bytes, image.size, NULL, error);
    free(image.bytes);
    return ok;
}
