/* The stored form of a table, plain and compressed. docs/formats.md describes it to the byte. */
#include "pdb/format.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/pages.h"
#include "base/threads.h"

#include <sys/param.h>
#include <xxhash.h>
#include <zstd.h>

static const char MAGIC[8] = {'S', 'L', 'I', 'D', 'E', 'P', 'D', 'B'};

enum {
    ADDITIVE_VERSION = 1,
    COLOURED_VERSION = 2,
    VERSION = COLOURED_VERSION,
    AT_VERSION = 8,
    AT_IDENTITY = 12, /* width, height, blank, tile count, tiles, blocks, row bytes */
    AT_TILES = 16,
    AT_BLOCKS = 24,
    AT_ROW_BYTES = 32,
    AT_COLOURS = 16, /* in place of those three */
    AT_ARRANGEMENTS = 32,
    AT_ROWS_CHECKSUM = 40,
    AT_HISTOGRAM = 48,
    AT_HEADER_CHECKSUM = TABLE_HEADER_BYTES - 8,
    CHECKSUM_CHUNK = 1 << 20,
    /* Large aligned writes leave the file in the page cache as huge pages, ready to be mapped so. */
    WRITE_CHUNK = 16 << 20,
    DEFAULT_LEVEL = 1
};

#define fail_stored(error, ...) fail(error, SLIDE_ERROR_STORED, __VA_ARGS__)

typedef struct {
    const uint8_t *bytes;
    size_t size;
} byte_range;

static uint64_t chunk_checksum(const void *context, size_t chunk) {
    const byte_range *rows = context;
    const size_t start = chunk * CHECKSUM_CHUNK;
    return XXH3_64bits_withSeed(rows->bytes + start, MIN(CHECKSUM_CHUNK, rows->size - start), chunk);
}

static uint64_t rows_checksum(const table *t, const uint8_t *image, team *threads) {
    const byte_range rows = {image + TABLE_HEADER_BYTES, table_image_bytes(t) - TABLE_HEADER_BYTES};
    return team_loop(threads, howmany(rows.size, CHECKSUM_CHUNK), chunk_checksum, &rows);
}

static void write_coloured_identity(const table *t, uint8_t *header) {
    const pattern *p = &t->pattern;
    const uint8_t board[] = {p->size.width, p->size.height, (uint8_t)p->metric,
                             (uint8_t)t->arrangements->colours};
    memcpy(header + AT_IDENTITY, board, sizeof board);
    for (unsigned cell = 0; cell < SLIDE_MAX_TABLE_CELLS; cell += 2)
        header[AT_COLOURS + cell / 2] = (uint8_t)(p->colours[cell] | p->colours[cell + 1] << 4);
    number_store(header + AT_ARRANGEMENTS, 8, t->arrangements->count);
}

static void write_group_identity(const table *t, uint8_t *header) {
    const layout *l = t->layout;
    const uint8_t board[] = {l->size.width, l->size.height, t->pattern.blank, (uint8_t)l->tiles};
    memcpy(header + AT_IDENTITY, board, sizeof board);
    uint8_t goal[SLIDE_MAX_GROUP_TILES];
    pattern_goal(&t->pattern, goal);
    for (unsigned i = 0; i < l->tiles; i++) header[AT_TILES + i] = l->snake[goal[i]];
    number_store(header + AT_BLOCKS, 8, l->block_count);
    number_store(header + AT_ROW_BYTES, 8, table_row_bytes(l));
}

/* With the version. */
static void write_identity(const table *t, uint8_t *header) {
    number_store(header + AT_VERSION, 4, t->pattern.coloured ? COLOURED_VERSION : ADDITIVE_VERSION);
    (t->pattern.coloured ? write_coloured_identity : write_group_identity)(t, header);
}

