/* Preloaded into ida-mpi, this counts its messages through MPI's profiling interface, and holds up those to
 * rank 0. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static long unreceived;

int MPI_Isend(const void *bytes, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks,
              MPI_Request *request) {
    if (!to) usleep(200000);
    unreceived++;
    return PMPI_Isend(bytes, count, type, to, tag, ranks, request);
}

int MPI_Recv(void *bytes, int count, MPI_Datatype type, int from, int tag, MPI_Comm ranks,
             MPI_Status *status) {
    unreceived--;
    return PMPI_Recv(bytes, count, type, from, tag, ranks, status);
}

int MPI_Finalize(void) {
    PMPI_Allreduce(MPI_IN_PLACE, &unreceived, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    fprintf(stderr, "unreceived: %ld\n", unreceived);
    return PMPI_Finalize();
}
