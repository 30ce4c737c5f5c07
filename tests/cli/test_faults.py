"""Faults of the machine: each gives a clear message, the right exit code, and no wrong answer or half-written file."""
import os
import resource
import shutil
import signal
import subprocess
import unittest

from harness import BUILD, EASY, HARD, MIDDLING, Case, lengths, main, parse, wait_until

CAN_MOUNT = shutil.which("unshare") and subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode == 0
needs_mounts = unittest.skipUnless(CAN_MOUNT, "needs a mount namespace")


def limited(kind, amount):
    return dict(preexec_fn=lambda: resource.setrlimit(kind, (amount, amount)))


class Faults(Case):
    def mounted(self, mount, command, **expectations):
        """Runs a shell command with the table folder mounted so, in a namespace of its own."""
        self.tables.mkdir(exist_ok=True)
        return self.run_tool("unshare", "-rm", "sh", "-c", f"mount {mount} tables && {command}", **expectations)

    @needs_mounts
    def test_a_full_disk(self):
        small = "-t tmpfs -o size=64k none"
        self.assertEqual(self.mounted(small, "pdbgen 6-6-3; echo $?; ls tables", says="of disk"), "4\n")
        out = self.mounted(small, f"ida '{MIDDLING}' -H 6-6-3 && ls tables", says="No space left on device; the table stays in memory")
        self.assertRegex(out, "45 moves, optimal")
        self.assertNotIn("tmp", out)
        out = self.mounted(small, f"cat /dev/zero > tables/x; ida '{EASY}' --checkpoint tables/c; echo $?; ls tables", says="cannot write tables/c")
        self.assertTrue(out.endswith("\n4\nx\n"), out)

    def test_a_write_that_fails_halfway(self):
        self.run_tool("pdbgen", "6-6-3", code=4, says="cannot write", **limited(resource.RLIMIT_FSIZE, 100000))
        self.assertEqual([path for path in self.files() if path.stat().st_size >= 100000], [])

    def test_a_folder_that_cannot_be_created(self):
        self.write("file", "")
        self.run_tool("pdbgen", "6-6-3", "--dir", "file/tables", code=4, says="cannot create the folder")
        boards = self.scramble("boards.txt", "--size", "4x3", "-n", "3000", "--seed", "1")
        results = self.solve(boards, "--dir", "file/tables", says="stays in memory")
        self.assertEqual((results[-1]["heuristic"], lengths(results)), ("4x3", lengths(self.solve(boards, "-H", "lc"))))

    @needs_mounts
    def test_a_folder_that_cannot_be_written(self):
        self.run_tool("pdbgen", "6-6-3")
        solve = f"ida '{MIDDLING}' -H 6-6-3 --no-build"
        self.assertIn("45 moves", self.mounted("--bind -o ro tables", solve, says="cache/slide"))
        self.assertIn("45 moves", self.mounted("--bind -o ro tables", f"XDG_CACHE_HOME=/dev/null {solve}", says="expanding the table in memory"))

    def test_too_little_memory(self):
        tight = limited(resource.RLIMIT_AS, 300 << 20)
        self.run_tool("pdbgen", "7-8", "-j2", code=4, says="of memory, and only", **tight)
        self.run_tool("ida", HARD, "-H", "7-8", "-j1", code=4, says="of memory, and only", **tight)
        (result,) = self.solve(HARD, "-a", "astar", "-H", "manhattan", "-j1", code=3, **tight)
        self.assertEqual(result["limit"], "memory")

    def test_output_that_cannot_be_written(self):
        with open("/dev/full", "w") as full:
            for words in (["ida", EASY], ["ida", "scramble"], ["pdbgen", "list", "--presets"], ["ida", "--help"]):
                self.run_tool(*words, stdout=full, code=4, says="cannot write the output")
        reader, writer = os.pipe()
        os.close(reader)
        self.run_tool("ida", EASY, HARD, "-H", "manhattan", stdout=writer, code=-signal.SIGPIPE)
        os.close(writer)

    def test_a_killed_builder_leaves_nothing_for_good(self):
        """The mock keeps the builder from finishing its file."""
        for written in (0, 1):
            process = self.start("env", f"LD_PRELOAD={BUILD / 'tests' / 'libmock_system.so'}", "MOCK_STUCK_TABLE=1", "pdbgen", "--size", "5x5", "1-6/")
            wait_until(lambda: any(size >= written for size in self.temporary_sizes()))
            process.kill()
            self.assertEqual((process.wait(), len(self.temporary_sizes()), self.files("5x5*.zst")), (-signal.SIGKILL, 1, []))
            self.run_tool("pdbgen", "3x3")
            self.assertEqual(self.files("*tmp"), [])

    def temporary_sizes(self):
        try:
            return [path.stat().st_size for path in self.files("5x5_*tmp")]
        except FileNotFoundError:
            return []

    def test_eight_processes_build_a_table_once(self):
        builds = 0
        for process in [self.start("ida", MIDDLING, "-H", "1-7/", "--no-reflect", "--format", "jsonl") for _ in range(8)]:
            self.assertEqual(lengths(parse(self.finish(process))), [45])
            builds += self.stderr.count("building a table")
        self.assertEqual(builds, 1)


main()
