/* Solvers, and their calls on many boards at once. */
#include "long_call.h"

#include <sys/param.h>

/* The capsule's context is its store's, which must outlive it. */
static void close_solver(PyObject *capsule) {
    slide_solver_close(PyCapsule_GetPointer(capsule, SOLVER_CAPSULE));
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
}

PyObject *native_open_solver(PyObject *module, PyObject *arguments) {
    PyObject *store_capsule;
    slide_store *store;
    slide_rules rules;
    slide_solver_options o = {.rules = &rules};
    unsigned long long max_solutions;
    slide_error error;
    if (!PyArg_ParseTuple(arguments, "O(yIIIKdbbbbbbO&)", &store_capsule, &o.heuristic, &o.algorithm,
                          &o.direction, &o.wanted, &max_solutions, &o.weight, &o.no_build, &o.no_reflect,
                          &o.no_prune, &o.no_scout, &o.textbook, &o.fast, to_rules, &rules) ||
        !to_store(store_capsule, &store))
        return NULL;
    o.max_solutions = max_solutions;
    slide_solver *solver = slide_solver_open(store, &o, &error);
    PyObject *capsule =
        solver ? PyCapsule_New(solver, SOLVER_CAPSULE, close_solver) : raise_error(module, &error);
    if (capsule)
        PyCapsule_SetContext(capsule, Py_NewRef(store_capsule));
    else
        slide_solver_close(solver);
    return capsule;
}

PyObject *native_algorithms(PyObject *module, PyObject *arguments) {
    Py_ssize_t count = 0;
    while (slide_algorithm_name((slide_algorithm)count)) count++;
    PyObject *names = PyTuple_New(count);
    for (Py_ssize_t i = 0; names && i < count; i++)
        if (PyTuple_SetItem(names, i, decode_text(slide_algorithm_name((slide_algorithm)i)))) Py_CLEAR(names);
    return names;
}

/* As the package's Boards packs them. */
typedef struct {
    const char *boards, *goals, *goal_numbers;
    size_t count, stride;
} packed_boards;

static int to_packed_boards(PyObject *object, void *boards) {
    packed_boards *b = boards;
    Py_ssize_t bytes, stride, unused;
    if (!PyArg_ParseTuple(object, "y#ny#y#", &b->boards, &bytes, &stride, &b->goals, &unused,
                          &b->goal_numbers, &unused))
        return false;
    b->stride = (size_t)stride;
    b->count = (size_t)(bytes / stride);
    return true;
}

static void unpack(const packed_boards *b, size_t index, slide_entry *entry) {
    uint32_t goal;
    memcpy(&goal, b->goal_numbers + index * sizeof goal, sizeof goal);
    memcpy(&entry->goal, b->goals + goal * sizeof entry->goal, sizeof entry->goal);
    memcpy(&entry->board, b->boards + index * b->stride, MIN(b->stride, sizeof entry->board));
}

/* _Record in _results.py has the same fields. The *tail* of a result has its heuristic's name, its moves, its
 * listed solutions and its iterations, end to end. */
typedef struct {
    uint64_t tail, generated, expanded, stored, count, listed;
    double seconds;
    uint32_t length, lower_bound, h0, steps, stride, iteration_count;
    uint8_t outcome, limit, algorithm, direction, optimal, has_moves, name_bytes, unused;
} result_record;

typedef struct {
    packed_boards boards;
    size_t given, taken;
    result_record *records;
    FILE *tails;
    slide_error refusal; /* of a board that the heuristic does not suit */
} solving;

static bool give_board(void *context, slide_entry *entry) {
    solving *s = context;
    if (s->given == s->boards.count) return false;
    unpack(&s->boards, s->given++, entry);
    return true;
}

static bool take_result(void *context, const slide_entry *entry, const slide_result *r) {
    solving *s = context;
    if (r->outcome == SLIDE_INVALID)
        return fail_input(&s->refusal, "boards[%zu]: %s", s->taken, entry->problem);
    s->records[s->taken++] = (result_record){(uint64_t)ftell(s->tails),
                                             r->generated,
                                             r->expanded,
                                             r->stored_nodes,
                                             r->count,
                                             r->listed,
                                             r->seconds,
                                             r->length,
                                             r->lower_bound,
                                             r->h0,
                                             r->steps,
                                             r->stride,
                                             r->iteration_count,
                                             (uint8_t)r->outcome,
                                             (uint8_t)r->limit,
                                             (uint8_t)r->algorithm,
                                             (uint8_t)r->direction,
                                             r->optimal,
                                             r->moves != NULL,
                                             (uint8_t)strlen(r->heuristic),
                                             0};
    fputs(r->heuristic, s->tails);
    if (r->moves) fwrite(r->moves, 1, r->steps, s->tails);
    if (r->solutions) fwrite(r->solutions, r->stride, r->listed, s->tails);
    for (unsigned i = 0; i < r->iteration_count; i++)
        fwrite((uint64_t[]){r->iterations[i].bound, (uint64_t)r->iterations[i].nodes}, sizeof(uint64_t), 2,
               s->tails);
    return !ferror(s->tails) || fail_memory(&s->refusal);
}

