"""Optimal solutions of sliding-tile puzzles.

>>> import slide
>>> slide.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length
31

The keywords of each function are the options of the command `ida`, with `_` for `-`.
"""

from slide._api import build, estimate, scramble, solve, solve_many
from slide._native import VERSION as __version__
from slide._native import StoredError
from slide._options import SolveOptions
from slide._results import Iteration, LengthError, Result, Results
from slide._solvers import close

__all__ = [
    "Iteration",
    "LengthError",
    "Result",
    "Results",
    "SolveOptions",
    "StoredError",
    "__version__",
    "build",
    "close",
    "estimate",
    "scramble",
    "solve",
    "solve_many",
]
