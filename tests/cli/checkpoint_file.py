"""Reads and alters checkpoints by docs/formats.md alone."""

import struct
from dataclasses import dataclass

from forgery import xxh3

HEADER = 33
PROOF, BEAM, COUNT, OPENING = range(4)


@dataclass
class Record:
    finished: int  # the offset of that flag
    lower_bound: int  # its offset; the counts of nodes follow it
    kind: int  # of the open pass: PROOF, BEAM, COUNT or OPENING
    reversed: bool
    subtrees_done: int
    counted: int  # solutions in those
    iterations: range  # the offsets of their counts of nodes


def records(data):
    def number(code):
        nonlocal at
        at += struct.calcsize(code)
        return struct.unpack_from("<" + code, data, at - struct.calcsize(code))[0]

    def solutions():
        count = number("Q")
        number(f"{number('Q') * number('I')}s")
        return count

    at = HEADER
    while at < len(data) - 8:
        cells = data[at] * data[at + 1]
        finished = at + 3 + (2 + data[at + 2 + 2 * cells]) * cells
        lower_bound = finished + 4 + struct.unpack_from("<H", data, finished + 2)[0] + 4
        at = lower_bound + 4 + 64 + 1 + 4
        number(f"{number('I')}s")
        solutions()
        at += 2
        kind, reversed, _, _, count = map(number, "BBIBI")
        done = int.from_bytes(number(f"{(count + 7) // 8}s"), "little").bit_count()
        counted = solutions()
        at += 2
        solutions()
        iterations = number("I")
        start, at = at, at + 12 * iterations
        yield Record(finished, lower_bound, kind, bool(reversed), done, counted, range(start + 4, at, 12))


def saved_nodes(data):
    return sum(struct.unpack_from("<Q", data, record.lower_bound + 4)[0] for record in records(data or b""))


def with_proofs_undone(data):
    """Each board keeps its solution, and loses its lower bound and its nodes."""
    data = bytearray(data)
    for record in list(records(data)):
        data[record.finished] = 0
        data[record.lower_bound : record.lower_bound + 68] = bytes(68)
        for nodes in record.iterations:
            data[nodes : nodes + 8] = bytes(8)
    struct.pack_into("<Q", data, len(data) - 8, xxh3(bytes(data), len(data) - 8, 0))
    return bytes(data)


def in_slices(case, *words):
    """Runs one board afresh until it is solved. Returns the result, and the record that each earlier run left."""
    saved, passes = case.folder / "run.ckpt", []
    saved.unlink(missing_ok=True)
    while (result := case.solve(*words, "--checkpoint", saved.name, code=None)[0])["status"] != "solved":
        passes.append(next(records(saved.read_bytes())))
        case.assertLess(len(passes), 200)
    return result, passes
