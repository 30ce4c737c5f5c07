"""What the tools say when something is typed in another way than they expect."""

import signal

from harness import EASY, HARD, Case, lengths, main

NEAR = "1 2 3/0 5 6/4 7 8"


class Messages(Case):
    def test_solve_is_a_command(self):
        self.assertEqual(lengths(self.solve("solve", EASY)), [31])

    def test_check_takes_moves_from_a_file(self):
        self.write("recon.txt", "\ufeffD\r\nR R\r\n")
        self.assertIn("solved in 3 moves", self.run_tool("ida", "check", NEAR, "recon.txt"))
        self.assertIn("solved in 3 moves", self.run_tool("ida", "check", NEAR, "-", given="DRR"))
        self.run_tool("ida", "check", NEAR, "absent.txt", code=2, says="cannot read absent.txt")

    def test_check_bears_the_options_of_a_search(self):
        self.run_tool("ida", "check", NEAR, "DRR", "-j1", "--time-limit", "1", says="without --optimal")

    def test_an_unknown_heuristic_is_no_fault_of_the_board(self):
        self.assertEqual(self.run_tool("ida", EASY, "-H", "misplaced", code=2, says="did you mean 'hamming'"), "")
        self.run_tool("ida", EASY, "-H", "euclidean", code=2, says="hamming, manhattan")

    def test_sizes_of_groups_are_not_taken_for_a_preset(self):
        self.run_tool("pdbgen", "4-4-4-3", code=2, says="1-4/5-8/9-12/13-15")
        self.assertNotIn("7-7-7-3", self.stderr)

    def test_a_reader_that_leaves_ends_it_quietly(self):
        boards = self.scramble("many.txt", "--size", "3x3", "-n", "20000", "--seed", "1")
        for words in ([boards, "-H", "lc", "--checkpoint", "run.ckpt"], ["scramble", "-n", "1e9", "--seed", "1"]):
            process = self.start("ida", *words)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.wait(60), process.stderr.read()), (-signal.SIGPIPE, ""))
        self.assertTrue((self.folder / "run.ckpt").exists())

    def test_progress_says_what_its_time_covers(self):
        for words, outlook in (
            (["--no-scout"], r"% of this bound done, .* left in it"),
            ([], r"best \d+; proof \d+% done, about .* to its end"),
        ):
            process = self.start("ida", HARD, "-H", "manhattan", *words)
            self.assertRegex(next(line for line in process.stderr if " left" in line or "its end" in line), outlook)
            process.kill()

    def test_no_text_of_the_users_steers_the_terminal(self):
        name = self.write("a\x1b[2J.txt", "aaa\naaa\naa_\n").name
        shown = ""
        for words in (
            ["ida", EASY, "-H", name, "-v"],
            ["ida", "estimate", EASY, "-H", name, "--format", "csv"],
            ["ida", "compare", EASY, "-H", name],
            ["pdbgen", "2x2", "--dir", "d\x1b[2J\u202e"],
            ["pdbgen", "export", "2x2", "-o", "o\x1b[2J"],
            ["ida", f"a\u202eb {EASY}"],
        ):
            shown += self.run_tool(*words) + self.stderr
        self.assertNotRegex(shown, "[\x1b\u202e]")


main()
