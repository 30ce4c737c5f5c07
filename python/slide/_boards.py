"""Boards and goals as users give them, packed for the library. Its reader decides what is valid."""

import dataclasses
import json
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path
from typing import IO, Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from slide import _native
from slide._options import PathName, Settings, Size, notify

NO_LENGTH = -1
_SIZE_BYTES = 2
Text = PathName | bytes | IO[str] | IO[bytes]
_Entry = tuple[str, bytes, bytes, int]


@dataclasses.dataclass
class Boards:
    packed: bytes  # `stride` bytes for each: its width, its height and its tiles
    stride: int
    goals: list[bytes]  # each once
    goal_numbers: NDArray[np.uint32]
    ids: Sequence[str] = ()  # these two only for boards that were text
    lengths: Sequence[int] = ()

    def __len__(self) -> int:
        return len(self.goal_numbers)

    def board(self, index: int) -> bytes:
        start = index * self.stride
        return self.packed[start : start + _SIZE_BYTES + self.packed[start] * self.packed[start + 1]]

    def id(self, index: int) -> str:
        return (self.ids[index] if self.ids else "") or str(index + 1)

    def for_library(self) -> tuple[bytes, int, bytes, bytes]:
        return self.packed, self.stride, b"".join(self.goals), self.goal_numbers.tobytes()


def _is_file_meant(text: PathName) -> bool:
    """As for ida: a file that exists, or any word with an ending such as .txt."""
    if not isinstance(text, str):
        return True
    return "\n" not in text and (os.path.splitext(text)[1][1:].isalpha() or os.path.exists(text))


def _is_text(value: object) -> TypeGuard[Text]:
    return isinstance(value, str | bytes | os.PathLike) or hasattr(value, "read")


def _refusal(value: object) -> ValueError:
    return ValueError(
        f"a board is a string, a sequence of tiles or of rows, or an array, and no {type(value).__name__}"
    )


def _plain(value: object) -> object:
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, Iterable) and not isinstance(value, Set):
        return list(value)
    raise _refusal(value)


def _as_text(tiles: object) -> str:
    if not isinstance(tiles, Iterable) or isinstance(tiles, Mapping):
        raise _refusal(tiles)
    return json.dumps(tiles, default=_plain).replace("NaN", "null")  # an empty cell, and so the blank


def read_goal(settings: Settings, size: Size | None) -> tuple[bytes, Size | None]:
    """With the size, if that or the goal tells it."""
    goal = "last" if settings.goal is None else settings.goal
    if not isinstance(goal, str | os.PathLike):
        return _native.parse_goal(_as_text(goal), size)
    try:
        return _native.parse_goal(goal if isinstance(goal, str) else "", size)
    except ValueError:
        if not _is_file_meant(goal):
            raise
    return _native.parse_goal(Path(goal).read_text(errors="replace"), size)


class _Reader:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._goal = None if settings.goal is None else read_goal(settings, settings.size)[0]

    def text(self, text: bytes, name: str, pairs: bool) -> list[_Entry]:
        s = self._settings
        stated = s.metric is not None, bool(s.stage), s.alike is not None
        entries, notices = _native.read_boards(text, os.fsencode(name), (s.size, self._goal, s.columns, pairs, *stated))
        if notices and not s.quiet:
            notify(notices)
        return entries

    def any_text(self, text: Text, pairs: bool) -> list[_Entry]:
        if isinstance(text, str | os.PathLike) and _is_file_meant(text):
            return self.text(Path(text).expanduser().read_bytes(), os.fsdecode(text), pairs)
        return self.text(os.fsencode(text.read() if hasattr(text, "read") else text), "", pairs)

    def tiles(self, tiles: object) -> list[_Entry]:
        """The key tells the reader that every number is a tile."""
        if self._settings.columns[0]:
            raise ValueError("`columns` is for boards in text, or in the rows of an array")
        return self.text(f'{{"board": {_as_text(tiles)}}}'.encode(), "", False)

    def element(self, board: object, index: int) -> _Entry:
        try:
            return _only(self.any_text(board, False) if _is_text(board) else self.tiles(board))
        except ValueError as error:
            raise ValueError(f"boards[{index}]: {error}") from None