void format_seal(const table *t, uint8_t *image, const uint64_t histogram[SLIDE_MAX_DISTANCE + 1],
                 team *threads) {
    memset(image, 0, TABLE_HEADER_BYTES);
    memcpy(image, MAGIC, sizeof MAGIC);
    write_identity(t, image);
    number_store(image + AT_ROWS_CHECKSUM, 8, rows_checksum(t, image, threads));
    memcpy(image + AT_HISTOGRAM, histogram, (SLIDE_MAX_DISTANCE + 1) * sizeof *histogram);
    number_store(image + AT_HEADER_CHECKSUM, 8, XXH3_64bits(image, AT_HEADER_CHECKSUM));
}

void format_histogram(const uint8_t *header, uint64_t histogram[SLIDE_MAX_DISTANCE + 1]) {
    memcpy(histogram, header + AT_HISTOGRAM, (SLIDE_MAX_DISTANCE + 1) * sizeof *histogram);
}

uint64_t format_fingerprint(const table *t) { return number_load(t->image + AT_HEADER_CHECKSUM, 8); }

static bool check_header(const table *t, const uint8_t *header, size_t size, slide_error *error) {
    if (size >= sizeof MAGIC && memcmp(header, MAGIC, sizeof MAGIC) != 0)
        return fail_stored(error, "is not a pattern database");
    if (size < TABLE_HEADER_BYTES) return fail_stored(error, "is truncated");
    const unsigned version = (unsigned)number_load(header + AT_VERSION, 4);
    if (version > VERSION)
        return fail_stored(error, "has format version %u, newer than this program's %d", version, VERSION);
    if (!version || number_load(header + AT_HEADER_CHECKSUM, 8) != XXH3_64bits(header, AT_HEADER_CHECKSUM))
        return fail_stored(error, "is damaged: its header fails the checksum");
    uint8_t expected[AT_ROWS_CHECKSUM] = {0};
    write_identity(t, expected);
    if (memcmp(header + AT_VERSION, expected + AT_VERSION, AT_ROWS_CHECKSUM - AT_VERSION) != 0)
        return fail_stored(error, "holds the table of another board, goal or group");
    return true;
}

bool format_check(const table *t, const uint8_t *image, size_t size, team *threads, slide_error *error) {
    if (!check_header(t, image, size, error)) return false;
    const size_t expected = table_image_bytes(t);
    if (size < expected) return fail_stored(error, "is truncated: it has %zu of %zu bytes", size, expected);
    if (size > expected) return fail_stored(error, "is damaged: it is longer than %zu bytes", expected);
    if (number_load(image + AT_ROWS_CHECKSUM, 8) != rows_checksum(t, image, threads))
        return fail_stored(error, "is damaged: its entries fail the checksum");
    return true;
}

static bool expand_header(mapping file, uint8_t header[TABLE_HEADER_BYTES], size_t *size,
                          slide_error *error) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) return fail_memory(error);
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    ZSTD_inBuffer in = {file.bytes, file.size, 0};
    ZSTD_outBuffer out = {header, TABLE_HEADER_BYTES, 0};
    size_t code = 0;
    while (!ZSTD_isError(code) && in.pos < in.size && out.pos < out.size)
        code = ZSTD_decompressStream(context, &out, &in);
    ZSTD_freeDCtx(context);
    *size = out.pos;
    return !ZSTD_isError(code) || fail_stored(error, "is damaged: %s", ZSTD_getErrorName(code));
}

static bool read_header(const table *t, mapping file, table_form form, uint8_t *header, slide_error *error) {
    size_t size = MIN(file.size, TABLE_HEADER_BYTES);
    if (form == FORM_ZSTD && !expand_header(file, header, &size, error)) return false;
    if (form == FORM_PDB && size) memcpy(header, file.bytes, size);
    return check_header(t, header, size, error);
}

bool format_read_header(const table *t, const char *name, table_form form, uint8_t header[TABLE_HEADER_BYTES],
                        slide_error *error) {
    mapping file;
    if (!mapping_open(name, &file, error)) return false;
    const bool ok = read_header(t, file, form, header, error);
    mapping_close(&file);
    if (!ok) error_prepend(error, "%s ", name);
    return ok;
}

