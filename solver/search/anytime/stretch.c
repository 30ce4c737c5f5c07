/* One thread's search for a shorter way between two boards of a solution. */
#include "search/anytime/stretch.h"

#include "base/machine.h"
#include "base/pages.h"
#include "search/anytime/partial.h"
#include "search/anytime/row_by_row.h"
#include "search/anytime/wide_beam.h"

#include <sys/param.h>

enum { NARROWEST = 24, WIDEST = 1 << 22, MOST_TURNS = 6, UNCOUNTED_BYTES = 1 << 20 };
static const uint64_t MOST_BEAM_BYTES = UINT64_C(1) << 34; /* so that 32 bits can number its trail */
static const double PACED_SHARE = 0.97, /* of the time that is left, within which a beam means to end */
    WATCH_SECONDS = 0.01;
static const double USUAL_RATE = 2e7, PRIOR_SECONDS = 1e-3; /* stand in for the first measurements */

typedef struct {
    beam_runner *runner;
    allowance left;  /* which it paces itself by */
    double deadline; /* at which it stops */
    const problem *whole;
    slide_board ends[2];
    bool open_end;   /* the second stands for any board that meets the goal */
    unsigned bound;  /* the most moves that are wanted between those */
    unsigned levels; /* that it is expected to need */
    node_tally tally;
    double timed_until;
    bool stopped;
} trial;

double runner_nodes_within(const beam_runner *r, allowance a) {
    const double rate = (r->timed_nodes + PRIOR_SECONDS * USUAL_RATE) / (r->timed_seconds + PRIOR_SECONDS);
    return MIN(a.nodes, (a.deadline - machine_seconds()) * rate);
}

/* Generated for each unit of width, in each level. */
static double children(const problem *p) {
    return p->rules.metric == SLIDE_SINGLE_TILE ? 2 : (p->start.size.width + p->start.size.height - 2) / 2.0;
}

/* A solution found row by row says little about how long a beam's will be. */
static unsigned expected_levels(const problem *p, unsigned known_length) {
    const double steps = 3.0 * position_manhattan(&p->start), slide = MAX(children(p) / 2, 1);
    return 1 + (unsigned)MIN(known_length, steps / slide);
}

double beam_nodes(size_t width, const problem *p, unsigned known_length) {
    return children(p) * (double)width * expected_levels(p, known_length);
}

static size_t paced_width(const trial *t) {
    const double width = runner_nodes_within(t->runner, t->left) / (children(t->whole) * t->levels);
    return (size_t)MAX(NARROWEST, MIN(width, WIDEST));
}

static void watch(trial *t) {
    search *s = t->runner->search;
    search_report(s, &t->tally);
    t->stopped |= t->left.after_halt ? search_abandoned(s) : search_halted(s) != SLIDE_NO_LIMIT;
}

static size_t pace(void *context, const beam_level *level) {
    trial *t = context;
    beam_runner *r = t->runner;
    const double nodes = (double)level->generated, now = machine_seconds();
    r->generated += nodes;
    r->timed_nodes += nodes;
    r->timed_seconds += now - t->timed_until;
    t->timed_until = now;
    t->left.nodes -= nodes;
    t->levels -= t->levels > 1;
    if (!r->uncounted) {
        t->tally.generated += level->generated;
        t->tally.expanded += level->count;
    }
    if (t->tally.generated >= t->tally.allowance || now >= t->tally.since + WATCH_SECONDS) watch(t);
    t->stopped |= now >= t->deadline;
    return t->stopped ? 0 : paced_width(t);
}

/* Narrows a beam until the memory has room for it. A small one is not counted, so that there is always a
 * beam. */
static uint64_t draw_memory(const beam_runner *r, wide_beam_request *request) {
    const uint64_t most = MIN(r->memory->limit / search_options(r->search)->threads, MOST_BEAM_BYTES);
    for (;; request->width = request->width * 7 / 8) {
        const uint64_t bytes = wide_beam_bytes(request);
        if (bytes <= UNCOUNTED_BYTES) return 0;
        if (bytes <= most && memory_draw(r->memory, bytes)) return bytes;
    }
}

