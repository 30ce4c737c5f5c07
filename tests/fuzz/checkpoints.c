/* No checkpoint, even with a good checksum, crashes its reader, and what is read can be written again. */
#include "base/bytes.h"
#include "batch/checkpoint.h"
#include "fuzz.h"

#include <xxhash.h>

static bool parse(const uint8_t *bytes, size_t size) {
    checkpoint file = {0};
    put_settings(&file.settings, &(slide_solver_options){.weight = 1});
    const bool ok = checkpoint_parse(&file, bytes, size, &(slide_error){0});
    if (ok) {
        const buffer image = checkpoint_image(&file);
        require(image.size + 8 == size && memcmp(image.bytes, bytes, image.size) == 0);
        free(image.bytes);
    }
    checkpoint_close(&file);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (parse(data, size) || size < 8) return 0;
    uint8_t *repaired = copy_of(data, size, 0);
    number_store(repaired + size - 8, 8, XXH3_64bits(data, size - 8));
    parse(repaired, size);
    free(repaired);
    return 0;
}
