/* --check-lengths: results against the lengths that the input gives. */
#include "length_check.h"

#include "cli/terminal.h"

#include <inttypes.h>

bool length_is_given(const slide_entry *entry) {
    return entry->has_length ||
           complain_of_usage("board %s has no length for --check-lengths; give it in a field \"length\", or "
                             "after the tiles on their line",
                             entry->id);
}

void length_check_add(length_check *check, const slide_entry *entry, const slide_result *result,
                      const char *found) {
    const bool too_short = entry->length < result->lower_bound,
               too_long = result->moves && entry->length > result->length;
    if (result->outcome != SLIDE_UNSOLVABLE && !too_short && !too_long) {
        ++*(result->optimal ? &check->agreed : &check->open);
        return;
    }
    char ours[48] = "no solution";
    if (result->outcome != SLIDE_UNSOLVABLE)
        snprintf(ours, sizeof ours, "%s%u",
                 result->optimal ? ""
                 : too_short     ? "at least "
                                 : "at most ",
                 too_short ? result->lower_bound : result->length);
    check->differed++;
    complain_with(EXIT_UNSOLVABLE, "board %s: the input gives the length %u, and %s finds %s", entry->id,
                  entry->length, found, ours);
}

clean_text length_check_text(const length_check *check) {
    clean_text out = {""};
    text_append(out.text, sizeof out.text, "%" PRIu64 " the same, %" PRIu64 " different", check->agreed,
                check->differed);
    if (check->open)
        text_append(out.text, sizeof out.text, "; %" PRIu64 " not proven either way", check->open);
    return out;
}
