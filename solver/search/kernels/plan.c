/* The layout of nodes in planes, and the choice of kernel. */
#include "search/kernels/kernel.h"

#include "base/bytes.h"

#define COUNT(m) (uint8_t) __builtin_popcount(m)
#define PLACE(m, b) ((uint64_t)((m) >> (b)&1) * (b) << 8 * COUNT((m) & ((1U << (b)) - 1)))
#define PLACES(m)                                                                                            \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | PLACE(m, 7))
#define EACH_4(f, m) f(m), f((m) + 1), f((m) + 2), f((m) + 3)
#define EACH_16(f, m) EACH_4(f, m), EACH_4(f, (m) + 4), EACH_4(f, (m) + 8), EACH_4(f, (m) + 12)
#define EACH_64(f, m) EACH_16(f, m), EACH_16(f, (m) + 16), EACH_16(f, (m) + 32), EACH_16(f, (m) + 48)
#define EACH_BYTE(f) EACH_64(f, 0U), EACH_64(f, 64U), EACH_64(f, 128U), EACH_64(f, 192U)

const uint64_t BIT_PLACES[256] = {EACH_BYTE(PLACES)};
const uint8_t BIT_COUNTS[256] = {EACH_BYTE(COUNT)};

const kernel *kernel_for(slide_isa isa) {
#ifdef __x86_64__
    if (isa == SLIDE_ISA_AVX512) return &KERNEL_AVX512;
    if (isa == SLIDE_ISA_AVX2) return &KERNEL_AVX2;
#endif
    (void)isa;
    return &KERNEL_PORTABLE;
}

/* Lists the estimates in the order of their slacks, and returns their number. */
static unsigned list_values(const heuristic *h, const estimate *e, unsigned values[SLIDE_MAX_VIEWS + 2]) {
    unsigned count = 0;
    for (const uint8_t *terms = e->terms; count < h->view_count; terms += h->views[count++]->group_count)
        values[count] = view_sum(h->views[count], terms);
    if (h->base != BASE_NONE) values[count++] = e->base;
    if (h->walking) values[count++] = estimate_walking(h, e);
    return count;
}

unsigned lanes_loosest_bound(const heuristic *h, const estimate *start) {
    unsigned values[SLIDE_MAX_VIEWS + 2], least = UINT16_MAX;
    for (unsigned i = list_values(h, start, values); i--;) least = MIN(least, values[i]);
    return least + MAX_SLACK;
}

bool lanes_suit(const heuristic *h, const estimate *start, unsigned bound) {
    return slide_cells(h->size) <= SLIDE_MAX_TABLE_CELLS && !(h->view_count && h->views[0]->classic) &&
           bound <= lanes_loosest_bound(h, start);
}

void lane_plan_init(lane_plan *plan, const heuristic *h) {
    const unsigned cells = slide_cells(h->size);
    *plan = (lane_plan){
        .heuristic = h, .cells = cells, .slack = cells, .needs_manhattan = h->base >= BASE_MANHATTAN};
    plan->base_slack = plan->slack + h->view_count;
    plan->walking_slack = plan->base_slack + (h->base != BASE_NONE);
    unsigned next = plan->walking_slack + (h->walking != NULL);
    plan->slack_count = next - plan->slack;
    for (unsigned i = 0; i < h->view_count; i++) {
        plan->bits[i] = next;
        next += howmany(h->views[i]->partition.group_count, (unsigned)GROUPS_PER_BANK);
        plan->needs_manhattan |= h->views[i]->group_count > h->views[i]->partition.group_count;
    }
    plan->walk = next;
    plan->move = plan->inherited = next + (h->walking ? 2 * AXES : 0);
    plan->tile = plan->move + 1;
    plan->count = plan->tile + 1;
    for (unsigned move = 0; move < MOVES; move++) plan->offsets[move] = (uint8_t)move_offset(h->size, move);
    list_legal_moves(h->size, plan->legal);
    if (h->view_count) plan->binomial = h->views[0]->groups[0].entry->table.layout->binomial_bytes;
}

void lane_store(const lane_plan *plan, const position *p, const estimate *e, unsigned left, planes nodes) {
    const heuristic *h = plan->heuristic;
    uint8_t node[MAX_PLANES] = {0};
    memcpy(node, p->where, plan->cells);
    unsigned values[SLIDE_MAX_VIEWS + 2];
    for (unsigned i = list_values(h, e, values); i--;) node[plan->slack + i] = (uint8_t)(left - values[i]);
    const uint8_t *terms = e->terms;
    for (unsigned i = 0; i < h->view_count; terms += h->views[i++]->group_count)
        for (unsigned g = 0; g < h->views[i]->partition.group_count; g++)
            if (terms[g] & 2) node[plan->bits[i] + g / GROUPS_PER_BANK] |= (uint8_t)bit(g % GROUPS_PER_BANK);
    if (h->walking) memcpy(node + plan->walk, e->walk, sizeof e->walk);
    for (unsigned plane = 0; plane < plan->count; plane++) *plane_at(nodes, plane) = node[plane];
}
