"""What the benchmark's sections share: sets of boards, timed runs and the baseline."""
import json
import os
import re
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build" / "bin"


@dataclass
class Boards:
    """Boards for the blank-first goal, with their optimal lengths."""

    name: str
    tiles: list
    lengths: list

    def __getitem__(self, part):
        return Boards(self.name, self.tiles[part], self.lengths[part])

    def text(self):
        return "".join(" ".join(map(str, tiles)) + "\n" for tiles in self.tiles)


def read_boards(path, cells, first_column=0):
    text = path.read_text()
    rows = [[int(field) for field in line.split()][first_column:] for line in text.splitlines() if line and line[0] != "#"]
    turn = (lambda tiles: [(cells - tile) % cells for tile in reversed(tiles)]) if "# goal: last" in text else list
    return Boards(path.stem, [turn(row[:cells]) for row in rows], [row[cells] for row in rows])


@dataclass
class Run:
    seconds: float
    out: str
    err: str

    @property
    def results(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def nodes(self):
        return sum(result["generated"] for result in self.results)


def run(*words, given="", codes=(0,), stdout=subprocess.PIPE):
    """Times a whole process."""
    start = time.perf_counter()
    process = subprocess.run([str(word) for word in words], input=given, stdout=stdout, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    if process.returncode not in codes:
        sys.exit(f"{words} failed: {process.stderr}")
    return Run(seconds, process.stdout, process.stderr)


def median_run(runs):
    return sorted(runs, key=lambda each: each.seconds)[len(runs) // 2]


def in_turns(repeats, **measurements):
    """Takes turns, so that a noisy minute hits all sides alike. Gives each one's median run."""
    rounds = [{name: measure() for name, measure in measurements.items()} for _ in range(repeats)]
    return {name: median_run([each[name] for each in rounds]) for name in measurements}


def row(*cells):
    print("| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def table(title, *headings):
    print(f"\n{title}\n")
    row(*headings)
    row(*["---"] * len(headings))


class Bench:
    def __init__(self, options):
        self.work, self.repeats = Path(options.work), options.repeats
        self.work.mkdir(parents=True, exist_ok=True)
        self.baselines = {16: options.baseline_4x4, 25: options.baseline_5x5}
        os.environ["SLIDE_PDB_DIR"] = str(self.work / "tables")
        folder = Path(options.reference) / "reference"
        self.random = read_boards(folder / "fifteen-random-1000.txt", 16)
        self.eighty = read_boards(folder / "fifteen-80-moves.txt", 16)
        self.hard = read_boards(folder / "fifteen-hard.txt", 16)
        self.korf = read_boards(folder / "korf-100.txt", 16, 1)
        self.felner = read_boards(folder / "korf-felner-50.txt", 25, 1)

    def prepare(self, size):
        """Builds every preset of that size, and reads them into the page cache."""
        presets = re.findall(rf"(?m)^(\S+) +{size} ", run(BIN / "pdbgen", "list", "--presets").out)
        run(BIN / "pdbgen", *presets, "--compress", "none")

    def command(self, boards, *words, launcher=(BIN / "ida",)):
        (self.work / "boards.txt").write_text(boards.text())
        return [*launcher, self.work / "boards.txt", "--goal", "first", "--format", "jsonl", "--no-build", "-q", *words]

    def ida(self, boards, *words, **how):
        done = run(*self.command(boards, *words, **how))
        if [result["length"] for result in done.results] != boards.lengths:
            sys.exit(f"wrong lengths for {boards.name} with {words}")
        return done

    def baseline(self, boards):
        """Its seconds are those of the search alone; NaN if there is no baseline."""
        command = self.baselines[len(boards.tiles[0])]
        if not command:
            return Run(float("nan"), "", "")
        (self.work / "baseline").mkdir(exist_ok=True)
        done = run(*shlex.split(command), self.work / "baseline", given=boards.text())
        return Run(float(done.out.split()[-1]), done.out, done.err)

    def baseline_build(self, boards):
        """The seconds in which the baseline builds its tables afresh."""
        side = round(len(boards.tiles[0]) ** 0.5)
        for old in (self.work / "baseline").glob(f"{side}x{side}*"):
            old.unlink()
        return sum(map(float, re.findall(r"in ([\d.]+) s", self.baseline(boards[:1]).err))) or float("nan")
