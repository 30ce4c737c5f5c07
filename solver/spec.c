/* Reading a list of heuristics such as "7-8,lc". */
#include "base/error.h"
#include "solver.h"

#include <ctype.h>
#include <strings.h>

/* Typed groups have commas of their own, so a run of parts that are only tiles stays together. */
static bool only_tiles(const char *part) {
    const size_t length = strcspn(part, ",");
    return length && strspn(part, "0123456789/- ") >= length &&
           (memchr(part, '/', length) || !memchr(part, '-', length));
}

static bool add_name(heuristic_spec *spec, const char *name, slide_error *error) {
    static const char *const bases[] = {[BASE_ZERO] = "zero", "hamming", "manhattan", "lc"};
    for (base_kind base = BASE_ZERO; base <= BASE_CONFLICTS; base++)
        if (strcasecmp(name, bases[base]) == 0) return spec->base = MAX(spec->base, base), true;
    if (strcasecmp(name, "wd") == 0) return spec->walking = true;
    if (strcasecmp(name, "auto") == 0) return spec->automatic = true;
    if (!*name) return fail_input(error, "a heuristic's name is empty");
    if (spec->partition_count == MAX_PARTITIONS)
        return fail_input(error, "the limit is %d partitions", MAX_PARTITIONS);
    spec->partitions[spec->partition_count++] = name;
    return true;
}

bool spec_parse(const char *text, heuristic_spec *spec, slide_error *error) {
    *spec = (heuristic_spec){.text = strdup(text)};
    if (!spec->text) return fail_memory(error);
    for (char *name = spec->text, *next; name; name = next) {
        name += strspn(name, " ");
        next = strchr(name, ',');
        while (next && only_tiles(name) && only_tiles(next + 1)) next = strchr(next + 1, ',');
        char *end = next ? next++ : name + strlen(name);
        while (end > name && end[-1] == ' ') end--;
        *end = 0;
        if (!add_name(spec, name, error)) return false;
    }
    if (spec->automatic && (spec->base || spec->walking || spec->partition_count))
        return fail_input(error, "auto chooses its own heuristics and cannot be combined with others");
    if (spec->base < BASE_CONFLICTS && (spec->walking || spec->partition_count)) spec->base = BASE_NONE;
    return true;
}
