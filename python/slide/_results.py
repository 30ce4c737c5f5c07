"""Results, with the fields of ida's JSON: one board's as attributes, and many boards' as arrays."""

import dataclasses
import functools
import struct
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from slide import _native
from slide._boards import Boards
from slide._options import ALGORITHMS, METRICS, NOTATIONS, Settings, Size, real

Status = Literal["solved", "unsolvable", "limit"]
_STATUSES: tuple[Status, ...] = ("solved", "unsolvable", "limit")
_UNSOLVABLE = 1
_LIMITS = (None, "time", "nodes", "memory", "signal", "out-of-reach")
_REVERSE = 3
_NO_STEP = b"\xff"


class _Record(NamedTuple):
    """result_record in python/native/solve.c."""

    tail: int
    generated: int
    expanded: int
    stored: int
    solution_count: int
    listed: int
    seconds: float
    length: int
    lower_bound: int
    h0: int
    steps: int
    stride: int
    iteration_count: int
    outcome: int
    limit: int
    algorithm: int
    direction: int
    optimal: bool
    has_moves: bool
    name_bytes: int
    unused: int


_CODES = "QQQQQQdIIIIIIBBBB??BB"
_RECORD = struct.Struct("=" + _CODES)
_RECORDS = np.dtype(list(zip(_Record._fields, _CODES, strict=True)))


class Iteration(TypedDict):
    """One of IDA*'s, and the nodes that it generated."""

    bound: int
    nodes: int


class _Solution(NamedTuple):
    """In the library's terms."""

    board: bytes
    goal: bytes
    rules: bytes
    steps: bytes


@dataclasses.dataclass(slots=True, repr=False)
class Result:
    """One board's. A field that ida would leave out is None."""

    id: str
    size: str
    board: list[int]
    goal: list[int | Literal["?"]]
    status: Status
    notation: str
    metric: str
    alike: str | None
    optimal: bool = False
    generated: int = 0
    expanded: int = 0
    seconds: float = 0
    length: int | None = None
    moves: str | None = None
    lower_bound: int | None = None
    algorithm: str | None = None
    heuristic: str | None = None
    direction: str | None = None
    h0: int | None = None
    iterations: list[Iteration] = dataclasses.field(default_factory=list)
    count: int | None = None
    solutions: list[str] | None = None
    next: list[str] | None = None
    stored: int | None = None
    limit: str | None = None
    hint: str | None = None
    reason: str | None = None
    inversions: int | None = None
    swap: list[int] | None = None
    _solution: _Solution | None = None

    def __repr__(self) -> str:
        names = ("reason",) if self.reason else ("length", "optimal", "moves", "lower_bound", "heuristic", "generated")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in ('status', *names))}, ...)"

    def as_dict(self) -> dict[str, Any]:
        """The fields by name, ready for `json` or a data frame."""
        return {name: getattr(self, name) for name in _FIELDS}

    def _solved(self) -> _Solution:
        if not self._solution:
            raise ValueError(f"board {self.id} has no solution")
        return self._solution

    def path(self) -> NDArray[np.int64]:
        """The start and the board after each move, as an array of (length + 1, height, width)."""
        board, _, _, steps = self._solved()
        width, height, *tiles = board
        boards, blank = [tiles.copy()], tiles.index(0)
        for index, step in enumerate(steps):
            cell = blank + (-width, -1, 1, width)[step]
            tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
            if self.metric == "single" or steps[index + 1 : index + 2] != bytes([step]):
                boards.append(tiles.copy())
        return np.array(boards, np.int64).reshape(-1, height, width)

    def svg(self, delay: float | None = None) -> str:
        """The moves as an animated picture, with `delay` seconds for each."""
        return _native.film(*self._solved(), self.optimal, 0 if delay is None else real("delay", delay, 0.001, 60))


_FIELDS = [field.name for field in dataclasses.fields(Result) if not field.name.startswith("_")]


@functools.lru_cache(64)
def _goal_tiles(goal: bytes, rules: bytes, size: Size) -> tuple[int | Literal["?"], ...]:
    words = _native.goal_tiles(goal, rules, size).replace("/", " ").split()
    return tuple("?" if word == "?" else int(word) for word in words)