static bool expand(table *t, mapping file, team *threads, slide_error *error) {
    uint8_t header[TABLE_HEADER_BYTES];
    if (!read_header(t, file, FORM_ZSTD, header, error)) return false;
    const size_t capacity = table_image_bytes(t);
    uint8_t *image = pages_alloc(capacity);
    if (!image) return fail(error, SLIDE_ERROR_MEMORY, "cannot be expanded: out of memory");
    t->image = image;
    t->file = (mapping){0};
    const size_t size = ZSTD_decompress(image, capacity, file.bytes, file.size);
    const bool ok = ZSTD_isError(size)
                        ? fail_stored(error, "is truncated or damaged: %s", ZSTD_getErrorName(size))
                        : format_check(t, image, size, threads, error);
    if (!ok) table_release(t);
    return ok;
}

bool format_read(table *t, const char *name, table_form form, team *threads, slide_error *error) {
    mapping file;
    if (!mapping_open(name, &file, error)) return false;
    const bool ok = form == FORM_ZSTD ? expand(t, file, threads, error)
                                      : format_check(t, file.bytes, file.size, threads, error);
    if (ok && form == FORM_PDB) {
        t->image = file.bytes;
        t->file = file;
        return true;
    }
    mapping_close(&file);
    if (!ok) error_prepend(error, "%s ", name);
    return ok;
}

typedef struct {
    const table *table;
    output_file *file;
    int level;
    unsigned workers;
    const observer *observer;
    slide_error *error;
    bool ok, begun;
} compression_job;

static bool stream_out(compression_job *job, ZSTD_CCtx *context, ZSTD_outBuffer out) {
    ZSTD_inBuffer in = {job->table->image, table_image_bytes(job->table), 0};
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, job->level);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_nbWorkers, (int)job->workers);
    for (size_t pending = 1; pending; out.pos = 0) {
        if (observer_cancelled(job->observer)) return fail_cancelled(job->error);
        pending = ZSTD_compressStream2(context, &out, &in, ZSTD_e_end);
        if (ZSTD_isError(pending))
            return fail(job->error, SLIDE_ERROR_MEMORY, "cannot compress: %s", ZSTD_getErrorName(pending));
        job->begun = true;
        if (!output_write(job->file, out.dst, out.pos, job->error)) return false;
    }
    return true;
}

static void compress(void *argument) {
    compression_job *job = argument;
    ZSTD_CCtx *context = ZSTD_createCCtx();
    const ZSTD_outBuffer out = {malloc(ZSTD_CStreamOutSize()), ZSTD_CStreamOutSize(), 0};
    job->ok = context && out.dst ? stream_out(job, context, out) : fail_memory(job->error);
    free(out.dst);
    ZSTD_freeCCtx(context);
}

/* zstd's workers inherit the cores of the thread that makes them, so that is one of ours. If they cannot be
 * made, this thread does the work. */
static bool write_compressed(compression_job job) {
    pthread_t thread;
    if (job.workers && thread_start(&thread, compress, &job)) pthread_join(thread, NULL);
    job.workers = 0;
    if (!job.begun) compress(&job);
    return job.ok;
}

static bool write_plain(const table *t, output_file *file, const observer *o, slide_error *error) {
    const size_t size = table_image_bytes(t);
    for (size_t start = 0; start < size; start += WRITE_CHUNK) {
        if (observer_cancelled(o)) return fail_cancelled(error);
        if (!output_write(file, t->image + start, MIN(WRITE_CHUNK, size - start), error)) return false;
    }
    return true;
}

bool format_write(const table *t, output_file *file, int compression, unsigned zstd_workers,
                  const observer *o, slide_error *error) {
    const compression_job job = {t, file,          compression ? compression : DEFAULT_LEVEL, zstd_workers,
                                 o, .error = error};
    if (!(compression == SLIDE_COMPRESS_NONE ? write_plain(t, file, o, error) : write_compressed(job)))
        return false;
    output_protect(file);
    return output_commit(file, error);
}
