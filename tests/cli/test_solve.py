"""Solving: the output, the exit codes, the limits, and what repeats exactly."""
import signal

from harness import DIVIDED, EASY, HARD, MIDDLING, Case, lengths, main, parse, replays

FIELDS = "id size board goal status length moves notation optimal lower_bound algorithm heuristic h0 generated expanded seconds direction metric".split()


class Output(Case):
    def test_an_easy_board_builds_nothing(self):
        out = self.run_tool("ida", "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15", EASY)
        self.assertRegex(out, r"^# goal: last; notation: blank.*\n1: 2 moves, optimal: RR\n2: 31 moves")
        self.assertFalse(self.tables.exists())

    def test_jsonl_has_the_fixed_fields(self):
        (result,) = self.solve("1 2 3/4 5 6/7 8 0")
        self.assertEqual(list(result), FIELDS)
        self.assertEqual([result[key] for key in ("id", "size", "status", "length", "moves", "optimal")], ["1", "3x3", "solved", 0, "", True])

    def test_its_own_jsonl_is_an_input(self):
        first = self.run_tool("ida", "4 5 0/1 2 3", "--goal", "spiral", "--format", "jsonl", code=None)
        self.assertEqual(parse(first)[0]["status"], self.solve("-", given=first, code=None)[0]["status"])

    def test_bad_boards_do_not_stop_the_batch(self):
        self.write("mixed.txt", f"{EASY}\n1 3 4/8 0 2/7 6 5\n1 1 3/4 5 6/7 8 0\n{EASY}\n")
        results = self.solve("mixed.txt", "absent.txt", code=2, says="mixed.txt, line 3: 1 appears twice and 2 is missing")
        self.assertEqual([result["status"] for result in results], ["solved", "unsolvable", "invalid", "solved"])
        self.assertIn("cannot open absent.txt", self.stderr)
        self.assertIn("--goal spiral", self.run_tool("ida", "1 3 4/8 0 2/7 6 5", code=1))

    def test_a_heuristic_that_does_not_suit_a_board_spoils_only_that_one(self):
        results = self.solve(EASY, MIDDLING, "-H", "5-5-5", code=2, says="is for 4x4")
        self.assertEqual(lengths(results), [None, 45])

    def test_mistakes_suggest_the_nearest(self):
        for words, meant in [(["--hueristic", "lc"], "--heuristic"), (["-H", "manhatan"], "'manhattan'"), (["--format", "json"], "'jsonl'"),
                             (["--goal", "frist"], "'first'"), (["-j", "0"], "from 1 to"), (["--weight", "0.5"], "from 1 to"),
                             (["--textbook"], "by name"), (["-a", "astar", "--all"], "needs -a ida"), (["--delay", "1"], "needs --play"),
                             (["-a", "bidirectional", "-H", "3x3", "--textbook"], "not consistent")]:  # fmt: skip
            self.run_tool("ida", EASY, *words, code=2, says=meant)
        self.run_tool("ida", "scrambel", code=2, says="'scramble'")

    def test_help_opens_with_examples(self):
        for words in (["ida"], ["ida", "compare"], ["ida", "check"], ["pdbgen"], ["pdbgen", "export"]):
            self.assertTrue(self.run_tool(*words, "--help").startswith(f"Examples:\n  {' '.join(words)} "))

    def test_a_pipe_is_answered_board_by_board(self):
        for threads in ("1", "2"):
            process = self.start("ida", "-", "--format", "jsonl", "-j", threads)
            for text, length in [(EASY, 31), ("8 6 7\n2 5 4\n3 0 1\n" + EASY, 31), ("", 31), ("1 1 3 4 5 6 7 8 0", None), ('{"board": "1 2/0 3"}', 1), ("[1, 2, 3, 4, 5, 6, 7, 0, 8]", 1)]:
                process.stdin.write(text + "\n")
                process.stdin.flush()
                self.assertEqual(lengths(parse(process.stdout.readline())), [length])
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), 3)

    def test_a_grid_of_a_known_size_is_answered_at_once(self):
        process = self.start("ida", "-", "--format", "jsonl", "--size", "3x2")
        for _ in range(2):
            process.stdin.write("4 5 0\n1 2 3\n")
            process.stdin.flush()
            self.assertEqual(lengths(parse(process.stdout.readline())), [21])


