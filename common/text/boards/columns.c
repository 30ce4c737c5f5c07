/* Which tokens of a line are the tiles, when an id, results or more boards stand beside them. */
#include "text/boards/columns.h"

#include "base/error.h"

#include <sys/param.h>

enum { MAX_READINGS = 16 };

typedef struct {
    size_t count;
    span spans[MAX_READINGS];
} readings;

static size_t next_row(const token_line *line, size_t after) {
    while (++after < line->count && !(line->tokens[after].joint & JOINT_ROW)) continue;
    return after;
}

static bool in_rows(const token_line *line, span s) { return has_rows(line->tokens + s.first, s.count); }
static bool is_board(const token_line *line, span s) {
    return is_permutation(line->tokens + s.first, s.count);
}

/* The rows between slashes or brackets, of which the first and last may carry an id and results. With only
 * two rows, `narrowing` takes that many more from the outer end of each. */
static span row_span(const token_line *line, size_t narrowing) {
    const size_t second = next_row(line, 0);
    size_t last = second, before = 0, after = 0;
    while (next_row(line, last) < line->count) last = next_row(line, last);
    while (before < second && line->tokens[second - 1 - before].kind <= TOKEN_SLIP) before++;
    while (last + after < line->count && line->tokens[last + after].kind <= TOKEN_SLIP) after++;
    size_t width = last > second ? next_row(line, second) - second : MIN(before, after);
    width -= MIN(width, last > second ? 0 : narrowing);
    const size_t first = second - MIN(before, width);
    return (span){first, last + MIN(after, width) - first};
}

/* The tokens that could be tiles of a board that fills the line. */
static size_t tile_like(const token_line *line) {
    size_t count = 0;
    for (const token *t = line->tokens; t < line->tokens + line->count; t++)
        count += t->kind <= TOKEN_SLIP && t->kind != TOKEN_EMPTY && t->value <= line->count + 1 &&
                 (t->kind != TOKEN_SLIP || t->length <= 2);
    return count;
}

/* Without a size, the largest square that the line can hold; an empty cell may be its blank. */
static size_t likely_cells(const token_line *line, size_t cells) {
    const size_t side = cells ? 0 : square_root(MIN(tile_like(line) + 1, line->count));
    return cells ? cells : side * side;
}

static bool has_letter(const token_line *line, span s) {
    return count_up_to(line->tokens + s.first, s.count, TOKEN_LETTER) >
           count_up_to(line->tokens + s.first, s.count, TOKEN_BLANK);
}

static readings valid_readings(const token_line *line, size_t given_cells) {
    const span all = {0, line->count};
    const size_t side = square_root(line->count);
    if (line->count == (given_cells ? given_cells : side * side) && is_board(line, all))
        return (readings){1, {all}};
    for (size_t narrowing = 0; in_rows(line, all) && narrowing < 3; narrowing++)
        if (is_board(line, row_span(line, narrowing))) return (readings){1, {row_span(line, narrowing)}};
    const size_t cells = likely_cells(line, given_cells);
    readings found = {0};
    /* A board of another shape. One tile more or less than a square is a slip or an id. */
    const span run = longest_run(line, TOKEN_EMPTY);
    if (run.count != cells && run.count + 1 != cells && has_shape(run.count) && is_board(line, run) &&
        !in_rows(line, run))
        found.spans[found.count++] = run;
    /* So many more small numbers than that are a larger board that is damaged. */
    if (!given_cells && tile_like(line) > cells + (cells == 4 ? 0 : (cells - 1) / 2)) return found;
    for (unsigned letters = 0, before = (unsigned)found.count; letters < 2 && found.count == before;
         letters++)
        for (span s = {0, cells}; s.first + cells <= line->count && found.count < MAX_READINGS; s.first++) {
            if (!is_board(line, s) || in_rows(line, s) || has_letter(line, s) != letters) continue;
            const token *t = line->tokens + s.first;
            if (s.first && t[0].joint & JOINT_OPEN && !(t[1].joint & JOINT_OPEN)) return (readings){1, {s}};
            found.spans[found.count++] = s;
        }
    return found;
}

