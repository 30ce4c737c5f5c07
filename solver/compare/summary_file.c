/* The summary as a file: CSV, Markdown or LaTeX. */
#include "cli/report.h"
#include "compare/summary.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static void write_fields(row *out, const comparison *c, const configuration *config) {
    const row_figures f = config->figures;
    row_text(out, "row", config->label);
    row_text(out, "heuristic", config->heuristic);
    row_text(out, "algorithm", slide_algorithm_name(config->options.algorithm));
    row_count(out, "boards", true, c->board_count);
    row_count(out, "begun", true, f.begun);
    row_count(out, "solved", true, f.solved);
    row_mean(out, "mean_length", f.length);
    row_mean(out, "mean_h0", f.h0);
    row_mean(out, "mean_generated", f.nodes);
    row_mean(out, "mean_seconds", f.seconds);
    row_flag(out, "lower_bounds", f.limit);
    row_text(out, "limit", limit_name(f.limit));
    row_mean(out, "share", f.share);
    row_mean(out, "nodes_per_second", round(f.rate));
    row_count(out, "table_bytes", true, config->table_bytes);
    row_real(out, "build_seconds", config->table_bytes && config->build_seconds >= 0, config->build_seconds);
    row_text(out, "baseline", c->baseline->label);
    row_count(out, "gain_boards", true, f.gain_boards);
    row_mean(out, "node_gain", f.node_gain);
    row_mean(out, "time_gain", f.time_gain);
    row_text(out, "settings", config->settings);
    row_text(out, "partitions", config->partitions);
    row_text(out, "command", c->given->command_line);
    row_text(out, "version", slide_version());
    row_text(out, "processor", c->processor);
}

static bool write_csv(FILE *file, const void *context) {
    const comparison *c = context;
    row out = {file, FORMAT_CSV, .header = true};
    for (size_t i = 0; i < c->configuration_count; i++) do
            write_fields(&out, c, &c->configurations[i]);
        while (!row_end(&out));
    return true;
}

static clean_text settings_and_partitions(const configuration *config) {
    clean_text out = cleaned(config->settings);
    if (config->partitions[0]) text_append(out.text, sizeof out.text, ", where %s", config->partitions);
    return out;
}

static void write_markdown_text(FILE *out, const char *text) {
    for (; *text; text++)
        if (strchr("<>&", *text))
            fprintf(out, "&#%d;", *text);
        else
            fprintf(out, strchr("\\`*_[]|~$#", *text) ? "\\%c" : "%c", *text);
}

static bool write_markdown(FILE *out, const void *context) {
    const comparison *c = context;
    const summary_column columns = summary_columns(c);
    write_markdown_text(out, c->description);
    fputs("\n\n", out);
    for (size_t i = 0; i <= c->configuration_count; i++) {
        const summary_line line = summary_line_at(c, i, FOR_DOCUMENT);
        for (summary_column column = 0; column < columns; column++) {
            fputs("| ", out);
            write_markdown_text(out, line.cells[column]);
            fputs(column + 1 < columns ? " " : " |\n", out);
        }
        for (summary_column column = 0; !i && column < columns; column++)
            fprintf(out, "|%s%s",
                    column <= COLUMN_ALGORITHM ? "---" : "--:", column + 1 < columns ? "" : "|\n");
    }
    fputc('\n', out);
    write_markdown_text(out, summary_legend(c, FOR_DOCUMENT).text);
    fputs("\n\nMade by: ", out);
    write_markdown_text(out, c->given->command_line);
    fputs("\n\nEach row searches as this command does:\n\n", out);
    for (size_t i = 0; i < c->configuration_count; i++) {
        fprintf(out, "%zu. ", i + 1);
        write_markdown_text(out, settings_and_partitions(&c->configurations[i]).text);
        fputc('\n', out);
    }
    return true;
}

