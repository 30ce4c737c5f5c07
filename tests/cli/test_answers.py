"""Notations, every solution, check, scramble, estimate and playback."""
import csv
import os
import pty
import re
from xml.etree import ElementTree

from harness import EASY, Case, lengths, main, parse, replays

NEAR = "1 2 3/0 5 6/4 7 8"


class Answers(Case):
    def test_each_notation_is_accepted_by_check(self):
        for notation, moves in {"blank": "DRR", "tile": "ULL", "slidy": "UL2", "numbers": "4 7 8"}.items():
            self.assertIn(f"optimal: {moves}\n", self.run_tool("ida", NEAR, "--notation", notation))
            self.assertIn("solved in 3 moves", self.run_tool("ida", "check", NEAR, moves, "--notation", notation))

    def test_check_explains(self):
        self.assertIn("move 3 is illegal: the blank cannot go right", self.run_tool("ida", "check", NEAR, "RRR", code=1))
        self.assertIn("end at 1 2 3/4 5 6/0 7 8", self.run_tool("ida", "check", NEAR, "D", code=1))
        self.assertIn("use --notation tile", self.run_tool("ida", "check", NEAR, "ULL", code=1))
        self.assertIn("use --notation blank", self.run_tool("ida", "check", NEAR, "DR2", code=1))
        self.assertIn("2 more than the optimum of 3", self.run_tool("ida", "check", NEAR, "UDDRR", "--optimal"))
        self.assertIn("that is optimal", self.run_tool("ida", "check", NEAR, "4", "7", "8", "--optimal"))
        self.run_tool("ida", "check", NEAR, "DRX", code=2, says="'X")

    def test_all_solutions_come_in_one_order(self):
        (result,) = self.solve(EASY, "--all", "-j1")
        self.assertEqual((result["count"], len(set(result["solutions"]))), (40, 40))
        self.assertTrue(all(replays({**result, "moves": moves}) for moves in result["solutions"]))
        self.assertEqual(self.solve(EASY, "--all", "-j4", "-H", "hamming")[0]["solutions"], result["solutions"])
        (few,) = self.solve(EASY, "--all", "--max-solutions", "3")
        self.assertEqual((few["count"], few["solutions"]), (40, result["solutions"][:3]))
        self.assertEqual([each["count"] for each in self.solve("1 2 3/4 0 8/7 6 5", "1 2/3 0", "--count")], [2, 1])

    def test_ids_stay_text(self):
        records = "".join(f'{{"id": "{name}", "board": "{NEAR}"}}\n' for name in ("=1+1", '@a,\\"b\\"', "\\u001b[2J", "Übung"))
        rows = list(csv.DictReader(self.run_tool("ida", "-", "--format", "csv", given=records).splitlines()))
        self.assertEqual([row["id"] for row in rows], ["'=1+1", "'@a,\"b\"", "?[2J", "Übung"])
        self.assertEqual([row["length"] for row in rows], ["3"] * 4)
        self.assertNotIn("\x1b", self.run_tool("ida", "-", given=records))

    def test_scrambles_carry_their_goal(self):
        for output in ("text", "jsonl"):
            boards = self.scramble("boards", "--size", "2x3", "--goal", "spiral", "-n", "30", "--seed", "1", "--format", output)
            self.assertEqual({(result["status"], *result["goal"]) for result in self.solve(boards)}, {("solved", 1, 2, 0, 3, 5, 4)})
        self.assertEqual(set(lengths(self.solve(self.scramble("walks", "--walk", "5", "-n", "20")))), {5})

    def test_estimate_shows_its_parts(self):
        out = self.run_tool("ida", "estimate", "0 8 7/6 5 4/3 2 1", "-H", "manhattan", "-H", "lc", "-H", "1,2,3/4,5", "-v")
        self.assertRegex(out, r"manhattan +20\n +lc +28\n")
        self.assertIn("row 2: +4, as 2 of the tiles 6 5 4 must leave it", out)
        self.assertIn("tiles 1,2,3: ", out)
        self.assertEqual([row["h0"] for row in parse(self.run_tool("ida", "estimate", EASY, "--format", "jsonl"))], [7, 21, 23, 31])

    def test_show_prints_every_board(self):
        out = self.run_tool("ida", NEAR, "--show")
        self.assertIn("move 1 of 3: 4 goes up\n  1  2  3\n  4  5  6\n  _  7  8\n", out)
        self.assertTrue(out.endswith("  7  8  _\n\n"))

    def test_play_redraws_in_place_and_honours_no_color(self):
        self.run_tool("ida", NEAR, "--play", code=2, says="needs a terminal")
        for no_color in ("", "1"):
            self.environment.update(NO_COLOR=no_color, TERM="xterm")
            screen, terminal = pty.openpty()
            self.run_tool("ida", NEAR, "--play", "--delay", "0.001", stdout=terminal)
            shown = ""
            while not re.search(r"8\S*  _", shown.rpartition("move 3")[2] if "move 3" in shown else ""):
                shown += os.read(screen, 4096).decode()
            os.close(screen)
            os.close(terminal)
            self.assertEqual((shown.count("\x1b[4A"), "\x1b[7m" in shown), (3, not no_color))

    def test_the_svg_moves_each_tile_home(self):
        self.run_tool("ida", EASY, "--svg", "film.svg")
        films = ElementTree.parse(self.folder / "film.svg").findall(".//{*}animateTransform")
        self.assertEqual([film.get("values").split(";")[-1] for film in films], [f"{8 + cell % 3 * 64} {8 + cell // 3 * 64}" for cell in range(8)])
        for film in films:
            times = [float(time) for time in film.get("keyTimes").split(";")]
            self.assertEqual((times, len(times)), (sorted(times), film.get("values").count(";") + 1))
        self.run_tool("ida", EASY, NEAR, "--svg", "film.svg", code=2, says="one board")


main()
