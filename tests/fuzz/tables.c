/* No file crashes the table reader, and no entries, even with good checksums, crash or hang a look-up. */
#include "fuzz.h"
#include "pdb/format.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

static void look_up(const table *t) {
    unsigned distance;
    for (uint8_t place = 0; place < 5; place++)
        table_distance(t, (const uint8_t[]){8, place, 7, 5}, 6, &distance);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static table t = {.pattern = {{3, 3}, 4, .cells = 15}};
    static int file;
    if (!t.layout) {
        t.layout = layout_new(t.pattern.size, 4);
        file = memfd_create("table", 0);
    }
    require(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    for (unsigned form = 0; form < TABLE_FORMS; form++) {
        if (format_read(&t, path_of("/proc/self/fd/%d", file).text, (table_form)form, NULL,
                        &(slide_error){0}))
            look_up(&t);
        table_release(&t);
    }
    const size_t image_bytes = table_image_bytes(&t);
    uint8_t *image = copy_of(data, 0, image_bytes);
    memcpy(image + TABLE_HEADER_BYTES, data, MIN(size, image_bytes - TABLE_HEADER_BYTES));
    format_seal(&t, image, (const uint64_t[SLIDE_MAX_DISTANCE + 1]){0}, NULL);
    require(format_check(&t, image, image_bytes, NULL, &(slide_error){0}));
    look_up(&(table){t.pattern, t.layout, .image = image});
    free(image);
    return 0;
}