/* Plain LaTeX has few letters beyond ASCII, so each of those becomes a question mark. */
static void write_latex_text(FILE *out, const char *text) {
    for (const char *at = text; *at; at++)
        if (strncmp(at, AT_LEAST, strlen(AT_LEAST)) == 0)
            fputs("$\\geq$", out);
        else if ((unsigned char)*at >= 0x80)
            fputs((unsigned char)*at >= 0xC0 ? "?" : "", out);
        else if (strchr("$&#_%", *at))
            fprintf(out, "\\%c", *at);
        else if (strchr("\\{}^~<>|\"`", *at))
            fprintf(out, "\\texttt{\\symbol{%d}}", *at);
        else /* two hyphens would join, and the others would belong to the line break before them */
            fprintf(out, (*at == '-' && at[1] == '-') || (at == text && strchr("[*", *at)) ? "{%c}" : "%c",
                    *at);
}

/* A page has room for what papers print. */
static bool is_printed(const comparison *c, summary_column column) {
    switch (column) {
    case COLUMN_ALGORITHM: return c->algorithms_differ;
    case COLUMN_SHARE:
    case COLUMN_BUILD:
    case COLUMN_TIME_GAIN:
    case COLUMN_LIMIT: return false;
    default: return true;
    }
}

static void write_tabular(FILE *out, const comparison *c) {
    fputs("\\begin{tabular}{", out);
    for (summary_column column = 0; column < COLUMN_COUNT; column++)
        if (is_printed(c, column)) fputc(column <= COLUMN_ALGORITHM ? 'l' : 'r', out);
    fputs("}\n\\hline\n", out);
    static const char *const short_headings[COLUMN_COUNT] = {
        [COLUMN_NODES] = "nodes", [COLUMN_TIME] = "seconds", [COLUMN_NODE_GAIN] = "gain"};
    for (size_t i = 0; i <= c->configuration_count; i++) {
        const summary_line line = summary_line_at(c, i, FOR_DOCUMENT);
        for (summary_column column = 0; column < COLUMN_COUNT; column++) {
            if (!is_printed(c, column)) continue;
            if (column) fputs(" & ", out);
            write_latex_text(out, !i && short_headings[column] ? short_headings[column] : line.cells[column]);
        }
        fputs(!i || i == c->configuration_count ? " \\\\\n\\hline\n" : " \\\\\n", out);
    }
    fputs("\\end{tabular}", out);
}

static bool write_latex(FILE *out, const void *context) {
    const comparison *c = context;
    fprintf(out, "%% %s\n%% Each row searches as this command does:\n", c->given->command_line);
    for (size_t i = 0; i < c->configuration_count; i++)
        fprintf(out, "%% %zu. %s\n", i + 1, settings_and_partitions(&c->configurations[i]).text);
    fputs("% The next line lets this file compile by itself. It does nothing within a document.\n"
          "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\\def\\slideend{}\\else"
          "\\documentclass{article}\\begin{document}\\def\\slideend{\\end{document}}\\fi\n"
          "\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\makebox[\\linewidth]{",
          out);
    write_tabular(out, c);
    fputs("}\n\\caption{", out);
    write_latex_text(out, c->description);
    if (!c->algorithms_differ)
        fprintf(out, " Algorithm: %s.", slide_algorithm_name(c->configurations->options.algorithm));
    fprintf(
        out,
        " Figures are means for a board. The gain is in nodes, over row %td, on the boards that both solved.",
        c->baseline - c->configurations + 1);
    write_latex_text(out, summary_note_on_limits(c, FOR_DOCUMENT).text);
    fputs("}\n\\label{tab:heuristics}\n\\end{table}\n\\slideend\n", out);
    return true;
}

text_writer *summary_writer(const char *file) {
    const char *ending = strrchr(file, '.');
    return !ending                           ? NULL
           : strcasecmp(ending, ".csv") == 0 ? write_csv
           : strcasecmp(ending, ".md") == 0  ? write_markdown
           : strcasecmp(ending, ".tex") == 0 ? write_latex
                                             : NULL;
}