static size_t layout_of(const column_votes *votes, size_t tokens, span tiles) {
    size_t i = 0;
    while (i < votes->count &&
           (votes->layouts[i].tokens != tokens || votes->layouts[i].tiles.first != tiles.first ||
            votes->layouts[i].tiles.count != tiles.count))
        i++;
    return i;
}

static unsigned long lines_for(const column_votes *votes, size_t tokens, span tiles) {
    const size_t i = layout_of(votes, tokens, tiles);
    return i < votes->count ? votes->layouts[i].lines : 0;
}

/* Whether token `i` is a number of at most `most`. Before the first token, `i` has wrapped around. */
static bool is_number(const token_line *line, size_t i, size_t most) {
    return i < line->count && line->tokens[i].kind == TOKEN_NUMBER && line->tokens[i].value <= most;
}

size_t columns_vote(column_votes *votes, const token_line *line, size_t cells) {
    const readings found = valid_readings(line, cells);
    for (const span *tiles = found.spans; votes && tiles < found.spans + found.count; tiles++) {
        const size_t i = layout_of(votes, line->count, *tiles);
        if (i == MAX_LAYOUTS) continue;
        if (i == votes->count)
            votes->layouts[votes->count++] = (column_layout){.tokens = line->count, .tiles = *tiles};
        column_layout *layout = &votes->layouts[i];
        layout->number_before |= is_number(line, tiles->first - 1, UINT32_MAX);
        layout->number_after |= is_number(line, tiles->first + tiles->count, 2 * tiles->count);
        layout->lines++;
    }
    return found.count;
}

/* Where the tiles of a line that is no valid board were most likely meant to be. */
static span damaged_span(const token_line *line, size_t cells) {
    span s = {0, line->count};
    if (in_rows(line, s)) {
        const span rows = row_span(line, 0), run = longest_run(line, TOKEN_LETTER);
        return next_row(line, next_row(line, 0)) < line->count || run.count < rows.count ? rows : run;
    }
    const token *t = line->tokens;
    cells = likely_cells(line, cells);
    while (s.count && t[s.first].kind >= TOKEN_EMPTY && (s.count > cells || t[s.first].kind >= TOKEN_WORD))
        s.first++, s.count--;
    for (const token *last; s.count && (last = &t[s.first + s.count - 1]); s.count--)
        if (last->kind < TOKEN_WORD &&
            (s.count <= cells || (last->kind < TOKEN_EMPTY && last->value <= cells + 1)))
            break;
    return s;
}

/* Whether the numbers beside the rows would be tiles of wider ones, as if a row had lost a tile or a slash.
 */
static bool rows_are_doubtful(const token_line *line, span tiles) {
    const size_t width = next_row(line, tiles.first) - tiles.first, reach = tiles.count + MAX(width, 3);
    size_t beside = 0, fresh = 0;
    for (size_t i = 0; i < line->count; i++) {
        if (i - tiles.first < tiles.count || !is_number(line, i, reach)) continue;
        beside++;
        fresh += line->tokens[i].value >= tiles.count || !line->tokens[i].value;
    }
    return fresh && beside >= (tiles.count == 2 * width ? 1 : width);
}

/* Fails if the line is laid out unlike most, and is valid only by luck. */
static bool check_against_others(const column_votes *votes, const token_line *line, span tiles,
                                 slide_error *error) {
    const unsigned long own = lines_for(votes, line->count, tiles);
    for (const column_layout *l = votes->layouts; l < votes->layouts + votes->count; l++) {
        const bool usual = l->tiles.count == tiles.count && l->lines > own;
        const bool lost_one = usual && l->tokens == line->count + 1 && !in_rows(line, tiles);
        const char *cause = NULL;
        if (lost_one && l->number_before && l->tiles.first == tiles.first + 1 &&
            is_number(line, tiles.first, UINT32_MAX))
            cause = "a tile or the id is missing";
        if (lost_one && l->number_after && l->tiles.first == tiles.first &&
            is_number(line, tiles.first + tiles.count - 1, UINT32_MAX))
            cause = "a tile or a result is missing";
        const size_t extra = l->tiles.first < tiles.first ? l->tiles.first : tiles.first + tiles.count;
        if (usual && l->tokens + 1 == line->count && is_number(line, extra, tiles.count - 1))
            cause = "a tile is one too many";
        /* The start of a larger board that was cut short can look like a smaller one with results. */
        if (l->tiles.count > tiles.count && l->tokens > line->count && l->lines >= own &&
            !in_rows(line, tiles) && tile_like(line) > tiles.count + l->tiles.first)
            cause = "tiles are missing";
        if (cause)
            return fail_input(error, "this line has %zu columns and others have %zu, so %s", line->count,
                              l->tokens, cause);
    }
    return own > 1 || !in_rows(line, tiles) || !rows_are_doubtful(line, tiles) ||
           fail_input(
               error,
               "the rows differ in length; if the numbers beside them are no tiles, name `first_column`");
}