/* Adds the moves of one beam, which may end short of the goal. */
static void run_beam(trial *t, const problem *p, move_list *moves) {
    beam_runner *r = t->runner;
    const position start = match_tiles(p);
    const score_model *model = score_model_for(r->models, start.size);
    score_tables *tables = malloc(sizeof *tables);
    wide_beam_request request = {tables, &start, t->bound, paced_width(t), pace, t, p->rules.metric};
    const uint64_t drawn = draw_memory(r, &request);
    const size_t bytes = wide_beam_bytes(&request);
    void *memory = pages_alloc(bytes);
    const bool has_room = request.width >= AXES && model && tables && memory;
    if (has_room) {
        score_tables_init(tables, model, start.size, start.home);
        score_tables_shake(tables, &r->random);
        score_tables_neglect(tables, &p->rules, filler_colour(p));
        wide_beam_search(&request, memory, moves);
        cut_at_goal(p, moves);
    }
    t->stopped |= !has_room;
    pages_free(memory, bytes);
    free(tables);
    memory_give_back(r->memory, drawn);
}

static slide_board board_after(const slide_board *board, const uint8_t *moves, unsigned count) {
    position p = position_of(board, board);
    for (unsigned i = 0; i < count; i++) position_move(&p, moves[i]);
    slide_board after = {.size = p.size};
    for (unsigned cell = 0; cell < slide_cells(p.size); cell++) after.tiles[cell] = board->tiles[p.at[cell]];
    return after;
}

/* From one end to the other. The rest of the solution serves any board with the same colours as that. */
static problem way_from(const trial *t, unsigned end) {
    const problem *whole = t->whole;
    const slide_metric metric = whole->rules.metric;
    if (!end && t->open_end) return problem_of(&t->ends[0], &whole->goal, metric, whole->rules.colours);
    const position aim = position_of(&t->ends[!end], &whole->goal);
    uint8_t colours[SLIDE_MAX_CELLS], lowest_cell[SLIDE_MAX_CELLS] = {0};
    for (unsigned cell = slide_cells(aim.size); cell--;)
        if (aim.at[cell] != aim.home) lowest_cell[whole->rules.colours[aim.at[cell]]] = (uint8_t)cell;
    for (unsigned cell = 0; cell < slide_cells(aim.size); cell++)
        colours[cell] =
            aim.at[cell] == aim.home ? (uint8_t)cell : lowest_cell[whole->rules.colours[aim.at[cell]]];
    return problem_of(&t->ends[end], &t->ends[!end], metric, colours);
}

/* Where a beam stalls, the next one comes from the other end to meet it, since what traps one seldom traps
 * the other. An open end stays so, and all beams go towards it. Whatever is left is solved row by row. */
static void find_way(trial *t, bool reversed, move_list *way) {
    /* From the first end inwards, between the two, and from the second end inwards. */
    move_list parts[3] = {0};
    for (unsigned turn = 0, end = reversed; turn < MOST_TURNS && !t->stopped;
         turn++, end = !end && !t->open_end) {
        const problem p = way_from(t, end);
        if (!t->bound || position_is_goal(&p.start, &p.rules)) break;
        t->levels = expected_levels(&p, t->bound);
        move_list leg = {0};
        run_beam(t, &p, &leg);
        t->ends[end] = board_after(&t->ends[end], leg.moves, leg.length);
        t->bound -= (unsigned)slide_moves_length(leg.moves, leg.length, p.rules.metric);
        move_list_append(&parts[2 * (size_t)end], leg.moves, leg.length);
        move_list_free(&leg);
    }
    const problem rest = way_from(t, 0);
    solve_row_by_row(&rest, &parts[1]);
    moves_reverse(parts[2].moves, parts[2].length);
    for (move_list *part = parts; part < parts + COUNT_OF(parts); part++) {
        move_list_append(way, part->moves, part->length);
        way->failed |= part->failed;
        move_list_free(part);
    }
}

bool stretch_solve(beam_runner *r, const move_list *solution, stretch s, allowance a, move_list *out) {
    const double now = machine_seconds();
    const problem *p = search_setup_of(r->search)->problem;
    const uint8_t *moves = solution->moves;
    const unsigned length = (unsigned)slide_moves_length(moves + s.first, s.count, p->rules.metric);
    trial t = {r,
               {a.nodes, now + PACED_SHARE * (a.deadline - now), a.after_halt},
               a.deadline,
               p,
               .open_end = p->rules.blank_free && !s.reversed && s.first + s.count == solution->length,
               .bound = length - MIN(length, bound_step(p)),
               .tally = search_tally(r->search),
               .timed_until = now};
    t.ends[0] = board_after(&p->board, moves, s.first);
    t.ends[1] = board_after(&t.ends[0], moves + s.first, s.count);
    move_list_append(out, moves, s.first);
    find_way(&t, s.reversed, out);
    move_list_append(out, moves + s.first + s.count, solution->length - s.first - s.count);
    cut_at_goal(p, out);
    watch(&t);
    return !t.stopped;
}
