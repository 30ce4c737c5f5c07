/* Sizes, goals, rules, boards and moves, from text and to it. */
#include "native.h"

#include "base/text.h"
#include "cli/film.h"
#include "cli/unsolvable.h"

static PyObject *bytes_of(const void *bytes, size_t size) {
    return PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size);
}

PyObject *native_parse_size(PyObject *module, PyObject *arguments) {
    const char *text;
    slide_size size;
    slide_error error;
    if (!PyArg_ParseTuple(arguments, "s", &text)) return NULL;
    return slide_size_parse(text, &size, &error) ? Py_BuildValue("bb", size.width, size.height)
                                                 : raise_error(module, &error);
}

PyObject *native_parse_goal(PyObject *module, PyObject *arguments) {
    const char *text;
    slide_size size;
    slide_goal goal = {0};
    slide_error error;
    if (!PyArg_ParseTuple(arguments, "sO&", &text, to_size, &size)) return NULL;
    if (!slide_goal_parse(text, size, &goal, &error)) return raise_error(module, &error);
    if (goal.kind >= SLIDE_GOAL_CUSTOM) size = goal.custom.size;
    return size.width ? Py_BuildValue("N(bb)", bytes_of(&goal, sizeof goal), size.width, size.height)
                      : Py_BuildValue("NO", bytes_of(&goal, sizeof goal), Py_None);
}

PyObject *native_make_rules(PyObject *module, PyObject *arguments) {
    slide_rules rules = {0};
    const char *alike;
    slide_error error;
    char groups[SLIDE_BOARD_TEXT_BYTES];
    if (!PyArg_ParseTuple(arguments, "IIz", &rules.metric, &rules.stage, &alike)) return NULL;
    if (alike && !slide_alike_parse(alike, &rules, &error)) return raise_error(module, &error);
    return Py_BuildValue("Nz", bytes_of(&rules, sizeof rules),
                         alike ? slide_alike_format(&rules, groups) : NULL);
}

PyObject *native_goal_tiles(PyObject *module, PyObject *arguments) {
    slide_goal goal;
    slide_rules rules;
    slide_size size;
    slide_target target;
    slide_error error;
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (!PyArg_ParseTuple(arguments, "O&O&O&", to_goal, &goal, to_rules, &rules, to_size, &size)) return NULL;
    return slide_target_of(&goal, &rules, size, &target, &error)
               ? decode_text(slide_target_format(&target, text))
               : raise_error(module, &error);
}

static void keep_notice(void *notices, const char *text) {
    text_append(((clean_text *)notices)->text, sizeof(clean_text), "%s\n", text);
}

/* Boards with the same goal as the last share its bytes. */
static bool append_entry(PyObject *entries, const slide_entry *entry, PyObject **goal) {
    if (!*goal || memcmp(PyBytes_AsString(*goal), (const char *)&entry->goal, sizeof entry->goal) != 0) {
        Py_XDECREF(*goal);
        *goal = bytes_of(&entry->goal, sizeof entry->goal);
    }
    PyObject *item =
        Py_BuildValue("NNOL", decode_text(entry->id),
                      bytes_of(&entry->board, sizeof(slide_size) + slide_cells(entry->board.size)), *goal,
                      entry->has_length ? (long long)entry->length : -1);
    const bool ok = item && !PyList_Append(entries, item) && !PyErr_CheckSignals();
    Py_XDECREF(item);
    return ok;
}

static PyObject *read_entries(PyObject *module, slide_reader *reader) {
    PyObject *entries = PyList_New(0), *goal = NULL;
    slide_entry entry;
    slide_error error = {0};
    bool ok = entries;
    while (ok && slide_reader_next(reader, &entry, &error))
        ok =
            entry.problem[0] ? fail_input(&error, "%s", entry.problem) : append_entry(entries, &entry, &goal);
    Py_XDECREF(goal);
    if (!PyErr_Occurred() && error.status) raise_error(module, &error);
    if (PyErr_Occurred()) Py_CLEAR(entries);
    return entries;
}

PyObject *native_read_boards(PyObject *module, PyObject *arguments) {
    char *text;
    const char *name;
    Py_ssize_t length;
    PyObject *given_goal;
    slide_goal goal;
    clean_text notices;
    slide_read_options o = {.notice = keep_notice, .context = &notices};
    notices.text[0] = 0;
    if (!PyArg_ParseTuple(arguments, "y#y(O&O(II)bbbb)", &text, &length, &name, to_size, &o.size, &given_goal,
                          &o.first_column, &o.last_column, &o.pairs, &o.has_metric, &o.has_stage,
                          &o.has_alike) ||
        (given_goal != Py_None && !to_goal(given_goal, &goal)))
        return NULL;
    if (given_goal != Py_None) o.goal = &goal;
    FILE *file = fmemopen(text, (size_t)length, "r");
    if (!file) return PyErr_NoMemory();
    slide_error error;
    slide_reader *reader = slide_reader_open(file, name, &o, &error);
    PyObject *entries = reader ? read_entries(module, reader) : raise_error(module, &error);
    slide_reader_close(reader);
    fclose(file);
    return entries ? Py_BuildValue("NN", entries, decode_text(notices.text)) : NULL;
}

/* Frees the text, which is NULL if memory has failed. */
static PyObject *take_text(char *text) {
    PyObject *string = text ? decode_text(text) : PyErr_NoMemory();
    free(text);
    return string;
}

PyObject *native_format_moves(PyObject *module, PyObject *arguments) {
    slide_board board;
    const uint8_t *steps;
    Py_ssize_t count;
    slide_notation notation;
    if (!PyArg_ParseTuple(arguments, "O&y#I", to_board, &board, &steps, &count, &notation)) return NULL;
    return take_text(slide_moves_format(&board, steps, (size_t)count, notation));
}

PyObject *native_diagnose(PyObject *module, PyObject *arguments) {
    slide_entry entry = {0};
    slide_rules rules;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", to_board, &entry.board, to_goal, &entry.goal, to_rules,
                          &rules))
        return NULL;
    const diagnosis d = diagnose(&rules, &entry);
    return Py_BuildValue("zNI[bb]", d.hint[0] ? d.hint : NULL,
                         PyUnicode_FromFormat("%s; %s", d.reason, d.rule), d.parity.inversions,
                         d.parity.swap[0], d.parity.swap[1]);
}

PyObject *native_film(PyObject *module, PyObject *arguments) {
    slide_board board;
    slide_goal goal;
    slide_rules rules;
    slide_target target;
    slide_error error;
    recording r = {&board, .target = &target};
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "O&O&O&y#bd", to_board, &board, to_goal, &goal, to_rules, &rules,
                          &r.steps, &count, &r.optimal, &r.delay))
        return NULL;
    if (!slide_target_of(&goal, &rules, board.size, &target, &error)) return raise_error(module, &error);
    r.count = (size_t)count;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    const bool drawn = out && film_write(out, &r);
    if (!out || fclose(out) || !drawn) return free(text), PyErr_NoMemory();
    return take_text(text);
}
