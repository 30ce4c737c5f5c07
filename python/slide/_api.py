"""The package's functions."""

import os
import secrets
from collections.abc import Iterable, Sequence
from typing import Literal, SupportsIndex, Unpack

import numpy as np
from numpy.typing import NDArray

from slide import _native, _options, _results
from slide._boards import NO_LENGTH, Boards, Text, many_boards, one_board, read_goal
from slide._options import (
    CommonOptions,
    EstimateOptions,
    PathName,
    SearchOptions,
    Settings,
    SolveOptions,
    Tiles,
    read_options,
)
from slide._results import Result, Results
from slide._solvers import Use, forget_solvers

_UNCOMPRESSED, _HIGHEST_LEVEL = -1, 19


def _solve(boards: Boards, settings: Settings) -> Results:
    if settings.check_lengths and (len(boards.lengths) < len(boards) or NO_LENGTH in boards.lengths):
        raise ValueError('`check_lengths` needs text that gives each length: in a field "length", or after the tiles')
    with Use(settings) as use:
        checkpoint = os.fsencode(settings.checkpoint), settings.checkpoint_every
        records, tails = _native.solve(use.solver(), boards.for_library(), *checkpoint, settings.call)
    results = Results(boards, settings, records, tails)
    if settings.check_lengths:
        _results.check_lengths(results, boards)
    return results


def solve(board: Text | Tiles, **options: Unpack[SolveOptions]) -> Result:
    """Solves one board in the fewest moves: a string, a nested or flat sequence, an array or a file.

    Bad input raises ValueError. An unsolvable board, or a limit, gives a result with that `status`.
    """
    settings = read_options(options, SolveOptions.__optional_keys__)
    return _solve(one_board(board, settings), settings)[0]


def solve_many(boards: Text | Iterable[PathName | Tiles] | Tiles, **options: Unpack[SolveOptions]) -> Results:
    """Solves boards side by side: an array of (n, height, width) or (n, cells), a list of boards, text or a file.

    A board that is not valid raises ValueError before any is solved.
    """
    settings = read_options(options, SolveOptions.__optional_keys__)
    return _solve(many_boards(boards, settings), settings)


def estimate(
    boards: Text | Iterable[PathName | Tiles] | Tiles, **options: Unpack[EstimateOptions]
) -> NDArray[np.int64]:
    """The heuristic's value for each board. Tables have none for an unsolvable board, which raises ValueError."""
    settings = read_options(options, EstimateOptions.__optional_keys__)
    packed = many_boards(boards, settings).for_library()
    with Use(settings) as use:
        return np.frombuffer(_native.estimate(use.solver(), packed, settings.call), np.uint32).astype(np.int64)


def scramble(
    size: str | None = None,
    n: SupportsIndex = 1,
    *,
    seed: SupportsIndex | None = None,
    walk: SupportsIndex | None = None,
    length: SupportsIndex | None = None,
    **options: Unpack[SearchOptions],
) -> NDArray[np.int64]:
    """Random solvable boards, as an array of (n, height, width). The size is the goal's, or else 4x4.

    They are uniform, or `walk` random moves from the goal, or have optimal solutions of that `length`, which takes a
    search. A seed gives the boards that `ida scramble` does.
    """
    if walk is not None and length is not None:
        raise ValueError("`length` cannot go with `walk`")
    settings = read_options(options, SearchOptions.__optional_keys__)
    if length is None and (unused := options.keys() - CommonOptions.__optional_keys__):
        raise ValueError(f"`{min(unused)}` counts only with `length`")
    goal, known_size = read_goal(settings, None if size is None else _options.size("size", size))
    width, height = known_size or (4, 4)
    count = _options.whole("n", n, 0, 1e12)
    state = secrets.randbits(63) if seed is None else _options.whole("seed", seed, 0, 1e19)
    moves = -1 if walk is None else _options.whole("walk", walk, 0, 1e7)
    moves = moves if length is None else _options.whole("length", length, 0, 1e4)
    with Use(settings) as use:
        solver = None if length is None else use.solver()
        tiles = _native.scramble(solver, (width, height), goal, settings.rules[0], count, state, moves, settings.call)
    return np.frombuffer(tiles, np.uint8).astype(np.int64).reshape(count, height, width)


def build(
    partition: PathName | Sequence[Sequence[int]] = "default",
    *,
    size: str | None = None,
    name: str | None = None,
    compress: int | Literal["none"] | None = None,
    force: bool = False,
    **options: Unpack[CommonOptions],
) -> str:
    """Builds and keeps a partition's tables, as `pdbgen` does, and returns its name for `heuristic`.

    "auto" builds every table that the heuristic auto may use for the size, the goal and the rules.
    """
    settings = read_options(options, CommonOptions.__optional_keys__)
    spec = (_options.path if isinstance(partition, str | os.PathLike) else _options.groups)("partition", partition)
    goal, known_size = read_goal(settings, None if size is None else _options.size("size", size))
    if not spec:
        raise ValueError("the partition has no group")
    if is_auto := spec.lower() == "auto":
        if name is not None or not known_size:
            raise ValueError('"auto" takes a `size`, and no `name`')
    elif settings.stage or settings.alike is not None:
        raise ValueError('`stage` and `alike` choose their own colourings; build "auto" for them')
    if compress is None:
        compress = "none" if is_auto else 1
    level = _UNCOMPRESSED if compress == "none" else _options.whole("compress", compress, 1, _HIGHEST_LEVEL)
    request = b"" if is_auto else os.fsencode(spec), known_size, goal, settings.rules[0], name, level
    try:
        with Use(settings) as use:
            return _native.build(use.store, *request, _options.flag("force", force), settings.call)
    finally:
        forget_solvers()
