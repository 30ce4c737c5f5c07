"""Published boards, node counts and histograms, and sample inputs, from $SLIDE_REFERENCE_DIR."""
import os
import re
import statistics
from pathlib import Path

from harness import Case, lengths, main, parse

FOLDER = Path(os.environ.get("SLIDE_REFERENCE_DIR", "absent")).resolve()


def rows(name, separator=None, folder="reference"):
    lines = (FOLDER / folder / name).read_text().splitlines()
    return [[field.strip() for field in line.split(separator)] for line in lines if line and line[0] != "#"]


class Reference(Case):
    shared_tables = True

    def chosen(self, name, cells, ids):
        lines = {row[0]: " ".join(row[: cells + 1]) for row in rows(name)}
        return self.write("chosen.txt", "# goal: first\n" + "\n".join(lines[str(each)] for each in ids)), "--columns", f"2-{cells + 1}"

    def test_lengths_under_each_kernel_and_thread_count(self):
        for name in ("korf-100.txt", "fifteen-random-1000.txt", "fifteen-80-moves.txt"):
            for isa in self.kernels():
                for threads in (1, 2, 5):
                    results = self.solve(FOLDER / "reference" / name, "-H", "7-8", "--isa", isa, "-j", threads)
                    self.assertEqual(lengths(results), [int(row[-1]) for row in rows(name)], (name, isa, threads))

    def test_hard_boards(self):
        self.assertEqual(lengths(self.solve(FOLDER / "reference" / "fifteen-hard.txt")), [int(row[-1]) for row in rows("fifteen-hard.txt")])
        self.assertEqual(lengths(self.solve(*self.chosen("korf-felner-50.txt", 25, (38, 40, 25, 32)))), [96, 82, 81, 97])

    def test_known_boards(self):
        for board, goal, length, note in rows("known-boards.txt", "|"):
            count = re.search(r"(\d+) optimal solution", note)
            for threads, isa in enumerate(self.kernels()[::-1], 1):
                (result,) = self.solve(board, "--goal", goal, "--isa", isa, "-j", threads, *["--count"] * bool(count), code=int(length == "unsolvable"))
                self.assertEqual(str(result["length"] or result["status"]), length, board)
                self.assertEqual(result.get("count"), count and int(count[1]))

    def test_multi_tile_lengths(self):
        self.run_tool("pdbgen", "auto", "--size", "4x4", "--metric", "multi")
        for isa in self.kernels():
            results = self.solve(FOLDER / "reference" / "multi-tile-100.txt", "--metric", "multi", "--isa", isa)
            self.assertEqual(lengths(results), [int(row[-1]) for row in rows("multi-tile-100.txt")], isa)
        longest = self.write("longest.txt", "".join(" ".join(row[:16]) + "\n" for row in rows("multi-tile-43.txt")[:4]))
        self.assertEqual(lengths(self.solve(longest, "--goal", "first", "--metric", "multi")), [43] * 4)
        board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
        self.assertEqual(lengths(self.solve(board) + self.solve(board, "--metric", "multi")), [52, 31])

    def test_the_mean_estimate(self):
        out = self.run_tool("ida", "estimate", FOLDER / "reference" / "korf-100.txt", "-H", "7-8", "--format", "jsonl")
        self.assertAlmostEqual(statistics.mean(row["h0"] for row in parse(out)), 46.43)

    def test_textbook_node_counts(self):
        generated = lambda *words: [result["generated"] for result in self.solve(*words, "--textbook")]
        self.assertEqual(generated(*self.chosen("korf-100.txt", 16, (12, 42, 55, 79)), "-H", "manhattan"), [546343, 877822, 927211, 540859])
        self.assertEqual(sum(generated(FOLDER / "reference" / "korf-100.txt", "-H", "7-8")), 3832499)
        published = rows("korf-felner-50.txt")[:2]
        self.assertEqual(generated(*self.chosen("korf-felner-50.txt", 25, [row[0] for row in published]), "-H", "6-6-6-6"), [int(row[-1]) for row in published])

    def test_best_first_searches_and_weights_on_korfs_100(self):
        optima = [int(row[-1]) for row in rows("korf-100.txt")]
        for algorithm in ("astar", "bidirectional"):
            self.assertEqual(lengths(self.solve(FOLDER / "reference" / "korf-100.txt", "-H", "7-8", "-a", algorithm)), optima)
        for result, optimum in zip(self.solve(FOLDER / "reference" / "korf-100.txt", "-H", "lc", "--weight", "1.25"), optima):
            self.assertTrue(result["lower_bound"] <= optimum <= result["length"] <= 1.25 * optimum)

    def test_depth_histograms(self):
        for heading, counts in rows("depth-histograms.txt", ":")[:-1]:
            size, goal = re.match(r"(\S+) goal=(.*) diameter", heading).groups()
            tiles = sorted(int(tile) for tile in re.findall(r"\d+", goal))[1:]
            if len(tiles) <= 8:
                group = ",".join(map(str, tiles))
                self.run_tool("pdbgen", group, "--goal", goal, "--name", "whole")
                info = self.run_tool("pdbgen", "info", "whole", "--goal", goal)
                self.assertEqual(re.findall(r"(?m)^ +\d+ +(\d+) #*$", info), counts.split(), size)

    def test_exported_histograms(self):
        for heading, counts in rows("classic-table-histograms.txt", ":"):
            tiles = heading.split()[0].removeprefix("tiles=")
            self.run_tool("pdbgen", "export", "--size", "4x4", tiles, "-o", ".")
            path = self.folder / (tiles.replace(",", "-") + ".npy")
            entries = path.read_bytes()[128:]
            path.unlink()
            expected = [int(count) for count in counts.split()]
            self.assertEqual(([entries.count(value) for value in range(len(expected))], len(entries)), (expected, sum(expected)))

    def test_sample_inputs(self):
        for name, options, expected in rows("expected.txt", "|", "inputs"):
            path = FOLDER / "inputs" / name
            for source, given in ((path, None), ("-", path.read_bytes().decode())):
                process = self.start("ida", source, *options.split(), "--format", "jsonl")
                results = parse(self.finish(process, None, given=given))
                if expected.startswith("error"):
                    self.assertEqual((process.returncode, any(lengths(results))), (2, False))
                    self.assertIn(re.search(r"--size|no board|line 4|several blanks|PDDL", expected)[0], self.stderr)
                else:
                    self.assertEqual(" ".join(str(result["length"] or result["status"]) for result in results), expected, name)


main(None if (FOLDER / "reference").is_dir() else "SLIDE_REFERENCE_DIR")
