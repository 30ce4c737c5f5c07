/* Whatever is read as a partition has disjoint groups, and reads the same once it is drawn. */
#include "base/bytes.h"
#include "fuzz.h"
#include "pdb/partition.h"
#include "pdb/pattern.h"

static void check(const slide_partition *partition) {
    uint32_t taken = bit(partition->blank);
    for (unsigned g = 0; g < partition->group_count; g++) {
        require(partition->groups[g] && !(partition->groups[g] & taken));
        require(projection_of(partition, g).tile_count ==
                (partition->coloured ? 0 : bit_count(partition->groups[g])));
        taken |= partition->groups[g];
    }
    char drawing[DRAWING_BYTES];
    slide_partition again;
    partition_draw(partition, drawing);
    require(partition_read_drawing(drawing, strlen(drawing), &again, &(slide_error){0}) &&
            partition_equal(&again, partition));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = copy_of(data, size, 1);
    slide_partition partition;
    slide_board goal;
    slide_error error;
    require(slide_goal_board(&(slide_goal){0}, (slide_size){8, 4}, &goal, &error));
    if (partition_read_drawing((const char *)data, size, &partition, &error)) check(&partition);
    if (partition_read_typed(text, &goal, &partition, &error)) check(&partition);
    free(text);
    return 0;
}