def _first_move(steps: bytes, multi: bool) -> bytes:
    return steps[: len(steps) - len(steps.lstrip(steps[:1])) if multi else 1]


def _objects(values: Sequence[object]) -> NDArray[np.object_]:
    return np.fromiter(values, object, len(values))


class Results:
    """Many boards', in their order: an array for each field, and a `Result` for each index.

    In an array of numbers, -1 stands for None.
    """

    id: NDArray[np.object_]
    size: NDArray[np.object_]
    board: NDArray[Any]
    """(n, cells) if the boards have one size, and otherwise lists. So is `goal`, if it has no "?"."""
    goal: NDArray[Any]
    status: NDArray[np.str_]
    notation: NDArray[np.object_]
    metric: NDArray[np.object_]
    alike: NDArray[np.object_]
    optimal: NDArray[np.bool_]
    generated: NDArray[np.int64]
    expanded: NDArray[np.int64]
    seconds: NDArray[np.float64]
    length: NDArray[np.int64]
    moves: NDArray[np.object_]
    lower_bound: NDArray[np.int64]
    algorithm: NDArray[np.object_]
    heuristic: NDArray[np.object_]
    direction: NDArray[np.object_]
    h0: NDArray[np.int64]
    iterations: NDArray[np.object_]
    count: NDArray[np.int64]
    solutions: NDArray[np.object_]
    next: NDArray[np.object_]
    stored: NDArray[np.int64]
    limit: NDArray[np.object_]
    hint: NDArray[np.object_]
    reason: NDArray[np.object_]
    inversions: NDArray[np.int64]
    swap: NDArray[np.object_]

    def __init__(self, boards: Boards, settings: Settings, records: bytes, tails: bytes) -> None:
        self._boards = boards
        self._settings = settings
        self._rules, self._alike = settings.rules
        self._records = records
        self._tails = tails

    def __len__(self) -> int:
        return len(self._boards)

    def __repr__(self) -> str:
        return f"<Results of {len(self)} boards: length={np.array2string(self.length, threshold=10)}>"

    def __iter__(self) -> Iterator[Result]:
        return map(self._result, range(len(self)))

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Result: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> list[Result]: ...
    def __getitem__(self, index: int | np.integer[Any] | slice | NDArray[Any]) -> Result | list[Result]:
        if isinstance(index, int | np.integer):
            return self._result(range(len(self))[index])
        return list(map(self._result, np.arange(len(self))[index].tolist()))

    def as_dict(self) -> dict[str, NDArray[Any]]:
        """Each field as an array of one dimension, ready for a data frame."""
        arrays = {name: getattr(self, name) for name in _FIELDS}
        return {name: array if array.ndim == 1 else _objects(array.tolist()) for name, array in arrays.items()}

    def _result(self, index: int) -> Result:
        s, r = self._settings, _Record._make(_RECORD.unpack_from(self._records, index * _RECORD.size))
        board, goal = self._boards.board(index), self._boards.goals[self._boards.goal_numbers[index]]
        width, height, *tiles = board
        result = Result(
            self._boards.id(index),
            f"{width}x{height}",
            tiles,
            list(_goal_tiles(goal, self._rules, (width, height))),
            _STATUSES[r.outcome],
            NOTATIONS[s.notation],
            METRICS[s.metric or 0],
            self._alike,
            r.optimal,
            r.generated,
            r.expanded,
            r.seconds,
        )
        if r.outcome == _UNSOLVABLE:
            result.hint, result.reason, result.inversions, result.swap = _native.diagnose(board, goal, self._rules)
        else:
            self._add_search(result, r, board, goal)
        if (s.all or s.count) and (r.solution_count or r.outcome == _UNSOLVABLE):
            result.count = r.solution_count
        if s.all:
            result.solutions = [_native.format_moves(board, steps, s.notation) for steps in self._listed(r)]
        if s.next and not r.limit:
            firsts = (_first_move(steps, bool(s.metric)) for steps in self._listed(r))
            result.next = [_native.format_moves(board, steps, s.notation) for steps in firsts]
        return result

    def _add_search(self, result: Result, r: _Record, board: bytes, goal: bytes) -> None:
        steps = r.tail + r.name_bytes
        result.heuristic = self._tails[r.tail : steps].decode(errors="replace")
        result.algorithm = ALGORITHMS[r.algorithm]
        result.direction = "reverse" if r.direction == _REVERSE else "forward"
        result.lower_bound, result.h0 = r.lower_bound, r.h0
        result.stored, result.limit = r.stored or None, _LIMITS[r.limit]
        pairs = struct.unpack_from(f"={2 * r.iteration_count}Q", self._tails, steps + r.steps + r.listed * r.stride)
        result.iterations = [{"bound": pairs[i], "nodes": pairs[i + 1]} for i in range(0, len(pairs), 2)]
        if r.has_moves:
            result._solution = _Solution(board, goal, self._rules, self._tails[steps : steps + r.steps])
            result.length = r.length
            result.moves = _native.format_moves(board, result._solution.steps, self._settings.notation)

    def _listed(self, r: _Record) -> Iterator[bytes]:
        first = r.tail + r.name_bytes + r.steps
        for index in range(r.listed):
            yield self._tails[first + index * r.stride : first + (index + 1) * r.stride].rstrip(_NO_STEP)

    def _moves(self, r: NDArray[np.void]) -> Iterator[str | None]:
        spans = zip((r["tail"] + r["name_bytes"]).tolist(), r["steps"].tolist(), r["has_moves"].tolist(), strict=True)
        for index, (start, steps, has_moves) in enumerate(spans):
            moves = self._tails[start : start + steps]
            yield _native.format_moves(self._boards.board(index), moves, self._settings.notation) if has_moves else None

    def _field(self, name: str) -> NDArray[Any]:
        """The fields that most programs want come straight from the records."""
        r = np.frombuffer(self._records, _RECORDS)
        if name in ("optimal", "seconds"):
            return r[name].copy()
        if name in ("generated", "expanded"):
            return r[name].astype(np.int64)
        if name in ("length", "lower_bound", "h0"):
            present = r["has_moves"] if name == "length" else r["outcome"] != _UNSOLVABLE
            return np.where(present, r[name].astype(np.int64), -1)
        if name == "status":
            return np.array([_STATUSES[outcome] for outcome in r["outcome"].tolist()], np.str_)
        if name == "moves":
            return _objects(list(self._moves(r)))
        return _array(name, [getattr(result, name) for result in self._all])

    @functools.cached_property
    def _all(self) -> list[Result]:
        return list(self)

    if not TYPE_CHECKING:  # which would then let any name pass

        def __getattr__(self, name: str) -> NDArray[Any]:
            if name not in _FIELDS:
                raise AttributeError(f"results have no field {name!r}")
            return self.__dict__.setdefault(name, self._field(name))

        def __dir__(self) -> list[str]:
            return sorted({*super().__dir__(), *_FIELDS})


def _array(name: str, values: list[Any]) -> NDArray[Any]:
    if name in ("count", "stored", "inversions"):
        return np.array([-1 if value is None else value for value in values], np.int64)
    if name in ("board", "goal") and len(set(map(len, values))) == 1 and not any("?" in tiles for tiles in values):
        return np.array(values, np.int64)
    return _objects(values)


class LengthError(ValueError):
    """Under `check_lengths`, a length differs from the input's. `results` has those of all the boards."""

    results: Results


def check_lengths(results: Results, boards: Boards) -> None:
    given = np.array(boards.lengths)
    wrong = np.flatnonzero((given < results.lower_bound) | (given > results.length))
    if len(wrong):
        first = results[int(wrong[0])]
        found = (
            "no solution"
            if first.reason
            else first.length
            if first.optimal
            else f"{first.lower_bound} to {first.length}"
        )
        error = LengthError(
            f"{len(wrong)} of {len(results)} lengths differ; for board {first.id} the input gives {given[wrong[0]]}, "
            f"and the search finds {found}"
        )
        error.results = results
        raise error
