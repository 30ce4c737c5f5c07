/* ida-mpi: ida with MPI as the link between its ranks. */
#include "base/bytes.h"
#include "base/platform.h"
#include "cli/settings.h"

#include <limits.h>
#include <mpi.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 1000 };

typedef struct outgoing {
    struct outgoing *next;
    MPI_Request request;
    uint8_t bytes[];
} outgoing;

typedef struct {
    outgoing *sending;
    unsigned farewells; /* the empty messages that have come, each its sender's last */
} channel;

static void reap(channel *c) {
    for (outgoing **link = &c->sending, *o; (o = *link);) {
        int sent = 0;
        MPI_Test(&o->request, &sent, MPI_STATUS_IGNORE);
        if (!sent) {
            link = &o->next;
            continue;
        }
        *link = o->next;
        free(o);
    }
}

static bool send_message(void *context, unsigned to, const void *bytes, size_t size) {
    channel *c = context;
    outgoing *o = size <= INT_MAX ? malloc(sizeof *o + size) : NULL;
    if (!o) return false;
    o->next = c->sending;
    c->sending = o;
    return MPI_Isend(memcpy(o->bytes, bytes, size), (int)size, MPI_BYTE, (int)to, 0, MPI_COMM_WORLD,
                     &o->request) == MPI_SUCCESS;
}

static bool receive_message(void *context, slide_message *message) {
    channel *c = context;
    reap(c);
    int arrived = 0, size = 0;
    MPI_Status status;
    /* A probe that finds nothing may only then move the transport on, so one more is worth making. */
    for (int tries = 0; tries < 2 && !arrived; tries++)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    if (!arrived) return false;
    MPI_Get_count(&status, MPI_BYTE, &size);
    *message = (slide_message){(unsigned)status.MPI_SOURCE, malloc((size_t)size + 1), (size_t)size};
    if (!message->bytes) MPI_Abort(MPI_COMM_WORLD, EXIT_BROKEN);
    MPI_Recv(message->bytes, size, MPI_BYTE, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    c->farewells += !size;
    return true;
}

/* The ranks on a host divide among them the cores that the job has there. Returns their number. */
static unsigned share_cores(void) {
    MPI_Comm host;
    int neighbours = 1;
    cpu_mask cores = platform_affinity();
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &neighbours);
    MPI_Allreduce(MPI_IN_PLACE, &cores, sizeof cores, MPI_BYTE, MPI_BOR, host);
    MPI_Comm_free(&host);
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(cores.words); i++) count += bit_count(cores.words[i]);
    const int share = (int)MIN(count, platform_core_quota()) / neighbours;
    if (!getenv("OMP_NUM_THREADS") && share < omp_get_max_threads()) omp_set_num_threads(MAX(share, 1));
    return (unsigned)neighbours;
}

/* MPI must not end with a message on its way. So rank 0 dismisses the others, each answers, and all read on
 * until those messages have come. */
static void part(channel *c, const slide_link *link) {
    bool answered = !link->rank;
    for (unsigned other = 1; !link->rank && other < link->ranks; other++)
        if (!send_message(c, other, "", 0)) MPI_Abort(MPI_COMM_WORLD, EXIT_BROKEN);
    while (c->sending || !answered || c->farewells < (link->rank ? 1 : link->ranks - 1)) {
        slide_message unread;
        if (!answered && c->farewells && !(answered = send_message(c, 0, "", 0)))
            MPI_Abort(MPI_COMM_WORLD, EXIT_BROKEN);
        if (receive_message(c, &unread))
            free(unread.bytes);
        else
            usleep(POLL_MICROSECONDS);
    }
}

int main(int argc, char **argv) {
    int provided = 0, rank = 0, ranks = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (provided < MPI_THREAD_SERIALIZED) {
        fputs("ida-mpi: this MPI does not support threads\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, EXIT_BROKEN);
    }
    const unsigned host_ranks = share_cores();
    channel c = {0};
    const slide_link link = {&c, (unsigned)rank, (unsigned)ranks, send_message, .receive = receive_message};
    const int code = ida_main("ida-mpi", ranks > 1 ? &link : NULL, host_ranks, argc, argv);
    /* Rank 0 would wait for ever for the work that a rank failed with. */
    if (rank && code && !c.farewells) MPI_Abort(MPI_COMM_WORLD, code);
    part(&c, &link);
    MPI_Finalize();
    return terminal_exit(code);
}
