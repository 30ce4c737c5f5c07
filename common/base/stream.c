/* Reading from a pipe without being kept waiting. */
#include "base/stream.h"

#include <poll.h>
#include <sys/stat.h>

bool stream_may_stall(FILE *stream) {
    struct stat status;
    return fileno(stream) >= 0 && fstat(fileno(stream), &status) == 0 && !S_ISREG(status.st_mode);
}

size_t stream_buffered(FILE *stream) { return (size_t)(stream->_IO_read_end - stream->_IO_read_ptr); }

bool stream_ready(FILE *stream, double seconds) {
    return stream_buffered(stream) ||
           poll(&(struct pollfd){.fd = fileno(stream), .events = POLLIN}, 1, (int)(1000 * seconds)) > 0;
}
