"""`ida forecast` against the searches that it foretells."""

import csv

from checkpoint_file import with_proofs_undone
from harness import EASY, HARD, MIDDLING, Case, main, parse

WEAK = ("-H", "1-3/5-7/9-11,lc")
BOARD = "0 4 2 1/10 3 9 14/7 13 6 5/11 8 15 12"  # 54 moves


class Forecast(Case):
    def forecast(self, *words, **expectations):
        return parse(self.run_tool("ida", "forecast", *words, "--format", "jsonl", **expectations))

    def test_the_nodes_are_near_those_of_the_proof(self):
        self.solve(BOARD, "-H", "6-6-3", "--checkpoint", "solved.ckpt")
        for direction in ("forward", "reverse"):
            (self.folder / "run.ckpt").write_bytes(with_proofs_undone((self.folder / "solved.ckpt").read_bytes()))
            (proof,) = self.solve(BOARD, *WEAK, "--direction", direction, "--no-scout", "--checkpoint", "run.ckpt")
            (cost,) = self.forecast(BOARD, *WEAK, "--direction", direction, "--time-limit", "300")
            self.assertEqual((cost["lower_bound"], cost["length"], cost["direction"]), (proof["h0"], 54, direction))
            self.assertEqual([each["bound"] for each in cost["iterations"]], list(range(cost["lower_bound"], 54, 2)))
            self.assertAlmostEqual(sum(each["nodes"] for each in cost["iterations"]) / cost["nodes"], 1, delta=0.01)
            self.assertAlmostEqual(cost["nodes"] / proof["generated"], 1, delta=0.3)
            self.assertGreater(cost["seconds"], 0)

    def test_the_samples_repeat(self):
        first, second = self.forecast(MIDDLING, MIDDLING, *WEAK, "--time-limit", "300")
        self.assertEqual(first["iterations"], second["iterations"])

    def test_text_and_csv(self):
        out = self.run_tool("ida", "forecast", EASY, "1 2/0 3", "-H", "lc", "-v")
        self.assertRegex(out, r"(?s)1: 31 moves, proven optimal already.*bound 29: .*2: 1 move, proven")
        out = self.run_tool("ida", "forecast", HARD, "-H", "lc", "--time-limit", "0.3")
        self.assertRegex(out, r"to (\d+) moves; proving \1 would take about .*, or .* if \d+ turn out to be enough")
        (row,) = csv.DictReader(self.run_tool("ida", "forecast", EASY, "-H", "lc", "--format", "csv").splitlines())
        self.assertEqual([each.split(":")[0] for each in row["iterations"].split(";")], ["23", "25", "27", "29"])

    def test_a_board_far_out_of_reach(self):
        (cost,) = self.forecast(self.scramble("six.txt", "--size", "6x6", "--seed", "1"), "--time-limit", "0.2")
        self.assertGreater(cost["iterations"][-1]["nodes"], 1e15)

    def test_bad_boards_do_not_stop_the_rest(self):
        self.assertEqual([cost["length"] for cost in self.forecast("2 1/3 0", EASY, code=1, says="unsolvable")], [31])


main()