column_choice columns_choose(const column_votes *votes, const token_line *line, size_t cells, span *tiles,
                             slide_error *error) {
    const readings found = valid_readings(line, cells);
    *tiles = found.count ? found.spans[0] : damaged_span(line, cells);
    unsigned long most = found.count ? lines_for(votes, line->count, *tiles) : 0;
    const span *rival = NULL;
    for (const span *other = found.spans + 1; other < found.spans + found.count; other++) {
        const unsigned long lines = lines_for(votes, line->count, *other);
        if (lines == most && other->count == tiles->count) rival = other;
        if (lines > most) *tiles = *other, most = lines, rival = NULL;
    }
    /* A layout that suits more lines of this length holds for this one too, and shows its damage. */
    for (const column_layout *l = votes->layouts; l < votes->layouts + votes->count; l++)
        if (l->tokens == line->count && l->lines > most && (!found.count || l->tiles.count >= tiles->count) &&
            (!found.count || !in_rows(line, *tiles) || l->tiles.count > tiles->count))
            *tiles = l->tiles, most = l->lines, rival = NULL;
    if (!rival)
        return !found.count || check_against_others(votes, line, *tiles, error) ? COLUMNS_CHOSEN
                                                                                : COLUMNS_REFUSED;
    error_set(error, SLIDE_ERROR_INPUT,
              "the tiles could be columns %zu-%zu or %zu-%zu; say which with `first_column`",
              tiles->first + 1, tiles->first + tiles->count, rival->first + 1, rival->first + rival->count);
    return COLUMNS_TIED;
}

/* Whether the spans are two boards: each valid, or about as long with nearly all their tiles in common. */
static bool are_two_boards(const token_line *line, span left, span right) {
    if (left.count < 4 || right.count < 4) return false;
    if (is_board(line, left) && is_board(line, right)) return true;
    const token *t = line->tokens;
    const size_t shorter = MIN(left.count, right.count), within = count_repeats(t + left.first, left.count) +
                                                                  count_repeats(t + right.first, right.count);
    const size_t shared = count_repeats(t + left.first, right.first + right.count - left.first) - within;
    return MAX(left.count, right.count) <= shorter + 2 && within <= 2 && shared >= MAX(shorter - 2, 3);
}

static bool is_tile_word(const token *t) {
    return t->kind <= TOKEN_LETTER || (t->kind == TOKEN_SLIP && t->text[1] != '>' && !token_is(t, "to"));
}

/* Boards are parted by words, or by a joint that neither has within it. */
size_t columns_second_board(const token_line *line) {
    const token *t = line->tokens;
    if (line->count < 8 || count_repeats(t, line->count) < 3) return 0;
    for (size_t end = 4; end + 4 <= line->count; end++) {
        size_t start = end;
        while (start < line->count && !is_tile_word(t + start)) start++;
        if (!is_tile_word(t + end - 1) || start == line->count) continue;
        for (unsigned joint = start > end ? 0 : 1; joint <= JOINT_ROW; joint = MAX(2 * joint, 1)) {
            if (joint && !(t[start].joint & joint)) continue;
            size_t first = end - 1, last = start + 1;
            while (first && !(t[first].joint & joint) && is_tile_word(t + first - 1)) first--;
            while (last < line->count && !(t[last].joint & joint) && is_tile_word(t + last)) last++;
            if (are_two_boards(line, span_trimmed(t, (span){first, end - first}),
                               span_trimmed(t, (span){start, last - start})))
                return end;
        }
    }
    return 0;
}