def _only(entries: list[_Entry]) -> _Entry:
    if len(entries) != 1:
        raise ValueError(f"this is {len(entries)} boards, where one should be")
    return entries[0]


def _pack(entries: Sequence[_Entry]) -> Boards:
    ids, boards, goals, lengths = zip(*entries, strict=True) if entries else ((), (), (), ())
    stride = max(map(len, boards), default=_SIZE_BYTES)
    numbers: dict[bytes, int] = {}
    goal_numbers = np.array([numbers.setdefault(goal, len(numbers)) for goal in goals], np.uint32)
    packed = b"".join(board.ljust(stride, b"\0") for board in boards)
    return Boards(packed, stride, list(numbers), goal_numbers, ids, lengths)


def _in_pairs(entries: Sequence[_Entry], settings: Settings) -> list[_Entry]:
    if len(entries) % 2 or settings.goal is not None:
        raise ValueError("`pairs` needs a goal after each board, and cannot go with `goal`")
    return [
        (name, board, _native.parse_goal(_as_text(goal[_SIZE_BYTES:]), (goal[0], goal[1]))[0], length)
        for (name, board, _, length), (_, goal, _, _) in zip(entries[::2], entries[1::2], strict=True)
    ]


def _pack_array(array: NDArray[Any], reader: _Reader) -> Boards:
    """The first board settles the size. Only those that are no permutation need the reader too."""
    _, first, goal, _ = reader.element(array[0], 0)
    cells = array.reshape(len(array), -1)
    rows = np.empty((len(array), len(first)), np.uint8)
    rows[:, :_SIZE_BYTES] = first[0], first[1]
    is_plain = (np.sort(cells) == np.arange(cells.shape[1])).all(axis=1)
    rows[is_plain, _SIZE_BYTES:] = cells[is_plain]
    for index in np.flatnonzero(~is_plain).tolist():
        rows[index] = list(reader.element(array[index], index)[1])
    return Boards(rows.tobytes(), len(first), [goal], np.zeros(len(array), np.uint32))


def _as_array(boards: object) -> NDArray[Any] | None:
    try:
        array = np.asarray(boards)
    except ValueError:  # boards of several sizes
        return None
    return array if array.dtype.kind in "iuf" and array.size else None


def _elements(boards: Iterable[object], reader: _Reader, settings: Settings) -> list[_Entry]:
    entries = [reader.element(board, index) for index, board in enumerate(boards)]
    return _in_pairs(entries, settings) if settings.pairs else entries


def _is_one_board(array: NDArray[Any]) -> bool:
    """The rows of one board have no tile twice, and several boards have."""
    return array.ndim < 2 or (array.ndim == 2 and len(array) > 1 and len(set(array[:2].flat)) == array[:2].size)


def one_board(board: Any, settings: Settings) -> Boards:
    reader = _Reader(settings)
    if _is_text(board):
        return _pack([_only(reader.any_text(board, settings.pairs))])
    return _pack([_only(_elements(board, reader, settings) if settings.pairs else reader.tiles(board))])


def many_boards(boards: object, settings: Settings) -> Boards:
    reader = _Reader(settings)
    if _is_text(boards):
        return _pack(reader.any_text(boards, settings.pairs))
    if not isinstance(boards, Iterable):
        raise ValueError(f"boards are an array, a sequence, text or a file, and no {type(boards).__name__}")
    listed = np.asarray(boards) if hasattr(boards, "__array__") else list(boards)
    if (array := _as_array(listed)) is None:
        return _pack(_elements(listed, reader, settings))
    if array.ndim == 2 and settings.columns[0]:
        first, last = settings.columns
        return many_boards(array[:, first - 1 : last], dataclasses.replace(settings, columns=(0, 0)))
    if array.ndim == 4 and settings.pairs:
        array = array.reshape(-1, *array.shape[2:])
    if _is_one_board(array):
        return one_board(array, settings)
    return _pack(_elements(array, reader, settings)) if settings.pairs else _pack_array(array, reader)
