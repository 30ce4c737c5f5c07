/* `pdbgen list` and `pdbgen clean`: what is in the folder, and freeing what need not be. */
#include "base/text.h"
#include "settings.h"
#include "show.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static bool list_presets(const settings *s) {
    slide_partition preset;
    slide_board goal;
    char groups[SLIDE_NAME_BYTES];
    printf("%-17s %-5s %-64s %s\n", "preset", "size", "groups, for --goal first", "published");
    for (size_t i = 0; slide_preset(i, &preset); i++) {
        slide_goal_board(&(slide_goal){.kind = SLIDE_GOAL_FIRST}, preset.size, &goal, NULL);
        slide_partition_find(s->common.store, preset.name, preset.size,
                             &(slide_goal){.kind = SLIDE_GOAL_FIRST}, &preset, NULL);
        const char *publication = slide_preset_publication(preset.name);
        printf("%-17s %ux%-3u %-64s %s\n", preset.name, preset.size.width, preset.size.height,
               slide_partition_format(&preset, &goal, groups), publication ? publication : "no");
    }
    return true;
}

static short_text bytes_or_dash(uint64_t bytes) { return bytes ? bytes_text(bytes) : (short_text){"-"}; }

static void print_partition(const slide_partition *partition, const slide_table_info *tables) {
    unsigned present = 0, needed = 0;
    uint64_t plain = 0, compressed = 0;
    for (const slide_table_info *t = tables; t < tables + partition->group_count; t++) {
        if (t->shared) continue;
        needed++;
        present += t->pdb_bytes || t->zstd_bytes;
        plain += t->pdb_bytes;
        compressed += t->zstd_bytes;
    }
    slide_goal goal;
    slide_partition_goal(partition, &goal);
    char text[SLIDE_BOARD_TEXT_BYTES], size[16] = "";
    text_append(size, sizeof size, "%ux%u", partition->size.width, partition->size.height);
    printf("%-20s %-5s %-8s %u of %-2u %10s %10s  %s%s\n", partition->name, size,
           goal.kind == SLIDE_GOAL_CUSTOM ? "custom" : slide_goal_format(&goal, text), present, needed,
           bytes_or_dash(plain).text, bytes_or_dash(compressed).text,
           partition->coloured ? "colouring, " : "additive",
           partition->coloured ? slide_metric_name(partition->metric) : "");
}

static bool list_partitions(slide_store *store, slide_error *error) {
    slide_partition *kept = NULL;
    size_t count = 0;
    bool ok = slide_store_list(store, &kept, &count, error);
    if (count)
        printf("%-20s %-5s %-8s %-7s %10s %10s  %s\n", "name", "size", "goal", "tables", ".pdb", ".pdb.zst",
               "kind");
    for (size_t i = 0; ok && i < count; i++) {
        slide_table_info tables[SLIDE_MAX_GROUPS];
        ok = slide_store_describe(store, &kept[i], false, tables, error);
        if (ok) print_partition(&kept[i], tables);
    }
    if (count) putchar('\n');
    free(kept);
    return ok;
}

static void print_table(const slide_stored_table *t, int width) {
    printf("%-*s %10s %10s  ", width, cleaned(t->name).text, bytes_or_dash(t->pdb_bytes).text,
           bytes_or_dash(t->zstd_bytes).text);
    if (t->partition_count > 1)
        printf("%s and %u more\n", t->partition, t->partition_count - 1);
    else if (t->kept)
        puts(t->partition);
    else
        printf("not kept%s%s\n", t->partition[0] ? "; part of " : "", t->partition);
}

static void ignore_notice(void *context, const char *text) { (void)context, (void)text; }

static bool list_tables(slide_store *store, slide_error *error) {
    slide_stored_table *tables;
    size_t count, width = 20;
    if (!slide_store_tables(store, &tables, &count, error)) return false;
    uint64_t total = 0, spare = 0;
    for (const slide_stored_table *t = tables; t < tables + count; t++) {
        width = MAX(width, strlen(t->name));
        total += t->pdb_bytes + t->zstd_bytes;
    }
    if (count) printf("%-*s %10s %10s  %s\n", (int)width, "table", ".pdb", ".pdb.zst", "kept for");
    for (size_t i = 0; i < count; i++) print_table(&tables[i], (int)width);
    free(tables);
    const slide_call_options silent = {.monitor.notice = ignore_notice};
    slide_store_clean(store, &(slide_clean_options){.dry_run = true, .call = &silent}, &spare, NULL);
    printf("%stotal: %zu table%s, %s in %s", count ? "\n" : "", count, count == 1 ? "" : "s",
           bytes_text(total).text, cleaned(slide_store_dir(store)).text);
    printf(spare ? "; pdbgen clean would free %s\n" : "\n", bytes_text(spare).text);
    if (!count) inform("no tables yet; `pdbgen list --presets` shows what can be built");
    return true;
}

static bool run_list(void *context, operands given) {
    const settings *s = context;
    if (given.count) return complain_of_usage("list takes no name; for one partition, see info");
    if (s->presets) return list_presets(s);
    slide_error error;
    return (list_partitions(s->common.store, &error) && list_tables(s->common.store, &error)) ||
           complain(&error);
}

static bool run_clean(void *context, operands given) {
    const settings *s = context;
    if (given.count) return complain_of_usage("clean takes no name; for one partition, see remove");
    uint64_t freed;
    slide_error error;
    if (!slide_store_clean(s->common.store, &(slide_clean_options){.all = s->all, .dry_run = s->dry_run},
                           &freed, &error))
        return complain(&error);
    printf("%s %s in %s\n", s->dry_run ? "would free" : "freed", bytes_text(freed).text,
           cleaned(slide_store_dir(s->common.store)).text);
    return true;
}

static const option LIST_OPTIONS[] = {
    {"presets", 0, OPTION_FLAG, AT(presets), .help = "List the built-in partitions instead"}, {0}};
static const option CLEAN_OPTIONS[] = {
    {"all", 0, OPTION_FLAG, AT(all), .help = "Delete the kept partitions and their tables too"},
    {"dry-run", 0, OPTION_FLAG, AT(dry_run), .help = "Name the files, and delete nothing"},
    {0}};

const command LIST = {"list",
                      "",
                      "Lists the partitions that the folder keeps, then every table, and their total.",
                      "pdbgen list\npdbgen list --presets\n",
                      NULL,
                      {LIST_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
                      run_list};
const command CLEAN = {
    "clean",
    "",
    "Deletes all that pdbgen was not asked to keep: what ida built, expanded copies, and strays.",
    "pdbgen clean --dry-run\npdbgen clean\npdbgen clean --all\n",
    "ida builds or expands a table again when it needs it. Files of other kinds are never touched.",
    {CLEAN_OPTIONS, STORE_OPTIONS, VOICE_OPTIONS},
    run_clean};
