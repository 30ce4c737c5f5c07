/* Stores, and building their tables. */
#include "long_call.h"

static void close_store(PyObject *capsule) {
    slide_store_close(PyCapsule_GetPointer(capsule, STORE_CAPSULE));
}

PyObject *native_open_store(PyObject *module, PyObject *arguments) {
    slide_store_options options = {0};
    slide_error error;
    if (!PyArg_ParseTuple(arguments, "yII", &options.dir, &options.threads, &options.isa)) return NULL;
    slide_store *store = slide_store_open(&options, &error);
    PyObject *capsule =
        store ? PyCapsule_New(store, STORE_CAPSULE, close_store) : raise_error(module, &error);
    if (!capsule) slide_store_close(store);
    return capsule;
}

PyObject *native_store_dir(PyObject *module, PyObject *arguments) {
    slide_store *store;
    return PyArg_ParseTuple(arguments, "O&", to_store, &store)
               ? PyUnicode_DecodeFSDefault(slide_store_dir(store))
               : NULL;
}

typedef struct {
    slide_store *store;
    const char *spec, *name; /* the first is empty for all the tables of `auto`; the second may be NULL */
    slide_size size;
    slide_goal goal;
    slide_rules rules;
    slide_build_options options;
    slide_partition partition;
} build_request;

static bool build_auto(build_request *r, slide_error *error) {
    slide_target target;
    bool ok = slide_target_of(&r->goal, &r->rules, r->size, &target, error);
    for (size_t i = 0; ok && slide_auto_partition_for(&target, i, &r->partition); i++)
        ok = slide_store_build(r->store, &r->partition, &r->options, error);
    return ok;
}

static bool build_partition(build_request *r, slide_error *error) {
    return slide_partition_find(r->store, r->spec, r->size, &r->goal, &r->partition, error) &&
           (slide_metric_within(r->partition.metric, r->rules.metric) ||
            slide_partition_colour(&r->partition, r->rules.metric, error)) &&
           (!r->name || slide_partition_rename(&r->partition, r->name, error)) &&
           slide_store_build(r->store, &r->partition, &r->options, error);
}

PyObject *native_build(PyObject *module, PyObject *arguments) {
    long_call call;
    build_request r = {.options.call = &call.options};
    slide_error error;
    if (!PyArg_ParseTuple(arguments, "O&yO&O&O&zibO&", to_store, &r.store, &r.spec, to_size, &r.size, to_goal,
                          &r.goal, to_rules, &r.rules, &r.name, &r.options.compression, &r.options.force,
                          to_long_call, &call))
        return NULL;
    long_call_begin(&call);
    const bool ok = (*r.spec ? build_partition : build_auto)(&r, &error);
    return long_call_end(&call, module, ok, &error) ? decode_text(*r.spec ? r.partition.name : "auto") : NULL;
}
