"""Answers that teach: reviews of moves, boards of a given length, and why a board is unsolvable."""

import csv
import re
import signal
from xml.etree import ElementTree

from harness import EASY, LONG, Case, lengths, main, parse

BOARD = "1 2 3/0 5 6/4 7 8"


class Review(Case):
    shared_tables = True

    def check(self, *words, **expectations):
        (result,) = parse(self.run_tool("ida", "check", *words, "--format", "jsonl", **expectations))
        return result

    def test_distances_wasted_moves_and_both_counts(self):
        result = self.check(BOARD, "UDDRR", "--review")
        expected = dict(
            status="solved",
            distances=[3, 4, 3, 2, 1, 0],
            wasted=[1],
            left=0,
            optimum=3,
            single_tile_moves=5,
            multi_tile_moves=3,
        )
        self.assertEqual({key: result[key] for key in expected}, expected)
        result = self.check(BOARD, "UDDRR", "--review", "--metric", "multi")
        self.assertEqual([result[key] for key in ("length", "distances", "wasted")], [3, [2, 2, 1, 0], [1]])
        text = self.run_tool("ida", "check", BOARD, "UDDRR", "--review")
        self.assertRegex(text, r"1 +U +4 +wasted: \+2\n +2 +D +3\n(.|\n)*2 more than the optimum of 3")
        (row,) = csv.DictReader(
            self.run_tool("ida", "check", BOARD, "UDDRR", "--review", "--format", "csv").splitlines()
        )
        self.assertEqual(row["distances"], "3;4;3;2;1;0")

    def test_an_unfinished_solve_has_its_distance_left(self):
        for moves, status in (("UDD", "unfinished"), ("UDDDR", "illegal")):
            result = self.check(BOARD, moves, "--review", code=1)
            self.assertEqual((result["status"], result["left"], len(result["distances"])), (status, 2, 4))
        self.assertIn("moves left: 2", self.run_tool("ida", "check", BOARD, "UDD", "--review", code=1))
        self.assertIn("step 5 is illegal", self.run_tool("ida", "check", BOARD, "DRRUR", "--metric", "multi", code=1))
        result = self.check("2 1/3 0", "U", "--review", code=1)
        self.assertEqual((result["status"], result["distances"]), ("unsolvable", []))

    def test_a_limit_leaves_distances_unknown_rather_than_wrong(self):
        moves = self.solve(LONG, "-H", "6-6-3")[0]["moves"]
        result = self.check(LONG, moves, "--review", "-H", "manhattan", "--node-limit", "1000", code=3)
        self.assertEqual((result["distances"][0], result["distances"][-3:], result["wasted"]), (None, [2, 1, 0], []))
        for move, distance in enumerate(result["distances"]):
            self.assertIn(distance, (None, 61 - move))

    def test_a_stage_of_a_whole_solve_ends_where_it_is_reached(self):
        moves = self.write("solve.txt", "# 3x3, 12.5 s\nSolution: ULD // the row\nLDRR\n")
        whole, row = (self.check("--size", "3x3", moves, "--review", *words) for words in ((), ("--stage", "row")))
        self.assertEqual((row["board"], row["length"] + row["further_steps"]), (whole["board"], whole["length"]))
        self.assertEqual((row["distances"].index(0), row["further_steps"] > 0), (row["length"], True))

    def test_moves_alone_give_the_board(self):
        for notation in ("blank", "tile", "slidy", "numbers"):
            moves = parse(self.run_tool("ida", EASY, "--notation", notation, "--format", "jsonl"))[0]["moves"]
            for words, given in (((moves,), None), ((self.write("moves.txt", moves + "\r\n"),), None), (("-",), moves)):
                result = self.check("--size", "3x3", *words, "--notation", notation, "--optimal", given=given)
                self.assertEqual((result["board"], result["optimum"]), ([8, 6, 7, 2, 5, 4, 3, 0, 1], 31))
        self.assertEqual(self.check("--size", "3x3", "D", "R", "R")["board"], [1, 2, 3, 0, 5, 6, 4, 7, 8])
        self.run_tool("ida", "check", "--size", "3x3", "ULL", code=2, says="use --notation tile")
        self.run_tool("ida", "check", "--size", "3x3", "RRR", code=2, says="move 1 cannot be undone")
        self.run_tool("ida", "check", "DRR", "--goal", "123/???/???", code=2, says="give the board too")
        self.run_tool("ida", "check", "--size", "3x3", "-", given="\n", code=2, says="no moves")
        self.run_tool("ida", "check", "DRR", code=2, says="--size and the moves alone")

    def test_the_pictures_mark_the_wasted_moves(self):
        shown = self.run_tool("ida", "check", BOARD, "UDDRR", "--review", "--show", "--svg", "review.svg")
        self.assertEqual(
            re.findall(r"(?m)^move (\d) of 5:.*to go(, wasted)?$", shown)[:2], [("1", ", wasted"), ("2", "")]
        )
        texts = [
            "".join(each.itertext())
            for each in ElementTree.parse(self.folder / "review.svg").iter("{http://www.w3.org/2000/svg}text")
        ]
        self.assertEqual(texts[:3], ["start: 3 to go", "move 1: 4 to go, wasted", "move 2: 3 to go"])
        self.run_tool(
            "ida", "check", BOARD, self.write("moves.txt", "DRR"), "--svg", "moves.txt", code=2, says="would overwrite"
        )


