"""Shared folders, cgroups and limits, on machines that tests/mocks/system.c stands in for."""

import fcntl
import os
import random
import time
from pathlib import Path

from harness import BUILD, EASY, HARD, MIDDLING, Case, lengths, main, parse, wait_until

WAITING_THREADS = 2  # the main one and, while it tries how many can be made, the leader of the team


class Machines(Case):
    def mock(self, **variables):
        self.environment.update(variables, LD_PRELOAD=str(BUILD / "tests" / "libmock_system.so"))

    def cgroup(self, listing, files):
        for name, text in {"cgroup": listing, **files}.items():
            (self.folder / "root" / name).parent.mkdir(parents=True, exist_ok=True)
            self.write(f"root/{name}", text + "\n")
        self.mock(MOCK_ROOT=str(self.folder / "root"))

    def threads_of(self, *words):
        """The most threads that a tool has at once."""
        process, most = self.start(*words), 0
        while process.poll() is None:
            most = max(most, len(list(Path(f"/proc/{process.pid}/task").iterdir())))
            time.sleep(0.002)
        return most

    def peak_kilobytes(self, *words, **expectations):
        with open(os.devnull, "w") as nowhere:
            self.run_tool("time", "-o", "peak", "-f", "%M", *words, stdout=nowhere, **expectations)
        return int((self.folder / "peak").read_text().split()[-1])

    def test_a_shared_folder_needs_no_locks(self):
        for kind in ("missing", "local"):
            self.mock(MOCK_FLOCK=kind)
            for trial in range(4):
                folder = f"{kind}-{trial}"
                builders = [self.start("pdbgen", "6-6-3", "--dir", folder) for _ in range(trial % 2 * 2)]
                solvers = [
                    self.start("ida", MIDDLING, "-H", "6-6-3", "--dir", folder, "--format", "jsonl") for _ in range(8)
                ]
                self.assertEqual([lengths(parse(self.finish(process))) for process in solvers], [[45]] * 8)
                for process in builders:
                    self.finish(process)
                self.run_tool("pdbgen", "verify", "6-6-3", "--dir", folder)
            self.assertEqual(lengths(self.solve(EASY, "--checkpoint", kind)), [31])

    def test_the_wait_for_a_table_is_not_the_boards_time(self):
        self.tables.mkdir()
        with (self.tables / "3x3_8_0-1-2-3-4-5-6-7.slide-lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            process = self.start("ida", EASY, "-H", "3x3", "--format", "jsonl")
            self.assertIn("waiting", process.stderr.readline())
            started = time.monotonic()
            time.sleep(1)
            waited = time.monotonic() - started
        self.assertLess(parse(self.finish(process))[0]["seconds"], waited)

    def test_what_cannot_be_opened_or_deleted_blocks_no_build(self):
        """A folder in a file's place is as closed to root as another user's file is to anyone else."""
        for ending in ("slide-tmp", "slide-lock"):
            (self.tables / f"3x3_8_0-1-2-3-4-5-6-7.{ending}").mkdir(parents=True)
        self.run_tool("pdbgen", "3x3")
        self.assertEqual([path.name for path in self.files("*.zst")], ["3x3_8_0-1-2-3-4-5-6-7.pdb.zst"])

    def test_another_hosts_temporary_file_is_given_a_day(self):
        self.tables.mkdir()
        young, old = (
            self.write(f"tables/t.pdb.0123456789abcdef-{process}-0.slide-tmp", "") for process in (9999998, 9999999)
        )
        os.utime(old, (0, time.time() - 25 * 3600))
        self.run_tool("pdbgen", "2x2")
        self.assertEqual(self.files("*tmp"), [young])

    def test_a_cgroups_page_cache_is_free(self):
        for listing, folder, limit, used, prefix in (
            ("0::/job", "fs/job", "memory.max", "memory.current", ""),
            ("5:hugetlb,memory:/job", "fs/memory/job", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
        ):
            for active, code in ((0, 4), (1_800_000_000, 0)):
                statistics = f"{prefix}inactive_file 1000\n{prefix}active_file {active}"
                self.cgroup(
                    listing,
                    {
                        f"{folder}/{limit}": "2000000000",
                        f"{folder}/{used}": "1999000000",
                        f"{folder}/memory.stat": statistics,
                    },
                )
                self.run_tool("pdbgen", "6-6-3", "--force", code=code, says="is free" * bool(code))

    def test_a_cpu_quota_sets_the_threads(self):
        self.environment["OMP_NUM_THREADS"] = "4"
        for listing, files in (
            ("0::/job", {"fs/job/cpu.max": "100000 100000"}),
            (
                "3:cpuset:/\n2:cpu,cpuacct:/a/b",
                {
                    "fs/cpu/a/cpu.cfs_quota_us": "50000",
                    "fs/cpu/a/cpu.cfs_period_us": "100000",
                    "fs/cpu/a/b/cpu.cfs_quota_us": "-1",
                },
            ),
        ):
            self.cgroup(listing, files)
            self.assertEqual(self.threads_of("ida", HARD, "-H", "manhattan", "--time-limit", "0.2"), 1)

    def test_a_file_system_that_reports_no_sizes(self):
        self.mock(MOCK_NO_SIZES="1")
        self.run_tool("pdbgen", "3x3")
        self.run_tool("pdbgen", "export", "3x3", "-o", "out")

    def test_a_clock_that_steps_back_holds_up_no_save(self):
        self.mock(MOCK_CLOCK_AHEAD="1")
        self.start("ida", HARD, "-H", "manhattan", "--checkpoint", "run.ckpt", "--checkpoint-every", "0.05")
        wait_until((self.folder / "run.ckpt").exists, 30)

    def test_a_relative_cache_folder_is_ignored(self):
        del self.environment["SLIDE_PDB_DIR"]
        self.environment.update(XDG_CACHE_HOME="relative", HOME=str(self.folder))
        self.assertIn(f"{self.folder}/.cache/slide", self.run_tool("pdbgen", "2x2"))

    def test_a_build_has_no_more_threads_than_cores(self):
        self.assertLessEqual(
            self.threads_of("pdbgen", "6-6-3", "--compress", "none", "-j", "500"), os.cpu_count() + WAITING_THREADS
        )

    def test_a_goal_on_each_line_takes_no_more_memory(self):
        def peak(count):
            goals, lines = random.Random(1), []
            for _ in range(count):
                tiles = " ".join(map(str, goals.sample(range(9), 9)))
                lines.append(f'{{"board": "{tiles}", "goal": "{tiles}"}}\n')
            return self.peak_kilobytes("ida", self.write("boards.jsonl", "".join(lines)), "-H", "1,2/3,4")

        self.assertLess(peak(8000), peak(2000) + 8000)

    def test_compare_keeps_a_board_in_few_bytes(self):
        boards = self.scramble("boards.txt", "--size", "2x2", "-n", "100000", "--seed", "1")
        self.assertLess(self.peak_kilobytes("ida", "compare", boards, "-H", "lc"), 40000)

    def test_a_processor_without_bmi1_gets_the_portable_kernel(self):
        if os.uname().machine != "x86_64":
            return
        self.environment["GLIBC_TUNABLES"] = "glibc.cpu.hwcaps=-AVX2"  # its own AVX2 code takes BMI1 for granted
        for features, kernel in (("Haswell", "avx2"), ("Haswell,-bmi1", "portable")):
            self.run_tool(
                "qemu-x86_64", "-cpu", features, BUILD / "bin" / "ida", "1 2/0 3", "-v", says=f"kernel {kernel}"
            )


main()
