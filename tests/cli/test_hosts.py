"""The library in a host program: after a fork, in an OpenMP region, under OMP_ settings, and short of threads."""

import os
import resource

from harness import BUILD, EASY, Case, main

MOCK = BUILD / "tests" / "libmock_system.so"
CORES = min(len(os.sched_getaffinity(0)), 4)


class Hosts(Case):
    def host(self, way="plain", **variables):
        """For each solve: the length, and the other threads and their cores in the build and in the search."""
        self.environment.update(variables, SLIDE_PDB_DIR=str(self.folder / str(len(list(self.folder.iterdir())))))
        rows = [
            [int(word) for word in line.split()] for line in self.run_tool("timeout", "120", "host", way).splitlines()
        ]
        for name in variables:
            del self.environment[name]
        self.assertEqual(self.stderr, "")
        self.assertEqual({row[0] for row in rows}, {57})
        return rows

    def assert_all_cores_work(self, row):
        _, builders, building_cores, searchers, searching_cores = row
        self.assertGreaterEqual(searchers, 2)
        self.assertGreaterEqual(searching_cores, CORES)
        if CORES > 1:
            self.assertGreaterEqual(min(builders, building_cores), 2)

    def test_after_a_fork(self):
        _, child = self.host("fork")
        self.assert_all_cores_work(child)

    def test_inside_a_parallel_region(self):
        self.assert_all_cores_work(self.host("region")[0])

    def test_settings_that_must_not_cost_threads(self):
        for name, value in [
            ("OMP_DYNAMIC", "true"),
            ("OMP_PROC_BIND", "true"),
            ("OMP_PROC_BIND", "master"),
            ("OMP_PLACES", "threads"),
            ("OMP_THREAD_LIMIT", "2"),
            ("OMP_MAX_ACTIVE_LEVELS", "0"),
        ]:
            with self.subTest(name=name, value=value):
                self.assert_all_cores_work(self.host(**{name: value})[0])

    def test_stacks_that_openmp_cannot_work_with(self):
        for size in ("16K", "4000000G"):
            self.assertEqual(self.host(OMP_STACKSIZE=size)[0][1], min(CORES - 1, 1))

    def test_when_no_thread_can_be_made(self):
        self.assertEqual(self.host(LD_PRELOAD=str(MOCK), MOCK_THREADS="0"), [[57, 0, 0, 0, 0]])

    def test_tools_go_on_with_the_threads_that_can_be_made(self):
        boards = self.scramble("boards.txt", "--size", "3x3", "-n", "2000", "--seed", "1")
        expected = self.solve(boards, "-H", "lc", "-j1")
        for threads in "0123":
            self.environment.update(LD_PRELOAD=str(MOCK), MOCK_THREADS=threads)
            self.run_tool("pdbgen", "5-5-5", "--force", "-j4")
            self.assertEqual(
                [r["length"] for r in self.solve(boards, "-H", "lc", "-j4")], [r["length"] for r in expected]
            )

    def test_more_threads_than_the_address_space_holds(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (2000000 * 1024,) * 2)

        boards = self.write("boards.txt", f"{EASY}\n" * 3000)
        self.assertEqual({r["length"] for r in self.solve(boards, "-j500", preexec_fn=limit)}, {31})


main()
