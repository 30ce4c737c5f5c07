"""ida-mpi on this machine, over shared memory."""
import os
import shutil
import signal
from pathlib import Path

from checkpoint_file import with_proofs_undone
from forgery import forge
from harness import BUILD, DIVIDED, EASY, HARD, LONG, MIDDLING, Case, lengths, main, parse, wait_until

SLOWLY = ("-H", "manhattan", "--no-scout")


def on(ranks):
    return ("mpirun", "-n", ranks, "ida-mpi")


class Ranks(Case):
    shared_tables = True

    def setUp(self):
        super().setUp()
        self.environment.update(OMPI_MCA_btl="self,vader", OMPI_MCA_pml="ob1", OMPI_MCA_oob_tcp_if_include="lo", OMPI_MCA_rmaps_base_oversubscribe="1",
                                OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")  # fmt: skip

    def test_a_batch_has_the_same_results_on_any_number_of_ranks(self):
        text = self.run_tool("ida", "scramble", "-n", "300", "--seed", "2") + f"1 1/2 0\n{EASY}\n"
        boards = self.write("boards.txt", text)
        brief = lambda results: [(result["id"], result["status"], result["length"], result["count"]) for result in results]
        expected = brief(self.solve(boards, "-H", "6-6-3", "--count", code=2))
        for ranks, threads in ((1, 2), (2, 1), (4, 2)):
            self.assertEqual(brief(self.solve(boards, "-H", "6-6-3", "--count", "-j", threads, launcher=on(ranks), code=2)), expected)

    def test_every_rank_answers_boards_that_cannot_be_proven(self):
        boards = self.scramble("large.txt", "--size", "9x9", "-n", "4", "--seed", "1")
        results = self.solve(boards, "--fast", "--time-limit", "0.3", "-j1", launcher=on(2))
        self.assertEqual([(result["status"], result["optimal"]) for result in results], [("solved", False)] * 4)
        results = self.solve(boards, "-j1", launcher=on(4), code=3)
        self.assertEqual([(result["limit"], result["length"] > 0) for result in results], [("out-of-reach", True)] * 4)

    def test_other_rules(self):
        """The first two are shared by subtrees, the second with tables that rank 0 has chosen."""
        many = self.scramble("many.txt", "--size", "3x3", "-n", "200", "--seed", "4")
        brief = lambda results: [(result["length"], result.get("count"), result.get("next")) for result in results]
        for words in (
            (MIDDLING, "--metric", "multi", "-H", "multi:aabb/aabb/..../..._", "--count"),
            (LONG, "--alike", "1,2/3,4", "--count"),
            (many, "--goal", "1 2 3/? ? ?/? ? 4", "--metric", "multi", "--next"),
        ):
            self.assertEqual(brief(self.solve(*words, "-j1", launcher=on(2))), brief(self.solve(*words)))

    def test_one_board_is_shared_and_no_subtree_is_lost(self):
        """With the solution known, every iteration is searched to its end, so the nodes are the same however it is shared."""
        self.solve(DIVIDED, "-H", "6-6-3", "--checkpoint", "solved.ckpt")
        counts = set()
        for ranks in (1, 2, 4):
            (self.folder / "run.ckpt").write_bytes(with_proofs_undone((self.folder / "solved.ckpt").read_bytes()))
            (result,) = self.solve(DIVIDED, *SLOWLY, "-j1", "--checkpoint", "run.ckpt", launcher=on(ranks))
            self.assertEqual((result["length"], result["optimal"]), (57, True))
            counts.add((result["generated"], result["expanded"]))
        self.assertEqual(len(counts), 1, counts)
        self.assertGreater(counts.pop()[0], 1e7)
        self.assertEqual(lengths(self.solve(DIVIDED, *SLOWLY, "-j1", launcher=on(2))), [57])

    def test_beams_and_counts_are_shared_in_either_direction(self):
        """The other rank alone reads a table folder of its own, so a table there shows that it had work from that end."""
        (expected,) = self.solve(LONG, "-H", "6-6-3", "--all")
        for direction in ("forward", "reverse"):
            words = (LONG, "-H", "1-3/5-7,lc", "--all", "-j1", "--direction", direction, "--format", "jsonl", "--dir")
            (result,) = parse(self.run_tool(*on(1), *words, "ours", ":", "-n", "2", "ida-mpi", *words, direction))
            self.assertEqual((result["count"], result["solutions"], result["direction"]), (expected["count"], expected["solutions"], direction))
            self.assertTrue(list((self.folder / direction).glob("*.pdb")))

    def test_auto_and_limits(self):
        self.assertEqual(lengths(self.solve("5 4 3 2 1/10 9 8 7 6/0 14 13 12 11", MIDDLING, launcher=on(2))), [84, 45])
        results = self.solve(LONG, LONG, LONG, "-H", "hamming", "--time-limit", "0.3", "-j1", launcher=on(2), code=3)
        self.assertEqual([result["limit"] for result in results], ["time"] * 3)

    def test_only_rank_0_speaks(self):
        self.assertEqual(self.run_tool(*on(3), "--version").count("ida-mpi"), 1)
        self.assertEqual(len(self.run_tool(*on(3), "scramble", "--seed", "1").splitlines()), 1)
        self.run_tool(*on(2), "absent.txt", code=2, says="cannot open absent.txt")

    def test_ranks_with_different_tables_are_caught(self):
        for folder in ("ours", "theirs"):
            self.run_tool("pdbgen", "5-5-5", "--compress", "none", "--dir", folder)
        forge(next((self.folder / "theirs").glob("*.pdb")), 100)  # in the histogram, so that no search is misled
        words = ("ida-mpi", self.scramble("boards.txt", "-n", "200", "--seed", "1"), "-H", "5-5-5", "--dir")
        self.run_tool("mpirun", "-n", "1", *words, "ours", ":", "-n", "1", *words, "theirs", code=4, says="different copies of the table")

    def test_ranks_with_other_limits_are_refused(self):
        for other in (["--no-reflect"], ["--node-limit", "1e9"], ["--time-limit", "99"]):
            words = ("ida-mpi", LONG, *SLOWLY)
            self.run_tool("mpirun", "-n", "1", *words, ":", "-n", "1", *words, *other, code=2, says="other options than rank 0")

    def test_no_message_is_left_when_rank_0_ends_early(self):
        preload = f"LD_PRELOAD={BUILD / 'tests' / 'libmock_mpi.so'}"
        self.run_tool("mpirun", "-n", "3", "-x", preload, "ida-mpi", "absent.txt", code=2, says="unreceived: 0")

    def test_ranks_on_a_host_share_its_memory(self):
        (self.folder / "fs").mkdir()
        self.write("cgroup", "0::/\n")
        self.write("fs/memory.max", "100000000\n")
        mocked = ("mpirun", "-x", f"LD_PRELOAD={BUILD / 'tests' / 'libmock_system.so'}", "-x", f"MOCK_ROOT={self.folder}", "-n")
        stored = [self.solve(HARD, "-a", "astar", "-H", "lc", "-j1", launcher=(*mocked, ranks, "ida-mpi"), code=3)[0]["stored"] for ranks in (1, 4)]
        self.assertLess(stored[1], stored[0] / 2)

    def test_a_job_resumes_after_a_rank_is_killed(self):
        words = (MIDDLING, LONG, LONG, "-H", "hamming", "-j1", "--checkpoint", "run.ckpt", "--checkpoint-every", "0.05")
        job = self.start(*on(2), *words)
        wait_until((self.folder / "run.ckpt").exists)
        ranks = [int(pid) for task in Path(f"/proc/{job.pid}/task").iterdir() for pid in (task / "children").read_text().split()]
        os.kill(max(ranks), signal.SIGKILL)
        self.finish(job, None)
        self.assertNotEqual(job.returncode, 0)
        words = tuple("6-6-3" if word == "hamming" else word for word in words)
        self.assertEqual(lengths(self.solve(*words, launcher=on(4), says="resuming")), [45, 61, 61])


main(None if shutil.which("mpirun") and (BUILD / "bin" / "ida-mpi").exists() else "MPI")
