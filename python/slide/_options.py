"""The keywords that the functions share: their types, and checking their values."""

import difflib
import itertools
import logging
import numbers
import operator
import os
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from slide import _native

Size = tuple[int, int]
PathName = str | os.PathLike[str]
Tiles = Sequence[Any] | NDArray[Any]

ALGORITHMS = _native.algorithms()
DIRECTIONS = ("", "auto", "forward", "reverse")
ISAS = ("auto", "portable", "avx2", "avx512", "neon")
METRICS = ("single", "multi")
NOTATIONS = ("blank", "tile", "slidy", "numbers")
STAGES = ("", "row", "column", "fringe")


class CommonOptions(TypedDict, total=False):
    goal: PathName | Tiles | None
    metric: Literal["single", "multi"] | None
    stage: Literal["row", "column", "fringe"] | None
    alike: str | Sequence[Sequence[int]] | None
    dir: PathName | None
    threads: int | None
    memory_limit: float | str | None
    isa: Literal["auto", "portable", "avx2", "avx512", "neon"] | None
    quiet: bool
    verbose: bool


class HeuristicOptions(CommonOptions, total=False):
    heuristic: PathName | Sequence[PathName] | None
    no_build: bool
    no_reflect: bool
    textbook: bool


class SearchOptions(HeuristicOptions, total=False):
    algorithm: Literal["ida", "astar", "bidirectional"] | None
    time_limit: float | None
    node_limit: float | None
    no_scout: bool


class EstimateOptions(HeuristicOptions, total=False):
    size: str | None
    columns: str | None
    pairs: bool


class SolveOptions(SearchOptions, EstimateOptions, total=False):
    direction: Literal["auto", "forward", "reverse"] | None
    no_prune: bool
    fast: bool
    weight: float | None
    all: bool
    count: bool
    next: bool
    max_solutions: int | None
    checkpoint: PathName | None
    checkpoint_every: float | None
    check_lengths: bool
    notation: Literal["blank", "tile", "slidy", "numbers"] | None


class Call(NamedTuple):
    """The limits and the notices of one call."""

    time_limit: float
    node_limit: int
    memory_limit: int
    notify: Callable[[str], None] | None
    verbose: bool
    on_main_thread: bool


@dataclass
class Settings:
    """The options as the library takes them: 0 or nothing for a default, and a choice by its number."""

    size: Size | None = None
    goal: PathName | Tiles | None = None
    metric: int | None = None
    stage: int = 0
    alike: str | None = None
    dir: str = ""
    threads: int = 0
    memory_limit: int = 0
    isa: int = 0
    quiet: bool = False
    verbose: bool = False
    heuristic: str = "auto"
    no_build: bool = False
    no_reflect: bool = False
    textbook: bool = False
    algorithm: int = 0
    time_limit: float = 0
    node_limit: int = 0
    no_scout: bool = False
    columns: tuple[int, int] = (0, 0)
    pairs: bool = False
    direction: int = 0
    no_prune: bool = False
    fast: bool = False
    weight: float = 0
    all: bool = False
    count: bool = False
    next: bool = False
    max_solutions: int = 0
    checkpoint: str = ""
    checkpoint_every: float = 0
    check_lengths: bool = False
    notation: int = 0

    @property
    def call(self) -> Call:
        limits = self.time_limit, self.node_limit, self.memory_limit
        on_main_thread = threading.current_thread() is threading.main_thread()
        return Call(*limits, None if self.quiet else notify, self.verbose, on_main_thread)

    @property
    def rules(self) -> tuple[bytes, str | None]:
        """With the groups of alike tiles as ida prints them."""
        return _native.make_rules(self.metric or 0, self.stage, self.alike)


def notify(lines: str) -> None:
    """At this level a notice shows, as ida's do, unless the program has set up logging otherwise."""
    for line in lines.splitlines():
        logging.getLogger("slide").warning("%s", line)


def refusal(name: str, wanted: str, value: object) -> ValueError:
    return ValueError(f"`{name}` takes {wanted}, not {value!r:.60}")


def real(name: str, value: Any, least: float, most: float) -> float:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not is_number or not least <= value <= most:
        raise refusal(name, f"a number from {least:g} to {most:g}", value)
    return float(value)


