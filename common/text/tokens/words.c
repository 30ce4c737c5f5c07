/* The vocabulary of labels and field names. docs/boards.md lists it. */
#include "text/tokens/words.h"

#include "base/text.h"

static const struct {
    unsigned meaning;
    const char *words;
} VOCABULARY[] = {
    {SAYS_START, "start starting initial init begin beginning source src input scramble scrambled shuffled "
                 "current given original"},
    {SAYS_GOAL, "goal target"},
    {SAYS_END, "final end ending desired finish finished solved destination dest dst wanted objective to"},
    {SAYS_OUTCOME, "solution result output expected required"},
    {SAYS_BOARD, "board state tiles puzzle grid"},
    {SAYS_ID, "id name"},
    {SAYS_SIZE, "size shape dimension dim"},
    {SAYS_WIDTH, "width wide cols columns ncols"},
    {SAYS_HEIGHT, "height high tall rows nrows"},
    {SAYS_POSITIONS, "positions"},
    {SAYS_EACH, "each"},
    {SAYS_FILLER,
     "configuration config position arrangement layout matrix node pattern order array tile cell case "
     "meta metadata setting option param parameter the this my our your an is of for at in from "
     "enter num number no"}};

static unsigned listed_meaning(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(VOCABULARY); i++)
        for (const char *known = VOCABULARY[i].words, *end; *known; known = end + (*end == ' ')) {
            size_t same = 0;
            while (same < length && ascii_lower(word[same]) == known[same]) same++;
            for (end = known + same; *end && *end != ' ';) end++;
            if (same == length && end == known + same) return VOCABULARY[i].meaning;
        }
    return 0;
}

static unsigned word_meaning(const char *word, size_t length, bool first) {
    if (length == 1) return SAYS_FILLER; /* "Start A" */
    if (first && ascii_equal(word, length, "from")) return SAYS_START;
    unsigned meaning = listed_meaning(word, length);
    if (!meaning && ascii_lower(word[length - 1]) == 's' && (meaning = listed_meaning(word, length - 1)))
        meaning |= SAYS_PLURAL;
    return meaning ? meaning : SAYS_UNKNOWN;
}

static bool in_word(char c) { return ascii_letter(c) || (unsigned char)c >= 0x80; }

unsigned phrase_meaning(const char *text, size_t length) {
    if (ascii_equal(text, length, "to")) return SAYS_ARROW;
    unsigned meaning = 0;
    for (size_t start = 0, end; start < length; start = end + (end == start)) {
        /* A capital after a small letter starts a word, as in goalState. */
        for (end = start; end < length && in_word(text[end]);)
            if (end++, end < length && text[end - 1] >= 'a' && text[end] >= 'A' && text[end] <= 'Z') break;
        const bool arrow = (text[start] == '>' && start) || ascii_equal(text + start, end - start, "→");
        const unsigned word = arrow         ? SAYS_ARROW
                              : end > start ? word_meaning(text + start, end - start, !meaning)
                                            : 0;
        if (word & SAYS_START && meaning & (SAYS_GOAL | SAYS_END)) meaning |= SAYS_GOAL_FIRST;
        meaning |= word;
    }
    return meaning;
}

/* "length", or that after "optimal" or "solution". */
static bool names_length(const char *name, size_t length) {
    const size_t word = sizeof "length" - 1;
    if (length < word || !ascii_equal(name + length - word, word, "length")) return false;
    for (length -= word; length && !in_word(name[length - 1]);) length--;
    return !length || ascii_equal(name, length, "optimal") || ascii_equal(name, length, "solution");
}

field_role field_role_of(const char *name, size_t length) {
    if (ascii_equal(name, length, "w")) return FIELD_W;
    if (ascii_equal(name, length, "h")) return FIELD_H;
    if (ascii_equal(name, length, "metric")) return FIELD_METRIC;
    if (ascii_equal(name, length, "stage")) return FIELD_STAGE;
    if (ascii_equal(name, length, "alike")) return FIELD_ALIKE;
    if (names_length(name, length)) return FIELD_LENGTH;
    const unsigned meaning = phrase_meaning(name, length);
    if (meaning & SAYS_UNKNOWN) return meaning & SAYS_GOAL ? FIELD_LIKELY_GOAL : FIELD_OTHER;
    switch (meaning & ~(unsigned)SAYS_LITTLE) {
    case 0: return meaning & SAYS_BOARD ? FIELD_BOARD : FIELD_OTHER;
    case SAYS_START: return FIELD_BOARD;
    case SAYS_ID: return FIELD_ID;
    case SAYS_GOAL: return FIELD_GOAL;
    case SAYS_SIZE: return FIELD_SIZE;
    case SAYS_WIDTH: return FIELD_WIDTH;
    case SAYS_HEIGHT: return FIELD_HEIGHT;
    case SAYS_OUTCOME: return FIELD_OUTCOME;
    default: return meaning & SAYS_ANY_GOAL ? FIELD_LIKELY_GOAL : FIELD_OTHER;
    }
}
