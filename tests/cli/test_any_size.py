"""Boards too large to prove: --fast, the out-of-reach ending, limits, memory and playback."""

import fcntl
import os
import pty
import re
import select
import signal
import statistics
import struct
import termios
from xml.etree import ElementTree

from checkpoint_file import records
from harness import EASY, HARD, ROOT, Case, main, parse, replays, wait_until

# With these, the nodes end the search, however slow the machine is.
BRIEF = ("--fast", "--time-limit", "1e6", "--node-limit", "3e6")
PAIRS = 56  # the first weight of a pair of cells


def numbers_of(weights):
    return [int(each) for each in re.findall(r"(-?\d+),", weights)]


class AnySize(Case):
    def board(self, size, count=1):
        return self.scramble(f"{size}.txt", "--size", size, "--seed", "1", "-n", count)

    def test_with_no_options_a_large_board_ends_by_itself(self):
        out = self.run_tool("ida", self.board("10x10"), code=3, says="--fast --time-limit")
        found = re.search(r"out of reach; (\d+) moves, not proven optimal \(the optimum is at least (\d+)\)", out)
        self.assertLess(int(found[1]), 1.6 * int(found[2]))

    def test_every_way_of_asking_for_a_proof_ends_so(self):
        board = self.board("12x12")
        ways = [["--count"], ["--weight", "1.05"], ["--no-scout"], ["--textbook", "-H", "manhattan"]]
        for process in [self.start("ida", board, "--format", "jsonl", *words) for words in ways]:
            (result,) = parse(self.finish(process, 3))
            self.assertEqual((result["status"], result["limit"], result["optimal"]), ("limit", "out-of-reach", False))
            self.assertTrue(replays(result))

    def test_a_large_board_near_its_goal_is_still_proven(self):
        near = self.scramble("near.txt", "--size", "16x16", "--walk", "50", "--seed", "1", "-n", "5")
        plain = self.solve(near, "-a", "astar")
        for words in ([], BRIEF, ["--textbook", "-H", "lc"]):
            got = [(result["length"], result["optimal"]) for result in self.solve(near, *words)]
            self.assertEqual(got, [(result["length"], True) for result in plain])

    def test_an_iteration_that_is_given_up_proves_nothing(self):
        """This board's first iteration has about a hundred nodes, and its second billions."""
        board = self.scramble("board.txt", "--size", "16x16", "--seed", "3")
        (result,) = self.solve(board, "--no-scout", "--direction", "forward", "--node-limit", "1e7", code=3)
        self.assertEqual(result["lower_bound"], result["h0"] + 2)

    def test_fast_is_solved_and_optimal_only_with_a_proof(self):
        easy, large = self.solve(EASY, self.board("8x8"), "--fast")
        self.assertEqual((easy["status"], easy["length"], easy["optimal"]), ("solved", 31, True))
        self.assertEqual((large["status"], large["optimal"], large.get("limit")), ("solved", False, None))

    def test_fast_refuses_what_contradicts_it(self):
        for words in (["--count"], ["--no-scout"], ["-a", "astar"], ["--textbook", "-H", "lc"]):
            self.run_tool("ida", EASY, "--fast", *words, code=2, says="--fast cannot go with")

    def test_fast_builds_no_table_that_it_has_no_time_for(self):
        self.solve(self.board("5x5", 4), "--fast", "--time-limit", "0.2")
        self.run_tool("ida", HARD, "--fast", "--time-limit", "0.01", "-H", "7-8", code=4, says="pdbgen 7-8")
        self.assertEqual(self.files("*.pdb"), [])

    def test_either_direction_alone_finds_its_own_solution(self):
        ends = [self.solve(self.board("7x7"), *BRIEF, "-j1", "--direction", end)[0] for end in ("forward", "reverse")]
        self.assertNotEqual(ends[0]["moves"], ends[1]["moves"])

    def test_every_limit_leaves_a_solution(self):
        limits = [
            ("time", ["--time-limit", "1e-6"]),
            ("nodes", ["--node-limit", "1"]),
            ("nodes", ["--node-limit", "1000", "--no-scout"]),
            ("memory", ["-a", "astar", "--memory-limit", "1M"]),
            ("time", ["-a", "bidirectional", "--time-limit", "0.05"]),
        ]
        for limit, words in limits:
            for result in self.solve(self.board("128x2"), self.board("9x9"), HARD, "-H", "lc", *words, code=3):
                self.assertEqual((result["limit"], result["moves"] is None), (limit, False))

    def test_a_checkpoint_holds_a_long_solution_which_only_gets_shorter(self):
        words = (self.board("128x2"), "--checkpoint", "run.ckpt")
        (first,) = self.solve(*words, "--node-limit", "1", "--no-scout", code=3)
        (second,) = self.solve(*words, *BRIEF)
        (third,) = self.solve(*words, "--node-limit", "1", "--no-scout", code=3)
        self.assertGreater(first["length"], 40000)
        self.assertLess(second["length"], first["length"])
        self.assertEqual(third["moves"], second["moves"])

    def test_a_signal_ends_fast_with_its_best(self):
        saved = self.folder / "run.ckpt"
        saving = ("--checkpoint", saved, "--checkpoint-every", "0.05")
        process = self.start("ida", self.board("16x16"), "--fast", "--time-limit", "1e6", "--format", "jsonl", *saving)
        wait_until(lambda: saved.exists() and saved.stat().st_size > 3000)
        process.send_signal(signal.SIGINT)
        (result,) = parse(self.finish(process, 3))
        self.assertEqual((result["limit"], replays(result)), ("signal", True))

    def test_the_beam_narrows_to_the_memory_limit(self):
        def peak_kilobytes(*words):
            self.run_tool("time", "-f", "%M", "ida", self.board("7x7"), *BRIEF[:-1], "1e8", "-q", *words)
            return int(self.stderr)

        self.assertGreater(peak_kilobytes(), 25000)
        self.assertLess(peak_kilobytes("--memory-limit", "2M"), 15000)

    def test_show_thins_a_long_solution_unless_told_not_to(self):
        out = self.run_tool("ida", self.board("16x16"), *BRIEF, "-j1", "--show")
        self.assertIn(out.count("\nmove "), range(20, 51))
        self.assertEqual(out.split()[-256:], [*map(str, range(1, 256)), "_"])
        out = self.run_tool("ida", self.board("16x16"), *BRIEF, "-j1", "--show", "--show-every", "1")
        self.assertEqual(out.count("\nmove "), int(re.search(r"(\d+) moves,", out)[1]))

    def played(self, board, *words, until):
        """What an 80 by 24 terminal is sent."""
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.environment.pop("NO_COLOR", None)
        self.environment["TERM"] = "xterm"
        self.start("ida", board, "--play", *words, stdout=terminal)
        shown = ""
        while not re.search(until, shown):
            self.assertTrue(select.select([screen], [], [], 120)[0], shown)
            shown += os.read(screen, 65536).decode()
        return shown

    def test_play_says_when_the_terminal_is_too_small(self):
        near = self.scramble("near.txt", "--size", "2x30", "--walk", "3", "--seed", "1")
        self.assertIn("32 rows", self.played(near, until="--svg"))

    def test_play_fits_16x16_and_skips_frames_of_a_long_solution(self):
        shown = self.played(self.board("16x16"), "--fast", "--node-limit", "1", until=r"(?s)\[32m.*move \d+ of")
        self.assertGreater(int(re.search(r"move (\d+) of", shown)[1]), 1)
        frames = re.sub(r"\x1b\[\d*[mKA]", "", shown.partition("start")[2])
        self.assertEqual(max(map(len, frames.splitlines())), 64)

    def test_fast_keeps_the_open_pass_of_a_checkpoint(self):
        words = (HARD, "-H", "lc", "-j1", "--checkpoint", "run.ckpt")
        done = []
        for limits, code in ((["--node-limit", "1e8"], 3), (BRIEF, 0)):
            self.solve(*words, *limits, code=code)
            (record,) = records((self.folder / "run.ckpt").read_bytes())
            done.append((record.kind, record.reversed, record.subtrees_done))
        self.assertGreater(done[0][2], 0)
        self.assertEqual(done[1], done[0])

    def test_check_gives_both_bounds_on_the_excess(self):
        (long,) = self.solve(self.board("7x7"), "--node-limit", "1", "--no-scout", code=3)
        out = self.run_tool("ida", "check", "7x7.txt", long["moves"], "--optimal", "--node-limit", "1e6", code=3)
        self.assertRegex(out, r"that is from \d{3} to \d{3} more than the optimum")

    def test_the_svg_of_thousands_of_moves_lasts_a_minute_and_ends_at_the_goal(self):
        self.solve(self.board("16x16"), *BRIEF, "--svg", "film.svg")
        films = ElementTree.parse(self.folder / "film.svg").findall(".//{*}animateTransform")
        self.assertEqual({film.get("dur") for film in films}, {"62.000s"})
        ends = [film.get("values").split(";")[-1] for film in films]
        self.assertEqual(ends, [f"{8 + 64 * (cell % 16)} {8 + 64 * (cell // 16)}" for cell in range(255)])
        for film in films:
            times = [float(each) for each in film.get("keyTimes").split(";")]
            self.assertEqual(times, sorted(set(times)))

    def test_the_fit_learns_from_a_few_boards(self):
        built_in = (ROOT / "data" / "score" / "small.txt").read_text()
        fitted, shipped = (numbers_of(text) for text in (self.run_tool("fit_score", 2000, 5, 5), built_in))
        self.assertEqual(len(fitted), len(shipped))
        self.assertGreater(statistics.correlation(fitted[PAIRS:], shipped[PAIRS:]), 0.3)


main()