def whole(name: str, value: Any, least: float, most: float) -> int:
    real(name, value, least, most)
    if value != int(value):
        raise refusal(name, "a whole number", value)
    return int(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | np.bool_):
        raise refusal(name, "True or False", value)
    return bool(value)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise refusal(name, "a name or a path", value)
    return os.path.expanduser(os.fsdecode(value))


def size(name: str, value: object) -> Size:
    if not isinstance(value, str):
        raise refusal(name, 'the width and the height, as in "4x3"', value)
    return _native.parse_size(value)


def _choice(words: Sequence[str]) -> Callable[[str, object], int]:
    def read(name: str, value: object) -> int:
        if not isinstance(value, str) or not value or value.lower() not in words:
            raise refusal(name, " or ".join(filter(None, words)), value)
        return words.index(value.lower())

    return read


def _heuristic(name: str, value: object) -> str:
    """A semicolon keeps two typed partitions from running together."""
    parts = [path(name, part) for part in (value if isinstance(value, list | tuple) else [value])]
    is_typed = [bool(re.fullmatch(r"[\d, -]+(/[\d, -]+)+", part)) for part in parts]
    joints = ["", *(";" if all(pair) else "," for pair in itertools.pairwise(is_typed))]
    return "".join(map(operator.add, joints, parts))


def groups(name: str, value: Any) -> str:
    try:
        return value if isinstance(value, str) else "/".join(",".join(map(str, group)) for group in value)
    except TypeError:
        raise refusal(name, 'groups of tiles, as in "1-4/5-8" or [[1, 2], [3, 4]]', value) from None


def _columns(name: str, value: object) -> tuple[int, int]:
    if not (found := isinstance(value, str) and re.fullmatch(r"([1-9]\d{0,3})-(\d{1,4})", value)):
        raise refusal(name, 'the first and last column of the tiles, from 1, as in "2-17"', value)
    return int(found[1]), int(found[2])


def _byte_count(name: str, value: object) -> int:
    if found := isinstance(value, str) and re.fullmatch(r"(\d+\.?\d*)(?:([kmgt])(i?))?b?", value.lower()):
        value = float(found[1]) * (1024 if found[3] else 1000) ** " kmgt".index(found[2] or " ")
    return int(real(name, value, 1, 1e18))


_READERS: dict[str, Callable[[str, Any], object]] = {
    "size": size,
    "goal": lambda name, value: value,  # its reading depends on the size
    "metric": _choice(METRICS),
    "stage": _choice(STAGES),
    "alike": groups,
    "dir": path,
    "threads": lambda name, value: whole(name, value, 1, 1024),
    "memory_limit": _byte_count,
    "isa": _choice(ISAS),
    "heuristic": _heuristic,
    "algorithm": _choice(ALGORITHMS),
    "time_limit": lambda name, value: real(name, value, 1e-6, 1e9),
    "node_limit": lambda name, value: whole(name, value, 1, 1e19),
    "columns": _columns,
    "direction": _choice(DIRECTIONS),
    "weight": lambda name, value: real(name, value, 1, 100),
    "max_solutions": lambda name, value: whole(name, value, 1, 1e12),
    "checkpoint": path,
    "checkpoint_every": lambda name, value: real(name, value, 0.01, 1e9),
    "notation": _choice(NOTATIONS),
}

# What ida prints under these options, a result gives when asked.
_IN_THE_RESULT = {
    "format": "as_dict()",
    "show": "path()",
    "show_every": "path()",
    "play": "svg()",
    "svg": "svg()",
    "delay": "svg(delay)",
}


def read_options(given: Mapping[str, object], known: frozenset[str]) -> Settings:
    settings = Settings()
    for name, value in given.items():
        if name in _IN_THE_RESULT:
            raise TypeError(f"there is no option `{name}`; use the {_IN_THE_RESULT[name]} of a result")
        if name not in known:
            meant = "".join(f"; did you mean `{word}`?" for word in difflib.get_close_matches(name, known, 1))
            raise TypeError(f"there is no option `{name}` here{meant}")
        if value is not None:
            setattr(settings, name, _READERS.get(name, flag)(name, value))
    if settings.next and (settings.all or settings.count):
        raise ValueError("`next` cannot go with `all` or `count`")
    if settings.max_solutions and not settings.all:
        raise ValueError("`max_solutions` needs `all`")
    if settings.checkpoint_every and not settings.checkpoint:
        raise ValueError("`checkpoint_every` needs `checkpoint`")
    return settings
