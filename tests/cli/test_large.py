"""What needs the real tables of the 15- and 24-puzzles, or many boards."""
import os
import random
import statistics

from forgery import HEADER, forge, sealed
from harness import HARD, ROOT, Case, lengths, main, parse


class FifteenPuzzle(Case):
    shared_tables = True

    def setUp(self):
        super().setUp()
        self.run_tool("pdbgen", "7-8", "--compress", "none")

    def test_the_check_values(self):
        info = self.run_tool("pdbgen", "info", "7-8", "--goal", "first")
        self.assertRegex(info, r"(?s)maximum 34, mean 21\.3179.*maximum 38, mean 24\.4763")

    def test_the_sample_has_its_lengths(self):
        sample = ROOT / "data" / "instances" / "sample.txt"
        rows = [line.split() for line in sample.read_text().splitlines() if line and line[0] != "#"]
        self.assertEqual(lengths(self.solve(sample)), [int(row[-1]) for row in rows])

    def test_random_boards_have_the_lengths_that_the_yardstick_found(self):
        boards = ROOT / "data" / "instances" / "fifteen.txt"
        rows = [line.split() for line in boards.read_text().splitlines() if line[0] != "#"]
        self.assertEqual(lengths(self.solve(boards)), [int(row[-1]) for row in rows])

    def test_random_optima_average_52_59(self):
        optima = lengths(self.solve(self.scramble("boards.txt", "-n", "4000", "--seed", "1")))
        self.assertAlmostEqual(statistics.mean(optima), 52.59, delta=0.3)

    def test_auto_chooses_among_the_partitions_that_exist(self):
        self.run_tool("pdbgen", "7-8-corner", "--compress", "none")
        (result,) = self.solve("0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1", "--no-build")
        self.assertEqual(result["length"], 70)
        self.assertIn("7-8-corner", result["heuristic"])


class Fresh(Case):
    def test_auto_builds_what_pays_and_keeps_it(self):
        (result,) = self.solve(HARD, says="building a table of 7-8")
        self.assertEqual((result["length"], len(self.files("*.pdb"))), (80, 2))

    def test_auto_keeps_within_the_memory_limit(self):
        (result,) = self.solve(HARD, "--memory-limit", "100M", says="7-8 would not fit")
        self.assertEqual(result["length"], 80)
        self.assertLess(sum(path.stat().st_size for path in self.files()), 100e6)

    def test_the_twenty_four_puzzle(self):
        boards = self.scramble("boards.txt", "--size", "5x5", "--walk", "60", "-n", "8", "--seed", "1")
        self.assertEqual(lengths(self.solve(boards, "-H", "6-6-6-6")), lengths(self.solve(boards, "-H", "lc")))
        self.assertEqual(len(self.files("*.pdb")), 2)

    def test_twenty_four_puzzles_have_the_lengths_that_the_yardstick_found(self):
        boards = ROOT / "data" / "instances" / "twenty-four.txt"
        rows = [line.split() for line in boards.read_text().splitlines() if line and line[0] != "#"]
        self.assertEqual(lengths(self.solve(boards)), [int(row[-1]) for row in rows])

    def test_every_default_agrees_with_lc(self):
        for size in ("2x2", "2x3", "4x2", "2x5", "6x2", "3x4", "3x5", "7x2", "2x8", "6x3", "4x5", "11x2"):
            boards = self.scramble("boards.txt", "--size", size, "--walk", "44", "-n", "6", "--seed", "1")
            self.assertEqual(lengths(self.solve(boards, "-H", "default")), lengths(self.solve(boards, "-H", "lc")))

    def test_memory_does_not_grow_with_the_number_of_boards(self):
        def peak(count):
            boards = self.scramble("boards.txt", "--size", "3x2", "-n", count, "--seed", "1")
            with open(os.devnull, "w") as nowhere:
                self.run_tool("time", "-o", "peak", "-f", "%M", "ida", boards, "-H", "lc", "-j2", stdout=nowhere)
            return int((self.folder / "peak").read_text())

        self.assertLess(peak(200000), peak(20000) + 4096)

    def test_best_first_searches_side_by_side_keep_the_limit_and_their_counts(self):
        words = ("ida", self.scramble("boards.txt", "-n", "6", "--seed", "5"), "-H", "lc", "-a", "astar", "--memory-limit", "60M", "--format", "jsonl")
        together = parse(self.run_tool("time", "-o", "peak", "-f", "%M", *words, "-j6", code=3))
        self.assertLess(int((self.folder / "peak").read_text().split()[-1]), 80000)
        solved = lambda results: [(result["length"], result["generated"]) for result in results if result["optimal"]]
        self.assertEqual(solved(together), solved(parse(self.run_tool(*words, "-j1", code=3))))

    def test_the_format_is_as_documented_and_the_deep_check_sees_through_it(self):
        self.run_tool("pdbgen", "6-6-3", "--compress", "none")
        table = max(self.files("*.pdb"), key=lambda path: path.stat().st_size)
        self.assertEqual(sealed(table.read_bytes()), table.read_bytes())
        forge(table, HEADER + 12345)
        self.run_tool("pdbgen", "verify", "6-6-3")
        self.run_tool("pdbgen", "verify", "6-6-3", "--deep", code=4, says="wrong in 1 of its entries")

    def test_compare_fails_loudly_when_a_wrong_table_gives_another_length(self):
        self.run_tool("pdbgen", "--size", "3x3", "1-4/5-8", "--name", "wrong", "--compress", "none")
        boards = self.scramble("boards.txt", "--size", "3x3", "-n", "3", "--seed", "4").read_text()
        table = self.files("*.pdb")[0]
        whole, places = table.read_bytes(), random.Random(1)
        for _ in range(2000):
            forge(table, places.randrange(HEADER, len(whole)), 255)
            process = self.start("ida", "compare", "-", "-H", "lc", "-H", "wrong")
            self.finish(process, None, given=boards)
            if "LENGTHS DISAGREE" in self.stderr:
                break
            table.write_bytes(whole)
        self.assertIn("LENGTHS DISAGREE", self.stderr)
        self.assertEqual(process.returncode, 1)


main()