/* One easy board is solved sooner than a batch has made its threads. */
static bool solve_all(slide_solver *solver, solving *s, const slide_batch *batch, slide_error *error) {
    slide_entry entry = {0};
    slide_result result;
    bool ok;
    if (s->boards.count != 1 || batch->checkpoint) {
        ok = slide_solve_batch(solver, batch, error);
    } else if ((ok = give_board(s, &entry) &&
                     slide_solve_with(solver, &entry.board, &entry.goal, batch->call, &result, error))) {
        take_result(s, &entry, &result);
        slide_result_free(&result);
    }
    if (s->refusal.status) *error = s->refusal;
    return ok && !s->refusal.status;
}

PyObject *native_solve(PyObject *module, PyObject *arguments) {
    slide_solver *solver;
    long_call call;
    solving s = {0};
    slide_batch batch = {&s, give_board, take_result, .call = &call.options};
    if (!PyArg_ParseTuple(arguments, "O&O&ydO&", to_solver, &solver, to_packed_boards, &s.boards,
                          &batch.checkpoint, &batch.checkpoint_every, to_long_call, &call))
        return NULL;
    if (!*batch.checkpoint) batch.checkpoint = NULL;
    PyObject *records = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(s.boards.count * sizeof *s.records));
    if (!records) return NULL;
    s.records = (result_record *)PyBytes_AsString(records);
    char *tails = NULL;
    size_t tail_bytes = 0;
    slide_error error;
    long_call_begin(&call);
    bool ok = ((s.tails = open_memstream(&tails, &tail_bytes)) || fail_memory(&error)) &&
              solve_all(solver, &s, &batch, &error);
    if (s.tails && fclose(s.tails)) ok = fail_memory(&error);
    PyObject *both = long_call_end(&call, module, ok, &error)
                         ? Py_BuildValue("Oy#", records, tails, (Py_ssize_t)tail_bytes)
                         : NULL;
    Py_DECREF(records);
    free(tails);
    return both;
}

/* Gives the bytes, or after a failure frees them. */
static PyObject *bytes_if(bool ok, PyObject *bytes) {
    if (!ok) Py_CLEAR(bytes);
    return bytes;
}

PyObject *native_estimate(PyObject *module, PyObject *arguments) {
    slide_solver *solver;
    packed_boards boards;
    long_call call;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", to_solver, &solver, to_packed_boards, &boards, to_long_call,
                          &call))
        return NULL;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(boards.count * sizeof(uint32_t)));
    if (!bytes) return NULL;
    uint32_t *values = (uint32_t *)PyBytes_AsString(bytes);
    slide_error error;
    slide_entry entry = {0};
    slide_estimation e;
    bool ok = true;
    long_call_begin(&call);
    for (size_t i = 0; ok && i < boards.count && !long_call_cancelled(&call); i++) {
        unpack(&boards, i, &entry);
        if ((ok = slide_estimate_with(solver, &entry.board, &entry.goal, &call.options, &e, &error)))
            values[i] = e.value;
        else if (error.status == SLIDE_ERROR_INPUT)
            error_prepend(&error, "boards[%zu]: ", i);
    }
    return bytes_if(long_call_end(&call, module, ok, &error), bytes);
}

PyObject *native_scramble(PyObject *module, PyObject *arguments) {
    slide_solver *solver;
    slide_size size;
    slide_goal goal;
    slide_rules rules;
    Py_ssize_t count;
    unsigned long long seed;
    long long moves;
    long_call call;
    slide_target target;
    slide_error error;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&nKLO&", to_solver, &solver, to_size, &size, to_goal, &goal,
                          to_rules, &rules, &count, &seed, &moves, to_long_call, &call))
        return NULL;
    if (!slide_target_of(&goal, &rules, size, &target, &error)) return raise_error(module, &error);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, count * slide_cells(size));
    if (!bytes) return NULL;
    char *tiles = PyBytes_AsString(bytes);
    slide_board board = {0};
    bool ok = true;
    long_call_begin(&call);
    for (uint64_t state = seed; ok && count-- && !long_call_cancelled(&call);) {
        if (solver)
            ok = slide_scramble_to_length(solver, &goal, size, (unsigned)moves, &call.options, &state, &board,
                                          &error);
        else if (moves >= 0)
            slide_scramble_walk_in(&target.board, rules.metric, (uint64_t)moves, &state, &board);
        else
            slide_scramble(&target.board, &state, &board);
        tiles = mempcpy(tiles, board.tiles, slide_cells(size));
    }
    return bytes_if(long_call_end(&call, module, ok, &error), bytes);
}
