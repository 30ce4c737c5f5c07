"""What the benchmark's sections share: sets of boards, timed runs and the baseline."""
import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SLIDE_BUILD_DIR", ROOT / "build")).resolve() / "bin"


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


class NoReference(Exception):
    """A section needs published boards, and there is no folder of them."""


def read_boards(path, cells, first_column=0):
    text = path.read_text()
    rows = [[int(field) for field in line.replace("/", " ").split()[first_column:]] for line in text.splitlines() if line and line[0] != "#"]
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


PUBLISHED = dict(random=("fifteen-random-1000", 16, 0), eighty=("fifteen-80-moves", 16, 0), hard=("fifteen-hard", 16, 0),
                 korf=("korf-100", 16, 1), felner=("korf-felner-50", 25, 1), multi=("multi-tile-100", 16, 0), multi_longest=("multi-tile-43", 16, 0))  # fmt: skip


class Bench:
    def __init__(self, options):
        self.work, self.repeats, self.reference, self.against = Path(options.work), options.repeats, options.reference, options.against
        self.work.mkdir(parents=True, exist_ok=True)
        os.environ["SLIDE_PDB_DIR"] = str(self.work / "tables")
        self.own_fifteen = read_boards(ROOT / "data" / "instances" / "fifteen.txt", 16)
        self.own_twenty_four = read_boards(ROOT / "data" / "instances" / "twenty-four.txt", 25)

    def __getattr__(self, name):
        """The sets of PUBLISHED."""
        if not self.reference:
            raise NoReference
        file, cells, first_column = PUBLISHED[name]
        return read_boards(Path(self.reference) / "reference" / f"{file}.txt", cells, first_column)

    def prepare(self, size):
        """Builds the tables of that size that the sections use, and reads them into the page cache."""
        run(BIN / "pdbgen", "auto", "--size", size)
        run(BIN / "pdbgen", {"4x4": "6-6-3", "5x5": "6-6-6-6"}[size], "--compress", "none")

    def prepare_other(self, size):
        """The other version gets a folder of its own, with all its presets of that size but those of over 1 GB."""
        pdbgen, folder = Path(self.against) / "pdbgen", self.work / "other"
        presets = re.findall(rf"(?m)^(?!7-7)(\S+) +{size} ", run(pdbgen, "list", "--presets").out)
        run(pdbgen, *presets, "--compress", "none", "--dir", folder)
        return folder

    def scrambled(self, size, count, seed):
        """Random boards, whose lengths are not known."""
        lines = run(BIN / "ida", "scramble", "--size", size, "-n", count, "--seed", seed, "--goal", "first").out.splitlines()
        return [Boards("random", [list(map(int, line.replace("/", " ").split()))], []) for line in lines if line[0] != "#"]

    def large(self, size):
        """Ten random boards: the reference's, where it has that size."""
        file = Path(self.reference or "", "reference", f"large-{size}.txt")
        if self.reference and file.exists():
            width, height = map(int, size.split("x"))
            return Boards(size, read_boards(file, width * height).tiles, [])
        return Boards(size, [each.tiles[0] for each in self.scrambled(size, 10, 1)], [])

    def textbook_nodes(self):
        """Those of Korf and Felner's 50, which are also the baseline's."""
        return [int(line.split()[-1]) for line in (Path(self.reference) / "reference" / "korf-felner-50.txt").read_text().splitlines() if line[0] != "#"]

    def command(self, boards, *words, launcher=(BIN / "ida",)):
        (self.work / "boards.txt").write_text(boards.text())
        return [*launcher, self.work / "boards.txt", "--goal", "first", "--format", "jsonl", *([] if "--textbook" in words else ["--no-build"]), "-q", *words]

    def ida(self, boards, *words, **how):
        done = run(*self.command(boards, *words, **how))
        if [result["length"] for result in done.results] != boards.lengths:
            sys.exit(f"wrong lengths for {boards.name} with {words}")
        return done

    def baseline(self, boards, source="yardstick"):
        """Runs a yardstick. Its seconds are those of the search alone, on one thread."""
        side = round(len(boards.tiles[0]) ** 0.5)
        program = self.work / f"{source}{side}"
        if not program.exists():
            run("cc", "-O3", "-march=native", "-fopenmp", f"-DW={side}", ROOT / "scripts" / "benchmarks" / f"{source}.c", "-o", program)
        (self.work / "baseline").mkdir(exist_ok=True)
        done = run(program, self.work / "baseline", given=boards.text())
        if [int(line.split()[0]) for line in done.out.splitlines()[:-1]] != boards.lengths:
            sys.exit(f"the yardstick finds other lengths for {boards.name}")
        return Run(float(done.out.split()[-1]), done.out, done.err)

    def baseline_build(self, boards, source="yardstick"):
        """The seconds in which the baseline builds its tables afresh."""
        side = round(len(boards.tiles[0]) ** 0.5)
        for old in (self.work / "baseline").glob("mtm-*" if source == "yardstick_mtm" else f"{side}x{side}*"):
            old.unlink()
        return sum(map(float, re.findall(r"in ([\d.]+) s", self.baseline(boards[:1], source).err)))
