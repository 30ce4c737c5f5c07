/* Refusing a command that would write over one of its own inputs. */
#include "overwrite_guard.h"

#include "base/output.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

static bool names_file(const char *heuristics, const char *output) {
    if (file_is_same(heuristics, output)) return true;
    for (const char *name = heuristics + strspn(heuristics, ", "); *name; name += strspn(name, ", ")) {
        const size_t length = strcspn(name, ",");
        if (file_is_same(path_of("%.*s", (int)length, name).text, output)) return true;
        name += length;
    }
    return false;
}

static bool is_in_store(const settings *s, const char *output) {
    const path target = path_followed(output);
    return file_is_same(path_parent(target.text).text, slide_store_dir(s->common.store)) &&
           fnmatch("*.@(pdb|pdb.zst|partition)", target.text, FNM_EXTMATCH) == 0;
}

/* What the command reads from the file, or NULL. A terminal or a FIFO may be both read and written. */
static const char *use_of(const settings *s, operands inputs, const char *output) {
    if (!file_is_regular(output)) return NULL;
    bool reads_standard_input = !inputs.count;
    for (int i = 0; i < inputs.count; i++) {
        if (file_is_same(inputs.items[i], output)) return "an input";
        reads_standard_input |= strcmp(inputs.items[i], "-") == 0;
    }
    if (reads_standard_input && file_is_open_as(output, STDIN_FILENO)) return "the standard input";
    if (s->common.goal_file && file_is_same(s->common.goal_file, output)) return "the goal";
    for (size_t i = 0; i < s->heuristics.count; i++)
        if (names_file(s->heuristics.items[i], output)) return "a partition";
    return is_in_store(s, output) ? "in the table folder" : NULL;
}

typedef struct {
    const char *option, *file;
} output;

static bool check_output(const settings *s, operands inputs, const output *all, const output *o) {
    const char *use = use_of(s, inputs, o->file);
    if (use) return complain_of_usage("%s would overwrite %s, which is %s", o->option, o->file, use);
    for (const output *earlier = all; earlier < o; earlier++)
        if (earlier->file && file_is_same(o->file, earlier->file))
            return complain_of_usage("%s would overwrite %s, which is %s%s", o->option, o->file,
                                     earlier == all ? "the checkpoint" : "also the file of ",
                                     earlier == all ? "" : earlier->option);
    slide_error error;
    return o == all || file_check_writable(o->file, &error) || complain(&error);
}

bool check_outputs(const settings *s, operands inputs) {
    const char *use = use_of(s, inputs, "/dev/stdout");
    if (!use && s->checkpoint && file_is_same("/dev/stdout", s->checkpoint)) use = "the checkpoint";
    if (use) return complain_of_usage("the standard output goes to a file that is %s", use);
    enum { SINGLE = 3 };
    output outputs[SINGLE + MAX_REPEATS] = {
        {"--checkpoint", s->checkpoint}, {"--svg", s->svg}, {"--html", s->html}};
    for (size_t i = 0; i < s->summaries.count; i++)
        outputs[SINGLE + i] = (output){"--summary", s->summaries.items[i]};
    for (const output *o = outputs; o < outputs + COUNT_OF(outputs); o++)
        if (o->file && !check_output(s, inputs, outputs, o)) return false;
    return true;
}
