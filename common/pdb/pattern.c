/* What a table holds: the goal cells of one group and the blank's goal region, or a colouring, up to
 * symmetry. */
#include "pdb/pattern.h"

#include "base/bytes.h"
#include "base/text.h"
#include "pdb/partition.h"

static projection project_colouring(const slide_partition *partition) {
    projection least = {.pattern.colours = {UINT8_MAX}};
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const slide_partition turned = partition_turned(partition, symmetry);
        projection image = {.pattern = {.size = turned.size, .coloured = true, .metric = turned.metric}};
        partition_colours(&turned, image.pattern.colours);
        for (unsigned cell = 0; cell < slide_cells(turned.size); cell++)
            image.place[cell] = (uint8_t)symmetry_cell(symmetry, partition->size, cell);
        if (turned.size.height <= turned.size.width &&
            memcmp(image.pattern.colours, least.pattern.colours, sizeof least.pattern.colours) < 0)
            least = image;
    }
    return least;
}

projection projection_of(const slide_partition *partition, unsigned group) {
    if (partition->coloured) return project_colouring(partition);
    const slide_size size = partition->size;
    const grid board = grid_of(size);
    const uint32_t cells = partition->groups[group], region = grid_region(&board, cells, partition->blank);
    projection out = {.pattern.cells = UINT32_MAX};
    unsigned chosen = 0;
    for (unsigned symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        const pattern image = {symmetry_size(symmetry, size),
                               (uint8_t)lowest_bit(symmetry_cells(symmetry, size, region)),
                               .cells = symmetry_cells(symmetry, size, cells)};
        if (image.size.height > image.size.width) continue;
        if (image.cells < out.pattern.cells ||
            (image.cells == out.pattern.cells && image.blank < out.pattern.blank)) {
            out.pattern = image;
            chosen = symmetry;
        }
    }
    uint8_t cell_at[SLIDE_MAX_TABLE_CELLS] = {0}, goal[SLIDE_MAX_GROUP_TILES];
    for (unsigned cell = 0; cell < slide_cells(size); cell++) {
        out.place[cell] = (uint8_t)snake(out.pattern.size, symmetry_cell(chosen, size, cell));
        cell_at[out.place[cell]] = (uint8_t)cell;
    }
    out.tile_count = (uint8_t)pattern_goal(&out.pattern, goal);
    for (unsigned tile = 0; tile < out.tile_count; tile++) out.tiles[tile] = cell_at[goal[tile]];
    return out;
}

bool pattern_equal(const pattern *a, const pattern *b) {
    return size_equal(a->size, b->size) && a->blank == b->blank && a->cells == b->cells &&
           a->metric == b->metric && memcmp(a->colours, b->colours, sizeof a->colours) == 0;
}

bool pattern_shared(const slide_partition *partition, unsigned group) {
    const pattern own = projection_of(partition, group).pattern;
    for (unsigned earlier = 0; earlier < group; earlier++) {
        const pattern other = projection_of(partition, earlier).pattern;
        if (pattern_equal(&own, &other)) return true;
    }
    return false;
}

pattern_text pattern_name(const pattern *p) {
    pattern_text name = {""};
    text_append(name.text, sizeof name.text, "%ux%u_", p->size.width, p->size.height);
    if (p->coloured) {
        text_append(name.text, sizeof name.text, "%s_", slide_metric_name(p->metric));
        for (unsigned cell = 0; cell < slide_cells(p->size); cell++)
            text_append(name.text, sizeof name.text, "%c",
                        p->colours[cell] ? 'a' + p->colours[cell] - 1 : '0');
        return name;
    }
    text_append(name.text, sizeof name.text, "%u", p->blank);
    for (uint32_t rest = p->cells; rest; rest &= rest - 1)
        text_append(name.text, sizeof name.text, "%c%u", rest == p->cells ? '_' : '-', lowest_bit(rest));
    return name;
}

unsigned pattern_goal(const pattern *p, uint8_t places[SLIDE_MAX_GROUP_TILES]) {
    unsigned count = 0;
    for (unsigned place = 0; place < slide_cells(p->size); place++)
        if (p->cells & bit(snake(p->size, place))) places[count++] = (uint8_t)place;
    return count;
}