class Searching(Case):
    shared_tables = True

    def test_node_counts_repeat_on_one_thread_under_every_kernel(self):
        """The signature changes only when the search does."""
        for isa in self.kernels():
            (result,) = self.solve(MIDDLING, "-H", "1-5/6,9,10,13,14/7,8,11,12,15", "-j1", "--isa", isa)
            self.assertEqual((result["generated"], result["expanded"], result["moves"]), (7722, 3842, "RRDLLDRUULDRRRUULDLLURDDRDLLUURRDRUULLLDRRDRD"))

    def test_the_signature_of_a_search_that_is_divided_into_subtrees(self):
        for isa in self.kernels():
            (result,) = self.solve(HARD, "-H", "6-6-3,lc", "-j1", "--isa", isa, "--no-scout", "--node-limit", "3e7", code=3)
            self.assertEqual((result["lower_bound"], result["expanded"]), (76, 15618828))
        (result,) = self.solve(HARD, "-H", "6-6-3", "-j1", "--node-limit", "5e7", code=3)
        self.assertEqual((result["length"], result["expanded"]), (80, 25821241))

    def test_the_signature_of_a_choice_of_partitions(self):
        """The first board has auto open the tables, which it does by the clock. The second then repeats exactly."""
        groups = ("1-5/6-10/11-15", "1,2,5,6,9/3,4,7,8,12/10,11,13,14,15", "1,5,9,13,14/2,3,6,10,11/4,7,8,12,15")
        self.run_tool("pdbgen", "--size", "4x4", *groups, "--compress", "none", "--dir", "few")
        _, result = self.solve(HARD, HARD, "--no-build", "--dir", "few", "-j1", "--no-scout", "--node-limit", "6e7", code=3)
        self.assertEqual((result["heuristic"], result["expanded"]), ("2 recombined", 31168522))

    def test_threads_agree(self):
        boards = self.scramble("boards.txt", "-n", "12", "--seed", "3", "--walk", "70")
        expected = lengths(self.solve(boards, "-H", "6-6-3", "-j1", "--no-scout"))
        for threads in (2, 9):
            self.assertEqual(lengths(self.solve(boards, "-H", "6-6-3,5-5-5,lc", "-j", threads)), expected)

    def test_many_threads_share_one_board(self):
        self.assertEqual(lengths(self.solve(MIDDLING, "-H", "manhattan", "--no-scout", "-j", "16")), [45])

    def test_each_switch_changes_the_search(self):
        counts = {self.solve(DIVIDED, "-H", "6-6-3", "-j1", *switch)[0]["generated"] for switch in ([], ["--no-reflect"], ["--no-prune"], ["--no-scout"], ["--direction", "reverse"])}
        self.assertEqual(len(counts), 5)

    def test_a_named_heuristic_needs_tables_for_the_other_end_only_if_asked(self):
        words = (DIVIDED, "-H", "1-3/4,7,8", "--dir", "own")
        self.assertEqual(self.solve(*words)[0]["direction"], "forward")
        self.run_tool("ida", "compare", *words, "--no-build")
        self.assertEqual(len(list((self.folder / "own").glob("*.pdb"))), 2)
        self.assertIn("from the goal", self.run_tool("ida", *words, "--direction", "reverse", "-v"))

    def test_auto_takes_the_cheaper_end(self):
        """Turned round, the same problem must be searched from the other end."""
        goal = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"
        words = ("-H", "manhattan", "--direction", "auto", "--no-scout", "-j1")
        ends = [self.solve(start, "--goal", end, *words)[0]["direction"] for start, end in ((DIVIDED, goal), (goal, DIVIDED))]
        self.assertEqual(sorted(ends), ["forward", "reverse"])

    def test_a_maximum_prunes_more_than_its_parts(self):
        nodes = {name: self.solve(MIDDLING, "-H", name, "--textbook")[0]["generated"] for name in ("1-3/5-7/9-11", "lc", "1-3/5-7/9-11,lc")}
        self.assertLess(nodes.pop("1-3/5-7/9-11,lc"), min(nodes.values()))

    def test_large_boards_without_tables(self):
        for size in ("16x16", "128x2", "7x5"):
            boards = self.scramble("large.txt", "--size", size, "--walk", "24", "-n", "3", "--seed", "1", "--goal", "spiral")
            expected = lengths(self.solve(boards))
            self.assertTrue(all(length <= 24 for length in expected))
            for algorithm in ("astar", "bidirectional"):
                self.assertEqual(lengths(self.solve(boards, "-a", algorithm, "-H", "manhattan")), expected)

    def test_limits_stop_every_algorithm_with_a_true_bound(self):
        for algorithm in ("ida", "astar", "bidirectional"):
            limits = [("time", "0.1"), ("nodes", "50000")] + [("memory", "2M")] * (algorithm != "ida")
            for kind, amount in limits:
                (result,) = self.solve(HARD, "-H", "manhattan", "-a", algorithm, f"--{kind.rstrip('s')}-limit", amount, "-j1", code=3)
                self.assertEqual((result["status"], result["limit"], result["optimal"]), ("limit", kind, False))
                self.assertTrue(result["h0"] < result["lower_bound"] <= 80)
                if kind == "nodes":
                    self.assertAlmostEqual(result["generated"], 50000, delta=300)

    def test_astar_stores_a_node_in_32_bytes(self):
        out = self.run_tool("ida", HARD, "-a", "astar", "-H", "6-6-3", "--node-limit", "500000", "-v", code=3)
        self.assertLessEqual(float(out.split(" stored, at ")[1].split()[0]), 32)

    def test_a_signal_gives_the_best_so_far(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("ida", HARD, "-H", "manhattan", "--format", "jsonl")
            self.assertRegex(process.stderr.readline(), r"at least \d+.* nodes/s")
            process.send_signal(number)
            (result,) = parse(self.finish(process, 3))
            self.assertTrue(replays(result) and not result["optimal"] and result["lower_bound"] < 80 <= result["length"])

    def test_a_weight_is_quick_and_within_its_bound(self):
        (result,) = self.solve(HARD, "-H", "lc", "--weight", "1.5")
        self.assertTrue(80 <= result["length"] <= 120 and result["status"] == "solved" and not result["optimal"])
        (result,) = self.solve(self.scramble("six.txt", "--size", "6x6", "--seed", "1"), "--weight", "3")
        self.assertLessEqual(result["length"], 3 * result["lower_bound"])
        (result,) = self.solve(self.scramble("long.txt", "--size", "12x2", "--seed", "1"), "-H", "lc", "--weight", "20")
        self.assertEqual(result["status"], "solved")


main()
