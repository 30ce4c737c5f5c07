/* One record as a line of JSON or of CSV. */
#include "row.h"

#include "base/text.h"

#include <csv.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

/* Returns whether the value is still to be written. */
static bool begin(row *r, const char *key, bool present) {
    if (r->format == FORMAT_JSONL) {
        fprintf(r->out, "%c\"%s\":%s", r->fields++ ? ',' : '{', key, present ? "" : "null");
        return present;
    }
    fprintf(r->out, "%s%s", r->fields++ ? "," : "", r->header ? key : "");
    return present && !r->header;
}

/* An apostrophe keeps a spreadsheet from running text as a formula, and the reader takes it off again. Quotes
 * also keep a first field from looking like a comment or a list. */
static void write_cell(const row *r, const char *text) {
    const size_t length = strlen(text);
    char guarded[sizeof(clean_text) + 1];
    guarded[0] = 0;
    if (text_is_formula(text, length)) {
        text_append(guarded, sizeof guarded, "'%s", text);
        text = guarded;
    }
    if (strpbrk(text, ",;|\"\t\r\n") || (length && (strchr(" #[{(", *text) || text[strlen(text) - 1] == ' ')))
        csv_fwrite(r->out, text, strlen(text));
    else
        fputs(text, r->out);
}

void row_text(row *r, const char *key, const char *text) {
    if (!begin(r, key, text)) return;
    if (r->format == FORMAT_CSV) {
        write_cell(r, text);
        return;
    }
    json_t *string = json_string(text);
    json_dumpf(string ? string : json_null(), r->out, JSON_ENCODE_ANY);
    json_decref(string);
}

void row_count(row *r, const char *key, bool present, uint64_t count) {
    if (begin(r, key, present)) fprintf(r->out, "%" PRIu64, count);
}

void row_real(row *r, const char *key, bool present, double value) {
    if (begin(r, key, present)) fprintf(r->out, value < 1e15 ? "%.6f" : "%.6g", value);
}

void row_mean(row *r, const char *key, double value) {
    if (begin(r, key, !isnan(value))) fprintf(r->out, "%.12g", value);
}

static void print_estimate(const row *r, double value) {
    fprintf(r->out, value < 1e15 ? "%.0f" : "%.6g", value);
}

void row_estimate(row *r, const char *key, double value) {
    if (begin(r, key, true)) print_estimate(r, value);
}

static const char *separator(const row *r, size_t index) {
    return !index ? "" : r->format == FORMAT_CSV ? ";" : ",";
}

void row_iterations(row *r, const char *key, const slide_iteration *iterations, size_t count) {
    const bool csv = r->format == FORMAT_CSV;
    row_list_begin(r, key);
    for (size_t i = 0; i < count && !r->header; i++) {
        fprintf(r->out, csv ? "%s%u:" : "%s{\"bound\":%u,\"nodes\":", separator(r, i), iterations[i].bound);
        print_estimate(r, iterations[i].nodes);
        if (!csv) fputc('}', r->out);
    }
    row_list_end(r);
}

void row_flag(row *r, const char *key, bool value) {
    if (begin(r, key, true)) fputs(value ? "true" : "false", r->out);
}

void row_size(row *r, const char *key, const slide_board *board) {
    if (begin(r, key, board))
        fprintf(r->out, r->format == FORMAT_CSV ? "%ux%u" : "\"%ux%u\"", board->size.width,
                board->size.height);
}

static void write_tiles(const row *r, const char *text) {
    const bool csv = r->format == FORMAT_CSV;
    char out[2 * SLIDE_BOARD_TEXT_BYTES], *at = out;
    for (; *text; text++)
        if (*text == '?' && !csv)
            at = stpcpy(at, "\"?\"");
        else
            *at++ = (char)(*text != ' ' && *text != '/' ? *text : csv ? ' ' : ',');
    fprintf(r->out, csv ? "%.*s" : "[%.*s]", (int)(at - out), out);
}

void row_board(row *r, const char *key, const slide_board *board) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (begin(r, key, board)) write_tiles(r, slide_board_format(board, text));
}

void row_target(row *r, const char *key, const slide_target *target) {
    char text[SLIDE_BOARD_TEXT_BYTES];
    if (begin(r, key, target)) write_tiles(r, slide_target_format(target, text));
}

void row_list_begin(row *r, const char *key) {
    if (begin(r, key, true)) fputc(r->format == FORMAT_CSV ? '"' : '[', r->out);
}

void row_list_item(const row *r, size_t index, const char *text) {
    if (!r->header) fprintf(r->out, r->format == FORMAT_CSV ? "%s%s" : "%s\"%s\"", separator(r, index), text);
}

void row_list_count(const row *r, size_t index, bool present, uint64_t count) {
    if (!r->header)
        fprintf(r->out,
                present                   ? "%s%" PRIu64
                : r->format == FORMAT_CSV ? "%s"
                                          : "%snull",
                separator(r, index), count);
}

void row_list_end(const row *r) {
    if (!r->header) fputc(r->format == FORMAT_CSV ? '"' : ']', r->out);
}

bool row_end(row *r) {
    fputs(r->format == FORMAT_JSONL ? "}\n" : "\n", r->out);
    const bool was_record = !r->header;
    *r = (row){r->out, r->format, false, 0};
    return was_record;
}
