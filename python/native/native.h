/* The extension slide._native. _native.pyi describes its functions, and the package checks their arguments.
 *
 * Python holds a board as bytes: its width, its height and its tiles. It holds a goal or rules as the bytes
 * of their structs, and a store or a solver as a capsule. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <slide/slide.h>

#include <stdlib.h>
#include <string.h>

typedef PyObject *native_function(PyObject *module, PyObject *arguments);

native_function native_parse_size, native_parse_goal, native_make_rules, native_goal_tiles,
    native_read_boards, native_format_moves, native_diagnose, native_film;
native_function native_open_store, native_store_dir, native_build;
native_function native_open_solver, native_algorithms, native_solve, native_estimate, native_scramble;

/* Sets the exception that stands for the error, and returns NULL. */
PyObject *raise_error(PyObject *module, const slide_error *error);
/* For text that may have been cut within a character. */
PyObject *decode_text(const char *text);

/* Converters for PyArg_ParseTuple's "O&". None leaves a size 0x0, and a store or a solver NULL. */
int to_size(PyObject *object, void *size);
int to_board(PyObject *object, void *board);
int to_goal(PyObject *object, void *goal);
int to_rules(PyObject *object, void *rules);
int to_store(PyObject *object, void *store);
int to_solver(PyObject *object, void *solver);

#define STORE_CAPSULE "slide.store"
#define SOLVER_CAPSULE "slide.solver"
