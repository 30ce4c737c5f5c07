/* The extension's table of functions, its exceptions, and the arguments that its functions share. */
#include "native.h"

#include "base/text.h"

PyObject *decode_text(const char *text) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

/* The library names its options as the keywords do, but for these. */
static PyObject *in_keywords(const char *message) {
    static const char *const names[][2] = {{"`first_column`", "`columns`"},
                                           {"`wanted`", "`all`, `count` or `next`"}};
    PyObject *text = decode_text(message);
    for (size_t i = 0; text && i < COUNT_OF(names); i++) {
        PyObject *before = text;
        text = PyObject_CallMethod(before, "replace", "ss", names[i][0], names[i][1]);
        Py_DECREF(before);
    }
    return text;
}

PyObject *raise_error(PyObject *module, const slide_error *error) {
    clean_text message = cleaned(error->message);
    const bool damaged = error->remedy == SLIDE_REBUILD_TABLE;
    if (damaged || error->remedy == SLIDE_BUILD_TABLES)
        text_append(message.text, sizeof message.text,
                    "; %s it with slide.build('%s', size='%s', goal='%s'%s)", damaged ? "rebuild" : "build",
                    error->partition, error->size, error->goal, damaged ? ", force=True" : "");
    if (error->remedy == SLIDE_VERIFY_TABLES)
        text_append(message.text, sizeof message.text, "; find it with pdbgen verify --deep");
    PyObject *stored = PyDict_GetItemString(PyModule_GetDict(module), "StoredError");
    PyObject *text = in_keywords(message.text);
    if (!text) return NULL;
    PyErr_SetObject(error->status == SLIDE_ERROR_INPUT    ? PyExc_ValueError
                    : error->status == SLIDE_ERROR_STORED ? stored
                    : error->status == SLIDE_ERROR_IO     ? PyExc_OSError
                    : error->status == SLIDE_ERROR_MEMORY ? PyExc_MemoryError
                                                          : PyExc_RuntimeError,
                    text);
    Py_DECREF(text);
    return NULL;
}

int to_size(PyObject *object, void *size) {
    slide_size *out = size;
    *out = (slide_size){0, 0};
    return object == Py_None || PyArg_ParseTuple(object, "bb", &out->width, &out->height);
}

static int copy_bytes(PyObject *object, void *to, size_t least, size_t most) {
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(object, &bytes, &size)) return false;
    if ((size_t)size < least || (size_t)size > most) return PyErr_BadArgument();
    memset(to, 0, most);
    memcpy(to, bytes, (size_t)size);
    return true;
}

int to_board(PyObject *object, void *board) {
    return copy_bytes(object, board, sizeof(slide_size), sizeof(slide_board));
}
int to_goal(PyObject *object, void *goal) {
    return copy_bytes(object, goal, sizeof(slide_goal), sizeof(slide_goal));
}
int to_rules(PyObject *object, void *rules) {
    return copy_bytes(object, rules, sizeof(slide_rules), sizeof(slide_rules));
}

static int to_pointer(PyObject *object, const char *capsule, void **pointer) {
    *pointer = object == Py_None ? NULL : PyCapsule_GetPointer(object, capsule);
    return object == Py_None || *pointer;
}

int to_store(PyObject *object, void *store) { return to_pointer(object, STORE_CAPSULE, store); }
int to_solver(PyObject *object, void *solver) { return to_pointer(object, SOLVER_CAPSULE, solver); }

#define FUNCTION(name)                                                                                       \
    { #name, native_##name, METH_VARARGS, NULL }

static PyMethodDef functions[] = {FUNCTION(parse_size),
                                  FUNCTION(parse_goal),
                                  FUNCTION(make_rules),
                                  FUNCTION(goal_tiles),
                                  FUNCTION(read_boards),
                                  FUNCTION(format_moves),
                                  FUNCTION(diagnose),
                                  FUNCTION(film),
                                  FUNCTION(open_store),
                                  FUNCTION(store_dir),
                                  FUNCTION(build),
                                  FUNCTION(open_solver),
                                  FUNCTION(algorithms),
                                  FUNCTION(solve),
                                  FUNCTION(estimate),
                                  FUNCTION(scramble),
                                  {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "slide._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition),
             *stored = PyErr_NewExceptionWithDoc("slide.StoredError",
                                                 "A table or checkpoint is missing, damaged or mismatched.",
                                                 PyExc_OSError, NULL);
    if (module && (PyModule_AddObjectRef(module, "StoredError", stored) ||
                   PyModule_AddStringConstant(module, "VERSION", slide_version())))
        Py_CLEAR(module);
    Py_XDECREF(stored);
    return module;
}
