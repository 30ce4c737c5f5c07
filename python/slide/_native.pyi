"""The extension. python/native/native.h says how it holds boards, goals and rules."""

from collections.abc import Callable
from typing import NewType

_Store = NewType("_Store", object)
_Solver = NewType("_Solver", object)
_Size = tuple[int, int]
_Call = tuple[float, int, int, Callable[[str], None] | None, bool, bool]
_Packed = tuple[bytes, int, bytes, bytes]

VERSION: str

class StoredError(OSError): ...

def parse_size(text: str, /) -> _Size: ...
def parse_goal(text: str, size: _Size | None, /) -> tuple[bytes, _Size | None]: ...
def make_rules(metric: int, stage: int, alike: str | None, /) -> tuple[bytes, str | None]: ...
def goal_tiles(goal: bytes, rules: bytes, size: _Size, /) -> str: ...
def read_boards(
    text: bytes, name: bytes, options: tuple[_Size | None, bytes | None, tuple[int, int], bool, bool, bool, bool], /
) -> tuple[list[tuple[str, bytes, bytes, int]], str]:
    """Each board's id, itself, its goal and its length or -1; and the reader's notices."""

def format_moves(board: bytes, steps: bytes, notation: int, /) -> str: ...
def diagnose(board: bytes, goal: bytes, rules: bytes, /) -> tuple[str | None, str, int, list[int]]: ...
def film(board: bytes, goal: bytes, rules: bytes, steps: bytes, optimal: bool, delay: float, /) -> str: ...
def open_store(dir: bytes, threads: int, isa: int, /) -> _Store: ...
def store_dir(store: _Store, /) -> str: ...
def build(
    store: _Store,
    spec: bytes,
    size: _Size | None,
    goal: bytes,
    rules: bytes,
    name: str | None,
    compression: int,
    force: bool,
    call: _Call,
    /,
) -> str: ...
def algorithms() -> tuple[str, ...]: ...
def open_solver(
    store: _Store, options: tuple[bytes, int, int, int, int, float, bool, bool, bool, bool, bool, bool, bytes], /
) -> _Solver: ...
def solve(solver: _Solver, boards: _Packed, checkpoint: bytes, every: float, call: _Call, /) -> tuple[bytes, bytes]:
    """The results' records, and their tails."""

def estimate(solver: _Solver, boards: _Packed, call: _Call, /) -> bytes: ...
def scramble(
    solver: _Solver | None, size: _Size, goal: bytes, rules: bytes, count: int, seed: int, moves: int, call: _Call, /
) -> bytes:
    """With a solver, `moves` is the optimal length. Without, it is that of a walk, or -1 for uniform boards."""
