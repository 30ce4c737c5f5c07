"""The stores and solvers that stay open between calls, so that only the first call pays for its tables."""

from __future__ import annotations

import functools
import os
from types import TracebackType

from slide import _native
from slide._options import Settings

_COUNT, _ALL, _NEXT = 1, 2, 3

_calls: set[Use] = set()  # those that are running
_abandoned: list[object] = []


@functools.lru_cache(16)
def _default_dir(*environment: str | None) -> str:
    """The library decides it; the variables that it reads are only the key of this cache."""
    return _native.store_dir(_native.open_store(b"", 1, 0))


@functools.lru_cache(4)
def _store(folder: str, threads: int, isa: int) -> _native._Store:
    return _native.open_store(os.fsencode(folder), threads, isa)


_solver = functools.lru_cache(32)(lambda store, options, dates: _native.open_solver(store, options))


def _date(file: str) -> int:
    try:
        return os.stat(file).st_mtime_ns
    except OSError:
        return 0


def forget_solvers() -> None:
    _solver.cache_clear()


def close() -> None:
    """Closes the tables that earlier calls have opened. A later call opens them again."""
    forget_solvers()
    _store.cache_clear()


class Use:
    """One call's use of the store that its settings name."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        folder = settings.dir or _default_dir(*map(os.environ.get, ("SLIDE_PDB_DIR", "XDG_CACHE_HOME", "HOME")))
        self._folder = folder if folder.startswith("/") else os.path.join(os.getcwd(), folder)
        self.store = _store(self._folder, settings.threads, settings.isa)
        self._solver: _native._Solver | None = None

    def solver(self) -> _native._Solver:
        s = self._settings
        wanted = _ALL if s.all else _COUNT if s.count else _NEXT if s.next else 0
        flags = s.no_build, s.no_reflect, s.no_prune, s.no_scout, s.textbook, s.fast
        options = (
            os.fsencode(s.heuristic),
            s.algorithm,
            s.direction,
            wanted,
            s.max_solutions,
            s.weight,
            *flags,
            s.rules[0],
        )
        # A name stands for a file or a kept partition, and either may have changed since.
        dates = tuple(map(_date, (self._folder, *s.heuristic.replace(", ", ",").split(","))))
        self._solver = _solver(self.store, options, dates)
        return self._solver

    def __enter__(self) -> Use:
        _calls.add(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        _calls.discard(self)
        if isinstance(error, _native.StoredError):  # a store whose table has changed stays unusable
            close()
            if self._settings.dir and "slide.build(" in (message := str(error)):
                error.args = (f"{message.removesuffix(')')}, dir={self._settings.dir!r})",)


def _after_fork() -> None:
    """The child has none of the threads that were inside a call, so what they held may stay locked."""
    if _calls:
        _abandoned.extend(_calls)
        _calls.clear()
        close()


os.register_at_fork(after_in_child=_after_fork)
