/* Reading from a pipe without being kept waiting. */
#include "base/stream.h"

#include "base/platform.h"

#include <poll.h>
#include <sys/stat.h>

bool stream_may_stall(FILE *stream) {
    struct stat status;
    return fileno(stream) >= 0 && fstat(fileno(stream), &status) == 0 && !S_ISREG(status.st_mode);
}

bool stream_ready(FILE *stream, double seconds) {
    return platform_buffered_bytes(stream) ||
           poll(&(struct pollfd){.fd = fileno(stream), .events = POLLIN}, 1, (int)(1000 * seconds)) > 0;
}
