"""The Python package, against ida. It tests whichever `slide` it can import: the build's, or an installed one."""

import concurrent.futures
import contextlib
import json
import multiprocessing
import os
import pickle
import re
import signal
import sys
import threading
from unittest import mock

from harness import EASY, HARD, MIDDLING, Case, flip, main, parse, wait_until

try:
    import numpy as np
    import slide
except ImportError:
    main("NumPy, and Python 3.11 with its headers")

ROWS = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
UNSOLVABLE = "2 1 3/4 5 6/7 8 0"
ENDLESS = dict(heuristic="manhattan", no_scout=True, time_limit=1e6)


def as_flags(options):
    words = [(f"--{name.replace('_', '-')}", *[value][: value is not True]) for name, value in options.items()]
    return [word for option in words for word in option]


def solve_in_child(board):
    return slide.solve_many([board] * 3, heuristic="5-5-5", quiet=True)


class Package(Case):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, self.environment))
        self.enterContext(contextlib.chdir(self.folder))
        self.addCleanup(slide.close)


class Solving(Package):
    def test_each_option_gives_the_fields_that_ida_does(self):
        boards = [EASY, UNSOLVABLE, "1 2 3/4 5 6/7 8 0", "4 1 3/7 2 6/0 5 8"]
        for options in [
            {},
            dict(heuristic="1-4/5-8,wd", no_reflect=True, no_prune=True, no_scout=True, isa="portable"),
            dict(goal="first", direction="reverse", notation="slidy"),
            dict(goal="spiral", algorithm="astar", notation="numbers", memory_limit="1GiB"),
            dict(algorithm="bidirectional", notation="tile"),
            dict(textbook=True, size="3x3", time_limit=1000),
            dict(weight=1.5),
            dict(node_limit=500),
            dict(count=True),
            dict(all=True, max_solutions=3),
            dict(all=True, metric="multi", heuristic="crossings"),
            dict(next=True, metric="multi", heuristic="crossings"),
            dict(next=True, stage="row"),
            dict(next=True, node_limit=500),
            dict(alike="1-3/4,5"),
            dict(goal="1 2 ?/? ? ?/? ? 0"),
        ]:
            with self.subTest(options):
                options = dict(heuristic="lc", threads=1, quiet=True) | options
                theirs = parse(self.run_tool("ida", *boards, *as_flags(options), "-v", "--format=jsonl", code=None))
                many = slide.solve_many(boards, **options)
                for index, record in enumerate(theirs):
                    record = {name: value for name, value in record.items() if value is not None and name != "seconds"}
                    for ours in (
                        many[index].as_dict(),
                        slide.solve(boards[index], **options).as_dict() | {"id": record["id"]},
                    ):
                        self.assertGreaterEqual(ours.pop("seconds"), 0)
                        self.assertEqual({name: value for name, value in ours.items() if value is not None}, record)

    def test_every_option_of_ida_is_a_keyword_or_says_what_takes_its_place(self):
        for name in set(re.findall(r"(?m)^ +(?:-., )?--([a-z-]+)", self.run_tool("ida", "--help"))) - {
            "help",
            "version",
            "manual",
        }:
            with self.subTest(name), self.assertRaisesRegex((ValueError, TypeError), "takes|and no object|of a result"):
                slide.solve(ROWS, **{name.replace("-", "_"): object()})

    def test_a_board_may_come_in_any_form(self):
        array = np.array(ROWS)
        forms = [ROWS, EASY, "8 6 7\n2 5 4\n3 _ 1", array, array.ravel(), array.astype(float), array.T.copy().T]
        forms += [
            tuple(map(tuple, ROWS)),
            list(array),
            np.where(array, array, 9),
            self.write("board.txt", EASY),
            "board.txt",
        ]
        forms += [EASY.encode(), np.where(array, array, np.nan)]
        self.assertEqual([slide.solve(form).length for form in forms], [31] * len(forms))
        self.assertEqual([slide.solve_many(form).length.tolist() for form in forms], [[31]] * len(forms))

    def test_a_size_and_a_goal_come_from_wherever_they_are_stated(self):
        start, goal = [[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]]
        self.write("goal.txt", "1 2 3\n8 0 4\n7 6 5\n")
        results = [slide.solve(start, goal=each) for each in (goal, np.array(goal).ravel(), "spiral", "goal.txt")]
        results += [slide.solve([start, goal], pairs=True), *slide.solve_many(np.array([start, goal] * 2), pairs=True)]
        results += [slide.solve("Start: 283164705\nGoal: 123804765"), slide.solve("# goal: spiral\n283164705")]
        self.assertEqual([result.moves for result in results], ["UULDR"] * 9)
        flat = [1, 2, 3, 4, 0, 5]
        self.assertEqual(slide.solve(flat, size="2x3").size, "2x3")
        self.assertEqual(slide.solve_many([flat] * 2, goal=[[1, 2, 3], [4, 5, 0]]).moves.tolist(), ["R"] * 2)
        self.assertEqual(slide.solve("1 8 6 7 2 5 4 3 0 1", columns="2-10").length, 31)

    def test_a_table_of_boards_may_be_an_open_file_or_an_array_with_more_columns(self):
        file = self.write("boards.txt", "# goal: last\n7 8 6 7 2 5 4 3 0 1 31\n9 1 2 3 4 5 6 7 0 8 1\n")
        with file.open() as opened:
            self.assertEqual(slide.solve_many(opened).id.tolist(), ["7", "9"])
        results = slide.solve_many(np.loadtxt(file), columns="2-10", heuristic=["1-4/5-8", "1,2/3,4"], quiet=True)
        self.assertEqual([result.length for result in results[results.length > 1]], [31])

    def test_many_boards_give_an_array_for_each_field(self):
        boards = slide.scramble("4x2", n=40, seed=1)
        boards[7] = boards[7, ::-1] if slide.solve(boards[7, ::-1]).reason else [[2, 1, 3, 4], [5, 6, 7, 0]]
        boards[9][boards[9] == 0] = 8
        results = pickle.loads(pickle.dumps(slide.solve_many(boards, count=True)))
        self.assertEqual((results.length.dtype, results.status[7], results.length[7]), (np.int64, "unsolvable", -1))
        self.assertEqual(results.board.tolist(), (boards % 8).reshape(40, 8).tolist())
        for name, array in results.as_dict().items():
            missing = -1 if array.dtype == np.int64 else None
            values = [getattr(result, name) for result in results]
            self.assertEqual(array.tolist(), [missing if value is None else value for value in values], name)
        for same in (boards.reshape(40, 8).astype(np.uint8), boards.tolist(), iter(boards), map(str, boards.tolist())):
            self.assertEqual(slide.solve_many(same, size="4x2").length.tolist(), results.length.tolist())
        self.assertEqual(slide.solve_many([ROWS, "1 2/0 3"]).length.tolist(), [31, 1])
        self.assertEqual(slide.solve_many(np.empty((0, 4, 4))).length.shape, (0,))

    def test_a_result_shows_its_moves(self):
        for metric in ("single", "multi"):
            result = slide.solve(ROWS, metric=metric, heuristic="crossings", threads=1)
            path = result.path()
            self.assertEqual(
                (len(path), path[0].tolist(), path[-1].ravel().tolist()), (result.length + 1, ROWS, result.goal)
            )
            self.run_tool(
                "ida", EASY, "--metric", metric, "-H", "crossings", "-j1", "--svg", "film.svg", "--delay", "2"
            )
            self.assertEqual(result.svg(delay=2), (self.folder / "film.svg").read_text())

    def test_fast_answers_a_large_board(self):
        result = slide.solve(slide.scramble("8x8", seed=1)[0], fast=True, time_limit=0.05)
        self.assertEqual(
            (result.status, result.optimal, result.path()[-1].ravel().tolist()), ("solved", False, result.goal)
        )

    def test_a_checkpoint_is_shared_with_ida(self):
        options = dict(heuristic="lc", node_limit=100000, checkpoint="run.ckpt", checkpoint_every=5)
        first = slide.solve(HARD, **options)
        second = self.solve(HARD, *as_flags(options), code=3, says="resuming")[0]
        self.assertGreaterEqual(second["generated"], first.generated + 100000)

    def test_lengths_are_checked_and_the_results_not_lost(self):
        self.assertEqual(slide.solve(f"{EASY} 31", check_lengths=True).length, 31)
        with self.assertRaisesRegex(slide.LengthError, "1 of 2 .* board b .* 29, .* 31") as caught:
            slide.solve_many(f"a {EASY} 31\nb {EASY} 29", check_lengths=True)
        self.assertEqual(caught.exception.results.length.tolist(), [31, 31])

    def test_bad_input_raises_value_error_with_its_cause(self):
        for board, options, cause in [
            ([[1, 2], [2, 0]], {}, "2 appears twice"),
            (np.array([[257, 2], [3, 0]]), {}, "no tile 257"),
            ([[1.5, 2], [3, 0]], {}, "'1.5' is not a tile"),
            ([[1, 2, 3], [4, 0]], {}, "row 2"),
            ([7, *range(16)], {}, "17 tiles"),
            (None, {}, "no NoneType"),
            ("", {}, "no board"),
            (f"{EASY}\n{EASY}", {}, "2 boards"),
            (ROWS, dict(goal="frist"), "did you mean 'first'"),
            (ROWS, dict(goal=[1, 2, 3, 0]), "2x2"),
            (ROWS, dict(heuristic="7-8"), "for 4x4"),
            (ROWS, dict(heuristic="lc\0"), "null"),
            (ROWS, dict(time_limit=float("nan")), "`time_limit`"),
            (ROWS, dict(count=True, algorithm="astar"), "`count`"),
            (ROWS, dict(check_lengths=True), "needs text"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(ValueError, cause):
                slide.solve(board, **options)
        with self.assertRaisesRegex(ValueError, r"boards\[2\]: .*no tile 264"):
            slide.solve_many(np.array([ROWS, ROWS, ROWS]) + [[[0]], [[0]], [[256]]])
        with self.assertRaisesRegex(ValueError, r"boards\[1\]: .*for 3x3"):
            slide.solve_many([ROWS, "1 2/0 3"], heuristic="3x3", quiet=True)
        with self.assertRaisesRegex(TypeError, "did you mean `time_limit`"):
            slide.solve(ROWS, timelimit=1)


class Tables(Package):
    def test_scrambles_are_those_of_ida(self):
        for options in [{}, dict(goal="spiral", walk=9, metric="multi"), dict(length=12, heuristic="lc")]:
            theirs = parse(
                self.run_tool("ida", "scramble", "--size=4x3", "-n5", "--seed=7", "--format=jsonl", *as_flags(options))
            )
            ours = slide.scramble("4x3", n=5, seed=7, **options)
            self.assertEqual(
                (ours.shape, ours.reshape(5, 12).tolist()), ((5, 3, 4), [each["board"] for each in theirs])
            )
        self.assertNotEqual(slide.scramble().tolist(), slide.scramble().tolist())

    def test_estimates_are_those_of_ida(self):
        boards = slide.scramble("4x4", n=30, seed=1, goal="first")
        for options in [
            dict(heuristic="lc"),
            dict(heuristic="5-5-5"),
            dict(heuristic="5-5-5", textbook=True, no_reflect=True),
        ]:
            options |= dict(goal="first", quiet=True)
            out = self.run_tool(
                "ida", "estimate", "--format=jsonl", *as_flags(options), given=json.dumps(boards.tolist())
            )
            self.assertEqual(slide.estimate(boards, **options).tolist(), [each["h0"] for each in parse(out)])

    def test_a_build_is_kept_and_a_changed_name_or_file_is_read_again(self):
        with self.assertLogs("slide") as said:
            self.assertEqual(slide.build("1-4/5-8", size="3x3", name="mine", compress="none"), "mine")
        self.assertRegex(said.output[0], "built .*pdb ")
        self.assertRegex(self.run_tool("pdbgen", "list"), r"mine +3x3 +last +2 of 2")
        before = slide.estimate(ROWS, heuristic="mine", no_build=True)[0]
        self.run_tool("pdbgen", "3x3", "--name", "mine")
        self.assertEqual((before < 31, slide.estimate(ROWS, heuristic="mine", quiet=True)[0]), (True, 31))
        for date, (drawing, value) in enumerate([("aaa\naaa\naa_\n", 31), ("a..\n...\n.._\n", 21)]):
            os.utime(self.write("drawn.txt", drawing), (date, date))
            slide.build("drawn.txt", quiet=True, compress="none")
            self.assertEqual(slide.estimate(ROWS, heuristic="drawn.txt")[0], value)

    def test_auto_is_built_for_the_rules(self):
        slide.build("auto", size="3x3", metric="multi", quiet=True)
        self.run_tool("pdbgen", "auto", "--size", "3x3", "--metric", "multi", "--dir", "theirs")
        slide.build("1-4/5-8", size="3x3", metric="multi", quiet=True)
        self.run_tool("pdbgen", "1-4/5-8", "--size", "3x3", "--metric", "multi", "--dir", "theirs")
        self.assertEqual([path.name for path in self.files()], sorted(os.listdir("theirs")))

    def test_a_missing_or_damaged_table_comes_with_its_remedy(self):
        self.tables = self.folder / "own"
        for damage in (lambda: None, lambda: flip(self.files("*.pdb")[0], -20)):
            slide.close()
            damage()
            with self.assertRaises(slide.StoredError) as caught:
                slide.solve(ROWS, heuristic="3x3", dir="own", no_build=True)
            eval(str(caught.exception).split("build it with ")[1].replace(")", ", quiet=True)"))
            self.assertEqual(slide.solve(ROWS, heuristic="3x3", dir="own", no_build=True, quiet=True).h0, 31)


class Hosts(Package):
    def test_ctrl_c_stops_each_call(self):
        for call in [
            f"solve({HARD!r}, **{ENDLESS})",
            f"solve_many([{HARD!r}] * 9, threads=2, **{ENDLESS})",
            "solve(slide.scramble('12x12')[0], fast=True, time_limit=1e6)",
            "scramble(n=10**6, walk=10**7)",
            "build('7-7-7-3')",
        ]:
            with self.subTest(call):
                script = "import os, slide, threading\nthreading.Timer(0.3, os.kill, (os.getpid(), 2)).start()\n"
                script += f"try: slide.{call}\nexcept KeyboardInterrupt: print(slide.solve({ROWS}).length)"
                default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
                self.assertEqual(self.run_tool(sys.executable, "-c", script, preexec_fn=default), "31\n")
        self.assertLess(len(self.files("*.pdb*")), 3)

    def test_a_program_may_end_while_a_thread_solves(self):
        call = f"target=slide.solve, args=[{HARD!r}], kwargs=dict(threads=2, **{ENDLESS})"
        script = f"import slide, threading, time\nthreading.Thread({call}, daemon=True).start()\ntime.sleep(0.2)\n"
        self.run_tool(
            sys.executable, "-c", script + "class Slow:\n __del__ = lambda _, nap=time.sleep: nap(0.2)\ns = Slow()"
        )

    def test_a_handler_cannot_call_it_again(self):
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, lambda *_: slide.solve(ROWS)))
        self.addCleanup(signal.setitimer, signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_REAL, 0.2, 1)
        with self.assertRaisesRegex(RuntimeError, "handler"):
            slide.solve(HARD, **ENDLESS)

    def test_other_threads_run_during_a_call(self):
        done = []
        options = ENDLESS | dict(time_limit=1, checkpoint="run.ckpt", checkpoint_every=0.01)
        thread = threading.Thread(target=lambda: done.append(slide.solve(HARD, **options)))
        thread.start()
        wait_until((self.folder / "run.ckpt").exists)
        self.assertEqual((done, slide.solve(ROWS).length), ([], 31))
        thread.join()
        boards = slide.scramble("4x3", n=50, seed=1)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            lengths = list(pool.map(lambda board: slide.solve(board, heuristic="1-4/5-8", quiet=True).length, boards))
        self.assertEqual(lengths, slide.solve_many(boards, heuristic="lc").length.tolist())

    def test_children_solve_however_they_are_started(self):
        solve_in_child(MIDDLING)
        for method in ("fork", "spawn"):
            with multiprocessing.get_context(method).Pool(2) as pool:
                results = pool.map_async(solve_in_child, [MIDDLING] * 2).get(120)
            self.assertEqual([each.length.tolist() for each in results], [[45] * 3] * 2)

    def test_a_child_does_not_wait_for_a_build_of_a_thread_that_it_lacks(self):
        thread = threading.Thread(target=slide.build, args=["7-8"], kwargs=dict(quiet=True))
        thread.start()
        wait_until(lambda: self.files("*lock"))
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertTrue(thread.is_alive())
            self.assertEqual(pool.apply_async(solve_in_child, [MIDDLING]).get(120).length[0], 45)
        thread.join()


if __name__ == "__main__":
    main()
