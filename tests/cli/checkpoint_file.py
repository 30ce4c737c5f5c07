"""Reads and alters checkpoints by docs/formats.md alone."""

import struct

from forgery import xxh3

HEADER = 32


def records(data):
    """For each record, the offsets of its finished flag and of its lower bound, which the counts of nodes follow."""
    at = HEADER
    while at < len(data) - 8:
        finished = at + 2 + 2 * data[at] * data[at + 1]
        lower_bound = finished + 4 + struct.unpack_from("<H", data, finished + 2)[0] + 2
        yield finished, lower_bound
        at = lower_bound + 2 + 64
        (length,) = struct.unpack_from("<H", data, at + 1)
        at += 3 + length
        at += 16 + struct.unpack_from("<Q", data, at + 8)[0] * length
        at += 11 + (struct.unpack_from("<I", data, at + 7)[0] + 7) // 8


def saved_nodes(data):
    return sum(struct.unpack_from("<Q", data, lower_bound + 2)[0] for _, lower_bound in records(data or b""))


def with_proofs_undone(data):
    """Each board keeps its solution, and loses its lower bound and its nodes."""
    data = bytearray(data)
    for finished, lower_bound in list(records(data)):
        data[finished] = 0
        data[lower_bound : lower_bound + 66] = bytes(66)
    struct.pack_into("<Q", data, len(data) - 8, xxh3(bytes(data), len(data) - 8, 0))
    return bytes(data)
