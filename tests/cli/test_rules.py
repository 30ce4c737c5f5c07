"""Multi-tile moves, partial goals and colourings, as the tools offer them."""

import re
import struct

from checkpoint_file import OPENING, in_slices
from forgery import forge, xxh3
from harness import DIVIDED, EASY, FIXTURES, MIDDLING, SANITIZED, Case, flip, lengths, main, parse

MULTI = ("--metric", "multi")
WEAK = "multi:aab/cdb/cd_"
ROW = "1 2 3/? ? ?/? ? ?"
SAVING = ("--checkpoint", "run.ckpt")


class Solving(Case):
    shared_tables = True

    def test_lengths_count_in_the_metric_and_moves_keep_their_notation(self):
        (result,) = self.solve("1 2 3/4 5 6/0 7 8", *MULTI)
        self.assertEqual(
            [result[key] for key in ("metric", "length", "lower_bound", "h0", "moves")], ["multi", 1, 1, 1, "RR"]
        )
        self.assertEqual(self.solve(EASY)[0]["metric"], "single")
        out = self.run_tool("ida", "1 2 3/0 5 6/4 7 8", *MULTI, "--notation", "slidy", "--show")
        self.assertRegex(out, r"metric: multi;.*\n1: 2 moves, optimal: UL2\n(.|\n)*move 2 of 2: 7 8 go left")

    def test_a_partial_goal_is_the_same_however_it_is_given(self):
        ways = [
            (EASY, "--stage", "row"),
            (EASY, "--goal", ROW),
            (EASY, "--goal", "123/???/???"),
            (EASY, "--goal", "1 2 3/???/???", "--stage", "row"),
            (EASY, "--goal", self.write("goal.csv", "My goal\r\n1;2;3\r\n?;?;?\r\n\r\n?;?;?\r\n")),
            (
                EASY,
                "--goal",
                self.write("goal.md", "```\n| 1 | 2 | 3 |\n+---+---+\n| ? | ? | ? |\n| ? | ? | ? |\n```\n"),
            ),
            (self.write("boards.txt", f"# goal: {ROW}\n{EASY}\n"),),
            *(
                (self.write(f"own.{form}", self.run_tool("ida", EASY, "--stage", "row", "--format", form)),)
                for form in ("csv", "jsonl")
            ),
        ]
        for words in ways:
            (result,) = self.solve(*words)
            self.assertEqual((result["length"], result["goal"]), (21, [1, 2, 3, *"??????"]), words)

    def test_a_stage_lies_furthest_from_the_blank(self):
        for goal, stage, expected in (
            ("last", "column", "1??4??7??"),
            ("first", "row", "??????678"),
            ("???/?45/678", "row", "??????678"),
            ("first", "fringe", "??2??5678"),
        ):
            (result,) = self.solve(EASY, "--goal", goal, "--stage", stage)
            self.assertEqual("".join(map(str, result["goal"])), expected)

    def test_a_partial_goal_that_the_reader_cannot_take_is_not_passed_over(self):
        for words, given in ((("--pairs",), f"{EASY}\n{ROW}\n{EASY}\n{ROW}\n"), ((), f"Start: {EASY}\nGoal: {ROW}\n")):
            results = self.solve("-", *words, given=given, code=2, says="'?' is not a tile")
            self.assertEqual({result["status"] for result in results}, {"invalid"})

    def test_rules_that_the_input_states_are_not_dropped(self):
        for rules in (MULTI, ("--alike", "1-3/4,5")):
            for form in ("text", "jsonl", "csv"):
                boards = self.run_tool("ida", "scramble", "--size", "3x3", "--length", "9", *rules, "--format", form)
                self.solve("-", given=boards, code=2, says=rules[0])
                self.assertEqual(lengths(self.solve("-", *rules, given=boards)), [9])
        self.solve("-", given=f"# goal: last; stage: row\n{EASY}", code=2, says="--stage")
        self.assertEqual(lengths(self.solve("-", "--metric", "single", given=f"# Metric: MTM\n{EASY}")), [31])
        (result,) = self.solve("-", given=f"stage,board,metric\n7,{EASY},manhattan\n")
        self.assertEqual((result["id"], result["length"]), ("7", 31))
        boards = self.run_tool("ida", "scramble", "--size", "3x3", "--length", "9", "--stage", "row")
        self.assertEqual(lengths(self.solve("-", given=boards)), [9])

    def test_alike_tiles_lift_the_parity_rule(self):
        swapped = "1 2 3/4 5 6/8 7 0"
        self.assertEqual(lengths(self.solve(swapped, "--alike", "7,8")), [0])
        self.assertEqual(lengths(self.solve(swapped, "--alike", "7,8", "--alike", "1,2")), [0])
        (result,) = self.solve(swapped, "--alike", "2, 1")
        self.assertEqual((result["optimal"], result["alike"]), (True, "1-2"))
        self.solve(swapped, "--goal", "1 2 3/4 5 6/7 ? ?", code=1)

    def test_what_does_not_go_together_is_refused(self):
        for words, says in (
            ((*MULTI, "-H", "manhattan"), "manhattan can overestimate multi-tile moves"),
            ((*MULTI, "-H", f"lc,{WEAK}"), "lc can overestimate"),
            ((*MULTI, "-H", "default"), "can overestimate"),
            (("--stage", "row", "-H", "3x3"), "can overestimate"),
            (("--alike", "1-3", "-H", "wd"), "can overestimate"),
            (("--stage", "row", "--direction", "reverse"), "many boards"),
            (("--stage", "row", "-a", "bidirectional"), "many boards"),
            (("--stage", "row", "--alike", "3,4"), "places only one"),
            (("--stage", "row", "--goal", "? ? ?/4 5 6/? ? ?"), "names no tile"),
            (("--alike", "1-9"), "no tile 9"),
            (("--alike", "1/2"), "no group of two"),
            (("--alike", "0,1"), "0 is the blank"),
            (("--goal", "1 1 ?/? ? ?/? ? ?"), "twice"),
            (("--next", "--count"), "cannot go with"),
            (("-H", "multi:abcd/efgh/ijkl/mno_", *MULTI), "4x4"),
        ):
            self.assertNotIn("optimal", self.run_tool("ida", EASY, *words, code=2, says=says))

    def test_next_moves(self):
        for words in ((), MULTI, ("--stage", "row"), ("--notation", "numbers", "--goal", "spiral", "--alike", "1,2")):
            ask = lambda *more, words=words: parse(self.run_tool("ida", EASY, *words, *more, "--format", "jsonl"))[0]  # noqa: E731
            first = r"(.)\1*" if words == MULTI else r"\d+|."
            self.assertEqual(
                sorted(ask("--next")["next"]), sorted({re.match(first, each)[0] for each in ask("--all")["solutions"]})
            )
        self.assertEqual(self.solve("1 2/3 0", "--next")[0]["next"], [])
        self.assertIsNone(self.solve(MIDDLING, "--next", "--node-limit", "10", code=3)[0]["next"])
        self.assertIn("1: 6 moves, optimal: RDLURD\n    next: R, D\n", self.run_tool("ida", "0 3/2 1", "--next"))

    def test_limits_and_large_boards_still_give_solutions(self):
        for size in ("5x5", "9x7") if SANITIZED else ("5x5", "9x7", "16x16", "2x100"):
            board = self.scramble("board.txt", "--size", size, "--seed", "1")
            for rules in (MULTI, ("--stage", "fringe"), ("--alike", "1-6/7-12", *MULTI)):
                (result,) = self.solve(board, *rules, "--fast", "--node-limit", "2e5", "--time-limit", "60")
                self.assertTrue(0 < result["lower_bound"] <= result["length"])
        (result,) = self.solve(MIDDLING, *MULTI, "-H", "crossings", "--node-limit", "1e4", code=3)
        self.assertEqual(result["limit"], "nodes")

    def test_a_beam_of_multi_tile_moves_beats_counting_the_runs_of_single_ones(self):
        board = self.scramble("board.txt", "--size", "8x8", "--seed", "1")
        single, multi = (
            self.solve(board, *rules, "--fast", "--node-limit", "5e5", "--time-limit", "60", "-j1")[0]
            for rules in ((), MULTI)
        )
        self.assertLess(multi["length"], 0.85 * len(re.findall(r"(.)\1*", single["moves"])))

    def test_estimate_forecast_and_compare(self):
        values = parse(self.run_tool("ida", "estimate", EASY, *MULTI, "--format", "jsonl"))
        self.assertEqual([(each["metric"], each["h0"]) for each in values], [("multi", 12), ("multi", 20)])
        (cost,) = parse(self.run_tool("ida", "forecast", EASY, *MULTI, "-H", "crossings", "--format", "jsonl"))
        self.assertEqual((cost["length"], [each["bound"] for each in cost["iterations"]]), (20, list(range(12, 20))))
        for rules, length in ((MULTI, 20), (("--goal", ROW), 21)):
            rows = parse(
                self.run_tool(
                    "ida",
                    "compare",
                    EASY,
                    *rules,
                    "--time-limit",
                    "300",
                    "-H",
                    "crossings",
                    "-H",
                    "auto",
                    "-a",
                    "ida",
                    "-a",
                    "astar",
                    "--format",
                    "jsonl",
                )
            )
            self.assertEqual(lengths(rows), [length] * 4)
        self.assertRegex(
            self.run_tool("ida", "compare", "1 2 3/0 5 6/4 7 8", *MULTI),
            r"metric: multi(.|\n)*nodes vs crossings(.|\n)*crossings +ida +1/1.* 1x \(1\)",
        )


