"""Solves a board through libslide with ctypes: python3 solve.py [BOARD [LIBRARY]]"""
import sys
from ctypes import CDLL, POINTER, Structure, byref, c_bool, c_char, c_double, c_int, c_uint, c_uint8, c_uint64, c_void_p


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1024), ("rest", c_uint64 * 58)]


class Size(Structure):
    _fields_ = [("width", c_uint8), ("height", c_uint8)]


class Board(Structure):
    _fields_ = [("size", Size), ("tiles", c_uint8 * 256)]


class Result(Structure):
    _fields_ = [
        ("outcome", c_int), ("limit", c_int), ("moves", POINTER(c_uint8)), ("length", c_uint),
        ("lower_bound", c_uint), ("optimal", c_bool), ("algorithm", c_int), ("heuristic", c_char * 256),
        ("h0", c_uint), ("generated", c_uint64), ("expanded", c_uint64), ("seconds", c_double),
        ("stored_nodes", c_uint64), ("stored_bytes", c_uint64), ("count", c_uint64),
        ("solutions", POINTER(c_uint8)), ("listed", c_uint64), ("reserved", c_uint64 * 16),
    ]


slide = CDLL(sys.argv[2] if len(sys.argv) > 2 else "libslide.so.2")
slide.slide_store_open.restype = slide.slide_solver_open.restype = c_void_p
slide.slide_board_parse.restype = slide.slide_solve.restype = c_bool
error = Error()


def checked(value):
    if not value:
        sys.exit(error.message.decode())
    return value


text = sys.argv[1] if len(sys.argv) > 1 else "8 6 7/2 5 4/3 0 1"
board, result = Board(), Result()
store = c_void_p(checked(slide.slide_store_open(None, byref(error))))
solver = c_void_p(checked(slide.slide_solver_open(store, None, byref(error))))
checked(slide.slide_board_parse(text.encode(), Size(0, 0), byref(board), byref(error)))
checked(slide.slide_solve(solver, byref(board), None, byref(result), byref(error)))
if result.moves:
    print(result.length, "moves:", "".join("ULRD"[move] for move in result.moves[: result.length]))
else:
    print("no solution")
slide.slide_result_free(byref(result))
slide.slide_solver_close(solver)
slide.slide_store_close(store)
