#!/usr/bin/env python3
"""Checks that includes run one way and in no circle, and that Linux's own calls stay in one file."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# From the bottom up. A file is in the last of these folders that holds it.
LIBRARY = """common/include common/base common/puzzle common/text common/pdb pdbgen solver/lanes solver/heuristic
    solver/search solver/solve solver/batch solver/distributed solver/partition_search""".split()
TOOLS = "common/cli pdbgen/cli solver/cli solver/compare solver/mpi python/native".split()
LAYERS = LIBRARY + TOOLS
INCLUDE_FOLDERS = [Path(name) for name in ("common", "common/include", "solver", "pdbgen")]
LINUX_FILE = Path("common/base/linux.c")
LINUX_ONLY = re.compile(
    r'"/(?:proc|sys)\b|\b(?:mremap|madvise|f?[gs]etxattr|sched_[gs]etaffinity|flock|gettid|prctl|syscall|memfd_create'
    r"|pthread_\w+_np|pthread_\w+_clock(?:wait|lock))\(|\b_IO_\w+|\w+_NP\b"
)


def layer_of(file: Path) -> str:
    return [layer for layer in LAYERS if file.is_relative_to(layer)][-1]


def includes_of(file: Path) -> Iterator[Path]:
    for name in re.findall(r'(?m)^#include ["<](.*)[">]', (ROOT / file).read_text()):
        found = [folder / name for folder in [file.parent, *INCLUDE_FOLDERS] if (ROOT / folder / name).exists()]
        yield from found[:1]


def may_include(layer: str, other: str) -> bool:
    if layer in TOOLS and other in LIBRARY:
        return other in ("common/include", "common/base")
    if other == "pdbgen":  # building tables on demand belongs to solve/
        return layer in ("pdbgen", "solver/solve")
    return LAYERS.index(other) <= LAYERS.index(layer)


def faults() -> Iterator[str]:
    files = [
        path.relative_to(ROOT)
        for top in ("common", "pdbgen", "solver", "python")
        for path in (ROOT / top).rglob("*.[ch]")
    ]
    modules: dict[Path, set[Path]] = {}  # a source file and its header are one
    for file in files:
        module = file.with_suffix("")
        for header in includes_of(file):
            modules.setdefault(module, set()).update({header.with_suffix("")} - {module})
            if not may_include(layer_of(file), layer_of(header)):
                yield f"{file} includes {header}, which its layer may not use"
        if file != LINUX_FILE and (call := LINUX_ONLY.search((ROOT / file).read_text())):
            yield f"{file} uses {call[0]}, which belongs in {LINUX_FILE}"
    try:
        graphlib.TopologicalSorter(modules).prepare()
    except graphlib.CycleError as error:
        yield "a circle of includes: " + " <- ".join(map(str, error.args[1]))


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
