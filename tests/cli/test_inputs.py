"""Where boards come from. The unit test of the reader has the forms that they take."""
import time

from harness import EASY, Case, lengths, main, parse

FLAT = EASY.replace("/", " ")


class Inputs(Case):
    def test_arguments_files_and_standard_input_are_numbered_together(self):
        self.write("one.txt", f"named {FLAT}\n")
        results = self.solve(EASY, "one.txt", "-", given="1 2 3/4 5 6/7 0 8\n")
        self.assertEqual([(result["id"], result["length"]) for result in results], [("1", 31), ("named", 31), ("3", 1)])

    def test_tiles_need_no_quotes(self):
        self.assertEqual(lengths(self.solve(*FLAT.split())), [31])

    def test_an_option_overrides_the_file(self):
        self.write("first.txt", "# goal: first\n7 2 4/5 0 6/8 3 1\n")
        self.assertEqual(lengths(self.solve("first.txt") + self.solve("first.txt", "--goal", "last")), [26, 20])

    def test_ambiguity_names_the_option_that_decides(self):
        self.solve(f"1 {FLAT}", code=2, says="--columns")
        self.assertEqual(lengths(self.solve(f"1 {FLAT}", "--columns", "2-10")), [31])
        self.solve("4 5 0 1 2 3", code=2, says="--size")
        self.assertEqual(lengths(self.solve("4 5 0 1 2 3", "--size", "3x2")), [21])

    def test_what_is_not_text_is_said_to_be_so(self):
        (self.folder / "wide.txt").write_text(EASY, encoding="utf-16")
        for name in ("wide.txt", "/dev/zero"):
            self.run_tool("ida", name, code=2, says="not text")
        self.run_tool("ida", ".", code=None, says="directory")

    def test_pairs_and_a_goal_in_a_file(self):
        self.write("two.txt", "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5\n")
        self.solve("two.txt", code=1)
        self.assertEqual(self.stderr.count("--pairs"), 1)
        self.assertEqual(lengths(self.solve("two.txt", "--pairs")), [5])
        self.assertEqual(lengths(self.solve("2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5", "--pairs")), [5])
        self.solve(EASY, EASY, says="add --pairs")
        self.write("goal.txt", "Goal:\n1 2 3\n8 _ 4\n7 6 5\n")
        self.assertEqual(lengths(self.solve("2 8 3/1 6 4/7 0 5", "--goal", "goal.txt")), [5])
        self.solve(EASY, "--goal", "two.txt", code=2, says="more than one board")
        self.solve("two.txt", "--pairs", "--goal", "first", code=2, says="cannot go with")

    def test_a_slow_pipe_gives_what_a_file_does(self):
        for text in ("2 1\n3 0\n4 5\n", "7 2 4\n5 0 6\n8 3 1\nGoal:\n0 1 2\n3 4 5\n6 7 8\n", f"1 {FLAT}\n2 {FLAT}\n", f"Start: {EASY}\nEnd: 0 1 2/3 4 5/6 7 8\n"):
            process = self.start("ida", "-", "--format", "jsonl")
            for line in text.splitlines(keepends=True):
                process.stdin.write(line)
                process.stdin.flush()
                time.sleep(0.15)
            self.assertEqual(lengths(parse(self.finish(process))), lengths(self.solve(self.write("same.txt", text))))

    def test_more_boards_than_the_window_keep_their_order(self):
        boards = self.scramble("many.txt", "--size", "3x2", "-n", "3000", "--seed", "1")
        self.assertEqual([result["id"] for result in self.solve(boards, "-j3")], [str(number + 1) for number in range(3000)])


main()
