"""What the end-to-end tests share: running the tools in a scratch folder, and replaying moves independently."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SLIDE_BUILD_DIR", ROOT / "build")).resolve()
FIXTURES = ROOT / "tests" / "fixtures"
SANITIZED = bool(os.environ.get("SLIDE_SANITIZE"))
SKIPPED = 77

EASY = "8 6 7/2 5 4/3 0 1"  # 31 moves
MIDDLING = "9 2 8 11/0 5 13 7/15 1 4 10/3 14 6 12"  # 45
DIVIDED = "8 0 3 13/15 4 9 1/7 14 12 2/6 10 5 11"  # 57, and hard enough to be divided into subtrees
LONG = "15 11 14 9/0 10 7 1/13 3 5 2/4 8 12 6"  # 61
HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"  # 80


def tiles_of(group):
    return [tile for run in group.split(",") if run for tile in range(int(run.split("-")[0]), int(run.split("-")[-1]) + 1)]


def replays(result):
    """Whether a JSON result's moves, in blank notation, lead from its board to its goal."""
    width = int(result["size"].split("x")[0])
    tiles = list(result["board"])
    for move in result["moves"]:
        blank = tiles.index(0)
        x = blank % width + {"L": -1, "R": 1}.get(move, 0)
        y = blank // width + {"U": -1, "D": 1}.get(move, 0)
        if not (0 <= x < width and 0 <= y < len(tiles) // width):
            return False
        tiles[blank], tiles[y * width + x] = tiles[y * width + x], 0
    moves = [move for move, _ in groupby(result["moves"])] if result.get("metric") == "multi" else result["moves"]
    colours = {tile: group for group in result.get("alike", "").split("/") for tile in tiles_of(group)}
    placed = all(goal == "?" or colours.get(tile, tile) == colours.get(goal, goal) for tile, goal in zip(tiles, result["goal"]))
    return placed and len(tiles) == len(result["goal"]) and len(moves) == result["length"]


def parse(jsonl):
    return [json.loads(line) for line in jsonl.splitlines()]


def lengths(results):
    return [result["length"] for result in results]


def wait_until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the awaited condition never held")
        time.sleep(0.005)


def flip(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.chmod(0o644)
    path.write_bytes(data)


class Case(unittest.TestCase):
    """Each test has its own working folder, and its own tables unless the class sets `shared_tables`."""

    shared_tables = False
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.class_folder = Path(tempfile.mkdtemp(prefix="slide-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.class_folder)

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.class_folder))
        self.tables = (self.class_folder if self.shared_tables else self.folder) / "tables"
        self.environment = dict(
            os.environ,
            SLIDE_PDB_DIR=str(self.tables),
            XDG_CACHE_HOME=str(self.folder / "cache"),
            PATH=f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}",
        )

    def start(self, *words, **options):
        streams = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        process = subprocess.Popen([str(word) for word in words], cwd=self.folder, env=self.environment, **{**streams, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code=0, says="", given=None):
        """Waits, and checks the exit code (None for any) and that standard error has `says`. Returns standard output."""
        out, self.stderr = process.communicate(given, timeout=600)
        if code is not None:
            self.assertEqual(process.returncode, code, f"{process.args}\n{out}{self.stderr}")
        self.assertIn(says, self.stderr)
        return out

    def run_tool(self, *words, code=0, says="", given=None, **options):
        return self.finish(self.start(*words, **options), code, says, given)

    def solve(self, *words, launcher=("ida",), **expectations):
        results = parse(self.run_tool(*launcher, *words, "--format", "jsonl", **expectations))
        for result in results:
            if result["moves"] is not None:
                self.assertTrue(replays(result), result)
        return results

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def scramble(self, name, *words):
        return self.write(name, self.run_tool("ida", "scramble", *words))

    def files(self, pattern="*"):
        return sorted(self.tables.glob(pattern))

    def kernels(self):
        """The ones that this processor has."""
        found = []
        for isa in ("portable", "avx2", "avx512", "neon"):
            process = self.start("ida", "1 2/3 0", "--isa", isa)
            self.finish(process, None)
            if process.returncode == 0:
                found.append(isa)
            else:
                self.assertIn("this processor lacks", self.stderr)
        return found


def main(missing=None):
    """Runs the file's tests, or skips them all if something that they need is `missing`. One skipped test shows as a skip."""
    if missing:
        print(f"skipped: needs {missing}")
        sys.exit(SKIPPED)
    result = unittest.main(verbosity=2, exit=False).result
    sys.exit(1 if not result.wasSuccessful() else SKIPPED if result.skipped or not result.testsRun else 0)
