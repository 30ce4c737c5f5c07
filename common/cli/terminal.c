/* What a tool says on standard error, how it hears signals, and how it ends. */
#include "cli/terminal.h"

#include "base/machine.h"
#include "cli/advice.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { LINE_BYTES = 4 * SLIDE_MESSAGE_BYTES, SIGNALS_BEFORE_FORCE = 3 };
static const double LIVE_SECONDS = 0.1, FIRST_PLAIN_SECONDS = 0.5, LAST_PLAIN_SECONDS = 60;

static struct {
    pthread_mutex_t lock;
    const char *tool;
    bool quiet, live, line_shown, output_failed, reader_gone;
    double next_progress, plain_interval;
    _Atomic int code, signals, input;
    slide_store *_Atomic store;
} terminal = {.input = -1};

/* The interrupted read starts again, and finds the end of a file. */
static void end_input(void) {
    const int saved = errno, input = terminal.input;
    if (input >= 0) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), input);
    errno = saved;
}

static void on_signal(int number) {
    (void)number;
    if (atomic_fetch_add(&terminal.signals, 1) + 1 == SIGNALS_BEFORE_FORCE) _exit(EXIT_STOPPED);
    end_input();
}

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    slide_store *store = terminal.store;
    if (store && info->si_code == BUS_ADRERR && slide_store_survive_fault(store, info->si_addr)) return;
    static const char shrank[] = "a table or checkpoint shrank while it was being read\n";
    if (info->si_code == BUS_ADRERR && write(STDERR_FILENO, shrank, sizeof shrank - 1)) _exit(EXIT_BROKEN);
    signal(number, SIG_DFL);
    raise(number);
}

void terminal_set_store(slide_store *store) {
    terminal.store = store;
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, NULL);
}

static bool is_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

void terminal_start(const char *tool_name) {
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&terminal.lock, &recursive);
    terminal.tool = tool_name;
    terminal.live = is_terminal(stderr);
    terminal.plain_interval = FIRST_PLAIN_SECONDS;
    terminal.next_progress = machine_seconds() + LIVE_SECONDS;
    const struct sigaction stop = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGUSR1, &stop, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &stop, NULL); /* but not under nohup */
    /* These become failed writes, after which a checkpoint can still be saved. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void terminal_set_quiet(bool quiet) { terminal.quiet = quiet; }
bool interrupted(void) { return atomic_load_explicit(&terminal.signals, memory_order_relaxed); }
void forget_interruption(void) { terminal.signals = 0; }
void interrupt_reads_of(int descriptor) {
    terminal.input = descriptor;
    if (interrupted()) end_input();
}

bool colour_allowed(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(stream) && !(refusal && *refusal);
}

void exit_with_at_least(exit_code code) {
    for (int old = terminal.code;
         old < (int)code && !atomic_compare_exchange_weak(&terminal.code, &old, (int)code);) {
    }
}

void output_begin(void) {
    pthread_mutex_lock(&terminal.lock);
    if (terminal.line_shown) fputs("\r\033[K", stderr);
    terminal.line_shown = false;
}

/* Messages quote file names and other text of the user's, which must not steer the terminal. */
PRINTF_LIKE(2, 0) static void format_line(char line[LINE_BYTES], const char *format, va_list arguments) {
    char raw[LINE_BYTES + 1];
    vsnprintf(raw, sizeof raw, format, arguments);
    text_copy_clean(line, LINE_BYTES, raw, strlen(raw));
}

#define FORMAT_LINE(line, format)                                                                            \
    char line[LINE_BYTES];                                                                                   \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    format_line(line, format, arguments);                                                                    \
    va_end(arguments)

PRINTF_LIKE(1, 2) static void say(const char *format, ...) {
    FORMAT_LINE(line, format);
    output_begin();
    fprintf(stderr, "%s: %s\n", terminal.tool, line);
    pthread_mutex_unlock(&terminal.lock);
}

