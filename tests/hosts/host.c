/* A program that uses libslide in awkward surroundings: host plain|region|fork
 *
 * Each solve builds a table and searches with 4 threads. It prints the length, how many threads it saw at
 * work on each, and on how many cores those together were allowed. */
#include <slide/slide.h>

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, MOST_NAPS = 300, BUILDING = 0, SEARCHING = 1 };

typedef struct {
    pthread_mutex_t lock;
    pid_t threads[64];
    unsigned count, naps;
    cpu_set_t cores;
} census;

static bool note_thread(void *context) {
    census *c = context;
    cpu_set_t own;
    sched_getaffinity(0, sizeof own, &own);
    pthread_mutex_lock(&c->lock);
    unsigned i = 0;
    while (i < c->count && c->threads[i] != gettid()) i++;
    if (i == c->count && i < 64 && gettid() != getpid()) {
        c->threads[c->count++] = gettid();
        CPU_OR(&c->cores, &c->cores, &own);
    }
    const bool awaited = c->count < 2 && c->naps++ < MOST_NAPS;
    pthread_mutex_unlock(&c->lock);
    /* On a busy machine the work could otherwise end before the other threads are given a core. */
    if (awaited) usleep(1000);
    return false;
}

static bool solve(const char *groups) {
    census seen[2] = {{.lock = PTHREAD_MUTEX_INITIALIZER}, {.lock = PTHREAD_MUTEX_INITIALIZER}};
    slide_error error;
    slide_board board;
    slide_result result = {0};
    static slide_estimation estimation;
    slide_store *store = slide_store_open(&(slide_store_options){.threads = THREADS}, &error);
    slide_solver *solver =
        store
            ? slide_solver_open(store, &(slide_solver_options){.heuristic = groups, .no_scout = true}, &error)
            : NULL;
    const bool ok =
        solver &&
        slide_board_parse("8 0 3 13/15 4 9 1/7 14 12 2/6 10 5 11", (slide_size){0}, &board, &error) &&
        slide_estimate_with(solver, &board, NULL,
                            &(slide_call_options){.monitor = {&seen[BUILDING], note_thread}}, &estimation,
                            &error) &&
        slide_solve_with(solver, &board, NULL,
                         &(slide_call_options){.monitor = {&seen[SEARCHING], note_thread}}, &result, &error);
    if (ok)
        printf("%u %u %d %u %d\n", result.length, seen[BUILDING].count, CPU_COUNT(&seen[BUILDING].cores),
               seen[SEARCHING].count, CPU_COUNT(&seen[SEARCHING].cores));
    else
        puts(error.message);
    fflush(stdout);
    slide_result_free(&result);
    slide_solver_close(solver);
    slide_store_close(store);
    return ok;
}

int main(int argc, char **argv) {
    const char *way = argc > 1 ? argv[1] : "";
    bool ok = false;
    /* This also gives OpenMP threads for a fork to lose. */
#pragma omp parallel num_threads(2) if (strcmp(way, "plain") != 0)
#pragma omp master
    ok = solve("1-6/");
    if (strcmp(way, "fork") != 0) return !ok;
    if (!fork()) _exit(!solve("2-7/"));
    int status = 1;
    wait(&status);
    return !ok || status;
}
