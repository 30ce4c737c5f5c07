/* A batch over several ranks, with threads for ranks, so that the thread sanitizer sees both sides. */
#include "support.h"

#include <pthread.h>

enum { RANKS = 3, MAILBOX = 4096, BOARDS = 12 };

typedef struct {
    slide_message messages[MAILBOX];
    size_t head, tail;
} mailbox;

static mailbox mailboxes[RANKS];
static pthread_mutex_t post = PTHREAD_MUTEX_INITIALIZER;
static _Atomic size_t sent_by[RANKS];

typedef struct {
    slide_link link;
    slide_solver *solver;
    pthread_t thread;
    bool ok;
} rank;

static bool send_message(void *context, unsigned to, const void *bytes, size_t size) {
    const unsigned from = ((const rank *)context)->link.rank;
    mailbox *box = &mailboxes[to];
    pthread_mutex_lock(&post);
    void *copy = box->tail - box->head < MAILBOX ? malloc(size + 1) : NULL;
    if (copy) box->messages[box->tail++ % MAILBOX] = (slide_message){from, memcpy(copy, bytes, size), size};
    pthread_mutex_unlock(&post);
    sent_by[from]++;
    return copy;
}

static bool receive_message(void *context, slide_message *message) {
    mailbox *box = &mailboxes[((const rank *)context)->link.rank];
    pthread_mutex_lock(&post);
    const bool any = box->head < box->tail;
    if (any) *message = box->messages[box->head++ % MAILBOX];
    pthread_mutex_unlock(&post);
    return any;
}

static void *serve(void *context) {
    rank *r = context;
    r->ok = slide_serve(r->solver, &r->link, &(slide_error){0});
    return NULL;
}

typedef struct {
    uint64_t seed;
    size_t given, taken;
    unsigned lengths[BOARDS];
} job_list;

/* The last board is hard enough to be divided into subtrees. */
static bool next_board(void *context, slide_entry *entry) {
    job_list *list = context;
    slide_board goal;
    slide_error unused;
    if (list->given++ == BOARDS || !slide_goal_board(&entry->goal, (slide_size){4, 4}, &goal, &unused))
        return false;
    slide_scramble_walk(&goal, 44, &list->seed, &entry->board);
    return list->given < BOARDS ||
           slide_board_parse("8 0 3 13/15 4 9 1/7 14 12 2/6 10 5 11", goal.size, &entry->board, &unused);
}

static bool take_result(void *context, const slide_entry *entry, const slide_result *result) {
    job_list *list = context;
    list->lengths[list->taken++] = result->optimal ? result->length : 0;
    return true;
}

static void ranks_give_the_same_lengths(void **state) {
    slide_store *store = scratch_store(SLIDE_ISA_AUTO, 2);
    rank ranks[RANKS];
    for (unsigned i = 0; i < RANKS; i++) {
        ranks[i] = (rank){.link = {&ranks[i], i, RANKS, send_message, receive_message},
                          .solver = solver_with(store, (slide_solver_options){.heuristic = "1-3/5-7/9,10,13",
                                                                              .no_scout = true})};
        if (i) assert_int_equal(pthread_create(&ranks[i].thread, NULL, serve, &ranks[i]), 0);
    }
    job_list shared = {0}, alone = {0};
    must(slide_solve_batch, ranks->solver,
         (&(slide_batch){.context = &shared, .next = next_board, .done = take_result, .link = &ranks->link}));
    for (unsigned i = 1; i < RANKS; i++) {
        assert_true(send_message(ranks, i, "", 0));
        pthread_join(ranks[i].thread, NULL);
        assert_true(ranks[i].ok && sent_by[i] > 1);
    }
    slide_solver *solver = solver_with(store, (slide_solver_options){.heuristic = "5-5-5"});
    must(slide_solve_batch, solver,
         (&(slide_batch){.context = &alone, .next = next_board, .done = take_result}));
    assert_memory_equal(shared.lengths, alone.lengths, sizeof alone.lengths);
    assert_int_equal(shared.lengths[BOARDS - 1], 57);
    slide_solver_close(solver);
    for (unsigned i = 0; i < RANKS; i++) slide_solver_close(ranks[i].solver);
    slide_store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ranks_give_the_same_lengths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