static clean_text explained(const slide_error *error) {
    clean_text out = with_flags(error->message);
    append_remedy(out.text, sizeof out.text, error, slide_store_dir(terminal.store));
    return out;
}

bool complain(const slide_error *error) {
    say("%s", explained(error).text);
    exit_with_at_least(error->status == SLIDE_ERROR_INPUT       ? EXIT_USAGE
                       : error->status == SLIDE_ERROR_CANCELLED ? EXIT_STOPPED
                                                                : EXIT_BROKEN);
    return false;
}

bool complain_with(exit_code code, const char *format, ...) {
    FORMAT_LINE(line, format);
    say("%s", line);
    exit_with_at_least(code);
    return false;
}

void inform(const char *format, ...) {
    FORMAT_LINE(line, format);
    if (!terminal.quiet) say("%s", line);
}

void show_progress(const char *format, ...) {
    if (terminal.quiet || pthread_mutex_trylock(&terminal.lock)) return;
    const double now = machine_seconds();
    if (now >= terminal.next_progress) {
        FORMAT_LINE(line, format);
        struct winsize window = {0};
        if (terminal.live) {
            ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
            fprintf(stderr, "\r%.*s\033[K", (window.ws_col ? window.ws_col : 80) - 1, line);
            terminal.line_shown = true;
        } else {
            say("%s", line);
            if (terminal.plain_interval < LAST_PLAIN_SECONDS) terminal.plain_interval *= 1.5;
        }
        terminal.next_progress = now + (terminal.live ? LIVE_SECONDS : terminal.plain_interval);
    }
    pthread_mutex_unlock(&terminal.lock);
}

bool output_end(void) {
    if ((fflush(stdout) || ferror(stdout)) && !terminal.output_failed) {
        terminal.reader_gone = errno == EPIPE;
        slide_error error;
        error_set_errno(&error, "cannot write the output");
        terminal.output_failed = true;
        if (!terminal.reader_gone) complain(&error);
    }
    const bool ok = !terminal.output_failed;
    pthread_mutex_unlock(&terminal.lock);
    return ok;
}

int terminal_finish(void) {
    output_begin();
    output_end();
    return terminal.code;
}

int terminal_exit(int code) {
    if (terminal.reader_gone && code < EXIT_BROKEN) {
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return code;
}

static bool on_cancelled(void *context) {
    (void)context;
    return interrupted();
}

static void on_notice(void *context, const char *text) {
    (void)context;
    inform("%s", with_flags(text).text);
}

static void on_warning(void *context, const slide_error *error) {
    (void)context;
    inform("%s", explained(error).text);
}

static void on_building(void *context, const slide_build_progress *p) {
    (void)context;
    show_progress("%s: level %u, %s of %s entries (%.0f%%)", p->table, p->level,
                  count_text((double)p->reached).text, count_text((double)p->entries).text,
                  100 * (double)p->reached / (double)p->entries);
}

static void on_searching(void *context, const slide_search_progress *p) {
    (void)context;
    if (p->seconds < 1) return;
    char best[32] = "", outlook[128] = "";
    if (p->best) text_append(best, sizeof best, ", best %u", p->best);
    if (p->proof_share >= 0) {
        text_append(outlook, sizeof outlook, "proof %.0f%% done, about %s to its end", 100 * p->proof_share,
                    rough_time_text(p->proof_seconds_left).text);
    } else {
        text_append(outlook, sizeof outlook, "searching %u", p->bound);
        if (p->share >= 0)
            text_append(outlook, sizeof outlook, ": %.0f%% of this bound done", 100 * p->share);
        if (p->seconds_left >= 0)
            text_append(outlook, sizeof outlook, ", %s left in it", seconds_text(p->seconds_left).text);
    }
    show_progress("%.24s: at least %u%s; %s; %s nodes/s", p->id, p->lower_bound, best, outlook,
                  count_text((double)p->generated / p->seconds).text);
}

slide_monitor terminal_monitor(void) {
    return (slide_monitor){NULL, on_cancelled, on_notice, on_building, on_searching, .warning = on_warning};
}
