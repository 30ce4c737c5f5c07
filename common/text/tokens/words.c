/* The vocabulary of labels and field names. docs/boards.md lists it. */
#include "text/tokens/words.h"

#include "base/text.h"

static const struct {
    unsigned meaning;
    const char *words;
} VOCABULARY[] = {
    {SAYS_START, "start starting initial init begin beginning source from input scramble scrambled shuffled "
                 "current given original"},
    {SAYS_GOAL, "goal goals target targets"},
    {SAYS_END, "final end ending desired finish finished solved destination dest wanted expected required "
               "result solution output objective to"},
    {SAYS_BOARD, "board boards state states tiles puzzle puzzles grid"},
    {SAYS_ID, "id name"},
    {SAYS_SIZE, "size shape dimensions dimension dims dim"},
    {SAYS_WIDTH, "width cols columns ncols"},
    {SAYS_HEIGHT, "height rows nrows"},
    {SAYS_POSITIONS, "positions"},
    {SAYS_EACH, "each"},
    {SAYS_FILLER,
     "configuration config position arrangement layout matrix node pattern order array tile case "
     "the this our your an is of for at enter num number no"}};

static unsigned word_meaning(const char *word, size_t length) {
    if (length == 1) return SAYS_FILLER; /* "Start A" */
    for (size_t i = 0; i < COUNT_OF(VOCABULARY); i++)
        for (const char *known = VOCABULARY[i].words, *end; *known; known = end + (*end == ' ')) {
            size_t same = 0;
            while (same < length && ascii_lower(word[same]) == known[same]) same++;
            for (end = known + same; *end && *end != ' ';) end++;
            if (same == length && end == known + same) return VOCABULARY[i].meaning;
        }
    return SAYS_UNKNOWN;
}

static bool in_word(char c) { return ascii_letter(c) || (unsigned char)c >= 0x80; }

unsigned phrase_meaning(const char *text, size_t length) {
    unsigned meaning = 0;
    for (size_t start = 0, end; start < length; start = end + (end == start)) {
        /* A capital after a small letter starts a word, as in goalState. */
        for (end = start; end < length && in_word(text[end]);)
            if (end++, end < length && text[end - 1] >= 'a' && text[end] >= 'A' && text[end] <= 'Z') break;
        const bool arrow = (text[start] == '>' && start) || ascii_equal(text + start, end - start, "→");
        const unsigned word = arrow ? SAYS_END : end > start ? word_meaning(text + start, end - start) : 0;
        if (word == SAYS_START && meaning & SAYS_GOAL) meaning |= SAYS_GOAL_FIRST;
        meaning |= word;
    }
    return meaning;
}

field_role field_role_of(const char *name, size_t length) {
    if (ascii_equal(name, length, "w")) return FIELD_W;
    if (ascii_equal(name, length, "h")) return FIELD_H;
    const unsigned meaning = phrase_meaning(name, length);
    if (meaning & SAYS_UNKNOWN) return meaning & SAYS_GOAL ? FIELD_LIKELY_GOAL : FIELD_OTHER;
    switch (meaning & ~(unsigned)(SAYS_FILLER | SAYS_BOARD)) {
    case 0: return meaning & SAYS_BOARD ? FIELD_BOARD : FIELD_OTHER;
    case SAYS_START: return FIELD_BOARD;
    case SAYS_ID: return FIELD_ID;
    case SAYS_GOAL: return FIELD_GOAL;
    case SAYS_SIZE: return FIELD_SIZE;
    case SAYS_WIDTH: return FIELD_WIDTH;
    case SAYS_HEIGHT: return FIELD_HEIGHT;
    default: return meaning & (SAYS_GOAL | SAYS_END) ? FIELD_LIKELY_GOAL : FIELD_OTHER;
    }
}
