/* No checkpoint, even with a good checksum, crashes its reader, and what is read can be written again. */
#include "base/bytes.h"
#include "batch/checkpoint.h"
#include "fuzz.h"

#include <xxhash.h>

/* The image of what was read, without its checksum; empty if it is refused. */
static buffer rewritten(const uint8_t *bytes, size_t size) {
    checkpoint file = {0};
    put_settings(&file.settings, &(slide_solver_options){.weight = 1});
    const buffer image =
        checkpoint_parse(&file, bytes, size, &(slide_error){0}) ? checkpoint_image(&file) : (buffer){0};
    checkpoint_close(&file);
    return image;
}

/* A file of the latest version stays as it is, and so does an older one once it is migrated. */
static bool parse(const uint8_t *bytes, size_t size) {
    buffer first = rewritten(bytes, size);
    if (!first.size) return false;
    const bool migrated = memcmp(first.bytes, bytes, 12) != 0; /* the name and the version */
    require(migrated || (first.size + 8 == size && memcmp(first.bytes, bytes, first.size) == 0));
    put_number(&first, 8, XXH3_64bits(first.bytes, first.size));
    const buffer second = rewritten(first.bytes, first.size);
    require(second.bytes && second.size + 8 == first.size &&
            memcmp(first.bytes, second.bytes, second.size) == 0);
    free(first.bytes);
    free(second.bytes);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (parse(data, size) || size < 8) return 0;
    uint8_t *repaired = copy_of(data, size, 0);
    number_store(repaired + size - 8, 8, XXH3_64bits(data, size - 8));
    parse(repaired, size);
    free(repaired);
    return 0;
}