class Scramble(Case):
    shared_tables = True

    def test_boards_have_the_length_whatever_finds_it(self):
        for words, length in (
            (("--size", "3x3"), 29),
            (("--size", "4x4", "--goal", "first"), 30),
            (("--size", "4x2", "--metric", "multi"), 22),
        ):
            asked = ("ida", "scramble", *words, "--length", length, "-n", "4", "--seed", "3")
            boards = self.run_tool(*asked)
            self.assertEqual(lengths(self.solve("-", *words, given=boards)), [length] * 4)
            self.assertGreater(len(set(boards.splitlines())), 2)
            self.assertEqual(self.run_tool(*asked, "-H", "crossings" if "multi" in words else "lc", "-j1"), boards)

    def test_a_signal_stops_a_walk_among_easy_boards(self):
        process = self.start("ida", "scramble", "--stage", "row", "--length", "70")
        self.assertIn("seed", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.finish(process, 3)

    def test_a_walk_of_multi_tile_moves(self):
        boards = self.run_tool("ida", "scramble", "--walk", "3", "--metric", "multi", "-n", "30", "--seed", "1")
        self.assertEqual(set(lengths(self.solve("-", "--metric", "multi", given=boards))), {3})
        self.assertGreater(max(lengths(self.solve("-", "--metric", "single", given=boards))), 6)

    def test_a_length_that_cannot_be_had(self):
        self.run_tool("ida", "scramble", "--length", "81", code=2, says="more than 80")
        self.run_tool(
            "ida", "scramble", "--size", "2x2", "--alike", "1-3", "--length", "4", code=2, says="the longest had 2"
        )
        self.run_tool("ida", "scramble", "--length", "60", "--node-limit", "10", code=3, says="could not be proven")
        self.run_tool("ida", "scramble", "--length", "5", "--walk", "5", code=2, says="cannot go with")
        self.run_tool("ida", "scramble", "-H", "lc", code=2, says="only with --length")


class Unsolvable(Case):
    def test_the_reason_follows_the_rule_for_the_width(self):
        odd = self.run_tool("ida", "8 1 2/0 4 3/7 6 5", code=1)
        self.assertRegex(odd, r"11 inversions.*\n.*the width is odd.*\n.*swapping tiles \d and \d")
        even = self.run_tool("ida", "1 2 3 4/5 6 7 8/9 10 11 0/13 15 14 12", code=1)
        self.assertRegex(
            even,
            r"4 inversions.*blank is in row 3, 1 row from.*\n.*the width is even.*4 \+ 1 = 5",
        )
        self.assertIn("swapping tiles 14 and 15", even)

    def test_the_swap_makes_it_solvable(self):
        (result,) = self.solve("8 1 2/0 4 3/7 6 5", code=1)
        swap = dict(zip(result["swap"], reversed(result["swap"]), strict=True))
        self.assertEqual((result["inversions"], len(swap)), (11, 2))
        self.solve(" ".join(str(swap.get(tile, tile)) for tile in result["board"]))

    def test_estimate_gives_the_values_that_need_no_table(self):
        rows = parse(
            self.run_tool(
                "ida", "estimate", "2 1 3/4 5 6/7 8 0", "--format", "jsonl", code=1, says="swapping tiles 1 and 2"
            )
        )
        self.assertEqual([(row["heuristic"], row["h0"]) for row in rows], [("hamming", 2), ("manhattan", 2), ("lc", 4)])
        self.assertEqual(self.files(), [])


main()