class Checkpoints(Case):
    shared_tables = True

    def test_one_made_under_other_rules_is_refused(self):
        rules = [
            (),
            MULTI,
            ("--stage", "row"),
            ("--stage", "fringe"),
            ("--alike", "1,2"),
            ("--alike", "1,3"),
            ("--next",),
        ]
        for made in rules:
            (self.folder / "run.ckpt").unlink(missing_ok=True)
            first = self.solve(EASY, *made, *SAVING)
            saved = (self.folder / "run.ckpt").read_bytes()
            for other in rules:
                if other != made:
                    self.solve(EASY, *other, *SAVING, code=4, says="left as it is")
            self.assertEqual((self.folder / "run.ckpt").read_bytes(), saved)
            self.assertEqual(self.solve(EASY, *made, *SAVING, says="resuming"), first)

    def test_one_of_version_1_is_for_single_tiles(self):
        (self.folder / "run.ckpt").write_bytes((FIXTURES / "checkpoint-v1.ckpt").read_bytes())
        self.solve(FIXTURES / "checkpoint-v1.txt", *MULTI, *SAVING, code=4, says="another --metric")

    def kinds_in_slices(self, words, nodes):
        """The result, and the kinds of pass that were left half done."""
        result, passes = in_slices(self, *words, "-j1", "--node-limit", nodes)
        return result, {record.kind for record in passes if record.subtrees_done}

    def test_a_list_of_multi_tile_solutions_in_slices(self):
        words = ("0 3 7/2 4 1/5 8 6", *MULTI, "-H", "zero", "--all")
        (whole,) = self.solve(*words)
        result, kinds = self.kinds_in_slices(words, whole["generated"] // 10)
        self.assertEqual((result["solutions"], len(kinds)), (whole["solutions"], 2))

    def test_a_list_in_another_shape_is_refused(self):
        words = ("0 3/2 1", *MULTI, "--next", "--no-scout", "-H", "zero", "-j1", *SAVING)
        self.solve(*words)
        data = bytearray((self.folder / "run.ckpt").read_bytes()[:-8])
        data[-20:] = struct.pack("<QQI", 2, 2, 1) + bytes(2)
        (self.folder / "run.ckpt").write_bytes(data + struct.pack("<Q", xxh3(bytes(data), len(data), 0)))
        self.solve(*words, code=4, says="damaged in record 1")

    def test_next_moves_in_slices(self):
        words = (MIDDLING if SANITIZED else DIVIDED, "-H", "manhattan", "--no-scout", "--next")
        (whole,) = self.solve(*words)
        result, kinds = self.kinds_in_slices(words, whole["generated"] // 30)
        self.assertEqual((result["next"], OPENING in kinds), (whole["next"], True))


class Colourings(Case):
    def test_one_from_a_drawing_is_kept_like_any_partition(self):
        self.run_tool("pdbgen", self.write("mine.txt", "My colours\nMulti:\n\nA,A,B\nC,D,B\nC,D,_\n"))
        self.assertEqual([path.name for path in self.files()], ["3x3_multi_0aabbcddc.pdb.zst", "mine.3x3.8.partition"])
        self.assertRegex(self.run_tool("pdbgen", "list"), r"mine +3x3 +last +1 of 1 .*colouring, multi")
        self.assertIn("22680 entries, 22680 reachable", self.run_tool("pdbgen", "info", "mine"))
        self.assertIn("every distance recomputed", self.run_tool("pdbgen", "verify", "mine", "--deep"))
        self.assertEqual(lengths(self.solve(EASY, *MULTI, "-H", "mine", "--no-build")), [20])
        self.assertEqual(lengths(self.solve(EASY, "-H", "mine,lc", "--no-build")), [31])
        self.run_tool("pdbgen", "export", "mine", "-o", "out", code=2, says="no classic tables")
        self.run_tool("pdbgen", "remove", "mine")
        self.assertEqual(self.files(), [])

    def test_the_table_does_not_depend_on_how_it_was_asked_for(self):
        images = set()
        ways = [
            ("multi:aabb/aabb/..../..._", "-j1"),
            ("multi:_.../..../bbaa/bbaa", "-j3"),
            ("--size", "4x4", "1,2,5,6/3,4,7,8", *MULTI),
        ]
        for number, words in enumerate(ways):
            self.run_tool("pdbgen", *words, "--dir", number, "--compress", "none")
            images |= {path.read_bytes() for path in (self.folder / str(number)).glob("*.pdb")}
        self.assertEqual(len(images), 1)

    def test_the_deep_check_agrees_with_the_builder(self):
        for drawing in (
            "single:abc/de./...",
            "multi:ab.../.._../...../....c",
            "single:a./b./../../.c",
            "multi:aab/abb/...",
        ):
            self.run_tool("pdbgen", drawing, "--name", "each", "--goal", "spiral")
            self.run_tool("pdbgen", "verify", "each", "--deep")

    def test_damage_is_found_and_the_remedy_works(self):
        self.run_tool("pdbgen", WEAK, "--compress", "none")
        (table,) = self.files("*.pdb")
        flip(table, 4100)
        self.solve(EASY, *MULTI, "-H", WEAK, code=4, says="fail the checksum")
        self.run_tool("bash", "-c", re.search(r"rebuild it with: (.*)", self.stderr)[1] + " --compress none")
        self.assertEqual(lengths(self.solve(EASY, *MULTI, "-H", WEAK, "--no-build")), [20])
        forge(table, 4100)
        self.run_tool("pdbgen", "verify", WEAK)
        self.run_tool("pdbgen", "verify", WEAK, "--deep", code=4, says="is wrong in")

    def test_auto_builds_only_what_pays_and_pdbgen_builds_all_of_that(self):
        self.assertEqual((self.solve("1 2 3/0 5 6/4 7 8", *MULTI)[0]["heuristic"], self.files()), ("crossings", []))
        board = "11 10 9 8/7 6 5 4/3 2 1 0"
        rules = ("--stage", "row", *MULTI)
        self.run_tool("pdbgen", "auto", "--size", "4x3", *rules)
        built = self.files()
        (value,) = parse(
            self.run_tool("ida", "estimate", board, *rules, "-H", "auto", "--no-build", "--format", "jsonl")
        )
        self.assertEqual(
            (value["h0"], self.files()), (self.solve(board, *rules, "-H", "crossings")[0]["length"], built)
        )

    def test_bad_colourings_are_refused_at_once(self):
        for words, says in (
            (("multi:abcd/efgh/ijkl/mno_",), "the limit is"),
            (("multi:ab/cd",), "marked '_'"),
            (("multi:abc/d_",), "this row has 2"),
            (("7-8", *MULTI), "counts single tiles"),
            (("single:aa/a_", *MULTI), "counts single tiles"),
            (("7-8", "--stage", "row"), "take no partition"),
        ):
            self.run_tool("pdbgen", *words, code=2, says=says)
        self.assertEqual(self.files(), [])


main()
