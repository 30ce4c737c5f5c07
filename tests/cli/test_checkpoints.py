"""Checkpoints: resuming, refusing, and surviving kills."""
import random
import shutil
import signal
import time

from checkpoint_file import BEAM, COUNT, in_slices, records, saved_nodes
from harness import DIVIDED, EASY, FIXTURES, HARD, LONG, MIDDLING, SANITIZED, Case, lengths, main, wait_until

SAVING = ("--checkpoint", "run.ckpt")


class Checkpoints(Case):
    shared_tables = True

    def saved(self):
        path = self.folder / "run.ckpt"
        return path.read_bytes() if path.exists() else None

    def test_finished_results_are_printed_again_as_they_were(self):
        boards = self.write("boards.txt", f"{EASY}\n1 1/2 0\n2 1/3 0\nlast {EASY}\n")
        first = self.solve(boards, "--all", *SAVING, code=2)
        self.assertEqual(self.solve(boards, "--all", *SAVING, "-H", "zero", "-j3", code=2, says="resuming"), first)

    def test_a_run_in_slices_repeats_little(self):
        """Without the automaton, a fifth of the run is a limit high enough to leave the subtrees about their usual size."""
        words = (DIVIDED, "-H", "manhattan", "--no-scout", "--no-prune", "-j1")
        (whole,) = self.solve(*words)
        for slices in range(1, 50):
            (result,) = self.solve(*words, *SAVING, "--node-limit", whole["generated"] // 5, code=None)
            if result["optimal"]:
                break
        self.assertEqual(result["length"], 57)
        self.assertGreaterEqual(slices, 5)
        self.assertLess(result["generated"], 1.3 * whole["generated"])

    def test_an_unfinished_pass_does_not_renew_the_limits(self):
        words = ("-", "-H", "manhattan", "--no-scout", "--node-limit", "1e6", "-j1", *SAVING)
        process = self.start("ida", *words, "--format", "jsonl")
        process.stdin.write(HARD + "\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        self.finish(process, 3)
        self.assertEqual([self.solve(*words, given=HARD, code=3)[0]["generated"] // 1000 for _ in range(2)], [1000, 2000])

    def test_a_signal_saves_and_another_heuristic_resumes(self):
        process = self.start("ida", EASY, LONG, "-H", "hamming", "--no-scout", "--format", "jsonl", *SAVING)
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        self.finish(process, 3)
        results = self.solve(EASY, LONG, "-H", "lc", *SAVING)
        self.assertEqual([(result["length"], result["heuristic"]) for result in results], [(31, "hamming"), (61, "lc")])

    def test_kills_at_random_moments(self):
        """The last board is beyond hamming, so every run is killed, and each only after it has saved more work."""
        self.write("boards.txt", self.run_tool("ida", "scramble", "-n", "5", "--seed", "11", "--walk", "70") + LONG + "\n")
        expected = lengths(self.solve("boards.txt", "-H", "6-6-3"))
        moments, work = random.Random(1), 0
        for _ in range(10):
            process = self.start("ida", "boards.txt", "-H", "hamming", "--no-scout", "-j", moments.randint(1, 3), *SAVING, "--checkpoint-every", "0.01")
            wait_until(lambda: saved_nodes(self.saved()) > work)
            time.sleep(moments.uniform(0, 0.1))
            process.kill()
            self.assertEqual(process.wait(), -signal.SIGKILL)
            self.assertGreater(saved_nodes(self.saved()), work)
            work = saved_nodes(self.saved())
        results = self.solve("boards.txt", "-H", "6-6-3", *SAVING, says="resuming")
        self.assertEqual(lengths(results), expected)
        self.assertGreaterEqual(sum(result["generated"] for result in results), work)
        self.assertEqual([path.name for path in self.folder.glob("run*")], ["run.ckpt"])

    def open_pass(self):
        return next(records(self.saved()))

    def test_a_count_resumes_in_either_direction(self):
        for direction in ("forward", "reverse"):
            words = (DIVIDED, "-H", "lc", "--all", "-j1", "--direction", direction)
            (whole,) = self.solve(*words)
            result, passes = in_slices(self, *words, "--node-limit", whole["generated"] // 12)
            self.assertEqual((result["count"], result["solutions"]), (whole["count"], whole["solutions"]))
            self.assertTrue(any(each.kind == COUNT and each.counted and each.reversed == (direction == "reverse") for each in passes))
            self.assertLess(result["generated"], 1.5 * whole["generated"])

    def test_beams_longer_than_a_run_do_not_keep_it_from_finishing(self):
        result, passes = in_slices(self, LONG, "-H", "manhattan", "-j1", "--node-limit", "5e5", "--direction", "auto")
        self.assertEqual(result["length"], 61)
        self.assertTrue(any(each.kind == BEAM and each.subtrees_done for each in passes))

    def test_a_pass_from_the_goal_is_kept_unless_the_direction_forbids_it(self):
        words = (DIVIDED, "-H", "manhattan", "--no-scout", "-j1", *SAVING)
        self.solve(*words, "--direction", "reverse", "--node-limit", "4e6", code=3)
        stopped, before = self.saved(), self.open_pass()
        self.assertTrue(before.reversed and before.subtrees_done)
        self.solve(*words, "--node-limit", "1e6", code=3)
        self.assertTrue(self.open_pass().reversed and self.open_pass().subtrees_done > before.subtrees_done)
        (self.folder / "run.ckpt").write_bytes(stopped)
        (result,) = self.solve(*words, "--direction", "forward")
        self.assertEqual((result["length"], result["direction"]), (57, "forward"))

    def test_a_checkpoint_for_something_else_is_left_untouched(self):
        self.solve(EASY, "7 2 4/5 0 6/8 3 1", *SAVING)
        before = self.saved()
        for words, cause in [([EASY, MIDDLING], "other boards"), ([EASY], "the input has 1"), ([EASY, "--goal", "first"], "another goal"),
                             ([EASY, "--no-prune"], "--no-prune"), ([EASY, "--weight", "2"], "--weight")]:  # fmt: skip
            self.assertEqual(self.solve(*words, *SAVING, code=4, says=cause), [])
            self.assertEqual(self.saved(), before)

    def test_one_in_use_is_refused(self):
        self.start("ida", HARD, "-H", "manhattan", "-j1", *SAVING, "--checkpoint-every", "0.01")
        wait_until(self.saved)
        self.run_tool("ida", HARD, *SAVING, code=4, says="in use by another process")

    def test_flips_and_truncations_are_refused(self):
        whole = (FIXTURES / "checkpoint-v1.ckpt").read_bytes()
        places = random.Random(2)
        for trial in range(50 if SANITIZED else 1000):
            damaged = bytearray(whole if trial % 4 else whole[: places.randrange(len(whole))])
            if trial % 4:
                damaged[places.randrange(len(whole))] ^= 1 << places.randrange(8)
            (self.folder / "run.ckpt").write_bytes(damaged)
            self.assertEqual(self.run_tool("ida", FIXTURES / "checkpoint-v1.txt", *SAVING, code=4, says="left as it is"), "")
            self.assertEqual(self.saved(), damaged)

    def test_a_checkpoint_of_format_1_keeps_its_finished_subtrees(self):
        shutil.copy(FIXTURES / "checkpoint-v1.ckpt", self.folder / "run.ckpt")
        words = (FIXTURES / "checkpoint-v1.txt", "-H", "manhattan", "--no-scout", "-j1")
        whole, resumed = self.solve(*words, code=1)[2], self.solve(*words, *SAVING, code=1)[2]
        self.assertLess(resumed["generated"], whole["generated"] + 2e6)

    def test_a_checkpoint_of_format_1_opens_whole(self):
        """It was stopped by -H manhattan --no-scout --node-limit 3e7, within an iteration of its last board."""
        shutil.copy(FIXTURES / "checkpoint-v1.ckpt", self.folder / "run.ckpt")
        results = self.solve(FIXTURES / "checkpoint-v1.txt", "-H", "6-6-3", *SAVING, code=1)
        self.assertEqual([(result["length"], result["heuristic"]) for result in results], [(31, "manhattan"), (None, None), (57, "6-6-3")])
        self.assertGreater(results[2]["generated"], 3e7)


main()
