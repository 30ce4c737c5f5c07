/* Parallel loops, on a team of OpenMP threads that is safe in any host program. */
#include "base/team.h"

#include "base/text.h"
#include "base/threads.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_PARALLEL_LOOP = 8, LEAST_STACK_BYTES = 256 << 10 };

typedef struct team_leader {
    pthread_t thread;
    unsigned threads;
    mutex lock; /* over the rest */
    pthread_cond_t changed;
    bool dismissed;
    loop_body *body; /* NULL between loops */
    const void *context;
    size_t count;
    uint64_t sum;
} team_leader;

/* The stack that OpenMP gives its threads, or 0 for the system's default. */
static size_t openmp_stack_bytes(void) {
    static const char units[] = "bkmg";
    const char *text = getenv("OMP_STACKSIZE") ? getenv("OMP_STACKSIZE") : getenv("GOMP_STACKSIZE");
    char *end = NULL;
    const size_t number = text ? strtoull(text, &end, 10) : 0;
    if (!number) return 0;
    end += strspn(end, " ");
    const char *unit = strchr(units, *end ? ascii_lower(*end) : 'k');
    return unit ? number << 10 * (unit - units) : 0;
}

static void *pass_gate(void *gate) {
    mutex_lock(gate);
    mutex_unlock(gate);
    return NULL;
}

/* How many of `wanted` threads, this one included, OpenMP could make and run loops on. */
static unsigned possible_threads(unsigned wanted) {
    const size_t stack = openmp_stack_bytes();
    if (stack && stack < LEAST_STACK_BYTES) return 1;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (stack) pthread_attr_setstacksize(&attributes, stack);
    mutex gate;
    mutex_init(&gate);
    mutex_lock(&gate);
    /* One is to spare, for what OpenMP allocates besides. */
    pthread_t trials[SLIDE_MAX_THREADS];
    unsigned made = 0;
    while (made < wanted && pthread_create(&trials[made], &attributes, pass_gate, &gate) == 0) made++;
    mutex_unlock(&gate);
    for (unsigned i = 0; i < made; i++) pthread_join(trials[i], NULL);
    mutex_destroy(&gate);
    pthread_attr_destroy(&attributes);
    return made ? made : 1;
}

static uint64_t run_loop(unsigned threads, size_t count, loop_body *body, const void *context) {
    uint64_t sum = 0;
#pragma omp parallel for num_threads(threads) proc_bind(spread) schedule(dynamic, 1 + count / threads / 256) reduction(+ : sum)
    for (size_t index = 0; index < count; index++) sum += body(context, index);
    return sum;
}

static void lead(void *context) {
    team_leader *leader = context;
    const unsigned threads = possible_threads(leader->threads);
    omp_set_dynamic(false);
    omp_set_max_active_levels(1);
    mutex_lock(&leader->lock);
    while (!leader->dismissed) {
        if (!leader->body) {
            condition_wait(&leader->changed, &leader->lock);
            continue;
        }
        leader->sum = run_loop(threads, leader->count, leader->body, leader->context);
        leader->body = NULL;
        pthread_cond_signal(&leader->changed);
    }
    mutex_unlock(&leader->lock);
}

static void free_leader(team *t) {
    mutex_destroy(&t->leader->lock);
    pthread_cond_destroy(&t->leader->changed);
    free(t->leader);
    t->leader = NULL;
}

static bool has_leader(team *t) {
    if (t->leader || !(t->leader = calloc(1, sizeof *t->leader))) return t->leader;
    t->leader->threads = t->threads;
    mutex_init(&t->leader->lock);
    condition_init(&t->leader->changed);
    if (!thread_start(&t->leader->thread, lead, t->leader)) free_leader(t);
    return t->leader;
}

uint64_t team_loop(team *t, size_t count, loop_body *body, const void *context) {
    uint64_t sum = 0;
    if (!t || t->threads < 2 || count < SHORTEST_PARALLEL_LOOP || !has_leader(t)) {
        for (size_t index = 0; index < count; index++) sum += body(context, index);
        return sum;
    }
    team_leader *leader = t->leader;
    mutex_lock(&leader->lock);
    leader->body = body;
    leader->context = context;
    leader->count = count;
    pthread_cond_signal(&leader->changed);
    while (leader->body) condition_wait(&leader->changed, &leader->lock);
    sum = leader->sum;
    mutex_unlock(&leader->lock);
    return sum;
}

void team_dismiss(team *t) {
    if (!t->leader) return;
    mutex_lock(&t->leader->lock);
    t->leader->dismissed = true;
    pthread_cond_signal(&t->leader->changed);
    mutex_unlock(&t->leader->lock);
    pthread_join(t->leader->thread, NULL);
    free_leader(t);
}
